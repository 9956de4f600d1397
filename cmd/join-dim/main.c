#include "spill.h"

typedef struct {
    Reader *reader;
    size_t *keys;
} Side;

static struct {
    Names dim_files, keys, take;
    bool match_empty;
    Join join;

    Side input, dim;
    size_t *taken;
    Names columns; /* of the output */
    Table dimension;
    Spill *spill; /* once the dimension no longer fits */
} job;

static Command command = {
    .name = "join-dim",
    .synopsis = "--dim FILE --key COL[=DIMCOL],... [OPTION...] [FILE...]",
    .about = "Appends a dimension's columns to each row that has its key.",
    .shares = SHARES_ALL,
};

static const Option options[] = {
    {"dim", "FILE", "the dimension; may be repeated", take_path, &job.dim_files, 0},
    {"key", "COL[=DIMCOL],...", "the columns that must be equal", take_list, &job.keys, 0},
    {"take", "[NAME=]DIMCOL,...", "what to append (all but the key)", take_list, &job.take, 0},
    {"left", NULL, "keep rows without a match, with NULLs", take_tag, &job.join.kind, JOIN_LEFT},
    {"semi", NULL, "keep rows with a match, and append nothing", take_tag, &job.join.kind,
     JOIN_SEMI},
    {"anti", NULL, "keep only rows without a match", take_tag, &job.join.kind, JOIN_ANTI},
    {"match-empty", NULL, "let an empty key match; NULL never does", take_flag, &job.match_empty,
     0},
    {"duplicates", "error|first|last|all", "for a key that the dimension repeats (error)",
     take_choice, &job.join.duplicates, 0},
    {"unmatched", "FILE", "also write rows without a match there", take_text, &job.join.unmatched,
     0},
    {0},
};

typedef struct {
    Row row;
    Str key; /* s is NULL if it can match nothing */
    uint64_t hash;
} Keyed;

static inline bool next_keyed(Block *block, const Side *side, Keyed *keyed)
{
    if (!next_row(block, &keyed->row))
        return false;
    keyed->key = row_key(block, &keyed->row, side->keys, job.keys.n);
    keyed->hash = hash_str(keyed->key);
    for (size_t i = 0; i < job.keys.n; i++) {
        Str field = row_field(&keyed->row, side->keys[i]);
        if (is_null(field) || (field.n == 0 && !job.match_empty))
            keyed->key.s = NULL;
    }
    return true;
}

static void key_dimension(Block *block, void *context)
{
    (void)context;
    for (Keyed keyed; next_keyed(block, &job.dim, &keyed);)
        if (keyed.key.s)
            *BUF_PUSH(Keyed, &block->aside) = keyed;
}

static void load_dimension(Block *block, void *context)
{
    (void)context;
    const Keyed *keyed = BUF_ITEMS(Keyed, &block->aside);
    Buf *taken = &block->scratch;
    for (size_t n = BUF_COUNT(Keyed, &block->aside); n--; keyed++) {
        if (n >= PREFETCH_AHEAD)
            table_prefetch_slot(&job.dimension, keyed[PREFETCH_AHEAD].hash);
        taken->n = 0;
        for (size_t i = 0; i < job.take.n; i++) {
            buf_put(taken, row_field(&keyed->row, job.taken[i]));
            buf_putc(taken, '\t');
        }
        Origin origin = {block->input->path, block_line_number(block, keyed->row.line)};
        if (job.spill)
            spill_dimension_row(job.spill, keyed->hash, keyed->key, buf_str(taken), origin);
        else if (!dimension_add(&job.join, &job.dimension, keyed->hash, keyed->key, buf_str(taken)))
            report_duplicate(&job.join, origin, keyed->key);
    }
    if (!job.spill &&
        table_footprint(&job.dimension) > LESSER(command.memory / 3 * 2, TABLE_MOST_BYTES))
        job.spill = spill_start(&command, &job.join, &job.dimension);
}

