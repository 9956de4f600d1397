#include "bytes/array.h"
#include "cube.h"
#include "groups/shuffle.h"
#include "parts.h"
#include "values/decimal.h"

/* The roles of a column. It may have several. */
enum { COUNTS = 1, PEOPLE = 2, FOLLOWS = 4 };

static struct {
    Names counts, followers, by, parts;
    const char *people, *total;
    size_t most;
    CubeOptions cube;

    const Names *columns;
    unsigned char roles[MAX_COLUMNS];
    size_t *by_columns, count, indicator, value, people_column;
    Shuffle *groups, *lines;
} job = {.total = "total", .most = 15};

static Command command = {
    .name = "tsv-suppress",
    .synopsis = "--count COLS [OPTION...] [FILE...]",
    .about = "Hides counts that are small enough to point to a person.",
    .shares = SHARES_ALL,
};

static void take_whole(const Option *option, const char *argument)
{
    names_add(option->target, str(argument));
}

static const Option options[] = {
    {"count", "COLS", "hide each of these if it is small", take_list, &job.counts, 0},
    {"people", "COL", "if this is small, hide it and every count", take_text, &job.people, 0},
    {"with", "COLS", "hide these along with anything else in the row", take_list, &job.followers,
     0},
    {"up-to", "N", "small is 1 to N (15)", take_count, &job.most, 0},
    {"parts", "INDICATOR,VALUE", "the rows of one indicator are parts of a total", take_list,
     &job.parts, 0},
    {"total", "NAME", "the indicator of the total's own row (total)", take_text, &job.total, 0},
    {"by", "COLS", "each group of these has its own total", take_list, &job.by, 0},
    {"key", "COLS", "these tell the rows apart, for the options below", take_list, &job.cube.key,
     0},
    {"sum", "KEY=COL,...", "rows add up to the row that has COL as its KEY", take_whole,
     &job.cube.sums, 0},
    {"row-sum", "TOTAL=COLS", "these counts of a row add up to another", take_whole,
     &job.cube.row_sums, 0},
    {"order", "COL", "rather show the rows with a lower number here", take_text, &job.cube.order,
     0},
    {0},
};

static bool is_small(Str field)
{
    uint64_t count;
    return whole_parse(field, &count) && count >= 1 && count <= job.most;
}

/* A count that is NULL was hidden by an earlier pass. */
static bool hides_itself(const Row *row, size_t column)
{
    Str field = row_field(row, column);
    return (job.roles[column] & (COUNTS | PEOPLE) && is_small(field)) ||
           (job.roles[column] & COUNTS && is_null(field));
}

/* The roles whose columns are all to be hidden. */
static unsigned roles_to_hide(const Row *row)
{
    unsigned roles = 0;
    for (size_t i = 0; i < row->width; i++)
        if (hides_itself(row, i))
            roles |= job.roles[i] & PEOPLE ? COUNTS | FOLLOWS : FOLLOWS;
    return roles;
}

static void put_hiding(Buf *out, const Row *row, const bool *hidden)
{
    for (size_t i = 0; i < row->width; i++) {
        buf_put(out, hidden[i] ? NULL_FIELD : row_field(row, i));
        buf_putc(out, '\t');
    }
    size_t list = out->n;
    for (size_t i = 0; i < row->width; i++) {
        if (hidden[i]) {
            put_canonical(out, str(job.columns->name[i]));
            buf_putc(out, ',');
        }
    }
    if (out->n > list)
        out->n--;
    else
        buf_put(out, NULL_FIELD);
    buf_putc(out, '\n');
}

static void put_line(Buf *out, const Row *row, unsigned roles)
{
    bool hidden[MAX_COLUMNS];
    for (size_t i = 0; i < row->width; i++)
        hidden[i] = job.roles[i] & roles || hides_itself(row, i);
    put_hiding(out, row, hidden);
}

