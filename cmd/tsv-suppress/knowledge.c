#include "knowledge.h"

static const uint64_t PRIME = (UINT64_C(1) << 61) - 1;

/* The lists also have those whose coefficient has become zero; the counts do not. */
typedef struct Form {
    ARRAY(uint32_t) unknowns;
    uint32_t length;
    bool secret;
} Form;

typedef struct Unknown {
    ARRAY(Quantity) users;
    uint32_t uses;
} Unknown;

typedef struct Term {
    uint32_t unknown;
    uint64_t coefficient;
} Term;

static uint64_t reduced(uint64_t a)
{
    return a >= PRIME ? a - PRIME : a;
}

static uint64_t product(uint64_t a, uint64_t b)
{
    __uint128_t whole = (__uint128_t)a * b;
    return reduced((uint64_t)(whole & PRIME) + (uint64_t)(whole >> 61));
}

/* By Fermat's little theorem. Nearly all coefficients are 1 or -1, which are their own inverses. */
static uint64_t inverse(uint64_t a)
{
    if (product(a, a) == 1)
        return a;
    uint64_t result = 1;
    for (uint64_t power = PRIME - 2; power; power >>= 1) {
        if (power & 1)
            result = product(result, a);
        a = product(a, a);
    }
    return result;
}

static uint64_t coefficient(const Knowledge *known, Quantity quantity, uint32_t unknown)
{
    uint32_t key[] = {quantity, unknown};
    const Record *record = table_find(&known->coefficients, hash_str(BYTES(key)), BYTES(key));
    return record ? *RECORD_VALUE(const uint64_t, record) : 0;
}

/* The amount is not zero. */
static void add_term(Knowledge *known, Quantity quantity, uint32_t unknown, uint64_t amount)
{
    Form *form = &known->forms.item[quantity];
    Unknown *used = &known->unknowns.item[unknown];
    uint32_t key[] = {quantity, unknown}, change = 1;
    Record *record =
        table_add(&known->coefficients, hash_str(BYTES(key)), 0, BYTES(key), BYTES(amount));
    if (record) {
        uint64_t *value = RECORD_VALUE(uint64_t, record), before = *value;
        *value = reduced(before + amount);
        change = (uint32_t)((before == 0) - (*value == 0));
    } else {
        *ARRAY_PUSH(&form->unknowns) = unknown;
        *ARRAY_PUSH(&used->users) = quantity;
    }
    form->length += change;
    used->uses += change;
}

static void take_terms(Knowledge *known, Quantity quantity)
{
    known->terms.n = 0;
    ARRAY_EACH (unknown, &known->forms.item[quantity].unknowns) {
        Term term = {*unknown, coefficient(known, quantity, *unknown)};
        if (term.coefficient)
            *ARRAY_PUSH(&known->terms) = term;
    }
}

static void add_terms(Knowledge *known, Quantity quantity, uint64_t factor)
{
    ARRAY_EACH (term, &known->terms)
        add_term(known, quantity, term->unknown, product(term->coefficient, factor));
}

Quantity quantity_zero(Knowledge *known)
{
    *ARRAY_PUSH(&known->forms) = (Form){0};
    return (Quantity)known->forms.n - 1;
}

Quantity quantity_unknown(Knowledge *known)
{
    Quantity quantity = quantity_zero(known);
    *ARRAY_PUSH(&known->unknowns) = (Unknown){0};
    add_term(known, quantity, (uint32_t)known->unknowns.n - 1, 1);
    return quantity;
}

void quantity_add(Knowledge *known, Quantity sum, Quantity part)
{
    take_terms(known, part);
    add_terms(known, sum, 1);
}

void quantity_subtract(Knowledge *known, Quantity sum, Quantity part)
{
    take_terms(known, part);
    add_terms(known, sum, PRIME - 1);
}

void keep_secret(Knowledge *known, Quantity quantity)
{
    known->forms.item[quantity].secret = true;
}

/* The unknown in the fewest forms, so that they stay short; of those, the last to be revealed. */
static Term choose_pivot(const Knowledge *known)
{
    Term best = known->terms.item[0];
    ARRAY_EACH (term, &known->terms) {
        int order = ORDER(known->unknowns.item[term->unknown].uses,
                          known->unknowns.item[best.unknown].uses);
        if (order < 0 || (order == 0 && term->unknown > best.unknown))
            best = *term;
    }
    return best;
}

static bool is_multiple_of_terms(const Knowledge *known, Quantity quantity, Term pivot)
{
    if (known->forms.item[quantity].length != known->terms.n)
        return false;
    uint64_t own = coefficient(known, quantity, pivot.unknown);
    ARRAY_EACH (term, &known->terms)
        if (product(coefficient(known, quantity, term->unknown), pivot.coefficient) !=
            product(term->coefficient, own))
            return false;
    return own != 0;
}

static bool terms_give_a_secret_away(const Knowledge *known, Term pivot)
{
    ARRAY_EACH (user, &known->unknowns.item[pivot.unknown].users)
        if (known->forms.item[*user].secret && is_multiple_of_terms(known, *user, pivot))
            return true;
    return false;
}

/* The terms add up to zero, so a multiple of them takes the pivot out of each form. */
static void eliminate(Knowledge *known, Term pivot)
{
    uint64_t factor = PRIME - inverse(pivot.coefficient);
    Unknown *unknown = &known->unknowns.item[pivot.unknown];
    ARRAY_EACH (user, &unknown->users) {
        uint64_t own = coefficient(known, *user, pivot.unknown);
        if (own)
            add_terms(known, *user, product(own, factor));
    }
    ARRAY_FREE(&unknown->users);
}

bool try_to_reveal(Knowledge *known, Quantity quantity)
{
    take_terms(known, quantity);
    add_terms(known, quantity, PRIME - 1);
    ARRAY_FREE(&known->forms.item[quantity].unknowns);
    if (!known->terms.n)
        return true;
    Term pivot = choose_pivot(known);
    if (terms_give_a_secret_away(known, pivot))
        return false;
    eliminate(known, pivot);
    return true;
}

void knowledge_free(Knowledge *known)
{
    ARRAY_EACH (form, &known->forms)
        ARRAY_FREE(&form->unknowns);
    ARRAY_EACH (unknown, &known->unknowns)
        ARRAY_FREE(&unknown->users);
    ARRAY_FREE(&known->forms);
    ARRAY_FREE(&known->unknowns);
    ARRAY_FREE(&known->terms);
    table_free(&known->coefficients);
}
