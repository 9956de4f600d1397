#include "lines.h"

#include <iconv.h>

static Str untaken(const Lines *lines)
{
    return str_after(buf_str(&lines->chunk.text), lines->taken);
}

/* Reads on until there are that many bytes to take, or the file ends. */
static void read_ahead(Lines *lines, size_t least)
{
    Chunk *chunk = &lines->chunk;
    while (untaken(lines).n < least && !chunk->last) {
        buf_drop(&chunk->text, lines->taken);
        lines->taken = 0;
        source_read(lines->source, chunk);
    }
}

/* The character is converted twice, since iconv may put a byte order mark before the first. */
static void encode_end(Lines *lines, const char *encoding, char end)
{
    iconv_t converter = iconv_open(encoding, "UTF-8");
    if ((intptr_t)converter == -1)
        die_usage("unknown encoding \"%s\"; iconv -l lists them", encoding);
    char bytes[16] = {0};
    for (int i = 0; i < 2; i++) {
        char *in = &end, *out = bytes;
        iconv(converter, &in, &(size_t){1}, &out, &(size_t){sizeof bytes});
        lines->width = (size_t)(out - bytes);
    }
    iconv_close(converter);
    if (lines->width == 0 || lines->width > sizeof lines->end)
        die_usage("a file in the encoding %s cannot be cut into lines", encoding);
    memcpy(lines->end, bytes, lines->width);
}

void lines_open(Lines *lines, const char *path, const char *encoding, char end, Buf *mark)
{
    static const struct {
        const char *bytes;
        size_t length, width;
        bool big_endian;
    } marks[] = {
        {"\xef\xbb\xbf", 3, 1, false}, {"\xff\xfe", 2, 2, false},    {"\xfe\xff", 2, 2, true},
        {"\xff\xfe\0\0", 4, 4, false}, {"\0\0\xfe\xff", 4, 4, true},
    };
    *lines = (Lines){.path = path, .source = source_open(path), .number = 1};
    encode_end(lines, encoding ? encoding : "UTF-8", end);
    read_ahead(lines, 4);
    for (size_t i = 0; i < COUNT(marks); i++) {
        Str bytes = {marks[i].bytes, marks[i].length};
        bool fits = marks[i].width == 1 || marks[i].width == lines->width;
        if (fits && str_starts(untaken(lines), bytes)) {
            lines->width = marks[i].width;
            memset(lines->end, 0, sizeof lines->end);
            lines->end[marks[i].big_endian ? lines->width - 1 : 0] = end;
            lines->taken = bytes.n;
            buf_put(mark, bytes);
            return;
        }
    }
}

/* The length of the text's first line with its end, or 0 if it has none. */
static size_t line_length(const Lines *lines, Str text)
{
    if (lines->width == 1) {
        const char *end = memchr(text.s, lines->end[0], text.n);
        return end ? (size_t)(end + 1 - text.s) : 0;
    }
    for (size_t i = 0; i + lines->width <= text.n; i += lines->width)
        if (memcmp(text.s + i, lines->end, lines->width) == 0)
            return i + lines->width;
    return 0;
}

Str lines_take(Lines *lines, uint64_t before)
{
    read_ahead(lines, lines->width);
    Str text = untaken(lines);
    if (!lines->chunk.last)
        text.n -= text.n % lines->width;
    size_t n = 0;
    while (n < text.n && lines->number < before) {
        size_t length = line_length(lines, str_after(text, n));
        lines->number += length != 0;
        n = length ? n + length : text.n;
    }
    lines->taken += n;
    return (Str){text.s, n};
}

void lines_close(Lines *lines)
{
    source_close(lines->source);
    chunk_free(&lines->chunk);
}
