#include "expr/expr.h"
#include "steps/step.h"

typedef struct {
    Shortcut shortcut; /* without a function for --test */
    Expr *expr;
} Test;

typedef struct {
    ARRAY(Test) tests;
    bool any, invert, lenient;
    const char *warning;
} Where;

static const struct {
    const char *name, *argument, *help, *function;
} TESTS[] = {
    {"test", "EXPR", "the SQL condition is true; see pipehouse-expr(7)", NULL},
    {"eq", "COL:NUMBER", "equals the number", "="},
    {"ne", "COL:NUMBER", "differs from it", "!="},
    {"lt", "COL:NUMBER", "is less", "<"},
    {"le", "COL:NUMBER", "is less or equal", "<="},
    {"gt", "COL:NUMBER", "is greater", ">"},
    {"ge", "COL:NUMBER", "is greater or equal", ">="},
    {"is", "COL:TEXT", "is the text", "="},
    {"is-not", "COL:TEXT", "is another text", "!="},
    {"before", "COL:TEXT", "sorts before it, bytewise", "<"},
    {"not-after", "COL:TEXT", "is it, or sorts before it", "<="},
    {"after", "COL:TEXT", "sorts after it", ">"},
    {"not-before", "COL:TEXT", "is it, or sorts after it", ">="},
    {"starts", "COL:TEXT", "begins with it", "--starts"},
    {"match", "COL:PATTERN", "holds a match of the pattern", "--match"},
    {"null", "COL", "is NULL", "isnull"},
    {"not-null", "COL", "is not NULL", "--not-null"},
};

static void take_test(const Option *option, const char *argument)
{
    Where *job = option->target;
    Shortcut test = {argument, TESTS[option->tag].function,
                     .is_number = strstr(option->argument, ":NUMBER")};
    Str name = str(argument), detail = name;
    if (strchr(option->argument, ':')) {
        str_cut(&detail, ':', &name);
        if (!detail.s || (test.is_number && decimal_parse(detail, &(Decimal){0})))
            die_usage("--%s takes %s, not \"%s\"", option->name, option->argument, argument);
        test.detail = detail.s;
    }
    names_add(&test.columns, name);
    *ARRAY_PUSH(&job->tests) = (Test){test, NULL};
}

static void parse(Step *step, int argc, char **argv)
{
    Where *job = step->job;
    Option options[] = {
        [COUNT(TESTS)] = {"any", NULL, "one test that holds is enough", take_flag, &job->any, 0},
        {"invert", NULL, "keep the other rows instead", take_flag, &job->invert, 0},
        {"warn", "TEXT", "if rows are left out, say this and their number", take_text,
         &job->warning, 0},
        {"lenient", NULL, LENIENT_HELP, take_flag, &job->lenient, 0},
        {0},
    };
    for (int i = 0; i < (int)COUNT(TESTS); i++)
        options[i] = (Option){TESTS[i].name, TESTS[i].argument, TESTS[i].help, take_test, job, i};
    command_parse(&step->command, options, argc, argv);
    if (job->tests.n == 0)
        die_usage("give at least one test; see --help");
}

static void open(Step *step)
{
    Where *job = step->job;
    size_t threads = step->command.threads;
    ARRAY_EACH (test, &job->tests)
        test->expr = test->shortcut.function
                         ? expr_shortcut(&test->shortcut, threads, job->lenient)
                         : expr_condition(test->shortcut.text, threads, job->lenient);
    Reader *reader = step_input(step);
    ARRAY_EACH (test, &job->tests)
        expr_bind(test->expr, reader);
    step_output(step, &reader->columns);
    step_passes(step, reader->columns.n);
}

/* Takes some rows, and any that are gone, off a list. Both lists rise. */
static size_t remove_rows(const Batch *batch, uint32_t *rows, size_t n, const uint32_t *some,
                          size_t count)
{
    bool removed[BATCH_ROWS] = {0};
    for (size_t i = 0; i < count; i++)
        removed[some[i]] = true;
    size_t left = 0;
    for (size_t i = 0; i < n; i++) {
        rows[left] = rows[i];
        left += !(removed[rows[i]] | batch->gone[rows[i]]);
    }
    return left;
}

/* Tests are tried in order until one settles the matter, so that one can guard the next. What is
 * left on the list has passed them all or, with --any, none. */
static size_t try_tests(const Where *job, Batch *batch, uint32_t *rows, size_t n)
{
    ARRAY_EACH (test, &job->tests) {
        if (!job->any) {
            n = expr_select(test->expr, batch, rows, n);
            continue;
        }
        uint32_t held[BATCH_ROWS];
        memcpy(held, rows, n * sizeof *rows);
        n = remove_rows(batch, rows, n, held, expr_select(test->expr, batch, held, n));
    }
    return n;
}

static void take(Batch *batch, void *context)
{
    const Where *job = context;
    uint32_t left[BATCH_ROWS], good[BATCH_ROWS];
    size_t n = try_tests(job, batch, left, batch_list(batch, left));
    size_t all = batch_list(batch, good);
    bool keeps_left = job->any == job->invert;
    if (!keeps_left)
        n = remove_rows(batch, good, all, left, n);
    batch->block->filtered += all - n;
    hand_on_rows(batch, keeps_left ? left : good, n);
}

static void finish(Step *step)
{
    const Where *job = step->job;
    Tally *tally = &step->command.tally;
    ARRAY_EACH (test, &job->tests)
        expr_warn(test->expr, tally);
    if (job->warning)
        tally_warn(tally, job->warning, tally->filtered);
}

const Filter TSV_WHERE = {
    {.name = "tsv-where",
     .synopsis = "TEST... [OPTION...] [FILE...]",
     .about = "Keeps the rows for which every test holds. NULL passes only --null.",
     .shares = SHARES_ALL},
    sizeof(Where),
    parse,
    open,
    take,
    finish,
};
