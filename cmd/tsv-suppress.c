#include <stdlib.h>

#include "steps/loop.h"
#include "values/decimal.h"
#include "values/mask.h"

enum { BASE = 5 };

/* The roles of a column. It may have several. */
enum { COUNTS = 1, PEOPLE = 2, FOLLOWS = 4 };

static struct {
    Names counts, followers, key;
    const char *people, *scope, *secret_file;
    size_t most;

    const Names *columns;
    unsigned char roles[MAX_COLUMNS];
    size_t key_columns[MAX_COLUMNS], key_width;
    Mask secret;
} job = {.most = 15};

static Command command = {
    .name = "tsv-suppress",
    .synopsis = "--count COLS [OPTION...] [FILE...]",
    .about = "Rounds counts to 5, and hides those that are small enough to point to a person.",
    .shares = SHARES_ALL,
};

static const Option options[] = {
    {"count", "COLS", "round each of these, and hide it if it is small", take_list, &job.counts, 0},
    {"people", "COL", "likewise; if it is small, hide every count", take_text, &job.people, 0},
    {"with", "COLS", "hide these along with anything else in the row", take_list, &job.followers,
     0},
    {"up-to", "N", "small is at most N after rounding (15); 0 hides nothing", take_count, &job.most,
     0},
    {"key", "COLS", "what a row's counts are of (all other columns)", take_list, &job.key, 0},
    {"scope", "TEXT", "what all rows are of, such as their day", take_text, &job.scope, 0},
    {"secret", "FILE", "the secret that chooses between up and down", take_text, &job.secret_file,
     0},
    {0},
};

/* A count that is r above a multiple goes up r times in BASE, which keeps its mean. The draw
 * depends on the count and not on its column, so a figure that stands in several columns or tables
 * is rounded alike in all, and their average tells nothing. */
static uint64_t round_count(uint64_t count, Str cell, Buf *scratch)
{
    uint64_t rest = count % BASE;
    if (rest == 0)
        return count;
    scratch->n = 0;
    if (job.scope && *job.scope)
        buf_printf(scratch, "%s\t", job.scope);
    buf_put(scratch, cell);
    buf_putc(scratch, '\t');
    decimal_put(scratch, (Decimal){.units = count});

    uint8_t hash[4];
    struct hmac_sha256_ctx state = job.secret.keyed;
    hmac_sha256_update(&state, scratch->n, (const uint8_t *)scratch->s);
    hmac_sha256_digest(&state, sizeof hash, hash);
    uint64_t draw = 0;
    for (size_t i = 0; i < sizeof hash; i++)
        draw = draw << 8 | hash[i];
    return count - rest + (draw % BASE < rest ? BASE : 0);
}

typedef struct {
    uint64_t rounded;
    bool is_number, is_zero, hidden;
} Figure;

/* Rounds the row's counts, and hides the small ones. False if the row was rejected. */
static bool read_figures(Block *block, const Row *row, Figure *figures)
{
    Str cell = job.key_width ? row_key(block, row, job.key_columns, job.key_width) : STR("");
    for (size_t i = 0; i < row->width; i++) {
        Figure *figure = &figures[i];
        /* A count that is NULL was hidden by an earlier pass. */
        *figure = (Figure){.hidden = job.roles[i] & COUNTS && row_is_null(row, i)};
        if (!(job.roles[i] & (COUNTS | PEOPLE)) || row_is_null(row, i))
            continue;
        uint64_t count;
        if (!whole_parse(row_field(row, i), &count)) {
            reject_row(block, row, i, "is not a count");
            return false;
        }
        figure->is_number = true;
        figure->is_zero = count == 0;
        figure->rounded = round_count(count, cell, &block->scratch);
        figure->hidden = count && job.most && figure->rounded <= job.most;
    }
    return true;
}

static void hide_dependents(Figure *figures, size_t width)
{
    unsigned roles = 0;
    for (size_t i = 0; i < width; i++)
        if (figures[i].hidden)
            roles |= job.roles[i] & PEOPLE ? COUNTS | FOLLOWS : FOLLOWS;
    for (size_t i = 0; i < width; i++)
        figures[i].hidden |= job.roles[i] & roles && !figures[i].is_zero;
}

static void put_fields(Buf *out, const Row *row, const Figure *figures)
{
    for (size_t i = 0; i < row->width; i++) {
        if (figures[i].hidden)
            buf_put(out, NULL_FIELD);
        else if (figures[i].is_number)
            decimal_put(out, (Decimal){.units = figures[i].rounded});
        else
            buf_put(out, row_field(row, i));
        buf_putc(out, '\t');
    }
}

static void put_hidden_names(Buf *out, const Figure *figures, size_t width)
{
    size_t start = out->n;
    for (size_t i = 0; i < width; i++) {
        if (!figures[i].hidden)
            continue;
        if (out->n > start)
            buf_putc(out, ',');
        put_canonical(out, str(job.columns->name[i]));
    }
    if (out->n == start)
        buf_put(out, NULL_FIELD);
}

static void suppress_rows(Block *block, void *context)
{
    (void)context;
    Buf *out = &block->out->text;
    Figure figures[MAX_COLUMNS];
    for (Row row; next_row(block, &row);) {
        if (!read_figures(block, &row, figures))
            continue;
        hide_dependents(figures, row.width);
        put_fields(out, &row, figures);
        put_hidden_names(out, figures, row.width);
        buf_putc(out, '\n');
        block->out->count++;
    }
}

static void find_columns(Reader *reader)
{
    for (size_t i = 0; i < job.counts.n; i++)
        job.roles[reader_column(reader, job.counts.name[i])] |= COUNTS;
    for (size_t i = 0; i < job.followers.n; i++)
        job.roles[reader_column(reader, job.followers.name[i])] |= FOLLOWS;
    if (job.people)
        job.roles[reader_column(reader, job.people)] |= PEOPLE;
    if (names_repeat(&job.key))
        die_usage("--key names %s twice", names_repeat(&job.key));
    for (size_t i = 0; i < job.key.n; i++)
        job.key_columns[job.key_width++] = reader_column(reader, job.key.name[i]);
    for (size_t i = 0; !job.key.n && i < reader->columns.n; i++)
        if (!job.roles[i])
            job.key_columns[job.key_width++] = i;
    job.columns = &reader->columns;
}

int main(int argc, char **argv)
{
    job.scope = getenv("PIPEHOUSE_SCOPE");
    job.secret_file = getenv("PIPEHOUSE_SECRET_FILE");
    command_parse(&command, options, argc, argv);
    if (!job.counts.n)
        die_usage("say which columns are counts, with --count; see --help");
    if (job.secret_file)
        mask_open(&job.secret, job.secret_file);
    else
        hmac_sha256_set_key(&job.secret.keyed, 0, (const uint8_t *)"");
    Reader *reader = command_input(&command);
    find_columns(reader);

    static Names columns;
    for (size_t i = 0; i < reader->columns.n; i++)
        names_add(&columns, str(reader->columns.name[i]));
    names_add(&columns, STR("hidden"));
    command_output(&command, "-", &columns);
    loop_rows(&command, reader, &(Loop){.work = suppress_rows});
    command_finish(&command);
}
