#include "checks.h"
#include "describe.h"
#include "unique.h"

typedef struct {
    int from;
    const char *schema_file;
    bool describe;

    Checks checks;
    Names keys;
    size_t *key_columns;
    Unique unique;
} Union;

static void take_null(const Option *option, const char *argument)
{
    Buf field = {0};
    put_escaped(&field, str(argument));
    names_add(option->target, buf_str(&field));
    buf_free(&field);
}

static void take(Batch *batch, void *context)
{
    const Union *job = context;
    Block *block = batch->block;
    check_batch(&job->checks, batch);
    if (!job->keys.n) {
        hand_on(batch);
        return;
    }
    for (size_t row = 0; row < batch->n; row++) {
        if (batch->gone[row])
            continue;
        put_field(block->out, batch_text(batch, row));
        end_row(block->out);
        unique_note(block, batch->lines[row], batch_key(batch, job->key_columns, job->keys.n, row));
    }
}

static void check_keys(Block *block, void *context)
{
    Union *job = context;
    unique_commit(&job->unique, block);
}

static void settle_dialect(Union *job, Dialect *dialect)
{
    dialect->stack = true;
    if (job->from >= 0)
        dialect->format = (const Format[]){FORMAT_TSV, FORMAT_CSV, FORMAT_HIVE}[job->from];
    else if (dialect->backslash_quotes)
        dialect->format = FORMAT_CSV;
    if (!job->schema_file && (job->describe || job->checks.mask_key))
        die_usage("--describe and --mask-key need --schema");
    if (!job->schema_file && !dialect->columns.n && dialect->format == FORMAT_HIVE)
        die_usage("Hive text has no header: name its columns with --schema or --input-columns");
    if (!job->schema_file)
        return;

    schema_read(&job->checks.schema, job->schema_file);
    if (dialect->columns.n && !names_equal(&dialect->columns, &job->checks.schema.names))
        die_usage("with --schema, the input's columns must be the schema's, in its order");
    if (!dialect->columns.n)
        schema_dialect(&job->checks.schema, dialect);
}

static void parse(Step *step, int argc, char **argv)
{
    Union *job = step->job;
    Dialect *dialect = &step->command.dialect;
    job->from = -1;
    const Option options[] = {
        {"schema", "FILE", "the table's columns, types and rules", take_text, &job->schema_file, 0},
        {"from", "tsv|csv|hive", "the format (tsv, but csv for .csv files)", take_choice,
         &job->from, 0},
        {"delimiter", "C", "what separates fields; \\t and \\001 are understood", take_delimiter,
         &dialect->delimiter, 0},
        {"backslash-quotes", NULL, "CSV with \\\" for a quote, as Spark writes it", take_flag,
         &dialect->backslash_quotes, 0},
        {"null", "TEXT", "this value is NULL too; may be repeated", take_null, &dialect->nulls, 0},
        {"lenient", NULL, "as Hive: lacking fields are NULL, and further ones are ignored",
         take_flag, &dialect->lenient, 0},
        {"skip", "N", "pass over the first N lines of each file", take_count, &dialect->skip, 0},
        {"partitions", NULL, "add each key=value folder as a column", take_flag,
         &dialect->partitions, 0},
        {"mask-key", "FILE", "hash masked columns with this key; blank private ones", take_text,
         &job->checks.mask_key, 0},
        {"describe", NULL, "print the schema as a table, and read nothing", take_flag,
         &job->describe, 0},
        {0},
    };
    command_parse(&step->command, options, argc, argv);
    step->reads_itself = job->from > 0 || dialect->delimiter || dialect->backslash_quotes ||
                         dialect->partitions || dialect->lenient || dialect->skip || job->describe;
    settle_dialect(job, dialect);
    step->command.tally.conceal = job->checks.mask_key != NULL;
    for (size_t i = 0; i < job->checks.schema.names.n; i++)
        if (job->checks.schema.columns[i].rules & RULE_KEY)
            names_add(&job->keys, str(job->checks.schema.columns[i].name));
    step->holds = job->keys.n;
}

static void open(Step *step)
{
    Union *job = step->job;
    if (job->describe)
        return;
    Reader *reader = step_input(step);
    checks_open(&job->checks, &step->command, reader);
    job->key_columns = reader_columns(reader, &job->keys);
    job->unique = (Unique){.command = &step->command, .columns = names_join(&job->keys, ",")};
    step->commit = job->keys.n ? check_keys : NULL;
    step_output(step, &reader->columns);
    step_passes(step, reader->columns.n);
}

static void finish(Step *step)
{
    Union *job = step->job;
    if (job->describe)
        describe_schema(step, &job->checks.schema);
    unique_finish(&job->unique);
    checks_warn(&job->checks, &step->command);
}

const Filter TSV_UNION = {
    {.name = "tsv-union",
     .synopsis = "[OPTION...] [FILE...]",
     .about = "Stacks tables by column name; with a schema, also checks and normalises them.",
     .shares = SHARES_ALL},
    sizeof(Union),
    parse,
    open,
    take,
    finish,
};
