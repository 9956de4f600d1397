#include "checks.h"

void checks_open(Checks *checks, Command *command, const char *schema_file, const char *key_file)
{
    Schema *schema = &checks->schema;
    if (command->dialect.columns.n)
        die_usage("--schema names the input's columns, so no other option may");
    schema_read(schema, schema_file);
    schema_dialect(schema, &command->dialect);
    command->dialect.format = FORMAT_HIVE;
    checks->masking = key_file != NULL;
    command->tally.conceal = checks->masking;
    if (key_file)
        mask_open(&checks->mask, key_file);
}

/* A copy of the row, in the block's arena, with another field in one column. */
static Row with_field(Block *block, const Row *row, size_t column, Str field)
{
    Str text = row_text(row), old = row_field(row, column);
    size_t before = (size_t)(old.s - text.s), after = text.n - before - old.n;
    uint32_t *start =
        arena_take(&block->arena, (row->width + 1) * sizeof *start + before + field.n + after + 1);
    char *base = (char *)(start + row->width + 1);
    char *end = copy_with_slack(base, (Str){text.s, before});
    end = mempcpy(end, field.s, field.n);
    *(char *)mempcpy(end, old.s + old.n, after) = '\n';
    for (size_t i = 0; i <= row->width; i++)
        start[i] = row->start[i] - row->start[0] + (i > column ? (uint32_t)(field.n - old.n) : 0);
    return (Row){base, start, row->width, row->line, row->plain};
}

static void mask_row(const Checks *checks, Block *block, Row *row)
{
    for (size_t i = 0; i < row->width; i++) {
        unsigned rules = checks->schema.columns[i].rules;
        if (rules & RULE_PRIVATE) {
            *row = with_field(block, row, i, NULL_FIELD);
        } else if (rules & RULE_MASKED && !is_null(row_field(row, i))) {
            Str value = arena_copy(&block->arena, row_value(row, i, &block->scratch));
            block->scratch.n = 0;
            put_masked(&block->scratch, &checks->mask, value);
            *row = with_field(block, row, i, buf_str(&block->scratch));
        }
    }
}

bool check_row(const Checks *checks, Block *block, Row *row)
{
    for (size_t i = 0; i < row->width; i++) {
        Str given = row_field(row, i), field = given;
        const char *fault = column_check(&checks->schema.columns[i], &field, &block->scratch);
        if (fault) {
            reject_row(block, row, i, fault);
            return false;
        }
        if (field.s != given.s && !str_equal(field, given))
            *row = with_field(block, row, i, field);
    }
    if (checks->masking)
        mask_row(checks, block, row);
    return true;
}
