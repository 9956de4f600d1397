#include "checks.h"

#include "steps/codes.h"

void checks_open(Checks *checks, Command *command, Reader *reader)
{
    checks->nulls = &command->dialect.nulls;
    if (checks->mask_key)
        mask_open(&checks->mask, checks->mask_key);
    const Names *columns = &reader->columns;
    for (size_t i = 0; i < columns->n; i++) {
        Column column = i < checks->schema.names.n ? checks->schema.columns[i] : (Column){0};
        uint64_t watched = 0;
        for (size_t k = 0; k < checks->nulls->n; k++)
            watched |= UINT64_C(1) << LESSER(strlen(checks->nulls->name[k]), 63);
        bool is_hidden = checks->mask_key && column.rules & (RULE_MASKED | RULE_PRIVATE);
        CountyForms *forms = NULL;
        if (column.type == TYPE_COUNTY && !is_hidden)
            forms = allocate_apart(command->threads, sizeof *forms);
        if (watched || is_hidden || !column_is_free(&column)) {
            *ARRAY_PUSH(&checks->columns) = (Check){i, column, watched, forms, is_hidden};
            reader_use(reader, i);
        }
    }
}

static bool is_named_null(const Names *nulls, Str field)
{
    for (size_t i = 0; i < nulls->n; i++)
        if ((field.n == 0 || field.s[0] == nulls->name[i][0]) &&
            str_equal(field, str(nulls->name[i])))
            return true;
    return false;
}

static const char *normalise(const Checks *checks, Block *block, const Check *check, Str *field)
{
    const Column *column = &check->column;
    bool typed = column->type != TYPE_TEXT && column->type != TYPE_ID;
    const Layout *layout = &block->input->layout;
    if ((!layout->exact_nulls && is_named_null(checks->nulls, *field)) ||
        (typed && field->n == 0 && layout->empty_nulls))
        *field = NULL_FIELD;
    bool predates = layout->stored && layout->from[check->index] == NOT_FOUND;
    return predates ? NULL : column_check(column, field, &block->scratch);
}

/* The quick test, which nearly every field of a large table passes. */
static inline bool stays(const Check *check, Str field)
{
    if (check->watched >> LESSER(field.n, 63) & 1)
        return false;
    return column_accepts(&check->column, field) || column_is_free(&check->column);
}

__attribute__((always_inline)) static inline size_t pass_as(Type type, Check check,
                                                            const Batch *batch, size_t row)
{
    const Vector given = batch->columns[check.index];
    size_t n = batch->n;
    check.column.type = type;
    while (row < n && stays(&check, vector_field(batch, &given, row)))
        row++;
    return row;
}

/* Times and places stay parsed, for the steps that follow. */
static size_t pass_codes(const Check *check, Batch *batch, size_t row)
{
    size_t n = batch->n;
    if (check->column.type == TYPE_SPAN)
        for (const TimeSpan *spans = batch_spans(batch, check->index);
             row < n && is_span(spans[row]);)
            row++;
    else if (check->column.type == TYPE_GRID)
        for (const Grid *grids = batch_grids(batch, check->index); row < n && grids[row];)
            row++;
    else
        for (const Zone *counties = batch_counties(batch, check->index); row < n && counties[row];)
            row++;
    return row;
}

/* The first row, from this one on, whose field may not stay. The types of the largest tables each
 * get a loop of their own. */
static size_t pass_good_rows(const Check *check, Batch *batch, size_t row)
{
    switch (check->column.type) {
    case TYPE_ID:
        return pass_as(TYPE_ID, *check, batch, row);
    case TYPE_PATH:
        return pass_as(TYPE_PATH, *check, batch, row);
    case TYPE_SPAN:
    case TYPE_GRID:
    case TYPE_COUNTY:
        if (!check->watched)
            return pass_codes(check, batch, row);
        __attribute__((fallthrough));
    default:
        return pass_as(check->column.type, *check, batch, row);
    }
}

/* A column gets fields of its own once one of them changes. */
static void check_column(const Checks *checks, Batch *batch, const Check *check)
{
    Vector *column = &batch->columns[check->index];
    Str *changed = NULL;
    for (size_t row = pass_good_rows(check, batch, 0); row < batch->n;
         row = pass_good_rows(check, batch, row + 1)) {
        Str given = batch_field(batch, check->index, row), field = given;
        const char *fault =
            batch->gone[row] ? NULL : normalise(checks, batch->block, check, &field);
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

static void hide_column(const Checks *checks, Batch *batch, const Check *check)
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
    mask_all(&checks->mask, values, n, arena_take(batch->arena, n * MASKED_LENGTH));
    for (size_t i = 0; i < n; i++)
        fields[rows[i]] = values[i];
    batch->columns[check->index] = (Vector){.fields = fields, .plain = true};
}

void check_batch(const Checks *checks, Batch *batch)
{
    ARRAY_EACH (check, &checks->columns) {
        check_column(checks, batch, check);
        if (check->is_hidden)
            hide_column(checks, batch, check);
    }
}

void checks_warn(const Checks *checks, Command *command)
{
    ARRAY_EACH (check, &checks->columns)
        if (check->forms)
            forms_warn(&command->tally, check->column.name, check->forms, command->threads);
}
