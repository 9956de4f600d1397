#include "packed/unpacker.h"

#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { STEP = 64 << 10, SMALL_FRAME = 1 << 20, LONGEST_FRAME_HEADER = 18 };

static const char ZSTD_DAMAGED[] = "zstd data is damaged";

struct Unpacker {
    Stream *stream;
    z_stream gzip;
    ZSTD_DStream *zstd; /* NULL for gzip */
    bool inside;        /* a member of gzip or a frame of zstd has begun and not ended */
    bool ended;
    Buf input;
    Str packed; /* what is left of that input */
};

Unpacker *unpacker_open(Stream *stream, Packing packing)
{
    Unpacker *unpacker = allocate(1, sizeof *unpacker);
    unpacker->stream = stream;
    if (packing == PACKING_ZSTD ? !(unpacker->zstd = ZSTD_createDStream())
                                : inflateInit2(&unpacker->gzip, MAX_WBITS + 16) != Z_OK)
        die("out of memory");
    return unpacker;
}

void unpacker_close(Unpacker *unpacker)
{
    if (unpacker->zstd)
        ZSTD_freeDStream(unpacker->zstd);
    else
        inflateEnd(&unpacker->gzip);
    buf_free(&unpacker->input);
    free(unpacker);
}

/* False at the end of the stream. */
static bool read_more(Unpacker *unpacker)
{
    Buf *input = &unpacker->input;
    buf_drop(input, input->n - unpacker->packed.n);
    size_t got = stream_read(unpacker->stream, buf_room(input, STEP), STEP);
    input->n += got;
    unpacker->packed = buf_str(input);
    return got != 0;
}

/* Each of these two unpacks what it can into the room. */
static const char *step_gzip(Unpacker *unpacker, Buf *text, size_t room)
{
    z_stream *gzip = &unpacker->gzip;
    gzip->next_in = (Bytef *)unpacker->packed.s;
    gzip->avail_in = (uInt)unpacker->packed.n;
    gzip->next_out = (Bytef *)buf_room(text, room);
    gzip->avail_out = (uInt)room;
    int result = inflate(gzip, Z_NO_FLUSH);
    unpacker->packed = (Str){(const char *)gzip->next_in, gzip->avail_in};
    text->n += room - gzip->avail_out;
    unpacker->inside = result != Z_STREAM_END;
    if (result == Z_STREAM_END)
        inflateReset(gzip); /* another member may follow */
    else if (result != Z_OK)
        return result == Z_BUF_ERROR ? "gzip data is cut short" : "gzip data is damaged";
    return NULL;
}

static const char *step_zstd(Unpacker *unpacker, Buf *text, size_t room)
{
    ZSTD_inBuffer in = {unpacker->packed.s, unpacker->packed.n, 0};
    ZSTD_outBuffer out = {buf_room(text, room), room, 0};
    size_t result = ZSTD_decompressStream(unpacker->zstd, &out, &in);
    unpacker->packed = str_after(unpacker->packed, in.pos);
    text->n += out.pos;
    unpacker->inside = result != 0;
    if (ZSTD_getErrorCode(result) == ZSTD_error_frameParameter_windowTooLarge)
        return "zstd data has a window over the limit of 128 MiB: unpack it with zstd -d --long=31";
    if (ZSTD_isError(result))
        return ZSTD_DAMAGED;
    return unpacker->inside && in.size == 0 && out.pos == 0 ? "zstd data is cut short" : NULL;
}

const char *unpacker_read(Unpacker *unpacker, Buf *text, size_t size)
{
    Str *packed = &unpacker->packed;
    for (size_t end = text->n + size; text->n < end;) {
        unpacker->ended = packed->n == 0 && !read_more(unpacker) && !unpacker->inside;
        if (unpacker->ended)
            break;
        if (!unpacker->inside && packed->s[0] == 0) { /* tapes and block copies pad with zeros */
            *packed = str_after(*packed, str_span(*packed, 0));
            continue;
        }
        const char *fault = (unpacker->zstd ? step_zstd : step_gzip)(unpacker, text, end - text->n);
        if (fault || !unpacker->inside)
            return fault;
    }
    return NULL;
}

bool unpacker_has_ended(const Unpacker *unpacker)
{
    return unpacker->ended;
}

bool unpacker_take_frame(Unpacker *unpacker, ZstdFrame *frame)
{
    Str *packed = &unpacker->packed;
    if (!unpacker->zstd || unpacker->inside)
        return false;
    if (packed->n < LONGEST_FRAME_HEADER)
        read_more(unpacker);
    if (ZSTD_getFrameContentSize(packed->s, packed->n) > SMALL_FRAME) /* or unknown, or an error */
        return false;
    size_t size;
    while (ZSTD_isError(size = ZSTD_findFrameCompressedSize(packed->s, packed->n)))
        if (packed->n > ZSTD_COMPRESSBOUND(SMALL_FRAME) || !read_more(unpacker))
            return false;
    frame->stored.n = 0;
    buf_put(&frame->stored, (Str){packed->s, size});
    *packed = str_after(*packed, size);
    return true;
}

const char *zstd_frame_unpack(ZstdFrame *frame, Buf *text)
{
    if (!frame->context && !(frame->context = ZSTD_createDCtx()))
        die("out of memory");
    Str stored = buf_str(&frame->stored);
    size_t size = ZSTD_getFrameContentSize(stored.s, stored.n);
    if (ZSTD_decompressDCtx(frame->context, buf_room(text, size), size, stored.s, stored.n) != size)
        return ZSTD_DAMAGED;
    text->n += size;
    return NULL;
}

void zstd_frame_free(ZstdFrame *frame)
{
    buf_free(&frame->stored);
    ZSTD_freeDCtx(frame->context);
}
