#include "key.h"

Str key_piece_of(Block *block, Str field)
{
    if (is_null(field))
        return (Str){0};
    block->scratch.n = 0;
    for (Str text; str_cut(&field, '\0', &text);) {
        put_unescaped(&block->scratch, text);
        if (field.s)
            buf_put(&block->scratch, STR("\0\xff"));
    }
    return arena_copy(&block->arena, buf_str(&block->scratch));
}

void key_write(Rows *out, Str key)
{
    while (key.n) {
        bool null = key.s[0] == 1;
        if (null)
            buf_put(&out->text, NULL_FIELD);
        for (bool more = !null; key = str_after(key, 1), more;) {
            Str piece;
            str_cut(&key, '\0', &piece);
            put_escaped(&out->text, piece);
            if (!key.n || key.s[0] != '\xff')
                break;
            buf_putc(&out->text, '\0');
        }
        end_field(out);
    }
}
