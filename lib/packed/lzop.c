#include "packed/lzop.h"

#include <libdeflate.h>
#include <lzo/lzo1x.h>

enum {
    ADLER_RAW = 0x1,
    ADLER_STORED = 0x2,
    EXTRA_FIELD = 0x40,
    CRC_RAW = 0x100,
    CRC_STORED = 0x200,
    MULTIPART = 0x400,
    FILTER = 0x800,
    CRC_HEADER = 0x1000,
    FROM_UNIX = 0x03000000,
    LONG_HEADER_VERSION = 0x0940,
    LARGEST_BLOCK = 64 << 20,
};

/* A block's checksums, in the order of the file. */
static const uint32_t CHECKSUMS[] = {ADLER_RAW, CRC_RAW, ADLER_STORED, CRC_STORED};

static const char CUT_SHORT[] = "lzop data is cut short";

static uint32_t checksum(bool crc, Str bytes)
{
    return crc ? libdeflate_crc32(0, bytes.s, bytes.n) : libdeflate_adler32(1, bytes.s, bytes.n);
}

/* Reads big-endian fields and keeps their bytes, for the header's checksum. */
typedef struct {
    Stream *stream;
    char seen[512];
    size_t n;
    bool cut;
} Fields;

static uint32_t take(Fields *fields, size_t size)
{
    uint32_t number = 0;
    fields->cut |= stream_read(fields->stream, fields->seen + fields->n, size) < size;
    while (size--)
        number = number << 8 | (unsigned char)fields->seen[fields->n++];
    return number;
}

static bool skip_extra_field(Stream *stream)
{
    Fields fields = {.stream = stream};
    uint64_t left = (uint64_t)take(&fields, 4) + 4; /* with its checksum */
    while (left && !fields.cut) {
        size_t step = LESSER(left, sizeof fields.seen);
        fields.n = 0;
        take(&fields, step);
        left -= step;
    }
    return !fields.cut;
}

static const char *read_header(Lzop *lzop, Stream *stream)
{
    Fields fields = {.stream = stream};
    bool is_long = take(&fields, 2) >= LONG_HEADER_VERSION;
    take(&fields, is_long ? 4 : 2); /* library version, version needed */
    uint32_t method = take(&fields, 1);
    take(&fields, is_long ? 1 : 0); /* level */
    lzop->flags = take(&fields, 4);
    take(&fields, lzop->flags & FILTER ? 4 : 0);
    take(&fields, is_long ? 12 : 8); /* mode, time */
    take(&fields, take(&fields, 1)); /* name */
    uint32_t sum = checksum(lzop->flags & CRC_HEADER, (Str){fields.seen, fields.n});
    bool intact = take(&fields, 4) == sum;

    if (fields.cut)
        return CUT_SHORT;
    if (!intact)
        return "lzop header fails its checksum";
    if (lzop->flags & FILTER)
        return "lzop filters (--filter) are not read";
    if (lzop->flags & MULTIPART)
        return "multipart lzop files are not read";
    if (method < 1 || method > 3)
        return "lzop data is packed by another method than LZO1X";
    return lzop->flags & EXTRA_FIELD && !skip_extra_field(stream) ? CUT_SHORT : NULL;
}

/* The checksums that a block has: none of its stored bytes if they are the raw ones. */
static uint32_t block_flags(uint32_t flags, bool packed)
{
    return packed ? flags : flags & ~(uint32_t)(ADLER_STORED | CRC_STORED);
}

static const char *read_block(const Lzop *lzop, Stream *stream, LzopBlock *block)
{
    Fields fields = {.stream = stream};
    block->offset = stream->offset;
    block->length = take(&fields, 4);
    if (fields.cut || block->length == 0)
        return fields.cut ? CUT_SHORT : NULL;
    if (block->length > LARGEST_BLOCK)
        return "lzop block claims more than the limit of 64 MiB";
    uint32_t stored = take(&fields, 4);
    block->flags = block_flags(lzop->flags, stored < block->length);
    for (size_t i = 0; i < COUNT(CHECKSUMS); i++)
        block->checksum[i] = take(&fields, block->flags & CHECKSUMS[i] ? 4 : 0);
    if (fields.cut)
        return CUT_SHORT;
    if (stored == 0 || stored > block->length)
        return "lzop block is damaged";
    block->stored.n = 0;
    size_t got = stream_read(stream, buf_push(&block->stored, stored), stored);
    return got < stored ? CUT_SHORT : NULL;
}

