#include "describe.h"
#include "forms.h"
#include "place/county.h"
#include "place/grid.h"
#include "unique.h"
#include "values/instant.h"
#include "values/mask.h"

/* A column that is not simply copied. */
typedef struct {
    size_t index;
    Column column;
    /* Bit n is set if fields of n bytes need more than the check; bit 63 also for longer ones. */
    uint64_t watched;
    CountyForms *forms; /* for each worker, if it holds counties */
    bool is_hidden;     /* by the mask key */
} Check;

typedef struct {
    int from;
    const char *schema_file, *mask_key;
    bool describe;

    Schema schema;
    ARRAY(Check) checks;
    const Names *nulls;
    Names keys;
    size_t *key_columns;
    Mask mask;
    Unique unique;
} Union;

static void take_null(const Option *option, const char *argument)
{
    Buf field = {0};
    put_escaped(&field, str(argument));
    names_add(option->target, buf_str(&field));
    buf_free(&field);
}

static bool is_named_null(const Names *nulls, Str field)
{
    for (size_t i = 0; i < nulls->n; i++)
        if ((field.n == 0 || field.s[0] == nulls->name[i][0]) &&
            str_equal(field, str(nulls->name[i])))
            return true;
    return false;
}

static const char *normalise(const Union *job, Block *block, const Check *check, Str *field)
{
    const Column *column = &check->column;
    bool typed = column->type != TYPE_TEXT && column->type != TYPE_ID;
    const Layout *layout = &block->input->layout;
    if ((!layout->exact_nulls && is_named_null(job->nulls, *field)) ||
        (typed && field->n == 0 && layout->empty_nulls))
        *field = NULL_FIELD;
    bool predates = layout->stored && layout->from[check->index] == NOT_FOUND;
    return predates ? NULL : column_check(column, field, &block->scratch);
}

/* The quick test, which nearly every field of a large table passes. */
static inline bool stays(const Check *check, Type type, Str field)
{
    if (check->watched >> LESSER(field.n, 63) & 1)
        return false;
    if (type == TYPE_GRID)
        return grid_parse(field, &(Grid){0});
    if (type == TYPE_COUNTY)
        return county_parse(field, &(Zone){0});
    if (type == TYPE_SPAN)
        return span_valid(field);
    return column_accepts(&check->column, field) || column_is_free(&check->column);
}

__attribute__((always_inline)) static inline size_t pass_as(Type type, Check check,
                                                            const Batch *batch, size_t row)
{
    const Vector given = batch->columns[check.index];
    size_t n = batch->n;
    check.column.type = type;
    while (row < n && stays(&check, type, vector_field(batch, &given, row)))
        row++;
    return row;
}

/* The first row, from this one on, whose field may not stay. The types of the largest tables each
 * get a loop of their own. */
static size_t pass_good_rows(const Check *check, const Batch *batch, size_t row)
{
    switch (check->column.type) {
    case TYPE_ID:
        return pass_as(TYPE_ID, *check, batch, row);
    case TYPE_PATH:
        return pass_as(TYPE_PATH, *check, batch, row);
    case TYPE_SPAN:
        return pass_as(TYPE_SPAN, *check, batch, row);
    case TYPE_GRID:
        return pass_as(TYPE_GRID, *check, batch, row);
    case TYPE_COUNTY:
        return pass_as(TYPE_COUNTY, *check, batch, row);
    default:
        return pass_as(check->column.type, *check, batch, row);
    }
}

/* A column gets fields of its own once one of them changes. */
static void check_column(const Union *job, Batch *batch, const Check *check)
{
    Vector *column = &batch->columns[check->index];
    Str *changed = NULL;
    for (size_t row = pass_good_rows(check, batch, 0); row < batch->n;
         row = pass_good_rows(check, batch, row + 1)) {
        Str given = batch_field(batch, check->index, row), field = given;
        const char *fault = batch->gone[row] ? NULL : normalise(job, batch->block, check, &field);
        if (fault)
            batch_reject(batch, row, check->index, fault);
        if (fault || field.s == given.s || str_equal(field, given))
            continue;
        if (!changed)
            changed = batch_fields(batch, check->index);
        changed[row] = arena_copy(batch->arena, field);
    }
    if (changed)
        *column = (Vector){.fields = changed, .plain = column->plain};
    if (check->forms)
        forms_count(&check->forms[batch->block->worker], batch, check->index);
}

static void hide_column(const Union *job, Batch *batch, const Check *check)
{
    Str *fields = BATCH_ARRAY(batch, Str), values[BATCH_ROWS];
    size_t rows[BATCH_ROWS], n = 0;
    bool is_plain = batch->columns[check->index].plain;
    for (size_t row = 0; row < batch->n; row++) {
        Str field = batch_field(batch, check->index, row);
        fields[row] = null_field();
        if (check->column.rules & RULE_PRIVATE || is_null(field))
            continue;
        rows[n] = row;
        values[n++] =
            is_plain ? field : arena_copy(batch->arena, field_value(field, &batch->block->scratch));
    }
    mask_all(&job->mask, values, n, arena_take(batch->arena, n * MASKED_LENGTH));
    for (size_t i = 0; i < n; i++)
        fields[rows[i]] = values[i];
    batch->columns[check->index] = (Vector){.fields = fields, .plain = true};
}

