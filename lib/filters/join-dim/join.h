/* What the parts of join-dim share. The dimension's rows are held in a hash table, and the input
 * passes by. If they do not fit in memory, both sides are spilled instead. */
#pragma once

#include "expr/expr.h"
#include "groups/table.h"
#include "steps/step.h"

enum {
    JOIN_INNER,
    JOIN_LEFT,
    JOIN_RIGHT,
    JOIN_FULL,
    JOIN_RIGHT_SEMI,
    JOIN_RIGHT_ANTI,
    JOIN_SEMI,
    JOIN_ANTI,
    JOIN_MARK
};
enum { DUPLICATES_ERROR, DUPLICATES_FIRST, DUPLICATES_LAST, DUPLICATES_ALL };
enum { JOINED, UNMATCHED, OUTPUTS };

typedef ARRAY(size_t) Places;

/* One of the two tables. */
typedef struct {
    Reader *reader;
    Places keys;
    Places held;    /* the columns that are written, and then those that only the test needs */
    size_t written; /* how many the first are */
} Side;

/* A column of the test. */
typedef struct {
    bool of_dimension;
    size_t place; /* among those that its side holds */
} Tested;

/* Some fields of a row, as a record's value. Each has a tab after it. */
typedef struct {
    uint32_t line;    /* within its block; MATCHED once a row of the dimension has had a match */
    uint32_t start[]; /* of each field and of the end, counted from the struct's own start */
} Held;

#define MATCHED UINT32_MAX

/* Two bits of one word are set for each key. It is small enough for the cache, and tells without a
 * branch that most other keys are not there. */
typedef struct {
    uint64_t *words;
    size_t mask;
} Sieve;

static inline uint64_t sieve_bits(uint32_t hash)
{
    uint32_t mixed = hash * 0x9e3779b1;
    return UINT64_C(1) << (mixed >> 26) | UINT64_C(1) << (mixed >> 20 & 63);
}

static inline uint64_t *sieve_word(const Sieve *sieve, uint64_t hash)
{
    return &sieve->words[hash & sieve->mask];
}

static inline bool may_have(const Sieve *sieve, uint64_t hash)
{
    uint64_t bits = sieve_bits((uint32_t)hash);
    return (*sieve_word(sieve, hash) & bits) == bits;
}

typedef struct Spill Spill;

typedef struct {
    Command *command;
    int kind, duplicates;
    bool match_empty, match_null;
    const char *unmatched; /* the file for rows without a match, or NULL */
    const char *reason;    /* for which they are bad, or NULL */
    const char *key_names;

    Side input, dim;
    Expr *test;
    ARRAY(Tested) tested;

    Table dimension;
    Sieve sieve;
    bool is_plain; /* all its fields are, as in a Row */
    Row lacking;   /* a NULL for each */
    Spill *spill;  /* once it no longer fits */
} Join;

static inline bool writes_pairs(const Join *join)
{
    return join->kind <= JOIN_FULL;
}

/* Some of the dimension's rows are written last, by whether they had a match. */
static inline bool marks_dimension(const Join *join)
{
    return join->kind >= JOIN_RIGHT && join->kind <= JOIN_RIGHT_ANTI;
}

/* Whether an input row is written once, without a row of the dimension. */
static inline bool stands_alone(const Join *join, bool is_matched)
{
    if (join->kind == JOIN_SEMI || join->kind == JOIN_MARK)
        return is_matched || join->kind == JOIN_MARK;
    return !is_matched &&
           (join->kind == JOIN_LEFT || join->kind == JOIN_FULL || join->kind == JOIN_ANTI);
}

static inline Row held_row(const Held *held, size_t width)
{
    return (Row){(const char *)held, held->start, (uint32_t)width, .plain = false};
}

static inline Str written_fields(const Held *held, const Side *side)
{
    return (Str){(const char *)held + held->start[0], held->start[side->written] - held->start[0]};
}

/* ---- dimension.c */

#define NO_KEY STR("\n") /* of a row that can match nothing */

bool can_match(const Join *join, Str field);
void put_held(Buf *out, uint32_t line, const Str *fields, size_t n);

void dimension_load(Join *join);

/* The rows of one key are a list. Each has the place of the next in the low half of its `order`;
 * the first, which alone has a slot, has the place of the last in the high half. */
static inline Record *next_of_key(const Table *dimension, const Record *record)
{
    return (uint32_t)record->order ? table_record(dimension, (uint32_t)record->order) : NULL;
}

typedef struct {
    const char *file;
    uint64_t line;
} Origin;

/* What becomes of a later row of the same key. */
typedef enum { LATER_IS_ADDED, LATER_IS_DROPPED, LATER_REPLACES, LATER_IS_ERROR } Later;
Later judge_later(const Join *join, const Held *first, const Held *later);
_Noreturn void report_duplicate(const Join *join, Origin origin, Str key);

/* Writes a row of the dimension at the end, if the join wants it there. */
void put_leftover(const Join *join, Rows *out, const Held *held, bool is_matched);
void dimension_finish(Join *join);

/* ---- probe.c */

void join_batch(const Join *join, Batch *batch);

/* The batch has the test's columns. Lists the pairs that pass, and returns their number. */
size_t test_pairs(const Join *join, Batch *pairs, uint32_t passed[static BATCH_ROWS]);

Str mark_field(bool is_matched);

/* ---- spill.c */

void spill_start(Join *join); /* takes over what has been loaded so far */
void spill_dimension_row(Spill *spill, uint64_t hash, Str key, Str held, Origin origin);
void spill_batch(Spill *spill, Batch *batch);
void spill_finish(Spill *spill);
