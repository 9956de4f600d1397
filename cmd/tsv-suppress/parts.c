#include "parts.h"

#include <stdlib.h>

#include "rows/field.h"

static int by_indicator_and_size(const void *left, const void *right)
{
    const Cell *a = left, *b = right;
    int order = str_compare(a->indicator, b->indicator);
    order = order ? order : ORDER(a->count, b->count);
    return order ? order : str_compare(a->value, b->value);
}

/* Whether the sum of the hidden parts, which anyone can work out, says too much. */
static bool exposed(const Cell *parts, size_t n, uint64_t most)
{
    uint64_t hidden = 0, sum = 0, full = 0;
    for (const Cell *part = parts; part < parts + n; part++) {
        hidden += part->hidden;
        sum += part->hidden ? part->count : 0;
        full += part->hidden && part->count == most;
    }
    return hidden && (hidden == 1 || sum <= most || sum == hidden || full == hidden);
}

/* False if hiding all of them is not enough. */
static bool protect_indicator(Cell *parts, size_t n, uint64_t most, bool hide_null)
{
    /* A lone part only repeats the total. */
    for (size_t i = 0; hide_null && n > 1 && i < n; i++)
        parts[i].hidden |= is_null(parts[i].value) && parts[i].count;
    for (size_t i = 0; exposed(parts, n, most); i++) {
        while (i < n && (parts[i].hidden || !parts[i].count))
            i++;
        if (i == n)
            return false;
        parts[i].hidden = true;
    }
    return true;
}

/* False if the total cannot be shown. */
static bool protect_indicators(Cell *cells, size_t n, uint64_t most, bool hide_null)
{
    for (size_t first = 0, end = 0; first < n; first = end) {
        for (; end < n && str_equal(cells[end].indicator, cells[first].indicator); end++)
            if (cells[end].is_total && cells[end].hidden)
                return false;
        if (!protect_indicator(cells + first, end - first, most, hide_null))
            return false;
    }
    return true;
}

static bool null_is_hidden(const Cell *cells, size_t n)
{
    for (size_t i = 0; i < n; i++)
        if (cells[i].hidden && is_null(cells[i].value))
            return true;
    return false;
}

void protect_parts(Cell *cells, size_t n, uint64_t most)
{
    qsort(cells, n, sizeof *cells, by_indicator_and_size);
    bool safe = protect_indicators(cells, n, most, null_is_hidden(cells, n));
    if (safe && null_is_hidden(cells, n)) /* perhaps only just now */
        safe = protect_indicators(cells, n, most, true);
    /* Any indicator that was left whole would add up to the hidden total. */
    for (size_t i = 0; !safe && i < n; i++)
        cells[i].hidden |= cells[i].count != 0;
}
