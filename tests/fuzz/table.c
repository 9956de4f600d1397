/* The first byte chooses a dialect, the second a block size, and the rest is a file. Its rows must
 * be well formed, and the same as when it is read in one block. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "harness.h"
#include "steps/loop.h"
#include "system/file.h"

typedef struct {
    Command command;
    Buf rows;
} Reading;

static void collect(Block *block, void *context)
{
    Reading *reading = context;
    for (Row row; next_row(block, &row);) {
        assert(row.width == reading->command.reader->columns.n);
        for (size_t i = 0; reading->command.dialect.format != FORMAT_LINES && i < row.width; i++) {
            Str field = row_field(&row, i);
            assert_field(field);
            assert(!row.plain || is_null(field) || !str_has(field, '\\'));
        }
        buf_put(&reading->rows, row_text(&row));
        buf_putc(&reading->rows, '\n');
    }
}

static void read_rows(void *context)
{
    Reading *reading = context;
    Command *command = &reading->command;
    loop_rows(command, command_input(command), &(Loop){.work = collect, .context = reading});
}

static Dialect choose_dialect(unsigned choice)
{
    static char *columns[] = {(char *)"a", (char *)"b", (char *)"c"};
    static const bool optional[] = {false, false, true};
    static const Format formats[] = {FORMAT_TSV, FORMAT_CSV, FORMAT_HIVE, FORMAT_LINES};
    Dialect dialect = {formats[choice & 3], .encoding = choice & 4 ? "gbk" : NULL};
    if (dialect.format == FORMAT_LINES)
        return dialect;
    dialect.delimiter = choice & 8 ? ';' : 0;
    dialect.optional = choice & 16 ? optional : NULL;
    if (choice & 48 || dialect.format == FORMAT_HIVE)
        dialect.columns = (Names){.name = columns, .n = COUNT(columns)};
    return dialect;
}

/* False if the file could not be read to its end. */
static bool read_in_blocks(Reading *reading, Dialect dialect, char *path, size_t block_size)
{
    static Tally tally;
    if (!tally.asked_path)
        tally_open(&tally, "/dev/null");
    char setting[24];
    snprintf(setting, sizeof setting, "%zu", block_size);
    setenv("PIPEHOUSE_BLOCK", setting, 1);
    reading->rows.n = 0;
    reading->command =
        (Command){.operands = {.name = &path, .n = 1}, dialect, .threads = 1, .tally = tally};

    int first_free = spool_open();
    close(first_free);
    bool whole = !survive(read_rows, reading);
    if (reading->command.reader)
        reader_close(reading->command.reader);
    else /* it died with the file open */
        close(first_free);
    tally = reading->command.tally;
    return whole;
}

void trial(Str input)
{
    static Reading pieces, whole;
    /* Parquet and ORC are another program's to read. */
    if (input.n < 2 || str_starts(str_after(input, 2), STR("PAR1")) ||
        str_starts(str_after(input, 2), STR("ORC")))
        return;
    Dialect dialect = choose_dialect((unsigned char)input.s[0]);
    char *path = (char *)as_file(str_after(input, 2));
    bool read = read_in_blocks(&whole, dialect, path, input.n);
    assert(read == read_in_blocks(&pieces, dialect, path, 1 + (unsigned char)input.s[1]));
    assert(!read || str_equal(buf_str(&pieces.rows), buf_str(&whole.rows)));
}
