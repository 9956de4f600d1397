#include "sql/plan/term.h"

#include "expr/casts.h"
#include "expr/compile.h"

static const Passage NOWHERE = {{"", 0}, "the query", .line = 1};

static Term *leaf(SyntaxKind kind, Str text, HiveKind type)
{
    Term *term = syntax_leaf(kind, text, text);
    term->type = hive_type(type);
    return term;
}

Term *term_column(const char *name, const HiveType *type)
{
    Term *term = leaf(SYNTAX_COLUMN, str(name), HIVE_VOID);
    term->type = type;
    return term;
}

Term *term_string(Str text)
{
    return leaf(SYNTAX_STRING, (Str){str_copy(text), text.n}, HIVE_STRING);
}

Term *term_number(int64_t number)
{
    return leaf(SYNTAX_NUMBER, str(format("%jd", (intmax_t)number)), HIVE_BIGINT);
}

Term *term_truth(bool truth)
{
    return leaf(SYNTAX_TRUTH, truth ? STR("true") : STR("false"), HIVE_BOOLEAN);
}

Term *term_null(void)
{
    return leaf(SYNTAX_NULL, STR("NULL"), HIVE_VOID);
}

Term *term_of_field(Str field)
{
    if (is_null(field))
        return term_cast(term_null(), hive_type(HIVE_STRING));
    Buf scratch = {0};
    Term *term = term_string(field_value(field, &scratch));
    buf_free(&scratch);
    return term;
}

Term *term_at(const Term *term, Str source)
{
    Term *copy = allocate(1, sizeof *copy);
    *copy = *term;
    copy->source = source;
    return copy;
}

/* Of an argument that is not constant, only the type matters. */
static Syntax *stand_in(Term *arg)
{
    if (arg->type->kind == HIVE_VOID)
        return term_at(term_null(), arg->source);
    if (term_is_constant(arg))
        return arg;
    return syntax_cast(syntax_leaf(SYNTAX_COLUMN, STR("x"), arg->source), arg->type, arg->source);
}

Term *term_typed(const Passage *passage, Syntax *syntax)
{
    Syntax shallow = *syntax;
    shallow.args = (SyntaxList){0};
    ARRAY_EACH (arg, &syntax->args)
        *ARRAY_PUSH(&shallow.args) = stand_in(*arg);
    Program program = {.passage = *passage, .threads = 1, .lenient = true};
    const HiveType *type = type_of(compile_syntax(&program, &shallow));
    ARRAY_FREE(&shallow.args);
    if (!is_cast(syntax))
        syntax->type = type;
    return syntax;
}

Term *term_call(const char *name, Terms args)
{
    return term_typed(&NOWHERE, syntax_call(name, args.n ? args.item[0]->source : STR(""), args));
}

bool same_type(const HiveType *a, const HiveType *b)
{
    if (a->kind != b->kind || a->precision != b->precision || a->scale != b->scale ||
        a->members.n != b->members.n)
        return false;
    for (size_t i = 0; i < a->members.n; i++) {
        HiveMember x = a->members.item[i], y = b->members.item[i];
        if (!same_type(x.type, y.type) || (x.name && strcmp(x.name, y.name) != 0))
            return false;
    }
    return true;
}

Term *term_cast(Term *term, const HiveType *type)
{
    return same_type(term->type, type) ? term : syntax_cast(term, type, term->source);
}

Term *term_with_places(Term *term)
{
    return term->type->precision && !is_cast(term) ? syntax_cast(term, term->type, term->source)
                                                   : term;
}

Term *term_key(Term *term)
{
    if (!hive_is_number(term->type) || hive_is_integer(term->type) || term->type->precision)
        return term_with_places(term);
    return is_call(term, "double") ? term : CALL("double", term);
}

static Term *junction(const char *name, const Terms *conditions, bool if_none)
{
    if (conditions->n < 2)
        return conditions->n ? conditions->item[0] : term_truth(if_none);
    Str source = conditions->item[0]->source;
    Terms args = {0};
    ARRAY_EACH (condition, conditions)
        *ARRAY_PUSH(&args) = *condition;
    Term *term = syntax_call(name, source, args);
    term->type = hive_type(HIVE_BOOLEAN);
    return term;
}

Term *term_all(const Terms *conditions)
{
    return junction("and", conditions, true);
}