static void take(Batch *batch, void *context)
{
    const Union *job = context;
    Block *block = batch->block;
    ARRAY_EACH (check, &job->checks) {
        check_column(job, batch, check);
        if (check->is_hidden)
            hide_column(job, batch, check);
    }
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

static void plan_checks(Union *job, Reader *reader, size_t threads)
{
    const Names *columns = &reader->columns;
    for (size_t i = 0; i < columns->n; i++) {
        Column column = i < job->schema.names.n ? job->schema.columns[i] : (Column){0};
        uint64_t watched = 0;
        for (size_t k = 0; k < job->nulls->n; k++)
            watched |= UINT64_C(1) << LESSER(strlen(job->nulls->name[k]), 63);
        bool is_hidden = job->mask_key && column.rules & (RULE_MASKED | RULE_PRIVATE);
        CountyForms *forms = NULL;
        if (column.type == TYPE_COUNTY && !is_hidden)
            forms = allocate_apart(threads, sizeof *forms);
        if (watched || is_hidden || !column_is_free(&column)) {
            *ARRAY_PUSH(&job->checks) = (Check){i, column, watched, forms, is_hidden};
            reader_use(reader, i);
        }
        if (column.rules & RULE_KEY)
            names_add(&job->keys, str(column.name));
    }
}

static void settle_dialect(Union *job, Dialect *dialect)
{
    dialect->stack = true;
    if (job->from >= 0)
        dialect->format = (const Format[]){FORMAT_TSV, FORMAT_CSV, FORMAT_HIVE}[job->from];
    else if (dialect->backslash_quotes)
        dialect->format = FORMAT_CSV;
    if (!job->schema_file && (job->describe || job->mask_key))
        die_usage("--describe and --mask-key need --schema");
    if (!job->schema_file && !dialect->columns.n && dialect->format == FORMAT_HIVE)
        die_usage("Hive text has no header: name its columns with --schema or --input-columns");
    if (!job->schema_file)
        return;

    schema_read(&job->schema, job->schema_file);
    if (dialect->columns.n && !names_equal(&dialect->columns, &job->schema.names))
        die_usage("with --schema, the input's columns must be the schema's, in its order");
    if (!dialect->columns.n)
        schema_dialect(&job->schema, dialect);
}

static void parse(Step *step, int argc, char **argv)
{
    Union *job = step->job;
    Dialect *dialect = &step->command.dialect;
    job->from = -1;
    job->nulls = &dialect->nulls;
    const Option options[] = {
        {"schema", "FILE", "the table's columns, types and rules", take_text, &job->schema_file, 0},
        {"from", "tsv|csv|hive", "the format (tsv, but csv for .csv files)", take_choice,
         &job->from, 0},
        {"delimiter", "C", "what separates fields; \\t and \\001 are understood", take_delimiter,
         &dialect->delimiter, 0},
        {"backslash-quotes", NULL, "CSV with \\\" for a quote, as Spark writes it", take_flag,
         &dialect->backslash_quotes, 0},
        {"null", "TEXT", "this value is NULL too; may be repeated", take_null, &dialect->nulls, 0},
        {"partitions", NULL, "add each key=value folder as a column", take_flag,
         &dialect->partitions, 0},
        {"mask-key", "FILE", "hash masked columns with this key; blank private ones", take_text,
         &job->mask_key, 0},
        {"describe", NULL, "print the schema as a table, and read nothing", take_flag,
         &job->describe, 0},
        {0},
    };
    command_parse(&step->command, options, argc, argv);
    step->reads_itself = job->from > 0 || dialect->delimiter || dialect->backslash_quotes ||
                         dialect->partitions || job->describe;
    settle_dialect(job, dialect);
    if (job->mask_key && !job->describe)
        mask_open(&job->mask, job->mask_key);
    step->command.tally.conceal = job->mask_key != NULL;
    for (size_t i = 0; i < job->schema.names.n; i++)
        step->holds |= (job->schema.columns[i].rules & RULE_KEY) != 0;
}

static void open(Step *step)
{
    Union *job = step->job;
    if (job->describe)
        return;
    Reader *reader = step_input(step);
    plan_checks(job, reader, step->command.threads);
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
        describe_schema(step, &job->schema);
    unique_finish(&job->unique);
    ARRAY_EACH (check, &job->checks)
        if (check->forms)
            forms_warn(&step->command.tally, check->column.name, check->forms,
                       step->command.threads);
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
