/* The bytes of one input, unpacked, a chunk at a time. Chunks are claimed in order by one thread
 * at a time and then filled by many at once, which is where plain files are read and lzop blocks
 * unpacked. Parquet and ORC files arrive through tsv-arrow(1), as a table stream. */
#pragma once

#include "bytes/lzop.h"

typedef struct Source Source;

typedef struct {
    Buf text;          /* filling appends to it */
    bool last;         /* no chunk follows */
    const char *fault; /* why the rest of the input cannot be read, or NULL */
    uint64_t offset;   /* how much of the file came before */
    size_t unread;     /* bytes of a plain file that are left to source_fill */
    LzopBlock packed;
} Chunk;

/* Borrows the path. */
Source *source_open(const char *path);
void source_claim(Source *source, Chunk *chunk, size_t size);
void source_fill(const Source *source, Chunk *chunk);
void source_close(Source *source);

/* A file with this ending is a table stream, whatever a command is told of its inputs. */
#define TABLE_STREAM_ENDING ".table-stream"

bool source_is_table(const Source *source); /* it has that ending, or came through tsv-arrow */
