#include "groups/ordering.h"

#include <stdlib.h>

#include "values/sortable.h"

/* UTF-8 leaves the highest bytes unused, so text can be moved up to make room for two marks. */
enum { NULL_TEXT, END_OF_TEXT, TEXT_SHIFT };

static bool cut_suffix(Str *word, Str suffix)
{
    if (!str_ends(*word, suffix))
        return false;
    word->n -= suffix.n;
    return true;
}

/* A column's own name may end like a suffix. */
static SortColumn parse_column(Reader *reader, Str word)
{
    SortColumn sort = {0};
    while (names_find(&reader->columns, word) == NOT_FOUND) {
        if (cut_suffix(&word, STR(":desc")))
            sort.descending = true;
        else if (cut_suffix(&word, STR(":num")))
            sort.numeric = true;
        else
            break;
    }
    char *name = str_copy(word);
    sort.column = reader_column(reader, name);
    free(name);
    return sort;
}

void ordering_add(Ordering *ordering, Reader *reader, const Names *words)
{
    for (size_t i = 0; i < words->n; i++)
        *ARRAY_PUSH(ordering) = parse_column(reader, str(words->name[i]));
}

static void put_text(Buf *key, Str value)
{
    unsigned char some __attribute__((vector_size(16)));
    char *to = buf_push(key, value.n + 1);
    for (size_t i = 0; i < value.n; i += sizeof some) { /* both have slack */
        memcpy(&some, value.s + i, sizeof some);
        some += TEXT_SHIFT;
        memcpy(to + i, &some, sizeof some);
    }
    to[value.n] = END_OF_TEXT;
}

/* Returns what is wrong with the field, or NULL. */
static const char *put_number(Buf *key, Str field)
{
    if (is_null_or_empty(field)) {
        buf_put_be64(key, 0);
        return NULL;
    }
    Decimal number;
    const char *fault = decimal_parse_with_slack(field, &number);
    if (fault)
        return fault;
    Sortable sortable = sortable_of(number);
    buf_put_be64(key, sortable.word);
    sortable_put_rest(key, sortable, &number);
    return NULL;
}

static void invert(Buf *key, size_t start)
{
    for (size_t at = start; at < key->n; at += sizeof(uint64_t)) /* it has slack */
        store_be64(key->s + at, ~load_be64(key->s + at));
}

bool ordering_put(const Ordering *ordering, Batch *batch, size_t row, Buf *key)
{
    for (size_t i = 0; i < ordering->n; i++) {
        const SortColumn *sort = &ordering->item[i];
        Str field = batch_field(batch, sort->column, row);
        size_t start = key->n;
        const char *fault = NULL;
        if (sort->numeric)
            fault = put_number(key, field);
        else if (is_null(field))
            buf_putc(key, NULL_TEXT);
        else
            put_text(key, batch_value(batch, sort->column, row, &batch->block->scratch));
        if (fault) {
            batch_reject(batch, row, sort->column, fault);
            return false;
        }
        if (sort->descending)
            invert(key, start);
    }
    return true;
}

Str ordering_front(Str key, size_t n)
{
    size_t length = 0;
    for (size_t ended = 0; ended < n; length++)
        ended += (unsigned char)key.s[length] < TEXT_SHIFT;
    return (Str){key.s, length};
}
