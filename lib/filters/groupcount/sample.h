/* A quantile needs all the numbers of its group: their sample. Threads gather numbers by group as
 * sortable words, and send them through the shuffle many to a record, as extras. The few numbers
 * that a word does not tell exactly are also sent whole, each as an extra that sorts by its value.
 */
#pragma once

#include "bytes/array.h"
#include "groups/shuffle.h"
#include "groups/tape.h"
#include "values/decimal.h"

/* A thread's own. It starts as {shuffle, worker, memory, state_size}. */
typedef struct {
    APART Shuffle *shuffle;
    size_t worker, memory, state_size;
    Buf batch;     /* records of a Decimal, not yet looked up */
    Table samples; /* by the front of their extras' keys; `order` counts their words */
    ARRAY(uint64_t) words;
    ARRAY(uint32_t) owners;  /* for each word, its sample's place in the table */
    ARRAY(uint32_t) grouped; /* the words' indexes, sample by sample */
    uint64_t sent;           /* extras */
} Gatherer;

/* Returns where the caller puts the sample's front, which is how the keys of its extras begin. */
char *gatherer_push(Gatherer *gatherer, size_t front_length, const Decimal *number);
void gatherer_finish(Gatherer *gatherer); /* sends the rest, and frees it */

typedef struct {
    Tape words;
    Tape long_numbers;        /* in order, as records: a Decimal, whose order is its word */
    uint64_t least, greatest; /* of the words */
    TapeReader reader;
    Buf record;
} Sample;

Sample sample_new(size_t memory);
void sample_add(Sample *sample, Str extra); /* what follows the front */
void sample_clear(Sample *sample);
void sample_free(Sample *sample);

static inline uint64_t sample_size(const Sample *sample)
{
    return tape_size(&sample->words) / sizeof(uint64_t);
}

/* Of one or more numbers. False if the result has too many digits. */
bool sample_quantile(Sample *sample, Decimal fraction, int scale, Decimal *quantile);