Term *term_any(const Terms *conditions)
{
    return junction("or", conditions, false);
}

void add_conjuncts(Terms *conditions, Term *condition)
{
    enum { MOST_SEARCHED = 500 };
    if (is_call(condition, "and")) {
        ARRAY_EACH (arg, &condition->args)
            add_conjuncts(conditions, *arg);
    } else if (!term_is_true(condition) &&
               (conditions->n > MOST_SEARCHED || term_varies(condition) ||
                terms_find(conditions, condition) == NOT_FOUND)) {
        *ARRAY_PUSH(conditions) = condition;
    }
}

bool term_equal(const Term *a, const Term *b)
{
    return a == b ||
           (a->kind == b->kind && str_equal(a->text, b->text) &&
            (!is_cast(a) || same_type(a->type, b->type)) && terms_equal(&a->args, &b->args));
}

bool terms_equal(const Terms *a, const Terms *b)
{
    for (size_t i = 0; a->n == b->n && i < a->n; i++)
        if (!term_equal(a->item[i], b->item[i]))
            return false;
    return a->n == b->n;
}

size_t terms_find(const Terms *terms, const Term *term)
{
    for (size_t i = 0; i < terms->n; i++)
        if (term_equal(terms->item[i], term))
            return i;
    return NOT_FOUND;
}

static bool is_random(const Term *term)
{
    return is_call(term, "rand") || is_call(term, "uuid");
}

bool term_varies(const Term *term)
{
    ARRAY_EACH (arg, &term->args)
        if (term_varies(*arg))
            return true;
    return is_random(term);
}

bool term_is_constant(const Term *term)
{
    ARRAY_EACH (arg, &term->args)
        if (!term_is_constant(*arg))
            return false;
    return term->kind != SYNTAX_COLUMN && !is_random(term);
}

size_t term_size(const Term *term)
{
    size_t size = 1;
    ARRAY_EACH (arg, &term->args)
        size += term_size(*arg);
    return size;
}

void term_add_columns(const Term *term, Terms *columns)
{
    if (term->kind == SYNTAX_COLUMN && terms_find(columns, term) == NOT_FOUND)
        *ARRAY_PUSH(columns) = term_at(term, term->source);
    ARRAY_EACH (arg, &term->args)
        term_add_columns(*arg, columns);
}

void term_add_names(const Term *term, Names *columns)
{
    if (term->kind == SYNTAX_COLUMN)
        names_add_new(columns, term->text);
    ARRAY_EACH (arg, &term->args)
        term_add_names(*arg, columns);
}

static bool has_column(const Term *term, const Names *columns, bool among_them)
{
    ARRAY_EACH (arg, &term->args)
        if (has_column(*arg, columns, among_them))
            return true;
    return term->kind == SYNTAX_COLUMN &&
           (names_find(columns, term->text) != NOT_FOUND) == among_them;
}

bool term_within(const Term *term, const Names *columns)
{
    return !has_column(term, columns, false);
}

bool term_mentions(const Term *term, const Names *columns)
{
    return has_column(term, columns, true);
}

void substitute(Substitution *substitution, Term *from, Term *to)
{
    *ARRAY_PUSH(&substitution->from) = from;
    *ARRAY_PUSH(&substitution->to) = to;
}

Term *term_replace(Term *term, const Substitution *substitution)
{
    size_t place = terms_find(&substitution->from, term);
    if (place != NOT_FOUND)
        return substitution->to.item[place];
    Terms args = {0};
    bool changed = false;
    ARRAY_EACH (arg, &term->args) {
        Term *replaced = term_replace(*arg, substitution);
        changed |= replaced != *arg;
        *ARRAY_PUSH(&args) = replaced;
    }
    if (!changed) {
        ARRAY_FREE(&args);
        return term;
    }
    Term *copy = term_at(term, term->source);
    copy->args = args;
    return copy;
}

/* The compiler works out whatever is constant. */
Str term_field(const Term *term)
{
    Program program = {.passage = NOWHERE, .threads = 1, .lenient = true};
    const Node *node = convert(&program, compile_syntax(&program, term), TEXT);
    if (!is_constant(node))
        return NULL_FIELD;
    Buf field = {0};
    put_escaped(&field, node->constant.text);
    return buf_str(&field);
}

bool term_is_true(const Term *term)
{
    return term_is_constant(term) && str_equal(term_field(term), STR("true"));
}
