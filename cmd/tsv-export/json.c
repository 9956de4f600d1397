#include "export.h"

static void put_string(Buf *out, Str value)
{
    static const char letters[256] = {
        ['"'] = '"', ['\\'] = '\\', ['\t'] = 't', ['\n'] = 'n', ['\r'] = 'r'};
    size_t copied = 0;
    buf_putc(out, '"');
    for (size_t i = 0; i < value.n; i++) {
        unsigned char c = (unsigned char)value.s[i];
        if (c >= ' ' && !letters[c])
            continue;
        buf_put(out, (Str){value.s + copied, i - copied});
        copied = i + 1;
        if (letters[c])
            buf_put(out, (Str){(char[]){'\\', letters[c]}, 2});
        else
            buf_printf(out, "\\u%04x", c);
    }
    buf_put(out, str_after(value, copied));
    buf_putc(out, '"');
}

static void write_objects(Block *block, void *context)
{
    const Str *keys = context;
    Buf *out = &block->out->text;
    for (Row row; next_row(block, &row); block_drain(block)) {
        for (size_t i = 0; i < row.width; i++) {
            buf_put(out, keys[i]);
            if (is_null(row_field(&row, i)))
                buf_put(out, STR("null"));
            else
                put_string(out, row_value(&row, i, &block->scratch));
        }
        buf_put(out, STR("}\n"));
        block->out->count++;
    }
}

void export_json(Command *command)
{
    const Names *columns = &command->reader->columns;
    Arena arena = {0};
    Buf key = {0}, name = {0};
    Str *keys = arena_take(&arena, columns->n * sizeof *keys); /* each with what stands around it */
    for (size_t i = 0; i < columns->n; i++, key.n = 0) {
        buf_putc(&key, i ? ',' : '{');
        put_string(&key, field_value(str(columns->name[i]), &name));
        buf_putc(&key, ':');
        keys[i] = arena_copy(&arena, buf_str(&key));
    }
    export_output(command);
    loop_rows(command, command->reader, &(Loop){.work = write_objects, .context = keys});
    buf_free(&key);
    buf_free(&name);
    arena_free(&arena);
}
