#include <csv.h>
#include <stdlib.h>

#include "export.h"

enum { SHEET_DIGITS = 15, SHEET_LITERAL = 255 }; /* Excel's most for a number, and in a formula */

typedef struct {
    const CsvStyle *style;
    const Names *columns;
    bool special[256]; /* bytes that call for quotes */
    bool *is_text;     /* by column */
    bool warned;
} Export;

static size_t leading_digits(Str text)
{
    size_t n = 0;
    while (n < text.n && is_digit(text.s[n]))
        n++;
    return n;
}

static bool skip_digits(Str *text)
{
    size_t n = leading_digits(*text);
    *text = str_after(*text, n);
    return n > 0;
}

static bool skip_one_of(Str *text, const char *choices)
{
    bool found = text->n && str_has(str(choices), text->s[0]);
    *text = str_after(*text, found);
    return found;
}

static bool is_negative_number(Str text)
{
    if (!skip_one_of(&text, "-"))
        return false;
    bool digits = skip_digits(&text);
    if (skip_one_of(&text, "."))
        digits |= skip_digits(&text);
    if (skip_one_of(&text, "eE")) {
        skip_one_of(&text, "+-");
        digits &= skip_digits(&text);
    }
    return digits && text.n == 0;
}

/* Spreadsheets may pass over leading blanks, and East Asian ones take full-width signs too. */
static bool is_formula(Str value)
{
    if (value.n == 0 ||
        (value.s[0] >= '0' && value.s[0] <= 'z' && value.s[0] != '=' && value.s[0] != '@'))
        return false;
    const Str signs[] = {STR("="),  STR("+"),  STR("-"),  STR("@"), STR("\n"),
                         STR("＝"), STR("＋"), STR("－"), STR("＠")};
    Str trimmed = str_trim(value);
    bool sign = value.s[0] == '\t' || value.s[0] == '\r';
    for (size_t i = 0; i < COUNT(signs); i++)
        sign |= str_starts(trimmed, signs[i]);
    return sign && !is_negative_number(value);
}

/* What a spreadsheet would turn into a number or a date, and is harmless between quotes. */
static bool is_numeral(Str value)
{
    size_t length = value.n;
    while (skip_one_of(&value, "0123456789+-./: eE"))
        ;
    return length > 0 && length <= SHEET_LITERAL && value.n == 0;
}

static bool loses_digits(Str value)
{
    return (value.n > SHEET_DIGITS || (value.n > 1 && value.s[0] == '0')) &&
           leading_digits(value) == value.n;
}

static void put_quoted(Buf *out, Str value)
{
    size_t most = 2 * value.n + 2;
    char *room = buf_room(out, most);
    out->n += csv_write(room, most, value.s, value.n);
}

static void put_value(const Export *job, Buf *out, Str value, bool is_text, Buf *scratch)
{
    bool quote = value.n == 0 || value.s[0] == ' ' || value.s[value.n - 1] == ' ';
    for (size_t i = 0; i < value.n; i++)
        quote |= job->special[(unsigned char)value.s[i]];
    scratch->n = 0;
    if (is_text && is_numeral(value)) {
        buf_printf(scratch, "=\"%.*s\"", SHOW(value));
        put_quoted(out, buf_str(scratch));
    } else if (!job->style->plain && is_formula(value)) {
        buf_putc(scratch, '\'');
        buf_put(scratch, value);
        put_quoted(out, buf_str(scratch));
    } else if (quote) {
        put_quoted(out, value);
    } else {
        buf_put(out, value);
    }
}

static void end_cell(const Export *job, Buf *out, size_t column)
{
    if (column + 1 < job->columns->n)
        buf_putc(out, job->style->delimiter);
    else
        buf_put(out, job->style->plain ? STR("\n") : STR("\r\n"));
}

static void write_records(Block *block, void *context)
{
    const Export *job = context;
    Buf *out = &block->out->text, guarded = {0};
    for (Row row; next_row(block, &row); block->out->count++) {
        for (size_t i = 0; i < row.width; i++) {
            bool null = is_null(row_field(&row, i));
            Str value = null ? STR("") : row_value(&row, i, &block->scratch);
            if (!null || row.width == 1) /* readers pass over an empty line */
                put_value(job, out, value, job->is_text[i], &guarded);
            end_cell(job, out, i);
            if (!job->style->plain && loses_digits(value) && !job->is_text[i] && !block->aside.n)
                buf_printf(&block->aside, "%s", job->columns->name[i]);
        }
    }
    buf_free(&guarded);
}

static void warn_of_digits(Block *block, void *context)
{
    Export *job = context;
    if (job->warned || !block->aside.n)
        return;
    const char *name = block->aside.s;
    warning("a spreadsheet will drop leading zeros, or digits past the 15th, in column %s; "
            "--text %s keeps them",
            name, name);
    job->warned = true;
}

static void write_top(const Export *job, Writer *writer, bool header)
{
    Rows top = {0};
    Buf name = {0}, guarded = {0};
    if (!job->style->plain)
        buf_put(&top.text, STR("\ufeff"));
    for (size_t i = 0; header && i < job->columns->n; i++) {
        put_value(job, &top.text, field_value(str(job->columns->name[i]), &name), false, &guarded);
        end_cell(job, &top.text, i);
    }
    writer_put(writer, &top);
    buf_free(&top.text);
    buf_free(&name);
    buf_free(&guarded);
}

void export_csv(Command *command, const CsvStyle *style)
{
    Reader *reader = command->reader;
    size_t *text = reader_columns(reader, &style->text);
    Export job = {.style = style,
                  .columns = &reader->columns,
                  .is_text = allocate(reader->columns.n, sizeof(bool))};
    for (size_t i = 0; i < style->text.n; i++)
        job.is_text[text[i]] = true;
    /* Whichever separator the reader expects, it must not split a value. */
    for (const char *c = "\"\r\n,;\t"; *c; c++)
        job.special[(unsigned char)*c] = true;
    job.special[(unsigned char)style->delimiter] = true;

    write_top(&job, export_output(command), !command->omit_header);
    loop_rows(command, reader, &(Loop){write_records, warn_of_digits, &job});
    free(job.is_text);
    free(text);
}
