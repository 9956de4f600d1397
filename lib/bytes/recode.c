#include "bytes/recode.h"

#include <errno.h>

static iconv_t converter_from(const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        die_usage("--encoding: unknown encoding \"%s\"; iconv -l lists them", encoding);
    return converter;
}

/* The bytes in the encoding's smallest character. The first may come with a byte order mark. */
static size_t unit_of(const char *encoding)
{
    iconv_t converter = iconv_open(encoding, "UTF-8");
    if ((intptr_t)converter == -1)
        return 1;
    char newline = '\n', bytes[16], *out = bytes;
    for (int i = 0; i < 2; i++) {
        out = bytes;
        iconv(converter, &(char *){&newline}, &(size_t){1}, &out, &(size_t){sizeof bytes});
    }
    iconv_close(converter);
    return GREATER((size_t)(out - bytes), 1);
}

/* iconv reads the backslash's byte as a yen sign in Shift JIS, and as a won sign in Johab. Programs
 * that write those encodings mean a backslash by it, as in \N. */
static Str backslash_of(iconv_t converter)
{
    const Str signs[] = {STR("\u00a5"), STR("\u20a9")};
    char backslash = '\\', bytes[16], *out = bytes;
    iconv(converter, &(char *){&backslash}, &(size_t){1}, &out, &(size_t){sizeof bytes});
    iconv(converter, NULL, NULL, NULL, NULL);
    for (size_t i = 0; i < COUNT(signs); i++)
        if (str_equal((Str){bytes, (size_t)(out - bytes)}, signs[i]))
            return signs[i];
    return STR("");
}

void recode_open(Recoder *recoder, const char *encoding)
{
    *recoder = (Recoder){.converter = converter_from(encoding), .unit = unit_of(encoding)};
    if (recoder->unit == 1)
        recoder->backslash = backslash_of(recoder->converter);
}

static void restore_backslashes(Buf *utf8, size_t start, Str sign)
{
    size_t to = start;
    for (size_t from = start, step; from < utf8->n; from += step) {
        bool found = str_starts((Str){utf8->s + from, utf8->n - from}, sign);
        utf8->s[to++] = found ? '\\' : utf8->s[from];
        step = found ? sign.n : 1;
    }
    utf8->n = to;
}

/* Some converters hold a letter back, in case an accent follows. */
static void flush(Recoder *recoder, Buf *utf8)
{
    size_t room = 16;
    char *out = buf_room(utf8, room);
    iconv(recoder->converter, NULL, NULL, &out, &room);
    utf8->n = (size_t)(out - utf8->s);
}

void recode(Recoder *recoder, Str bytes, bool last, Buf *utf8)
{
    buf_put(&recoder->pending, bytes);
    if (!recoder->begun && recoder->pending.n < BYTE_ORDER_MARK.n && !last)
        return;
    if (!recoder->begun && str_starts(buf_str(&recoder->pending), BYTE_ORDER_MARK)) {
        iconv_close(recoder->converter);
        *recoder = (Recoder){converter_from("UTF-8"), recoder->pending, .unit = 1};
    }
    recoder->begun = true;

    char *in = recoder->pending.s;
    size_t left = recoder->pending.n, start = utf8->n;
    while (left) {
        size_t room = 2 * left + 16;
        char *out = buf_room(utf8, room), *before = in;
        int error = iconv(recoder->converter, &in, &left, &out, &room) == (size_t)-1 ? errno : 0;
        utf8->n = (size_t)(out - utf8->s);
        if (error == EINVAL && !last)
            break;
        if (error == EINVAL || error == EILSEQ) {
            /* glibc's CP949 stops after some bad pairs, so the next byte may end the line. */
            bool passed = in != before && recoder->unit == 1 && left && *in == '\n';
            size_t bad = passed ? 0 : LESSER(recoder->unit, left);
            buf_putc(utf8, (char)0xff);
            in += bad;
            left -= bad;
        }
    }
    if (last)
        flush(recoder, utf8);
    if (recoder->backslash.n)
        restore_backslashes(utf8, start, recoder->backslash);
    memmove(recoder->pending.s, in, left);
    recoder->pending.n = left;
}

void recode_close(Recoder *recoder)
{
    iconv_close(recoder->converter);
    buf_free(&recoder->pending);
}
