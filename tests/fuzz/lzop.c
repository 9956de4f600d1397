/* The input is read as a file, as the blocks after a good header, and as text that was packed. */
#include <assert.h>

#include "harness.h"
#include "packed/lzop.h"

static const char *unpack(Str file, Buf *text)
{
    static LzopBlock block;
    Lzop lzop = {0};
    Stream stream;
    const char *fault;
    stream_open(&stream, as_file(file));
    text->n = 0;
    while (!(fault = lzop_next(&lzop, &stream, &block)) && block.length &&
           !(fault = lzop_unpack(&block, text)))
        ;
    stream_close(&stream);
    return fault;
}

void trial(Str input)
{
    static Buf file, text;
    unpack(input, &text);

    file.n = 0;
    lzop_put_header(&file);
    size_t header = file.n;
    buf_put(&file, input);
    unpack(buf_str(&file), &text);

    file.n = header;
    if (input.n)
        lzop_put_block(&file, (Str){input.s, LESSER(input.n, LZOP_BLOCK)});
    assert(unpack(buf_str(&file), &text));
    lzop_put_end(&file);
    assert(!unpack(buf_str(&file), &text));
    assert(text.n == LESSER(input.n, LZOP_BLOCK) && str_starts(input, buf_str(&text)));
}
