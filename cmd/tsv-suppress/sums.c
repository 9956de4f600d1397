#include "sums.h"

#include <stdlib.h>

typedef ARRAY(Count *) Queue;

static uint64_t sum_error(const Sum *sum)
{
    uint64_t parts = 0;
    ARRAY_EACH (part, &sum->parts)
        parts += (*part)->value;
    return GREATER(parts, sum->total->value) - LESSER(parts, sum->total->value);
}

bool sum_nearly_holds(const Sum *sum, uint64_t most)
{
    uint64_t total = sum->total->value;
    return total && sum->parts.n && sum_error(sum) <= LESSER(most, total / 10);
}

static int by_priority(const void *left, const void *right)
{
    const Count *a = *(Count *const *)left, *b = *(Count *const *)right;
    if (a->order != b->order)
        return ORDER(a->order, b->order);
    return a->value != b->value ? ORDER(b->value, a->value) : ORDER(a, b);
}

/* A hidden count is known to be at least 1, so those that are 1 cannot make up for each other. They
 * share one unknown, which is kept free: all of them may be larger at once. Any other hidden count
 * then has room to be smaller or larger, and the bound tells no more than the sums do. */
static void give_quantities(Knowledge *known, CountList *counts, const Queue *open)
{
    Quantity zero = quantity_zero(known);
    ARRAY_EACH (count, open)
        (*count)->quantity = quantity_unknown(known);
    Quantity one = quantity_unknown(known);
    keep_secret(known, one);
    ARRAY_EACH (count, counts) {
        if (count->status == COUNT_SHOWN) {
            count->quantity = zero;
        } else if (count->status == COUNT_HIDDEN) {
            count->quantity = count->value == 1 ? one : quantity_unknown(known);
            keep_secret(known, count->quantity);
        }
    }
}

/* The hidden parts together are a secret too, if that is small or each is at the limit. */
static void keep_remainder_secret(Knowledge *known, const Sum *sum, uint64_t most)
{
    uint64_t hidden = 0, full = 0, together = 0;
    ARRAY_EACH (part, &sum->parts) {
        if ((*part)->status == COUNT_HIDDEN) {
            hidden++;
            full += (*part)->value == most;
            together += (*part)->value;
        }
    }
    if (sum->total->status != COUNT_OPEN || hidden < 2 || (together > most && full < hidden))
        return;
    Quantity remainder = quantity_zero(known);
    ARRAY_EACH (part, &sum->parts)
        if ((*part)->status == COUNT_HIDDEN)
            quantity_add(known, remainder, (*part)->quantity);
    keep_secret(known, remainder);
}

/* Sums that hold tell no secret by themselves, since all counts might be twice as large. One that
 * only nearly holds may contradict the others, and is then left out. */
static void reveal_sum(Knowledge *known, const Sum *sum)
{
    Quantity difference = quantity_zero(known);
    quantity_add(known, difference, sum->total->quantity);
    ARRAY_EACH (part, &sum->parts)
        quantity_subtract(known, difference, (*part)->quantity);
    try_to_reveal(known, difference);
}

void protect_sums(CountList *counts, const SumList *sums, uint64_t most)
{
    Queue open = {0};
    ARRAY_EACH (count, counts)
        if (count->status == COUNT_OPEN)
            *ARRAY_PUSH(&open) = count;
    if (!open.n)
        return;
    qsort(open.item, open.n, sizeof(Count *), by_priority);

    Knowledge known = {0};
    give_quantities(&known, counts, &open);
    ARRAY_EACH (sum, sums)
        keep_remainder_secret(&known, sum, most);
    ARRAY_EACH (sum, sums)
        if (sum_error(sum) == 0)
            reveal_sum(&known, sum);
    ARRAY_EACH (sum, sums)
        if (sum_error(sum) != 0)
            reveal_sum(&known, sum);
    ARRAY_EACH (count, &open)
        (*count)->status = try_to_reveal(&known, (*count)->quantity) ? COUNT_SHOWN : COUNT_HIDDEN;
    knowledge_free(&known);
    ARRAY_FREE(&open);
}
