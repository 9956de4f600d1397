#include "rows/csv.h"

#include <csv.h>
#include <stdlib.h>

#include "rows/field.h"

struct Csv {
    struct csv_parser parser;
    bool hive_nulls;
    uint64_t lines, first_line; /* lines finished; where the open record began */
    size_t length;              /* of the open record's text */
    Buf record, *records, *numbers;
};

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
    *BUF_PUSH(uint64_t, csv->numbers) = csv->first_line;
    csv->record.n = csv->length = 0;
}

Csv *csv_open(const Header *header, bool hive_nulls)
{
    Csv *csv = allocate(1, sizeof *csv);
    csv_init(&csv->parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&csv->parser, (unsigned char)header->delimiter);
    csv_set_space_func(&csv->parser, header->spaced ? is_space : never_space);
    csv_set_blk_size(&csv->parser, 256 << 10);
    csv->lines = header->lines;
    csv->hive_nulls = hive_nulls;
    return csv;
}

const char *csv_convert(Csv *csv, Str text, bool last, Buf *records, Buf *numbers)
{
    csv->records = records;
    csv->numbers = numbers;
    /* libcsv counts neither lines nor bytes, so it is fed a line at a time. */
    for (Str line; str_cut(&text, '\n', &line);) {
        bool whole = text.s != NULL, blank = line.n == 0 || str_equal(line, STR("\r"));
        if (csv->length == 0)
            csv->first_line = csv->lines + 1;
        if (csv->length || !blank)
            csv->length += line.n + whole;
        if (csv->length > MAX_LINE + 1)
            return "a CSV record is longer than the limit of 16 MiB; is a quote left open?";
        if (csv_parse(&csv->parser, line.s, line.n + whole, take_field, take_record, csv) <
            line.n + whole)
            return "a stray quote in CSV: put the value in quotes, and double each quote inside it";
        csv->lines += whole;
    }
    if (last && csv_fini(&csv->parser, take_field, take_record, csv))
        return "a quote in CSV is never closed";
    return NULL;
}

uint64_t csv_line(const Csv *csv)
{
    return csv->first_line;
}

void csv_close(Csv *csv)
{
    csv_free(&csv->parser);
    buf_free(&csv->record);
    free(csv);
}