/* Passes over the zeros that tapes and block copies pad a file with. */
static size_t read_magic(Stream *stream, char *magic)
{
    size_t got = stream_read(stream, magic, LZOP_MAGIC.n);
    for (size_t zeros; (zeros = str_span((Str){magic, got}, 0));) {
        got -= zeros;
        memmove(magic, magic + zeros, got);
        got += stream_read(stream, magic + got, zeros);
    }
    return got;
}

const char *lzop_next(Lzop *lzop, Stream *stream, LzopBlock *block)
{
    const char *fault = NULL;
    block->length = 0;
    while (!fault && block->length == 0) { /* another member may follow an end mark */
        if (!lzop->inside) {
            char magic[16];
            size_t got = read_magic(stream, magic);
            if (got == 0)
                return NULL;
            if (!str_equal((Str){magic, got}, LZOP_MAGIC))
                return "lzop data is followed by something else";
            fault = read_header(lzop, stream);
        }
        if (!fault)
            fault = read_block(lzop, stream, block);
        lzop->inside = block->length != 0;
    }
    return fault;
}

const char *lzop_index(Stream *stream, Buf *index)
{
    if (!str_starts(LZOP_MAGIC, (Str){stream->head, LESSER(stream->head_length, LZOP_MAGIC.n)}))
        return "this is not an lzop file";
    Lzop lzop = {0};
    LzopBlock block = {0};
    const char *fault;
    while (!(fault = lzop_next(&lzop, stream, &block)) && block.length)
        buf_put_be64(index, block.offset);
    buf_free(&block.stored);
    return fault;
}

/* False unless the stored bytes give exactly that length. */
static bool decompress(Str stored, char *raw, size_t length)
{
    if (stored.n == length) {
        memcpy(raw, stored.s, length);
        return true;
    }
    lzo_uint got = length;
    int result = lzo1x_decompress_safe((const void *)stored.s, stored.n, (void *)raw, &got, NULL);
    return result == LZO_E_OK && got == length;
}

const char *lzop_unpack(const LzopBlock *block, Buf *text)
{
    Str stored = buf_str(&block->stored);
    size_t length = block->length;
    char *raw = buf_room(text, length);
    if (!decompress(stored, raw, length))
        return "lzop block is damaged";
    for (size_t i = 0; i < COUNT(CHECKSUMS); i++) {
        uint32_t kind = block->flags & CHECKSUMS[i];
        Str bytes = kind & (ADLER_RAW | CRC_RAW) ? (Str){raw, length} : stored;
        if (kind && checksum(kind & (CRC_RAW | CRC_STORED), bytes) != block->checksum[i])
            return "lzop block fails its checksum";
    }
    text->n += length;
    return NULL;
}

void lzop_put_header(Buf *file)
{
    buf_put(file, LZOP_MAGIC);
    size_t start = file->n;
    buf_put(file, STR("\x10\x40\x20\xa0\x09\x40\x01\x05")); /* three versions, LZO1X-1, level 5 */
    buf_put_be32(file, FROM_UNIX | ADLER_RAW);
    buf_put_be32(file, 0100644);
    buf_put_be64(file, 0); /* time */
    buf_putc(file, 0);     /* length of the name */
    buf_put_be32(file, checksum(false, str_after(buf_str(file), start)));
}

void lzop_put_block(Buf *file, Str text)
{
    enum { HEAD = 12 };
    lzo_align_t work[LZO1X_1_MEM_COMPRESS / sizeof(lzo_align_t) + 1];
    char *stored = buf_room(file, HEAD + text.n + text.n / 16 + 67) + HEAD; /* lzo2's worst case */
    lzo_uint length;
    lzo1x_1_compress((const void *)text.s, text.n, (void *)stored, &length, work);
    if (length >= text.n) {
        length = text.n;
        memcpy(stored, text.s, length);
    }
    buf_put_be32(file, (uint32_t)text.n);
    buf_put_be32(file, (uint32_t)length);
    buf_put_be32(file, checksum(false, text));
    file->n += length;
}

void lzop_put_end(Buf *file)
{
    buf_put_be32(file, 0);
}
