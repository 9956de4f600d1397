#include "export.h"

static const char *find_fault(const Row *row, size_t column, Str value, char delimiter)
{
    if (str_has(value, delimiter))
        return "holds the delimiter, which Hive text cannot escape";
    if (row->plain)
        return NULL;
    if (str_has(value, '\n') || str_has(value, '\r'))
        return "holds a line end, which Hive text cannot escape";
    if (is_null(value) && !is_null(row_field(row, column)))
        return "is the text that Hive takes for NULL";
    return NULL;
}

static void put_line(Block *block, const Row *row, char delimiter)
{
    Buf *out = &block->out->text;
    size_t start = out->n;
    for (size_t i = 0; i < row->width; i++) {
        Str field = row_field(row, i);
        Str value = is_null(field) ? field : row_value(row, i, &block->scratch);
        const char *fault = find_fault(row, i, value, delimiter);
        if (fault) {
            out->n = start;
            reject_row(block, row, i, fault);
            return;
        }
        buf_put(out, value);
        buf_putc(out, delimiter);
    }
    end_row(block->out);
}

static void write_lines(Block *block, void *context)
{
    const char *delimiter = context;
    for (Row row; next_row(block, &row);)
        put_line(block, &row, *delimiter);
}

void export_hive(Command *command, char delimiter)
{
    export_output(command);
    loop_rows(command, command->reader, &(Loop){.work = write_lines, .context = &delimiter});
}
