/* Splits the files below the current folder into FOLDER/KEY/NAME, for load's SPLIT. KEY is
 * as much of YYYY-MM-DD_HH as --by says. FOLDER/none/NAME gets the header alone.
 *
 * Each file is read twice, side by side. The table reader tells each row's time and the line that
 * it begins on, whatever the format; the lines themselves are copied from the second reading. */
#include <stdlib.h>
#include <time.h>

#include "lines.h"
#include "pieces.h"
#include "rows/header.h"
#include "schema/schema.h"
#include "steps/loop.h"
#include "system/file.h"
#include "values/time_format.h"
#include "warehouse/settings.h"

enum { BY_YEAR, BY_MONTH, BY_DAY, BY_HOUR };

static struct {
    const char *column_name, *format_name, *schema_file, *folder;
    int by;

    TimeFormat format; /* if one is named */
    Schema schema;
    Dialect table; /* the schema's columns, and the time's if it is not among them */
    size_t column;
} job;

static Command command = {
    .name = "split-by-time",
    .synopsis = "--column COL --schema FILE --by PERIOD --into FOLDER [OPTION...]",
    .about = "Splits files by the times of their rows, and leaves the rows unchanged.",
    .shares = SHARES_THREADS | SHARES_INPUT,
};

static const Option options[] = {
    {"column", "COL", "the column that has the time", take_text, &job.column_name, 0},
    {"format", "FORMAT", "of that time, as for tsv-map --time", take_text, &job.format_name, 0},
    {"schema", "FILE", "the columns of a file without a header", take_text, &job.schema_file, 0},
    {"by", "year|month|day|hour", "the period of a piece", take_choice, &job.by, 0},
    {"into", "FOLDER", "where the pieces go", take_text, &job.folder, 0},
    {"conceal", NULL, "show no data in messages", take_flag, &command.tally.conceal, 0},
    {0},
};

typedef struct {
    Lines lines;
    Pieces pieces;
    Buf key;
    size_t piece;   /* of the last row; NOT_FOUND before the first */
    Instant period; /* of the last row */
} Splitter;

/* A row's line in its block, and the start of its hour or day. */
typedef struct {
    uint64_t line;
    Instant period;
} Dated;

/* A span counts from its earlier end. */
static const char *read_span(Block *block, Str text, Instant *instant)
{
    *instant = INT64_MAX;
    restore_id(&text); /* pandas writes 20180503080500.0 */
    Str first;
    str_cut(&text, ',', &first);
    const Str ends[] = {first, text};
    for (size_t i = 0; i < COUNT(ends) && ends[i].s; i++) {
        Instant end;
        bool has_time;
        const char *fault = instant_parse(str_trim(ends[i]), &end, &has_time);
        if (fault) {
            block->scratch.n = 0;
            buf_printf(&block->scratch, "%s (SPLIT=COLUMN:FORMAT reads other forms)", fault);
            return block->scratch.s;
        }
        if (job.by == BY_HOUR && !has_time)
            return "has no time of day, and the table is kept by the hour";
        *instant = LESSER(*instant, end);
    }
    return NULL;
}

static const char *read_time(Block *block, Str text, Instant *instant)
{
    if (text.n == 0 || means_null(text))
        return "has no time";
    if (job.format_name)
        return time_read(&job.format, text, &block->scratch, instant);
    return read_span(block, text, instant);
}

/* The time that an access log writes as [10/Oct/2000:13:55:36 -0700], on the server's clock. */
static bool read_logged_time(Str line, Instant *instant)
{
    char text[sizeof "10/Oct/2000:13:55:36 -0700]"] = {0};
    for (Str before; str_cut(&line, '[', &before) && line.n >= sizeof text - 1;) {
        struct tm parts = {0};
        memcpy(text, line.s, sizeof text - 1);
        if (strptime(text, "%d/%b/%Y:%T %z]", &parts)) {
            Date date = {parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday};
            *instant = (Instant)date_day(date) * DAY + (Instant)parts.tm_hour * HOUR;
            return date_exists(date);
        }
    }
    return false;
}

static void note_time(Block *block, const Row *row, Instant instant)
{
    Instant period = (Instant)instant_day(instant) * DAY;
    if (job.by == BY_HOUR)
        period += (instant - period) / HOUR * HOUR;
    Dated dated = {row->line, period};
    buf_put(&block->aside, BYTES(dated));
}

static void date_rows(Block *block, void *context)
{
    (void)context;
    for (Row row; next_row(block, &row);) {
        Instant instant;
        const char *fault = read_time(block, unwrapped(row_field(&row, job.column)), &instant);
        if (fault)
            reject_row(block, &row, job.column, fault);
        else
            note_time(block, &row, instant);
    }
}

static bool may_be_access_log(void)
{
    return strcmp(job.column_name, "time") == 0 && !job.format_name;
}

