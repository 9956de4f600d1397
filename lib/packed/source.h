/* The bytes of one input, unpacked, a chunk at a time. Chunks are claimed in order by one thread
 * at a time and then filled by many at once, which is where plain files are read, and lzop blocks
 * and small zstd frames unpacked. Parquet and ORC files arrive through tsv-arrow(1), as a table
 * stream. */
#pragma once

#include "packed/lzop.h"
#include "packed/unpacker.h"

typedef struct Source Source;

typedef struct {
    Buf text;          /* filling appends to it */
    bool last;         /* no chunk follows */
    const char *fault; /* why the rest of the input cannot be read, or NULL */
    uint64_t offset;   /* how much of the file came before */

    /* What is left to source_fill. */
    enum { FILL_NOTHING, FILL_FILE, FILL_BLOCK, FILL_FRAME, FILL_BACKLOG } fill;
    Str span; /* of the backlog; of a plain file, only its length */
    LzopBlock block;
    ZstdFrame frame;
} Chunk;

/* Borrows the path. */
Source *source_open(const char *path);
void source_claim(Source *source, Chunk *chunk, size_t size);
void source_fill(const Source *source, Chunk *chunk);
void source_read(Source *source, Chunk *chunk); /* both, for one thread; a fault ends the process */
void source_close(Source *source);
Packing source_packing(const Source *source);
void chunk_free(Chunk *chunk);

/* True if the last claim had to do the unpacking itself, as for gzip. Other threads can then help
 * only with other files. */
bool source_is_serial(const Source *source);

/* Has a thread unpack up to so many bytes, from now until the first claim. */
void source_start_early(Source *source, size_t most);

/* A file with this ending is a table stream, whatever a command is told of its inputs. */
#define TABLE_STREAM_ENDING ".table-stream"

bool source_is_table(const Source *source); /* it has that ending, or came through tsv-arrow */
