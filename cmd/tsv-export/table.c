/* A first pass makes the fields fit to show and measures them; a second pads them. In between,
 * all but the last rows wait in a spool. */
#include <locale.h>
#include <wchar.h>

#include "bytes/array.h"
#include "export.h"
#include "system/file.h"
#include "values/decimal.h"

#define GAP STR("  ")

enum {
    WIDEST = 80, /* a wider field sticks out of its column, so that not every row is padded to it */
    PAGE = 256 << 10,
};

typedef struct {
    size_t width;
    bool has_number, has_text;
} Column;

static struct {
    size_t n;
    Column *columns;
    Buf held; /* lines of fields that are fit to show */
    int spool;
    ARRAY(uint64_t) ends; /* where each page in the spool ends */
} table;

/* How many cells of a terminal the first character takes, or -1 if it must not get there. */
static int measure(Str text, size_t *length, wchar_t *c)
{
    *length = 1;
    *c = (unsigned char)text.s[0];
    if (*c < 0x80)
        return *c >= ' ' && *c != 0x7f ? 1 : -1;
    if (!utf8_length(text)) /* in a name from the command line */
        return -1;
    *length = utf8_length(text);
    mbrtowc(c, text.s, *length, &(mbstate_t){0});
    bool reorders = *c == 0x61c || *c == 0x200e || *c == 0x200f || (*c >= 0x202a && *c <= 0x202e) ||
                    (*c >= 0x2066 && *c <= 0x2069);
    return reorders ? -1 : wcwidth(*c);
}

static size_t width_of(Str shown)
{
    size_t width = 0;
    wchar_t c;
    for (size_t length; shown.n; shown = str_after(shown, length))
        width += (size_t)measure(shown, &length, &c);
    return width;
}

/* Returns the width. */
static size_t put_shown(Buf *out, Str field)
{
    size_t width = 0;
    wchar_t c;
    for (size_t length; field.n; field = str_after(field, length)) {
        size_t start = out->n;
        int cells = measure(field, &length, &c);
        if (cells >= 0)
            buf_put(out, (Str){field.s, length});
        else
            buf_printf(out, length == 1 ? "\\x%02x" : "\\u{%04x}", (unsigned)c);
        width += cells >= 0 ? (size_t)cells : out->n - start;
    }
    return width;
}

static void take_field(Buf *lines, Column *columns, size_t i, Str field)
{
    size_t width = put_shown(lines, field);
    buf_putc(lines, i + 1 < table.n ? '\t' : '\n');
    if (width <= WIDEST)
        columns[i].width = GREATER(columns[i].width, width);
}

static void show_rows(Block *block, void *context)
{
    (void)context;
    size_t size = table.n * sizeof(Column);
    Column *columns = memset(buf_push(&block->scratch, size), 0, size);
    for (Row row; next_row(block, &row);) {
        for (size_t i = 0; i < table.n; i++) {
            Str field = row_field(&row, i);
            take_field(&block->aside, columns, i, field);
            if (columns[i].has_text || is_null_or_empty(field))
                continue;
            columns[i].has_number = true;
            columns[i].has_text = decimal_parse(field, &(Decimal){0}) != NULL;
        }
    }
}

static uint64_t page_start(size_t page)
{
    return page ? table.ends.item[page - 1] : 0;
}

static void hold_rows(Block *block, void *context)
{
    (void)context;
    const Column *seen = (const void *)block->scratch.s;
    for (size_t i = 0; i < table.n; i++) {
        table.columns[i].width = GREATER(table.columns[i].width, seen[i].width);
        table.columns[i].has_number |= seen[i].has_number;
        table.columns[i].has_text |= seen[i].has_text;
    }
    buf_put(&table.held, buf_str(&block->aside));
    if (table.held.n < PAGE)
        return;
    if (!table.ends.n)
        table.spool = spool_open();
    uint64_t start = page_start(table.ends.n);
    spool_write(table.spool, buf_str(&table.held), start);
    *ARRAY_PUSH(&table.ends) = start + table.held.n;
    table.held.n = 0;
}

/* Numbers stand to the right. Blanks wait until text follows, so no line ends in them. */
static void put_padded(Buf *out, Str line)
{
    size_t blanks = 0;
    Str shown;
    for (const Column *column = table.columns; str_cut(&line, '\t', &shown); column++) {
        size_t width = width_of(shown), spare = column->width - LESSER(width, column->width);
        bool right = column->has_number && !column->has_text;
        blanks += right ? spare : 0;
        if (shown.n) {
            memset(buf_push(out, blanks), ' ', blanks);
            buf_put(out, shown);
            blanks = 0;
        }
        blanks += GAP.n + (right ? 0 : spare);
    }
    buf_putc(out, '\n');
}

static void pad_page(Block *block, void *context)
{
    (void)context;
    Str page = buf_str(&table.held);
    if (block->index < table.ends.n) {
        uint64_t start = page_start(block->index), size = page_start(block->index + 1) - start;
        spool_read(table.spool, buf_push(&block->scratch, size), size, start);
        page = buf_str(&block->scratch);
    }
    for (Str line; page.n && str_cut(&page, '\n', &line); block_drain(block)) {
        put_padded(&block->out->text, line);
        block->out->count++;
    }
}

static void write_heading(Writer *writer, const Names *names)
{
    Buf lines = {0};
    Rows heading = {0};
    for (size_t i = 0; i < table.n; i++)
        take_field(&lines, table.columns, i, str(names->name[i]));
    put_padded(&heading.text, (Str){lines.s, lines.n - 1});
    for (size_t i = 0; i < table.n; i++) {
        size_t width = table.columns[i].width;
        memset(buf_push(&heading.text, width), '-', width);
        buf_put(&heading.text, i + 1 < table.n ? GAP : STR("\n"));
    }
    writer_put(writer, &heading);
    buf_free(&heading.text);
    buf_free(&lines);
}

void export_table(Command *command)
{
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        die("the locale C.UTF-8, which knows the widths of characters, is not installed");
    table.n = command->reader->columns.n;
    table.columns = allocate(table.n, sizeof(Column));
    Writer *writer = export_output(command);
    loop_rows(command, command->reader, &(Loop){.work = show_rows, .commit = hold_rows});
    if (table.n && !command->omit_header)
        write_heading(writer, &command->reader->columns);
    loop_pieces(command, table.ends.n + 1, &(Loop){.work = pad_page});
}
