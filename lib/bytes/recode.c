#include "bytes/recode.h"

#include <errno.h>

void recode_open(Recoder *recoder, const char *encoding)
{
    *recoder = (Recoder){.converter = iconv_open("UTF-8", encoding)};
    if ((intptr_t)recoder->converter == -1)
        die_usage("--encoding: unknown encoding \"%s\"; iconv -l lists them", encoding);
}

void recode(Recoder *recoder, Str bytes, bool last, Buf *utf8)
{
    buf_put(&recoder->pending, bytes);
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
