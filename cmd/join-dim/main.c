#include "checks.h"
#include "spill.h"

/* Some columns of a table. */
typedef struct {
    size_t *column, n;
    bool adjacent; /* and in order */
} Selection;

typedef struct {
    Reader *reader;
    Selection keys;
    const Checks *checks; /* or NULL */
} Side;

static struct {
    Names dim_files, keys, take, keep;
    const char *schema_file, *mask_key, *reason;
    bool match_empty;
    Join join;

    Side input, dim;
    Checks checks;
    Selection kept;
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
    {"keep", "[NAME=]COL,...", "what to write of the input (all)", take_list, &job.keep, 0},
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
    {"reject", "REASON", "a row without a match is bad, for this reason", take_text, &job.reason,
     0},
    {"schema", "FILE", "the input is raw data: check it against this", take_text, &job.schema_file,
     0},
    {"mask-key", "FILE", "hash masked columns with this key; blank private ones", take_text,
     &job.mask_key, 0},
    {0},
};

typedef struct {
    Row row;
    Str key; /* s is NULL if it can match nothing */
    uint64_t hash;
} Keyed;

static inline Str select_fields(Block *block, const Row *row, const Selection *some)
{
    if (some->adjacent && row->plain)
        return row_fields(row, some->column[0], some->column[some->n - 1]);
    return join_fields(block, row, some->column, some->n);
}

static inline Str kept_fields(Block *block, const Row *row)
{
    return job.kept.n ? select_fields(block, row, &job.kept) : row_text(row);
}

static inline bool next_keyed(Block *block, const Side *side, Keyed *keyed)
{
    do {
        if (!next_row(block, &keyed->row))
            return false;
    } while (side->checks && !check_row(side->checks, block, &keyed->row));
    keyed->key = select_fields(block, &keyed->row, &side->keys);
    keyed->hash = hash_str(keyed->key);
    for (size_t i = 0; i < job.keys.n; i++) {
        Str field = row_field(&keyed->row, side->keys.column[i]);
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
            buf_put(&block->aside, BYTES(keyed));
}

static void load_dimension(Block *block, void *context)
{
    (void)context;
    const Keyed *keyed = (const void *)block->aside.s;
    Buf *taken = &block->scratch;
    for (size_t n = block->aside.n / sizeof *keyed; n--; keyed++) {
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
    /* A row that has been spilled no longer knows its line, so it could not be rejected. */
    size_t footprint = table_footprint(&job.dimension);
    if (job.reason && footprint > TABLE_MOST_BYTES)
        die("with --reject, the dimension must be within the limit of 16 GiB");
    if (!job.reason && !job.spill && footprint > LESSER(command.memory / 3 * 2, TABLE_MOST_BYTES))
        job.spill = spill_start(&command, &job.join, &job.dimension);
}

static void reject_unmatched(Block *block, const Row *row)
{
    reject_line(block, row->line, NULL, job.reason, select_fields(block, row, &job.input.keys));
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
            if (match || !job.reason) {
                Str kept = kept_fields(block, &keyed->row);
                block->filtered += !join_row(&job.join, dimension, match, kept, block->out);
                continue;
            }
            reject_unmatched(block, &keyed->row);
            if (!block->tolerant)
                return;
        }
    }
}

static void spill_rows(Block *block, void *context)
{
    (void)context;
    for (Keyed keyed; next_keyed(block, &job.input, &keyed);)
        spill_row(job.spill, block, keyed.row.line, keyed.hash, keyed.key,
                  kept_fields(block, &keyed.row));
}

/* Cuts A=B after A and returns B; a word without = is both. */
static const char *cut_pair(char *word)
{
    char *equals = strchr(word, '=');
    if (equals)
        *equals = '\0';
    return equals ? equals + 1 : word;
}

static Selection select_columns(Reader *reader, const Names *names)
{
    Selection some = {reader_columns(reader, names), names->n, true};
    for (size_t i = 1; i < some.n; i++)
        some.adjacent &= some.column[i] == some.column[i - 1] + 1;
    return some;
}

/* Returns the names that the input's columns have in the output. */
static const Names *find_kept_columns(void)
{
    Names kept = {0};
    for (size_t i = 0; i < job.keep.n; i++)
        names_add(&kept, str(cut_pair(job.keep.name[i])));
    job.kept = select_columns(job.input.reader, &kept);
    names_free(&kept);
    return job.keep.n ? &job.keep : &job.input.reader->columns;
}

static void find_columns(const Names *own)
{
    Names dim_keys = {0};
    for (size_t i = 0; i < job.keys.n; i++)
        names_add(&dim_keys, str(cut_pair(job.keys.name[i])));
    job.input.keys = select_columns(job.input.reader, &job.keys);
    job.dim.keys = select_columns(job.dim.reader, &dim_keys);
    job.join.key_names = names_join(&dim_keys, ",");

    const Names *dim = &job.dim.reader->columns;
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
    if (job.reason &&
        (job.join.unmatched || job.join.kind == JOIN_LEFT || job.join.kind == JOIN_ANTI))
        die_usage("--reject cannot go with --left, --anti or --unmatched, which keep those rows");
    if (job.mask_key && !job.schema_file)
        die_usage("--mask-key needs --schema");

    Dialect dim_dialect = {.encoding = job.schema_file ? NULL : command.dialect.encoding};
    if (job.schema_file) {
        checks_open(&job.checks, &command, job.schema_file, job.mask_key);
        job.input.checks = &job.checks;
    }
    job.dim.reader = reader_open(&job.dim_files, &dim_dialect);
    job.input.reader = command_input(&command);
    const Names *own = find_kept_columns();
    find_columns(own);
    command_output(&command, "-", &job.columns);
    if (job.join.unmatched)
        command_output(&command, job.join.unmatched, own);

    loop_rows(&command, job.dim.reader, &(Loop){.work = key_dimension, .commit = load_dimension});
    tally_note(&command.tally, "dimension rows", command.tally.read - command.tally.rejected);
    command.tally.read = command.tally.rejected;
    loop_rows(&command, job.input.reader, &(Loop){.work = job.spill ? spill_rows : join_rows});
    if (job.spill)
        spill_finish(job.spill);
    command_finish(&command);
}