static inline bool is_valid(const Row *row, size_t column)
{
    if (!(job.roles[column] & (COUNTS | PEOPLE)))
        return true;
    Str field = row_field(row, column);
    if (is_null(field)) /* a part must be known, since it is added up */
        return !job.parts.n || column != job.count;
    uint64_t count;
    return whole_parse(field, &count) && count >> 50 == 0;
}

static bool next_good_row(Block *block, Row *row)
{
    while (next_row(block, row)) {
        size_t i = 0;
        while (i < row->width && is_valid(row, i))
            i++;
        if (i == row->width)
            return true;
        reject_row(block, row, i, "is not a count");
    }
    return false;
}

static void suppress_rows(Block *block, void *context)
{
    (void)context;
    for (Row row; next_good_row(block, &row); block->out->count++)
        put_line(&block->out->text, &row, roles_to_hide(&row));
}

/* A row that waits for the rest of its group. Four lines follow it: its indicator, its value, and
 * the row as it would be shown and as it would be hidden. */
typedef struct {
    uint64_t sequence, count;
    uint64_t small;
} Waiting;

enum { INDICATOR_LINE, VALUE_LINE, SHOWN_LINE, HIDDEN_LINE };

static void gather(Block *block, void *context)
{
    (void)context;
    Buf *value = &block->scratch;
    for (Row row; next_good_row(block, &row); value->n = 0) {
        Waiting waiting = {line_sequence(block, row.line), .small = roles_to_hide(&row)};
        whole_parse(row_field(&row, job.count), &waiting.count);
        buf_put(value, BYTES(waiting));
        put_canonical(value, row_field(&row, job.indicator));
        buf_putc(value, '\n');
        put_canonical(value, row_field(&row, job.value));
        buf_putc(value, '\n');
        put_line(value, &row, 0);
        put_line(value, &row, COUNTS | PEOPLE | FOLLOWS);
        Str group = job.by.n ? row_key(block, &row, job.by_columns, job.by.n) : STR("");
        shuffle_put(job.groups, block->worker, hash_str(group), group, buf_str(value));
    }
}

static Str line_of(const Record *record, int number)
{
    Str rest = str_after(record_value(record), sizeof(Waiting)), line = {0};
    for (int i = 0; i <= number; i++)
        str_cut(&rest, '\n', &line);
    return line;
}

typedef ARRAY(Cell) CellList;

/* Leaves the rows and the cells empty. */
static void settle_group(Block *block, Buf *rows, CellList *cells)
{
    EACH_RECORD (row, rows) {
        const Waiting *waiting = RECORD_VALUE(const Waiting, row);
        Str indicator = line_of(row, INDICATOR_LINE);
        *ARRAY_PUSH(cells) = (Cell){.indicator = indicator,
                                    .value = line_of(row, VALUE_LINE),
                                    .count = waiting->count,
                                    .is_total = str_equal(indicator, str(job.total)),
                                    .hidden = waiting->small,
                                    .row = row};
    }
    protect_parts(cells->item, cells->n, job.most);
    ARRAY_EACH (cell, cells) {
        const Record *row = cell->row;
        shuffle_put(job.lines, block->worker, RECORD_VALUE(const Waiting, row)->sequence, STR(""),
                    line_of(row, cell->hidden ? HIDDEN_LINE : SHOWN_LINE));
    }
    rows->n = cells->n = 0;
}

static void settle_groups(Block *block, Merge *rows, void *context)
{
    (void)context;
    Buf *group = &block->scratch;
    CellList cells = {0};
    for (const Record *row; (row = merge_next(rows));) {
        if (group->n && !has_key((const Record *)(void *)group->s, record_key(row)))
            settle_group(block, group, &cells);
        buf_put(group, record_bytes(row));
    }
    if (group->n)
        settle_group(block, group, &cells);
    ARRAY_FREE(&cells);
}

