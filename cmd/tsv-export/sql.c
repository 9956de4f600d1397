/* Statements that add the rows to a database's table. They mean the same whatever the session's
 * rules for backslashes are. */
#include "export.h"

enum { STATEMENT_SIZE = 256 << 10 }; /* far below any server's max_allowed_packet */

static void put_between(Buf *out, Str text, char quote)
{
    buf_putc(out, quote);
    for (size_t i = 0; i < text.n; i++) {
        if (text.s[i] == quote)
            buf_putc(out, quote);
        buf_putc(out, text.s[i]);
    }
    buf_putc(out, quote);
}

static void put_name(Buf *out, Str name, char quote)
{
    if (!name.n || !utf8_valid(name) || str_has(name, '\0') || str_has(name, '\n'))
        die("a name in SQL must be one line of text, and not empty");
    put_between(out, name, quote);
}

/* "table" ("column", ...) */
static void put_target(Buf *out, const char *table, const Names *columns, char quote)
{
    Buf name = {0};
    put_name(out, str(table), quote);
    for (size_t i = 0; i < columns->n; i++) {
        buf_put(out, i ? STR(", ") : STR(" ("));
        put_name(out, field_value(str(columns->name[i]), &name), quote);
    }
    buf_putc(out, ')');
    buf_free(&name);
}

static void write_text(Writer *writer, Str text)
{
    Rows rows = {0};
    buf_put(&rows.text, text);
    writer_put(writer, &rows);
    buf_free(&rows.text);
}

/* COPY's text is a table stream in which every backslash is escaped. */
static void put_copy_line(Block *block, const Row *row)
{
    Buf *out = &block->out->text;
    size_t start = out->n;
    for (size_t i = 0; i < row->width; i++) {
        Str field = row_field(row, i);
        if (str_has(field, '\0')) {
            out->n = start;
            reject_row(block, row, i, "holds a NUL, which PostgreSQL cannot store");
            return;
        }
        if (is_null(field))
            buf_put(out, field);
        else
            put_escaped(out, field_value(field, &block->scratch));
        end_field(block->out);
    }
    end_row(block->out);
}

static void write_copy_lines(Block *block, void *context)
{
    (void)context;
    for (Row row; next_row(block, &row);) {
        if (row.plain)
            put_row(block->out, &row);
        else
            put_copy_line(block, &row);
    }
}

void export_postgres(Command *command, const char *table)
{
    Writer *writer = export_output(command);
    if (command->reader->blank)
        return;
    Buf top = {0};
    /* If psql went on after a COPY that was refused, it would run the rows as statements. */
    buf_put(&top, STR("\\set ON_ERROR_STOP on\nSET client_encoding = 'UTF8';\nCOPY "));
    put_target(&top, table, &command->reader->columns, '"');
    buf_put(&top, STR(" FROM STDIN;\n"));
    write_text(writer, buf_str(&top));
    buf_free(&top);
    loop_rows(command, command->reader, &(Loop){.work = write_copy_lines});
    write_text(writer, STR("\\.\n"));
}

typedef struct {
    Buf opening; /* INSERT INTO ... VALUES */
    size_t size; /* of the rows in the statement that is open; 0 if none is */
} Inserts;

static bool needs_hex(Str value)
{
    for (size_t i = 0; i < value.n; i++)
        if (value.s[i] == '\\' || (unsigned char)value.s[i] < ' ')
            return true;
    return false;
}

static void put_hex(Buf *out, Str value)
{
    static const char digits[] = "0123456789ABCDEF";
    buf_put(out, STR("_utf8mb4 X'"));
    for (size_t i = 0; i < value.n; i++) {
        unsigned char c = (unsigned char)value.s[i];
        buf_putc(out, digits[c >> 4]);
        buf_putc(out, digits[c & 15]);
    }
    buf_putc(out, '\'');
}

static void spell_tuples(Block *block, void *context)
{
    (void)context;
    Buf *out = &block->aside;
    for (Row row; next_row(block, &row);) {
        for (size_t i = 0; i < row.width; i++) {
            Str value = row_value(&row, i, &block->scratch);
            buf_putc(out, i ? ',' : '(');
            if (is_null(row_field(&row, i)))
                buf_put(out, STR("NULL"));
            else if (needs_hex(value))
                put_hex(out, value);
            else
                put_between(out, value, '\'');
        }
        buf_put(out, STR(")\n"));
    }
}

/* Statements are cut here, in order, so that they do not depend on where blocks end. */
static void gather_tuples(Block *block, void *context)
{
    Inserts *inserts = context;
    Buf *out = &block->out->text;
    for (Str rest = buf_str(&block->aside), tuple; rest.n && str_cut(&rest, '\n', &tuple);) {
        if (inserts->size && inserts->size + tuple.n > STATEMENT_SIZE) {
            buf_put(out, STR(";\n"));
            inserts->size = 0;
        }
        buf_put(out, inserts->size ? STR(",\n") : buf_str(&inserts->opening));
        buf_put(out, tuple);
        inserts->size += tuple.n;
        block->out->count++;
    }
}

void export_mysql(Command *command, const char *table)
{
    Writer *writer = export_output(command);
    if (command->reader->blank)
        return;
    Inserts inserts = {0};
    buf_put(&inserts.opening, STR("INSERT INTO "));
    put_target(&inserts.opening, table, &command->reader->columns, '`');
    buf_put(&inserts.opening, STR(" VALUES\n"));
    /* \C tells the client too, which in GBK would take a backtick for half a character. */
    write_text(writer, STR("/*!\\C utf8mb4 */ SET NAMES utf8mb4;\n"));
    loop_rows(command, command->reader, &(Loop){spell_tuples, gather_tuples, &inserts});
    if (inserts.size)
        write_text(writer, STR(";\n"));
    buf_free(&inserts.opening);
}
