/* A decimal as one word, for sorting and selecting. Words are in the order of their numbers, and
 * equal numbers have equal words. A number of more than 17 significant digits shares the word of
 * the nearest shorter number below it. No number has the word 0. */
#pragma once

#include "values/decimal.h"

typedef struct {
    uint64_t word;
    bool exact; /* the word tells the whole number */
} Sortable;

/* A Decimal is slow to pass whole just after its parts were stored. */
Sortable sortable_of_units(Units units, int scale);
static inline Sortable sortable_of(Decimal number)
{
    return sortable_of_units(number.units, number.scale);
}

/* Appends bytes that sort the numbers of one word. None are the front of others. */
static inline void sortable_put_rest(Buf *key, Sortable sortable, const Decimal *number)
{
    buf_putc(key, (char)!sortable.exact);
    if (!sortable.exact)
        decimal_put_sortable(key, *number);
}

/* The number that had this word exactly, without zeros at the end of its fraction. */
Decimal sortable_number(uint64_t word);