/* Rows go in batches, so that their cache misses overlap. */
static void join_rows(Block *block, void *context)
{
    (void)context;
    const Table *dimension = &job.dimension;
    Keyed batch[32];
    for (size_t n = COUNT(batch); n == COUNT(batch); block_drain(block)) {
        for (n = 0; n < COUNT(batch) && next_keyed(block, &job.input, &batch[n]); n++)
            table_prefetch_slot(dimension, batch[n].hash);
        for (size_t i = 0; i < n; i++)
            table_prefetch_record(dimension, batch[i].hash);
        for (const Keyed *keyed = batch; keyed < batch + n; keyed++) {
            const Record *match =
                keyed->key.s ? table_find(dimension, keyed->hash, keyed->key) : NULL;
            block->filtered +=
                !join_row(&job.join, dimension, match, row_text(&keyed->row), block->out);
        }
    }
}

static void spill_rows(Block *block, void *context)
{
    (void)context;
    for (Keyed keyed; next_keyed(block, &job.input, &keyed);)
        spill_row(job.spill, block, keyed.hash, keyed.key, &keyed.row);
}

/* Cuts A=B after A and returns B; a word without = is both. */
static const char *cut_pair(char *word)
{
    char *equals = strchr(word, '=');
    if (equals)
        *equals = '\0';
    return equals ? equals + 1 : word;
}

static void find_columns(void)
{
    Names dim_keys = {0};
    for (size_t i = 0; i < job.keys.n; i++)
        names_add(&dim_keys, str(cut_pair(job.keys.name[i])));
    job.input.keys = reader_columns(job.input.reader, &job.keys);
    job.dim.keys = reader_columns(job.dim.reader, &dim_keys);
    job.join.key_names = names_join(&dim_keys, ",");

    const Names *own = &job.input.reader->columns, *dim = &job.dim.reader->columns;
    bool all = job.take.n == 0 && job.join.kind < JOIN_SEMI;
    for (size_t i = 0; all && i < dim->n; i++)
        if (names_find(&dim_keys, str(dim->name[i])) == NOT_FOUND)
            names_add(&job.take, str(dim->name[i]));
    for (size_t i = 0; i < own->n; i++)
        names_add(&job.columns, str(own->name[i]));
    job.taken = allocate(job.take.n, sizeof *job.taken);
    for (size_t i = 0; i < job.take.n; i++) {
        char *name = job.take.name[i];
        job.taken[i] = reader_column(job.dim.reader, all ? name : cut_pair(name));
        if (names_find(own, str(name)) != NOT_FOUND)
            die_usage(
                "both tables have a column %s: leave it out, or rename it with --take NAME=%s",
                name, name);
        names_add(&job.columns, str(name));
        buf_put(&job.join.nulls, STR("\\N\t"));
    }
    names_free(&dim_keys);
}

static bool reads_stdin(const Names *files)
{
    return files->n == 0 || names_find(files, STR("-")) != NOT_FOUND;
}

int main(int argc, char **argv)
{
    command_parse(&command, options, argc, argv);
    if (!job.dim_files.n || !job.keys.n)
        die_usage("--dim and --key are needed; see --help");
    if (job.take.n && job.join.kind >= JOIN_SEMI)
        die_usage("--semi and --anti append nothing, so --take has no use with them");
    if (reads_stdin(&job.dim_files) && reads_stdin(&command.operands))
        die_usage("the dimension and the input cannot both be standard input");

    job.dim.reader = reader_open(&job.dim_files, &(Dialect){.encoding = command.dialect.encoding});
    job.input.reader = command_input(&command);
    find_columns();
    command_output(&command, "-", &job.columns);
    if (job.join.unmatched)
        command_output(&command, job.join.unmatched, &job.input.reader->columns);

    loop_rows(&command, job.dim.reader, &(Loop){.work = key_dimension, .commit = load_dimension});
    tally_note(&command.tally, "dimension rows", command.tally.read - command.tally.rejected);
    command.tally.read = command.tally.rejected;
    loop_rows(&command, job.input.reader, &(Loop){.work = job.spill ? spill_rows : join_rows});
    if (job.spill)
        spill_finish(job.spill);
    command_finish(&command);
}
