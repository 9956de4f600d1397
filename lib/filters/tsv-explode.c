#include "expr/expr.h"
#include "steps/step.h"
#include "json/walk.h"

typedef enum { ITEMS = 1, ENTRIES, FIELDS } Way;

typedef struct {
    Way way;
    Names names;
    const char *text, *position;
    bool outer, lenient;
    Expr *expr;
    Names columns; /* of the output */
} Explode;

static void take_way(const Option *option, const char *argument)
{
    Explode *job = option->target;
    if (job->way)
        die_usage("give only one of --items, --entries and --fields; --then joins another");
    job->way = (Way)option->tag;
    Str text = str(argument), names;
    str_cut(&text, '=', &names);
    for (Str name; str_cut(&names, ',', &name);)
        names_add(&job->names, name);
    if (!text.s || (job->way != FIELDS && job->names.n != (job->way == ITEMS ? 1 : 2)))
        die_usage("--%s takes %s, not \"%s\"", option->name, option->argument, argument);
    job->text = text.s;
}

static void parse(Step *step, int argc, char **argv)
{
    Explode *job = step->job;
    const Option options[] = {
        {"items", "NAME=EXPR", "a row for each item of an array", take_way, job, ITEMS},
        {"entries", "KEY,VALUE=EXPR", "a row for each entry of a map", take_way, job, ENTRIES},
        {"fields", "NAME,...=EXPR", "a row for each struct of an array", take_way, job, FIELDS},
        {"position", "NAME", "also append its place, from 0", take_text, &job->position, 0},
        {"outer", NULL, "keep a row that has none, with NULLs", take_flag, &job->outer, 0},
        {"lenient", NULL, LENIENT_HELP, take_flag, &job->lenient, 0},
        {0},
    };
    command_parse(&step->command, options, argc, argv);
    if (!job->way)
        die_usage("--items, --entries or --fields is needed; see --help");
}

/* Mere JSON has its members in any order, so fields need a type. */
static void check_type(const Explode *job, const HiveType *type)
{
    if (job->way == FIELDS && (type->kind != HIVE_ARRAY || hive_item(type)->kind != HIVE_STRUCT ||
                               hive_item(type)->members.n != job->names.n))
        die_usage("--fields needs a name for each field of an array of structs, as in "
                  "--fields 'a,b=cast(x as array<struct<a:int,b:string>>)'");
}

static void open(Step *step)
{
    Explode *job = step->job;
    job->expr = expr_nested(job->text, step->command.threads, job->lenient);
    check_type(job, expr_type(job->expr));
    Reader *reader = step_input(step);
    expr_bind(job->expr, reader);
    Names *columns = &job->columns;
    for (size_t i = 0; i < reader->columns.n; i++)
        names_add(columns, str(reader->columns.name[i]));
    if (job->position)
        names_add(columns, str(job->position));
    for (size_t i = 0; i < job->names.n; i++)
        names_add(columns, str(job->names.name[i]));
    step_output(step, columns);
    step_passes(step, reader->columns.n);
}

/* The rows that are made of a batch, until there are enough to hand on. */
typedef struct {
    const Explode *job;
    Batch *batch;
    size_t n;
    uint32_t rows[BATCH_ROWS];
    Decimal positions[BATCH_ROWS];
    Str *fields; /* BATCH_ROWS for each name */
    bool plain;
    Buf value, field;
} Burst;

static void flush(Burst *burst)
{
    const Explode *job = burst->job;
    size_t more = job->names.n + (job->position != NULL);
    Batch made = batch_pick(burst->batch, burst->rows, burst->n, more);
    Vector *column = made.columns + burst->batch->width;
    if (job->position)
        *column++ = (Vector){.numbers = burst->positions, .plain = true};
    for (size_t i = 0; i < job->names.n; i++)
        column[i] = (Vector){.fields = burst->fields + i * BATCH_ROWS, .plain = burst->plain};
    hand_on(&made);
    burst->n = 0;
}

static void set_field(Burst *burst, size_t name, Str json)
{
    Str *field = &burst->fields[name * BATCH_ROWS + burst->n];
    if (json_is_null(json)) {
        *field = null_field();
        return;
    }
    Str value = *field = json_unquoted(json, &burst->value);
    burst->field.n = 0;
    put_escaped(&burst->field, value);
    if (burst->field.n == value.n && value.s != burst->value.s)
        return;
    *field = arena_copy(burst->batch->arena, buf_str(&burst->field));
    burst->plain = false;
}

static void add_row(Burst *burst, size_t row, Str key, Str value, Decimal position)
{
    const Explode *job = burst->job;
    if (job->way == ENTRIES)
        set_field(burst, 0, key);
    if (job->way != FIELDS)
        set_field(burst, job->names.n - 1, value);
    JsonWalk walk = json_walk(value);
    for (size_t i = 0; job->way == FIELDS && i < job->names.n; i++)
        set_field(burst, i, json_next(&walk) ? walk.value : JSON_NULL_VALUE);
    burst->rows[burst->n] = (uint32_t)row;
    burst->positions[burst->n] = position;
    if (++burst->n == BATCH_ROWS)
        flush(burst);
}

static void explode_row(Burst *burst, size_t row, Str field)
{
    Batch *batch = burst->batch;
    Str whole = is_null(field) ? JSON_NULL_VALUE : field;
    if (!is_null(field) && str_has(field, '\\'))
        whole = arena_copy(batch->arena, field_value(field, &burst->value));
    JsonWalk walk = json_walk(whole);
    if (!json_is_null(whole) && walk.in_object != (burst->job->way == ENTRIES)) {
        batch_reject_as(batch, row, NULL,
                        walk.in_object ? "a map, where an array is needed"
                                       : "an array, where a map is needed",
                        field);
        return;
    }
    int64_t count = 0;
    while (json_next(&walk))
        add_row(burst, row, walk.key, walk.value, (Decimal){count++, 0});
    if (count == 0 && burst->job->outer)
        add_row(burst, row, JSON_NULL_VALUE, JSON_NULL_VALUE, (Decimal){0, NO_NUMBER});
    else if (count == 0)
        batch_leave_out(batch, row);
}

static void take(Batch *batch, void *context)
{
    const Explode *job = context;
    Burst burst = {job, .plain = true,
                   .fields = arena_take(batch->arena, job->names.n * BATCH_ROWS * sizeof(Str))};
    for (size_t done = 0, n; done < batch->n; done += n) {
        Batch rest = batch_slice(batch, done, batch->n - done, 0);
        Vector wholes;
        burst.batch = &rest;
        n = expr_compute(job->expr, &rest, &wholes);
        for (size_t row = 0; row < LESSER(n, rest.n); row++)
            if (!rest.gone[row])
                explode_row(&burst, row, vector_field(&rest, &wholes, row));
        flush(&burst);
        batch->n = done + rest.n;
    }
    buf_free(&burst.value);
    buf_free(&burst.field);
}

static void finish(Step *step)
{
    const Explode *job = step->job;
    expr_warn(job->expr, &step->command.tally);
}

const Filter TSV_EXPLODE = {
    {.name = "tsv-explode",
     .synopsis =
         "--items NAME=EXPR | --entries KEY,VALUE=EXPR | --fields NAME,...=EXPR [OPTION...] [FILE...]",
     .about = "Repeats each row for each member of an array or a map, and appends that member.",
     .shares = SHARES_ALL},
    sizeof(Explode),
    parse,
    open,
    take,
    finish,
};