static void write_lines(Block *block, Merge *lines, void *context)
{
    (void)context;
    for (const Record *line; (line = merge_next(lines)); block_drain(block)) {
        put_field(block->out, record_value(line));
        end_row(block->out);
    }
}

static bool has_few_people(const Row *row)
{
    return job.people && is_small(row_field(row, job.people_column));
}

static void leave_to_commit(Block *block, void *context)
{
    (void)block;
    (void)context;
}

static void fill_cube(Block *block, void *context)
{
    (void)context;
    for (Row row; next_good_row(block, &row);)
        cube_add(block, &row, has_few_people(&row));
}

static void put_settled_row(const Row *row, const bool *hidden_counts, void *context)
{
    Rows *rows = context;
    bool hidden[MAX_COLUMNS], any = has_few_people(row);
    for (size_t i = 0; i < row->width; i++)
        any |= hidden_counts[i];
    for (size_t i = 0; i < row->width; i++)
        hidden[i] = job.roles[i] & COUNTS ? hidden_counts[i]
                                          : hides_itself(row, i) || (any && job.roles[i] & FOLLOWS);
    put_hiding(&rows->text, row, hidden);
    rows->count++;
}

static void check_options(void)
{
    const CubeOptions *cube = &job.cube;
    if (!job.counts.n)
        die_usage("say which columns to hide, with --count; see --help");
    bool parts_fit = job.parts.n == 2 && job.counts.n == 1;
    if ((job.parts.n || job.by.n) && !parts_fit)
        die_usage("--parts takes two columns and one --count, and --by needs it");
    if (!cube->key.n && (cube->sums.n || cube->row_sums.n || cube->order))
        die_usage("--sum, --row-sum and --order need --key");
    if (cube->key.n && job.parts.n)
        die_usage("--key and --parts do not go together: give the parts as a --sum");
}

static void find_columns(Reader *reader)
{
    for (size_t i = 0; i < job.counts.n; i++) {
        job.count = reader_column(reader, job.counts.name[i]);
        job.roles[job.count] |= COUNTS;
    }
    for (size_t i = 0; i < job.followers.n; i++)
        job.roles[reader_column(reader, job.followers.name[i])] |= FOLLOWS;
    if (job.people) {
        job.people_column = reader_column(reader, job.people);
        job.roles[job.people_column] |= PEOPLE;
    }
    if (job.parts.n) {
        job.by_columns = reader_columns(reader, &job.by);
        job.indicator = reader_column(reader, job.parts.name[0]);
        job.value = reader_column(reader, job.parts.name[1]);
    }
    if (job.cube.key.n)
        cube_open(&job.cube, reader, &job.counts, job.most);
    job.columns = &reader->columns;
}

int main(int argc, char **argv)
{
    command_parse(&command, options, argc, argv);
    check_options();
    Reader *reader = command_input(&command);
    find_columns(reader);

    static Names columns;
    for (size_t i = 0; i < reader->columns.n; i++)
        names_add(&columns, str(reader->columns.name[i]));
    names_add(&columns, STR("hidden"));
    Writer *writer = command_output(&command, "-", &columns);
    if (job.cube.key.n) {
        loop_rows(&command, reader, &(Loop){.work = leave_to_commit, .commit = fill_cube});
        static Rows rows;
        cube_settle(put_settled_row, &rows);
        writer_put(writer, &rows);
    } else if (job.parts.n) {
        job.groups = shuffle_new(&command, SHUFFLE_HASHED, command.memory / 2, NULL, NULL);
        job.lines = shuffle_new(&command, SHUFFLE_SORTED, command.memory / 2, NULL, NULL);
        loop_rows(&command, reader, &(Loop){.work = gather});
        shuffle_reduce(job.groups, settle_groups, NULL);
        shuffle_reduce(job.lines, write_lines, NULL);
    } else {
        loop_rows(&command, reader, &(Loop){.work = suppress_rows});
    }
    command_finish(&command);
}
