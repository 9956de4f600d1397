#include "rows/csv.h"

#include <csv.h>
#include <stdlib.h>

#include "rows/field.h"
#include "rows/nonrow.h"

struct Csv {
    struct csv_parser parser;
    bool hive_nulls, backslash_quotes;
    bool saw_backslash_quote;   /* in the open record */
    uint64_t lines, first_line; /* lines finished; where the open record began */
    size_t length;              /* of the open record's text */
    Buf record, respelt, *records;
    LineNumbers *numbers;
};

/* Left to itself, libcsv also ends a record at a lone CR. */
static int is_newline(unsigned char c)
{
    return c == '\n';
}

static int is_space(unsigned char c)
{
    return c == ' ';
}

static int never_space(unsigned char c)
{
    (void)c;
    return 0;
}

static void take_field(void *bytes, size_t length, void *context)
{
    Csv *csv = context;
    Str value = {length ? bytes : "", length};
    if (csv->hive_nulls && is_null(value))
        buf_put(&csv->record, value);
    else
        put_escaped(&csv->record, value);
    buf_putc(&csv->record, '\t');
}

static void take_record(int terminator, void *context)
{
    (void)terminator;
    Csv *csv = context;
    csv->record.s[csv->record.n - 1] = '\n';
    buf_put(csv->records, buf_str(&csv->record));
    *ARRAY_PUSH(csv->numbers) = csv->first_line;
    csv->record.n = csv->length = 0;
    csv->saw_backslash_quote = false;
}

Csv *csv_open(const Header *header, const Dialect *dialect)
{
    Csv *csv = allocate(1, sizeof *csv);
    csv_init(&csv->parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&csv->parser, (unsigned char)header->delimiter);
    csv_set_space_func(&csv->parser, header->spaced ? is_space : never_space);
    csv_set_term_func(&csv->parser, is_newline);
    csv_set_blk_size(&csv->parser, 256 << 10);
    csv->lines = header->lines;
    csv->hive_nulls = dialect->optional != NULL;
    csv->backslash_quotes = dialect->backslash_quotes;
    return csv;
}

/* Inside quotes, turns \" into "" and \\ into \. */
static Str with_doubled_quotes(Buf *out, Str line, bool in_quotes)
{
    out->n = 0;
    bool escaped = false;
    for (size_t i = 0; i < line.n; i++) {
        char c = line.s[i];
        bool escapes = in_quotes && !escaped && c == '\\' && i + 1 < line.n &&
                       (line.s[i + 1] == '"' || line.s[i + 1] == '\\');
        if (escaped && c == '"')
            buf_putc(out, '"');
        if (!escapes)
            buf_putc(out, c);
        in_quotes ^= c == '"' && !escaped;
        escaped = escapes;
    }
    return buf_str(out);
}

static bool ends_in_quotes(Str line, bool in_quotes)
{
    for (const char *p = line.s; (p = memchr(p, '"', (size_t)(line.s + line.n - p))); p++)
        in_quotes = !in_quotes;
    return in_quotes;
}

/* A line as libcsv should see it, without its end. A record goes on only inside quotes. */
static Str prepared(Csv *csv, Str line)
{
    bool in_quotes = csv->length != 0;
    if (!in_quotes)
        line = without_marks(line);
    if (csv->backslash_quotes)
        line = with_doubled_quotes(&csv->respelt, line, in_quotes);
    if (str_ends(line, STR("\r")) && !ends_in_quotes(line, in_quotes))
        while (str_ends(line, STR("\r")))
            line.n--;
    return line;
}

static bool feed(Csv *csv, Str bytes)
{
    return csv_parse(&csv->parser, bytes.s, bytes.n, take_field, take_record, csv) == bytes.n;
}

static const char *quote_fault(const Csv *csv, const char *fault)
{
    if (!csv->saw_backslash_quote || csv->backslash_quotes)
        return fault;
    return "a quote in CSV is escaped by a backslash, as Spark and MySQL write it: read the file "
           "with tsv-union --backslash-quotes, in a build from an adapter";
}

const char *csv_convert(Csv *csv, Str text, bool last, Buf *records, LineNumbers *numbers)
{
    csv->records = records;
    csv->numbers = numbers;
    /* libcsv counts neither lines nor bytes, so it is fed a line at a time. */
    for (Str line; text.n && str_cut(&text, '\n', &line); csv->lines++) {
        line = prepared(csv, line);
        if (csv->length == 0 && line.n == 0)
            continue;
        if (csv->length == 0)
            csv->first_line = csv->lines + 1;
        csv->length += line.n + 1;
        if (csv->length > MAX_LINE + 1)
            return "a CSV record is longer than the limit of 16 MiB; is a quote left open?";
        bool parsed = feed(csv, line) && feed(csv, STR("\n"));
        if (csv->length)
            csv->saw_backslash_quote |= memmem(line.s, line.n, "\\\"", 2) != NULL;
        if (!parsed)
            return quote_fault(
                csv,
                "a stray quote in CSV: put the value in quotes, and double each quote inside it");
    }
    if (last && csv_fini(&csv->parser, take_field, take_record, csv))
        return quote_fault(csv, "a quote in CSV is never closed");
    return NULL;
}

uint64_t csv_line(const Csv *csv)
{
    return csv->length ? csv->first_line : csv->lines + 1;
}

void csv_close(Csv *csv)
{
    csv_free(&csv->parser);
    buf_free(&csv->record);
    buf_free(&csv->respelt);
    free(csv);
}
