/* Bytes that are written once and then read from their start, as often as need be. Past a limit
 * they go to TMPDIR, so that one group may be larger than memory. */
#pragma once

#include "groups/table.h"

typedef struct {
    size_t limit;
    Buf held; /* what follows the spilled bytes */
    uint64_t spilled;
    int spool;
} Tape;

static inline Tape tape_new(size_t limit)
{
    return (Tape){.limit = limit, .spool = -1};
}

static inline uint64_t tape_size(const Tape *tape)
{
    return tape->spilled + tape->held.n;
}

static inline void tape_clear(Tape *tape) /* keeps the memory */
{
    tape->spilled = tape->held.n = 0;
}

void tape_put(Tape *tape, Str bytes);
void tape_free(Tape *tape);

/* A zeroed reader is ready for tape_rewind. Its owner frees the buffer. */
typedef struct {
    const Tape *tape;
    Str ready;       /* bytes that are in memory and not yet taken */
    uint64_t offset; /* of those that follow them */
    Buf buffer;
} TapeReader;

static inline void tape_rewind(TapeReader *reader, const Tape *tape)
{
    reader->tape = tape;
    reader->ready = tape->spilled ? STR("") : buf_str(&tape->held);
    reader->offset = reader->ready.n;
}

/* These take the next piece, which lasts until the next call. At the end it is empty, or NULL. */
Str tape_next_words(TapeReader *reader); /* of a tape of whole words: as many as are at hand */
const Record *tape_next_record(TapeReader *reader);
