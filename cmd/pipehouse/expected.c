#include "expected.h"

#include "bytes/hash.h"
#include "models/models.h"
#include "values/decimal.h"
#include "warehouse/key.h"

/* What is left of one @check line. */
typedef struct {
    const Definition *table;
    size_t number;
    Str rest;
} Line;

_Noreturn static void refuse(const Line *line, const char *fault, Str word)
{
    const char *place = compose("%s:%zu", line->table->schema_path, line->number);
    die_usage("%s: %s: \"%.*s\"", source_of(place), fault, SHOW(word));
}

/* Blanks and commas part words, unless they are in double quotes. False at the end, or at "--". */
static bool take_word(Line *line, Str *word)
{
    Str rest = str_after(line->rest, strspn(line->rest.s, " \t,"));
    bool is_quoted = str_starts(rest, STR("\""));
    *word = str_after(rest, is_quoted);
    word->n = strcspn(word->s, is_quoted ? "\"" : " \t,");
    if (is_quoted && word->s[word->n] != '"')
        refuse(line, "a quote is not closed", rest);
    if (!is_quoted && (word->n == 0 || str_equal(*word, STR("--"))))
        return false;
    line->rest = str(word->s + word->n + is_quoted);
    return true;
}

static Str require_word(Line *line, const char *what)
{
    Str word;
    if (!take_word(line, &word))
        refuse(line, "the check is not complete; it needs", str(what));
    return word;
}

static const Column *column_named(const Line *line, const Definition *table, Str name)
{
    size_t index = names_find(&table->schema.names, name);
    if (index == NOT_FOUND)
        refuse(line, compose("%s has no such column", table->name), name);
    return &table->schema.columns[index];
}

static const Column *take_column(Line *line)
{
    return column_named(line, line->table, require_word(line, "COLUMN"));
}

static void take_rows(Expected *expected, Line *line)
{
    Str word = require_word(line, "NUMBER");
    if (!whole_parse(word, &expected->least_rows))
        refuse(line, "not a number of rows", word);
}

static void take_usual(Expected *expected, Line *line)
{
    Str name;
    expected->is_usual = true;
    if (!take_word(line, &name))
        return;
    if (expected->group || line->table->key_length == HOUR_KEY)
        refuse(line, "rows are counted by one column, and by none in a table of hours", name);
    expected->group = column_named(line, line->table, name);
    if (expected->group->rules & (RULE_KEY | RULE_MASKED | RULE_PRIVATE))
        refuse(line, "rows are not counted by a column that is key, masked or private", name);
}

static void take_snapshot(Expected *expected, Line *line)
{
    (void)line;
    expected->is_usual = expected->is_snapshot = true;
}

static void take_time(Expected *expected, Line *line)
{
    const Column *column = take_column(line);
    Str zone;
    if (line->table->key_length != DAY_KEY)
        refuse(line, "times are checked only in a table of days", str(column->name));
    if (expected->time && expected->time != column)
        refuse(line, "hours and day must name the same column", str(column->name));
    expected->time = column;
    if (take_word(line, &zone))
        expected->zone = keep(zone);
}

static void take_hours(Expected *expected, Line *line)
{
    expected->is_usual = true;
    take_time(expected, line);
}

static void take_day(Expected *expected, Line *line)
{
    expected->is_of_its_day = true;
    take_time(expected, line);
}

static void take_values(Expected *expected, Line *line)
{
    Domain domain = {.column = take_column(line)};
    Buf scratch = {0};
    Str value = require_word(line, "VALUE");
    do {
        const char *fault = column_check(domain.column, &value, &scratch);
        if (fault)
            refuse(line, compose("a value of %s %s", domain.column->name, fault), value);
        names_add(&domain.values, value);
    } while (take_word(line, &value));
    *ARRAY_PUSH(&expected->domains) = domain;
    buf_free(&scratch);
}

static void take_references(Expected *expected, Line *line)
{
    Domain domain = {.column = take_column(line)};
    Str name = require_word(line, "TABLE");
    domain.table = table_if_known(name);
    if (!domain.table || domain.table->raw || domain.table == line->table)
        refuse(line, "not another table that is built", name);
    if (!take_word(line, &name))
        name = str(domain.column->name);
    domain.table_column = column_named(line, domain.table, name)->name;
    *ARRAY_PUSH(&expected->domains) = domain;
}

static const struct {
    const char *name;
    void (*take)(Expected *expected, Line *line);
} KINDS[] = {
    {"rows", take_rows},
    {"usual", take_usual},
    {"snapshot", take_snapshot},
    {"hours", take_hours},
    {"day", take_day},
    {"values", take_values},
    {"references", take_references},
};

static void take_line(Expected *expected, Line line)
{
    Str word = require_word(&line, "KIND");
    size_t kind = 0;
    if (line.table->raw)
        refuse(&line, "a check belongs in the schema of a table that is built from this one", word);
    while (!str_equal(word, str(KINDS[kind].name)))
        if (++kind == COUNT(KINDS))
            refuse(&line, "not rows, usual, snapshot, hours, day, values or references", word);
    const char *start = word.s;
    KINDS[kind].take(expected, &line);
    expected->hash = XXH3_64bits_withSeed(start, (size_t)(line.rest.s - start), expected->hash);
    if (take_word(&line, &word))
        refuse(&line, "the check has a word too many", word);
}

const Expected *expected_of(const Definition *table)
{
    static Expected *all; /* by the table's index */
    if (!all)
        all = allocate(all_tables()->n, sizeof *all);
    Expected *expected = &all[table->index];
    if (!expected->hash)
        ARRAY_EACH (check, &table->schema.checks)
            take_line(expected, (Line){table, check->line, str(check->text)});
    return expected;
}

const char *counted_columns(const Expected *expected)
{
    if (!expected->time && !expected->group)
        return "";
    return compose("%s,%s", expected->time ? expected->time->name : "",
                   expected->group ? expected->group->name : "");
}
