/* The lzop container, as lzop(1) and Hadoop's LzopCodec write it; lzo2 has only the codec.
 * Blocks are independent: one thread finds them, and any may unpack them.
 * Functions that can fail return what is wrong, or NULL. */
#pragma once

#include "bytes/buf.h"
#include "system/stream.h"

#define LZOP_MAGIC STR("\x89LZO\0\r\n\x1a\n")

enum { LZOP_BLOCK = 256 << 10 }; /* the largest that lzop(1) reads */

typedef struct {
    bool inside; /* a member's header has been read, and not yet its end mark */
    uint32_t flags;
} Lzop;

typedef struct {
    uint64_t offset; /* in the file, as Hadoop's .index lists it */
    uint32_t length; /* once unpacked; 0 at the end of the file */
    uint32_t flags, checksum[4];
    Buf stored;
} LzopBlock;

const char *lzop_next(Lzop *lzop, Stream *stream, LzopBlock *block);
const char *lzop_unpack(const LzopBlock *block, Buf *text); /* appends */
const char *lzop_index(Stream *stream, Buf *index);         /* appends Hadoop's index */

/* A file is a header, blocks of 1 to LZOP_BLOCK bytes, and an end mark. It has no name or time. */
void lzop_put_header(Buf *file);
void lzop_put_block(Buf *file, Str text);
void lzop_put_end(Buf *file);
