#include "bytes/array.h"
#include "expr/expr.h"
#include "rows/loop.h"
#include "values/decimal.h"
#include "values/pattern.h"

/* An option's tag is a kind of test and the outcomes that pass it. */
enum { LESS = 1, SAME = 2, MORE = 4, OUTCOMES = 7 };
enum { NUMBER = 8, TEXT = 16, PREFIX = 24, PATTERN = 32, NULLITY = 40, EXPRESSION = 48 };

typedef struct {
    int kind, passes;
    char *name;
    size_t column;
    Str text;
    Decimal number;
    Pattern *pattern;
    Expr *expr;
} Test;

static struct {
    ARRAY(Test) tests;
    bool any, invert;
    const char *warning;
} job;

static void take_test(const Option *option, const char *argument)
{
    Test test = {.kind = option->tag & ~OUTCOMES, .passes = option->tag & OUTCOMES};
    Str name = test.text = str(argument);
    if (test.kind != NULLITY && test.kind != EXPRESSION)
        str_cut(&test.text, ':', &name);
    if (!test.text.s || (test.kind == NUMBER && decimal_parse(test.text, &test.number)))
        die_usage("--%s takes %s, not \"%s\"", option->name, option->argument, argument);
    test.name = str_copy(name);
    *ARRAY_PUSH(&job.tests) = test;
}

static const Option options[] = {
    {"test", "EXPR", "the SQL condition is true; see pipehouse-expr(7)", take_test, NULL,
     EXPRESSION},
    {"eq", "COL:NUMBER", "equals the number", take_test, NULL, NUMBER | SAME},
    {"ne", "COL:NUMBER", "differs from it", take_test, NULL, NUMBER | LESS | MORE},
    {"lt", "COL:NUMBER", "is less", take_test, NULL, NUMBER | LESS},
    {"le", "COL:NUMBER", "is less or equal", take_test, NULL, NUMBER | LESS | SAME},
    {"gt", "COL:NUMBER", "is greater", take_test, NULL, NUMBER | MORE},
    {"ge", "COL:NUMBER", "is greater or equal", take_test, NULL, NUMBER | MORE | SAME},
    {"is", "COL:TEXT", "is the text", take_test, NULL, TEXT | SAME},
    {"is-not", "COL:TEXT", "is another text", take_test, NULL, TEXT | LESS | MORE},
    {"before", "COL:TEXT", "sorts before it, bytewise", take_test, NULL, TEXT | LESS},
    {"not-after", "COL:TEXT", "is it, or sorts before it", take_test, NULL, TEXT | LESS | SAME},
    {"after", "COL:TEXT", "sorts after it", take_test, NULL, TEXT | MORE},
    {"not-before", "COL:TEXT", "is it, or sorts after it", take_test, NULL, TEXT | MORE | SAME},
    {"starts", "COL:TEXT", "begins with it", take_test, NULL, PREFIX | SAME},
    {"match", "COL:PATTERN", "holds a match of the pattern", take_test, NULL, PATTERN | SAME},
    {"null", "COL", "is NULL", take_test, NULL, NULLITY | SAME},
    {"not-null", "COL", "is not NULL", take_test, NULL, NULLITY | MORE},
    {"any", NULL, "one test that holds is enough", take_flag, &job.any, 0},
    {"invert", NULL, "keep the other rows instead", take_flag, &job.invert, 0},
    {"warn", "TEXT", "if rows are left out, say this and their number", take_text, &job.warning, 0},
    {0},
};

/* How a field that is not NULL stands to the test's own value. Returns what is wrong, or NULL. */
static const char *compare(Block *block, const Row *row, const Test *test, int *order)
{
    Str value = row_value(row, test->column, &block->scratch);
    const char *fault = NULL;
    Decimal number;
    Match match;
    switch (test->kind) {
    case NUMBER:
        if (!(fault = decimal_parse(value, &number)))
            *order = decimal_compare(number, test->number);
        break;
    case TEXT:
        *order = str_compare(value, test->text);
        break;
    case PREFIX:
        *order = !str_starts(value, test->text);
        break;
    case PATTERN:
        fault = pattern_search(test->pattern, block->worker, value, &match);
        *order = !match.found;
        break;
    default:
        *order = 1;
    }
    return fault;
}

static ExprVerdict try_test(Block *block, const Row *row, const Test *test)
{
    if (test->kind == EXPRESSION)
        return expr_test(test->expr, block, row);
    int order = 0;
    Str field = row_field(row, test->column);
    bool null = is_null(field) || (field.n == 0 && test->kind == NUMBER);
    const char *fault = null ? NULL : compare(block, row, test, &order);
    if (fault) {
        reject_row(block, row, test->column, fault);
        return EXPR_REJECTED;
    }
    int outcome = LESS << ((order >= 0) + (order > 0)); /* LESS, SAME or MORE, without a branch */
    if (null && test->kind != NULLITY)
        return EXPR_FAILS;
    return test->passes & outcome ? EXPR_HOLDS : EXPR_FAILS;
}

/* Tests are tried in order until one settles the matter, so that one can guard the next. */
static void filter_row(Block *block, const Row *row)
{
    bool holds = !job.any;
    for (size_t i = 0; i < job.tests.n && holds != job.any; i++) {
        ExprVerdict verdict = try_test(block, row, &job.tests.item[i]);
        if (verdict == EXPR_REJECTED)
            return;
        holds = verdict == EXPR_HOLDS;
    }
    if (holds != job.invert)
        put_row(block->out, row);
    else
        block->filtered++;
}

static void filter_rows(Block *block, void *context)
{
    (void)context;
    for (Row row; next_row(block, &row);)
        filter_row(block, &row);
}

int main(int argc, char **argv)
{
    static Command command = {
        .name = "tsv-where",
        .synopsis = "TEST... [OPTION...] [FILE...]",
        .about = "Keeps the rows for which every test holds. NULL passes only --null.",
        .shares = SHARES_ALL,
    };
    command_parse(&command, options, argc, argv);
    if (job.tests.n == 0)
        die_usage("give at least one test; see --help");
    ARRAY_EACH (test, &job.tests) {
        if (test->kind == PATTERN)
            test->pattern = pattern_compile(test->text.s, command.threads);
        if (test->kind == EXPRESSION)
            test->expr = expr_condition(test->text.s, command.threads, false);
    }

    Reader *reader = command_input(&command);
    ARRAY_EACH (test, &job.tests) {
        if (test->kind == EXPRESSION)
            expr_bind(test->expr, reader);
        else
            test->column = reader_column(reader, test->name);
    }
    command_output(&command, "-", &reader->columns);
    loop_rows(&command, reader, &(Loop){.work = filter_rows});
    if (job.warning)
        tally_warn(&command.tally, job.warning, command.tally.filtered);
    command_finish(&command);
}
