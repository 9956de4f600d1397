#include "bytes/recode.h"

#include <errno.h>

void recode_open(Recoder *recoder, const char *encoding)
{
    *recoder = (Recoder){.converter = iconv_open("UTF-8", encoding)};
    if ((intptr_t)recoder->converter == -1)
        die_usage("unknown encoding \"%s\"; iconv -l lists them", encoding);
}

/* Appends what it can, and returns 0 or why it stopped. No input ends the text. */
static int convert(Recoder *recoder, char **in, size_t *left, size_t room, Buf *utf8)
{
    char *out = buf_room(utf8, room);
    int error = iconv(recoder->converter, in, left, &out, &room) == (size_t)-1 ? errno : 0;
    utf8->n = (size_t)(out - utf8->s);
    return error;
}

void recode(Recoder *recoder, Str bytes, bool last, Buf *utf8)
{
    buf_put(&recoder->pending, bytes);
    char *in = recoder->pending.s;
    size_t left = recoder->pending.n;
    while (left) {
        int error = convert(recoder, &in, &left, 2 * left + 16, utf8);
        if (error == EINVAL && !last)
            break;
        if (error == EINVAL || error == EILSEQ) {
            /* Skips as many bytes as one NUL has, which keeps UTF-16 in step. */
            char zeros[4] = {0};
            size_t unused = sizeof zeros, start = utf8->n;
            convert(recoder, &(char *){zeros}, &unused, 1, utf8);
            size_t bad = LESSER(GREATER(sizeof zeros - unused, 1), left);
            utf8->n = start;
            buf_putc(utf8, (char)0xff);
            in += bad;
            left -= bad;
        }
    }
    if (last)
        convert(recoder, NULL, NULL, 16, utf8);
    buf_drop(&recoder->pending, recoder->pending.n - left);
}

void recode_close(Recoder *recoder)
{
    iconv_close(recoder->converter);
    buf_free(&recoder->pending);
}
