#include "rank.h"

#include "key.h"
#include "values/sortable.h"

/* A number is its record's order, and a text is the front of its key. Both are inverted. */
void rank_put(Shuffle *ranking, Block *block, uint64_t sequence, Str row, Function function,
              Str field)
{
    Buf *key = &block->aside;
    uint64_t order = !is_null(field);
    Decimal number;
    key->n = 0;
    if (function == COUNT_ROWS || function == DISTINCT) {
        whole_parse(field, &order);
    } else if (takes_numbers(function) && !decimal_parse(field, &number)) {
        Sortable sortable = sortable_of(number);
        order = sortable.word;
        sortable_put_rest(key, sortable, &number);
    } else {
        Str piece = key_piece_of(block, field);
        char *start = buf_push(key, key_length(&piece, 1) + 1);
        char *end = key_store(start, &piece, 1);
        *end = 1;
        arena_reset(&block->arena);
    }
    for (size_t i = 0; i < key->n; i++)
        key->s[i] = (char)~key->s[i];
    buf_put_be64(key, sequence);
    shuffle_put(ranking, block->worker, ~order, buf_str(key), row);
}

static void write_ranked(Block *block, Merge *rows, void *context)
{
    (void)context;
    Buf *last = &block->scratch;
    uint64_t rank = 0, last_order = 0;
    for (const Record *row; (row = merge_next(rows)); block_drain(block)) {
        Str measure = {record_key(row).s, row->key_length - sizeof(uint64_t)};
        if (rank == 0 || row->order != last_order || !str_equal(measure, buf_str(last))) {
            rank++;
            last_order = row->order;
            last->n = 0;
            buf_put(last, measure);
        }
        buf_put(&block->out->text, record_value(row));
        put_count(block->out, rank);
        end_row(block->out);
    }
}

void rank_finish(Shuffle *ranking)
{
    shuffle_reduce(ranking, write_ranked, NULL);
}
