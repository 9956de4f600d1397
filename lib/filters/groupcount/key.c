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

/* With slack before it too, since a field is copied with some of what follows it in the arena. */
static char *take_room(Arena *arena, size_t size)
{
    return (char *)arena_take(arena, size + 2 * (size_t)BUF_SLACK) + BUF_SLACK;
}

void keys_make(Batch *batch, const Vector *columns, size_t width, const uint32_t *rows, size_t n,
               Str *keys)
{
    enum { ROOM = 16 << 10 };
    char *to = take_room(batch->arena, ROOM), *limit = to + ROOM;
    for (size_t i = 0; i < n; i++) {
        char *key = to;
        for (const Vector *column = columns; column < columns + width; column++) {
            Str piece = vector_field(batch, column, rows[i]);
            if (!column->plain || (piece.s[0] == '\\' && is_null(piece)))
                piece = key_piece_of(batch->block, piece);
            if (piece.n + 2 > (size_t)(limit - to)) { /* the key moves to more room */
                size_t begun = (size_t)(to - key), room = ROOM + 2 * (begun + piece.n);
                key = memcpy(take_room(batch->arena, room), key, begun);
                to = key + begun;
                limit = key + room;
            }
            to = key_store(to, &piece, 1);
        }
        keys[i] = (Str){key, (size_t)(to - key)};
    }
}

/* Writes a value, whose 2 has been read, and returns what follows its last NUL. */
static Str write_value(Buf *out, Str key)
{
    for (;;) {
        Str piece = {key.s, strlen(key.s)};
        put_escaped(out, piece);
        key = str_after(key, piece.n + 1);
        if (key.n == 0 || key.s[0] != '\xff')
            return key;
        buf_putc(out, '\0');
        key = str_after(key, 1);
    }
}

void key_write(Rows *out, Str key)
{
    while (key.n) {
        bool null = key.s[0] == 1;
        key = str_after(key, 1);
        if (null)
            buf_put(&out->text, NULL_FIELD);
        else
            key = write_value(&out->text, key);
        end_field(out);
    }
}
