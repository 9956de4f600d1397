#include "bytes/recode.h"

#include <errno.h>

static iconv_t converter_from(const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        die_usage("--encoding: unknown encoding \"%s\"; iconv -l lists them", encoding);
    return converter;
}

void recode_open(Recoder *recoder, const char *encoding)
{
    *recoder = (Recoder){.converter = converter_from(encoding)};
}

void recode(Recoder *recoder, Str bytes, bool last, Buf *utf8)
{
    const Str mark = STR("\ufeff");
    buf_put(&recoder->pending, bytes);
    if (!recoder->begun && recoder->pending.n < mark.n && !last)
        return;
    if (!recoder->begun && str_starts(buf_str(&recoder->pending), mark)) {
        iconv_close(recoder->converter);
        recoder->converter = converter_from("UTF-8");
    }
    recoder->begun = true;

    char *in = recoder->pending.s;
    size_t left = recoder->pending.n;
    while (left) {
        size_t room = 2 * left + 16;
        char *out = buf_room(utf8, room);
        int error = iconv(recoder->converter, &in, &left, &out, &room) == (size_t)-1 ? errno : 0;
        utf8->n = (size_t)(out - utf8->s);
        if (error == EINVAL && !last)
            break;
        if (error == EINVAL || error == EILSEQ) {
            buf_putc(utf8, (char)0xff);
            in++;
            left--;
        }
    }
    memmove(recoder->pending.s, in, left);
    recoder->pending.n = left;
}

void recode_close(Recoder *recoder)
{
    iconv_close(recoder->converter);
    buf_free(&recoder->pending);
}
