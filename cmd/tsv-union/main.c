#include "describe.h"
#include "forms.h"
#include "unique.h"
#include "values/mask.h"

/* A column that is not simply copied. */
typedef struct {
    size_t index;
    Column column;
    /* Bit n is set if fields of n bytes need more than the check; bit 63 also for longer ones. */
    uint64_t watched;
    CountyForms *forms; /* for each worker, if it holds counties */
} Step;

typedef struct {
    int from;
    const char *schema_file, *mask_key;
    bool describe;

    Schema schema;
    ARRAY(Step) steps;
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

static void take_null(const Option *option, const char *argument)
{
    Buf field = {0};
    put_escaped(&field, str(argument));
    names_add(option->target, buf_str(&field));
    buf_free(&field);
}

static const Option options[] = {
    {"schema", "FILE", "the table's columns, types and rules", take_text, &job.schema_file, 0},
    {"from", "tsv|csv|hive", "the format (tsv, but csv for .csv files)", take_choice, &job.from, 0},
    {"delimiter", "C", "what separates fields; \\t and \\001 are understood", take_delimiter,
     &command.dialect.delimiter, 0},
    {"backslash-quotes", NULL, "CSV with \\\" for a quote, as Spark writes it", take_flag,
     &command.dialect.backslash_quotes, 0},
    {"null", "TEXT", "this value is NULL too; may be repeated", take_null, &command.dialect.nulls,
     0},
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

static bool is_named_null(Str field)
{
    for (size_t i = 0; i < command.dialect.nulls.n; i++)
        if ((field.n == 0 || field.s[0] == command.dialect.nulls.name[i][0]) &&
            str_equal(field, str(command.dialect.nulls.name[i])))
            return true;
    return false;
}

static const char *take_step(Block *block, const Step *step, Str *field, Buf *key)
{
    const Column *column = &step->column;
    bool typed = column->type != TYPE_TEXT && column->type != TYPE_ID;
    const Layout *layout = &block->input->layout;
    if ((!layout->exact_nulls && is_named_null(*field)) ||
        (typed && field->n == 0 && layout->empty_nulls))
        *field = NULL_FIELD;
    bool predates = layout->stored && layout->from[step->index] == NOT_FOUND;
    const char *fault = predates ? NULL : column_check(column, field, &block->scratch);
    if (!fault && job.mask_key && column->rules & (RULE_MASKED | RULE_PRIVATE))
        *field = masked(block, column, *field);
    if (column->rules & RULE_KEY) {
        put_canonical(key, *field);
        buf_putc(key, '\t');
    }
    return fault;
}

/* The quick test, which nearly every field of a large table passes. */
static inline bool stays(const Block *block, const Row *row, const Step *step)
{
    Str field = row_field(row, step->index);
    if (step->watched && (step->watched >> LESSER(field.n, 63) & 1))
        return false;
    if (!column_accepts(&step->column, field))
        return column_is_free(&step->column);
    if (step->forms)
        forms_count(&step->forms[block->worker], block, row->line, field);
    return true;
}

/* Goes on from a step whose field may not stay. Fields that do go out in runs. */
static bool put_checked(Block *block, Row row, const Step *step, Buf *key)
{
    Rows *out = block->out;
    size_t start = out->text.n, written = 0;
    for (; step != job.steps.item + job.steps.n; step++) {
        if (stays(block, &row, step))
            continue;
        Str given = row_field(&row, step->index), field = given;
        const char *fault = take_step(block, step, &field, key);
        if (fault) {
            out->text.n = start;
            reject_row(block, &row, step->index, fault);
            return false;
        }
        if (step->forms)
            forms_count(&step->forms[block->worker], block, row.line, field);
        if (field.s == given.s || str_equal(field, given))
            continue;
        if (written < step->index)
            put_field(out, row_fields(&row, written, step->index - 1));
        put_field(out, field);
        written = step->index + 1;
    }
    if (written < row.width)
        put_field(out, row_fields(&row, written, row.width - 1));
    end_row(out);
    return true;
}

/* Lines that stay as they are in the page go out together. */
static void stack_rows(Block *block, void *context)
{
    (void)context;
    const Step *first = job.steps.item, *end = job.steps.n ? first + job.steps.n : first;
    const char *page = block->page.text.s;
    Rows *out = block->out;
    uint32_t from = 0, to = 0;
    Buf key = {0};
    for (Row row; next_row(block, &row);) {
        const Step *step = first;
        while (step != end && stays(block, &row, step))
            step++;
        bool unchanged = step == end && row.base == page;
        if (!unchanged || row.start[0] != to) {
            buf_put(&out->text, (Str){page + from, to - from});
            from = to = unchanged ? row.start[0] : 0;
        }
        if (unchanged) {
            to = row.start[row.width];
            out->count++;
        } else if (step == end) {
            put_row(out, &row);
        } else {
            key.n = 0;
            if (put_checked(block, row, step, &key) && key.n)
                unique_note(block, row.line, (Str){key.s, key.n - 1});
        }
    }
    out->tail = (Str){page + from, to - from};
    buf_free(&key);
}

static void check_keys(Block *block, void *context)
{
    unique_commit(context, block);
}

static void plan_steps(const Names *columns)
{
    for (size_t i = 0; i < columns->n; i++) {
        Column column = i < job.schema.names.n ? job.schema.columns[i] : (Column){0};
        uint64_t watched = 0;
        for (size_t k = 0; k < command.dialect.nulls.n; k++)
            watched |= UINT64_C(1) << LESSER(strlen(command.dialect.nulls.name[k]), 63);
        if (column.rules & RULE_KEY ||
            (job.mask_key && column.rules & (RULE_MASKED | RULE_PRIVATE)))
            watched = UINT64_MAX;
        CountyForms *forms = NULL;
        if (column.type == TYPE_COUNTY)
            forms = allocate_apart(command.threads, sizeof *forms);
        if (watched || !column_is_free(&column))
            *ARRAY_PUSH(&job.steps) = (Step){i, column, watched, forms};
        if (column.rules & RULE_KEY)
            names_add(&job.keys, str(column.name));
    }
}

static void settle_dialect(Dialect *dialect)
{
    dialect->stack = true;
    if (job.from >= 0)
        dialect->format = (const Format[]){FORMAT_TSV, FORMAT_CSV, FORMAT_HIVE}[job.from];
    else if (dialect->backslash_quotes)
        dialect->format = FORMAT_CSV;
    if (!job.schema_file && (job.describe || job.mask_key))
        die_usage("--describe and --mask-key need --schema");
    if (!job.schema_file && !dialect->columns.n && dialect->format == FORMAT_HIVE)
        die_usage("Hive text has no header: name its columns with --schema or --input-columns");
    if (!job.schema_file)
        return;

    schema_read(&job.schema, job.schema_file);
    if (dialect->columns.n && !names_equal(&dialect->columns, &job.schema.names))
        die_usage("with --schema, the input's columns must be the schema's, in its order");
    if (!dialect->columns.n)
        schema_dialect(&job.schema, dialect);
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
    ARRAY_EACH (step, &job.steps)
        if (step->forms)
            forms_warn(&command.tally, step->column.name, step->forms, command.threads);
    command_finish(&command);
}