/* For a file that has no such column. */
static void date_log_lines(Block *block, void *context)
{
    (void)context;
    for (Row row; next_row(block, &row);) {
        Instant instant;
        if (!may_be_access_log())
            die_usage("%s: no column %s in a header, nor among the table's: %s", block->input->path,
                      job.column_name, names_join(&job.schema.names, ", "));
        if (read_logged_time(row_text(&row), &instant))
            note_time(block, &row, instant);
        else
            reject_line(block, row.line, NULL,
                        "has no column time, nor an access log's [10/Oct/2000:13:55:36 -0700]",
                        row_text(&row));
    }
}

static void copy_lines(Splitter *splitter, uint64_t before)
{
    for (Str bytes; (bytes = lines_take(&splitter->lines, before)).n;) {
        if (splitter->piece == NOT_FOUND)
            buf_put(&splitter->pieces.head, bytes);
        else
            pieces_append(&splitter->pieces, splitter->piece, bytes);
    }
}

static void switch_piece(Splitter *splitter, Instant period)
{
    static const char *const shapes[] = {"YYYY", "YYYY-MM", "YYYY-MM-DD", "YYYY-MM-DD_HH"};
    splitter->key.n = 0;
    put_instant(&splitter->key, period);
    splitter->key.s[strlen(shapes[BY_DAY])] = '_';
    splitter->piece =
        pieces_find(&splitter->pieces, (Str){splitter->key.s, strlen(shapes[job.by])});
    splitter->period = period;
}

static void split_rows(Block *block, void *context)
{
    Splitter *splitter = context;
    for (size_t offset = 0; offset < block->aside.n; offset += sizeof(Dated)) {
        Dated row;
        memcpy(&row, block->aside.s + offset, sizeof row);
        uint64_t line = block_line_number(block, (uint32_t)row.line);
        if (splitter->piece == NOT_FOUND || row.period != splitter->period) {
            copy_lines(splitter, line);
            switch_piece(splitter, row.period);
        }
    }
}

static Reader *open_top(char *path, const Dialect *dialect)
{
    Reader *reader = reader_open(&(Names){.name = &path, .n = 1}, dialect);
    input_peek(reader->inputs, reader->page_size);
    return reader;
}

static void split_file(char *path)
{
    if (str_ends(str(path), STR(".parquet")) || str_ends(str(path), STR(".orc")))
        die("%s: Parquet and ORC cannot be split unchanged: make text of it with tsv-union", path);
    const char *encoding = command.dialect.encoding;
    Loop loop = {.work = date_rows, .commit = split_rows};
    Reader *reader = open_top(path, &job.table);
    if (job.column == job.schema.names.n && !reader->inputs->layout.header.n) {
        Dialect log = {.format = FORMAT_LINES, .encoding = encoding};
        if (!encoding && may_be_access_log())
            log.encoding = "latin1"; /* clients send any bytes, and the time is still readable */
        reader_close(reader);
        reader = open_top(path, &log);
        loop.work = date_log_lines;
    }

    Splitter splitter = {.pieces = {.folder = job.folder, .name = path}, .piece = NOT_FOUND};
    char line_end = reader->inputs->cr_lines ? '\r' : '\n';
    lines_open(&splitter.lines, path, encoding, line_end, &splitter.pieces.head);
    loop.context = &splitter;
    loop_rows(&command, reader, &loop);
    copy_lines(&splitter, UINT64_MAX);
    pieces_find(&splitter.pieces, STR("none"));

    pieces_close(&splitter.pieces);
    lines_close(&splitter.lines);
    buf_free(&splitter.key);
    reader_close(reader);
}

/* A header needs only the time's column: the rest is for an adapter to make sense of. */
static void describe_table(void)
{
    schema_read(&job.schema, job.schema_file);
    job.table = (Dialect){.format = FORMAT_HIVE, .encoding = command.dialect.encoding};
    Names *columns = &job.table.columns;
    for (size_t i = 0; i < job.schema.names.n; i++)
        names_add(columns, str(job.schema.names.name[i]));
    job.column = header_column(columns, str(job.column_name));
    if (job.column == NOT_FOUND) {
        job.column = columns->n;
        names_add(columns, str(job.column_name));
    }
    bool *optional = allocate(columns->n, sizeof *optional);
    for (size_t i = 0; i < columns->n; i++)
        optional[i] = i != job.column;
    job.table.optional = optional;
}

static void choose_format(void)
{
    job.format = time_format(job.format_name);
    if (*setting("TIME_ZONE"))
        timezone_choose(setting("TIME_ZONE"));
    else if (job.format.needs_zone)
        die_usage("a time in the format %s has no day until a zone is named: "
                  "set TIME_ZONE, such as TIME_ZONE=Asia/Shanghai",
                  job.format_name);
}

int main(int argc, char **argv)
{
    static Names files;
    command_parse(&command, options, argc, argv);
    if (!job.column_name || !job.schema_file || !job.folder || command.operands.n)
        die_usage("split-by-time is called by pipehouse(1), not by hand");
    program_name = "pipehouse";
    if (job.format_name)
        choose_format();
    describe_table();
    list_data_files(&files, ".");
    for (size_t i = 0; i < files.n; i++)
        split_file(files.name[i]);
    command_finish(&command);
}
