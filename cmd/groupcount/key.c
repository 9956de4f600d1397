#include "key.h"

void key_put_odd(Buf *key, Str field)
{
    buf_putc(key, is_null(field) ? 1 : 2);
    if (is_null(field))
        return;
    for (Str piece; str_cut(&field, '\0', &piece);) {
        put_unescaped(key, piece);
        buf_put(key, field.s ? STR("\0\xff") : STR("\0"));
    }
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
