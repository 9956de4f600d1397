#include "describe.h"
#include "unique.h"
#include "values/mask.h"

/* A column that is not simply copied. */
typedef struct {
    size_t index;
    Column column;
    bool watched; /* there is more to it than the check */
} Step;

typedef struct {
    int from;
    const char *schema_file, *null, *mask_key;
    bool describe;

    Schema schema;
    Buf null_field;
    Buf steps;
    Names keys;
    Mask mask;
    Unique unique;
} Union;

static Union job = {.from = -1};

static Command command = {
    .name = "tsv-union",
    .synopsis = "[OPTION...] [FILE...]",
    .about = "Stacks tables by column name; with a schema, also checks and normalises them.",
    .shares = SHARES_ALL,
};

static const Option options[] = {
    {"schema", "FILE", "the table's columns, types and rules", take_text, &job.schema_file, 0},
    {"from", "tsv|csv|hive", "the format (tsv, but csv for .csv files)", take_choice, &job.from, 0},
    {"delimiter", "C", "what separates fields; \\t and \\001 are understood", take_delimiter,
     &command.dialect.delimiter, 0},
    {"null", "TEXT", "this value is NULL too", take_text, &job.null, 0},
    {"partitions", NULL, "add each key=value folder as a column", take_flag,
     &command.dialect.partitions, 0},
    {"mask-key", "FILE", "hash masked columns with this key; blank private ones", take_text,
     &job.mask_key, 0},
    {"describe", NULL, "print the schema as a table, and read nothing", take_flag, &job.describe,
     0},
    {0},
};

static Str masked(Block *block, const Column *column, Str field)
{
    if (column->rules & RULE_PRIVATE || is_null(field))
        return NULL_FIELD;
    Str value = arena_copy(&block->arena, field);
    value = arena_copy(&block->arena, field_value(value, &block->scratch));
    block->scratch.n = 0;
    put_masked(&block->scratch, &job.mask, value);
    return buf_str(&block->scratch);
}

static const char *take_step(Block *block, const Step *step, Str *field, Buf *key)
{
    const Column *column = &step->column;
    bool typed = column->type != TYPE_TEXT && column->type != TYPE_ID;
    const Layout *layout = &block->input->layout;
    if ((job.null && !layout->exact_nulls && str_equal(*field, buf_str(&job.null_field))) ||
        (typed && field->n == 0 && layout->csv))
        *field = NULL_FIELD;
    const char *fault = column_check(column, field, &block->scratch);
    if (!fault && job.mask_key && column->rules & (RULE_MASKED | RULE_PRIVATE))
        *field = masked(block, column, *field);
    if (column->rules & RULE_KEY) {
        put_canonical(key, *field);
        buf_putc(key, '\t');
    }
    return fault;
}

/* Fields that stay as they are go out in runs; as a rule the whole row is one. */
static bool put_checked(Block *block, const Row *row, Buf *key)
{
    Rows *out = block->out;
    const Step *step = BUF_ITEMS(Step, &job.steps);
    size_t start = out->text.n, written = 0;
    for (size_t n = BUF_COUNT(Step, &job.steps); n--; step++) {
        Str given = row_field(row, step->index), field = given;
        if (!step->watched && column_accepts(&step->column, given))
            continue;
        const char *fault = take_step(block, step, &field, key);
        if (fault) {
            out->text.n = start;
            reject_row(block, row, step->index, fault);
            return false;
        }
        if (field.s == given.s || str_equal(field, given))
            continue;
        if (written < step->index)
            put_field(out, row_fields(row, written, step->index - 1));
        put_field(out, field);
        written = step->index + 1;
    }
    if (written == 0) {
        put_row(out, row);
        return true;
    }
    if (written < row->width)
        put_field(out, row_fields(row, written, row->width - 1));
    end_row(out);
    return true;
}

static void stack_rows(Block *block, void *context)
{
    (void)context;
    Buf key = {0};
    for (Row row; next_row(block, &row); key.n = 0)
        if (put_checked(block, &row, &key) && key.n)
            unique_note(block, row.line, (Str){key.s, key.n - 1});
    buf_free(&key);
}

static void check_keys(Block *block, void *context)
{
    unique_commit(context, block);
}

static void plan_steps(const Names *columns)
{
    if (job.null)
        put_escaped(&job.null_field, str(job.null));
    for (size_t i = 0; i < columns->n; i++) {
        Column column = i < job.schema.names.n ? job.schema.columns[i] : (Column){0};
        bool watched = job.null || column.rules & RULE_KEY ||
                       (job.mask_key && column.rules & (RULE_MASKED | RULE_PRIVATE));
        if (watched || !column_is_free(&column))
            *BUF_PUSH(Step, &job.steps) = (Step){i, column, watched};
        if (column.rules & RULE_KEY)
            names_add(&job.keys, str(column.name));
    }
}

static void settle_dialect(Dialect *dialect)
{
    dialect->stack = true;
    if (job.from >= 0)
        dialect->format = (const Format[]){FORMAT_TSV, FORMAT_CSV, FORMAT_HIVE}[job.from];
    if (!job.schema_file && (job.describe || job.mask_key))
        die_usage("--describe and --mask-key need --schema");
    if (!job.schema_file && !dialect->columns.n && dialect->format == FORMAT_HIVE)
        die_usage("Hive text has no header: name its columns with --schema or --input-columns");
    if (!job.schema_file)
        return;

    schema_read(&job.schema, job.schema_file);
    if (dialect->columns.n && !names_equal(&dialect->columns, &job.schema.names))
        die_usage("with --schema, the input's columns must be the schema's, in its order");
    if (dialect->columns.n)
        return;
    bool *optional = allocate(job.schema.names.n, sizeof *optional);
    for (size_t i = 0; i < job.schema.names.n; i++)
        optional[i] = job.schema.columns[i].rules & RULE_OPTIONAL;
    dialect->columns = job.schema.names;
    dialect->optional = optional;
}

int main(int argc, char **argv)
{
    command_parse(&command, options, argc, argv);
    settle_dialect(&command.dialect);
    if (job.describe) {
        describe_schema(&command, &job.schema);
        command_finish(&command);
    }
    if (job.mask_key)
        mask_open(&job.mask, job.mask_key);
    command.tally.conceal = job.mask_key != NULL;

    Reader *reader = command_input(&command);
    plan_steps(&reader->columns);
    job.unique = (Unique){.command = &command, .columns = names_join(&job.keys, ",")};
    command_output(&command, "-", &reader->columns);
    loop_rows(&command, reader, &(Loop){stack_rows, job.keys.n ? check_keys : NULL, &job.unique});
    unique_finish(&job.unique);
    command_finish(&command);
}
