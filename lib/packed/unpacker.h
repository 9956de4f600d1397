/* Unpacks gzip and zstd from a stream, in order. A small zstd frame may instead be taken out whole,
 * for any thread to unpack. Functions that can fail return what is wrong, or NULL. */
#pragma once

#include "bytes/buf.h"
#include "packed/packing.h"
#include "system/stream.h"

typedef struct Unpacker Unpacker;

Unpacker *unpacker_open(Stream *stream, Packing packing); /* borrows the stream */
void unpacker_close(Unpacker *unpacker);

/* Appends so many bytes, or fewer at the end of the input, of a member or of a frame. */
const char *unpacker_read(Unpacker *unpacker, Buf *text, size_t size);
bool unpacker_has_ended(const Unpacker *unpacker);

typedef struct {
    Buf stored;
    struct ZSTD_DCtx_s *context;
} ZstdFrame;

/* False, with nothing taken, unless a whole frame comes next that says it is small. */
bool unpacker_take_frame(Unpacker *unpacker, ZstdFrame *frame);
const char *zstd_frame_unpack(ZstdFrame *frame, Buf *text); /* appends */
void zstd_frame_free(ZstdFrame *frame);
