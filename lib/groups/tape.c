#include "groups/tape.h"

#include <unistd.h>

#include "system/file.h"

enum { READ_SIZE = 64 << 10 };

void tape_put(Tape *tape, Str bytes)
{
    /* Once there is a file, little is held: it is then written while it is still in the cache. */
    size_t limit = tape->spilled ? LESSER(tape->limit, 4 * READ_SIZE) : tape->limit;
    if (tape->held.n && tape->held.n + bytes.n > limit) {
        if (tape->spool < 0)
            tape->spool = spool_open();
        spool_write(tape->spool, buf_str(&tape->held), tape->spilled);
        tape->spilled += tape->held.n;
        tape->held.n = 0;
    }
    buf_put(&tape->held, bytes);
}

void tape_free(Tape *tape)
{
    if (tape->spool >= 0)
        close(tape->spool);
    buf_free(&tape->held);
}

/* Has at least `size` bytes ready, unless the tape has ended. What was put in one call is all in
 * the file, or all held. */
static void make_ready(TapeReader *reader, size_t size)
{
    const Tape *tape = reader->tape;
    if (reader->ready.n >= size || reader->offset == tape_size(tape))
        return;
    uint64_t start = reader->offset - reader->ready.n;
    if (start == tape->spilled) {
        reader->ready = buf_str(&tape->held);
    } else {
        size_t length = LESSER(GREATER(size, READ_SIZE), tape->spilled - start);
        spool_read(tape->spool, buf_room(&reader->buffer, length), length, start);
        reader->ready = (Str){reader->buffer.s, length};
    }
    reader->offset = start + reader->ready.n;
}

static Str take(TapeReader *reader, size_t size)
{
    Str taken = {reader->ready.s, size};
    reader->ready = str_after(reader->ready, size);
    return taken;
}

Str tape_next_words(TapeReader *reader)
{
    make_ready(reader, sizeof(uint64_t));
    return take(reader, reader->ready.n);
}

const Record *tape_next_record(TapeReader *reader)
{
    make_ready(reader, sizeof(Record));
    if (reader->ready.n == 0)
        return NULL;
    size_t size = record_size((const void *)reader->ready.s);
    make_ready(reader, size);
    return (const void *)take(reader, size).s;
}
