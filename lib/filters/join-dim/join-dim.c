#include "filters/tsv-union/checks.h"
#include "join.h"

typedef struct {
    Names dim_files, keys, take, keep;
    const char *schema_file, *test, *mark;
    bool cross, lenient;
    Checks checks;
    Join join;
} Job;

static bool reads_stdin(const Names *files)
{
    return files->n == 0 || names_find(files, STR("-")) != NOT_FOUND;
}

static bool writes_only_dimension(const Join *join)
{
    return join->kind == JOIN_RIGHT_SEMI || join->kind == JOIN_RIGHT_ANTI;
}

static void check_options(const Step *step, Job *job)
{
    Join *join = &job->join;
    if (!job->dim_files.n || (!job->keys.n && !job->cross))
        die_usage("--dim and --key are needed; see --help");
    if (job->keys.n && job->cross)
        die_usage("--cross joins all rows with all, so it takes no --key");
    if (job->take.n && join->kind >= JOIN_SEMI)
        die_usage("--semi and --anti append nothing, so --take has no use with them");
    if ((job->keep.n || join->unmatched) && writes_only_dimension(join))
        die_usage("--right-semi and --right-anti write nothing of the input");
    while (step->before) /* the first has the input */
        step = step->before;
    if (reads_stdin(&job->dim_files) && reads_stdin(&step->command.operands))
        die_usage("the dimension and the input cannot both be standard input");
    if (join->reason && (join->unmatched || stands_alone(join, false)))
        die_usage("--reject cannot go with --left, --anti or --unmatched, which keep those rows");
    if (job->checks.mask_key && !job->schema_file)
        die_usage("--mask-key needs --schema");
    bool needs_all = job->cross || job->test || marks_dimension(join);
    if (join->duplicates < 0)
        join->duplicates = needs_all ? DUPLICATES_ALL : DUPLICATES_ERROR;
    if (needs_all && join->duplicates != DUPLICATES_ALL)
        die_usage("this join uses all rows of the dimension, so --duplicates has no use with it");
}

static void take_mark(const Option *option, const char *argument)
{
    Job *job = option->target;
    job->mark = argument;
    take_tag(&(Option){option->name, .target = &job->join.kind, .tag = JOIN_MARK}, NULL);
}

static void parse(Step *step, int argc, char **argv)
{
    Job *job = step->job;
    Join *join = &job->join;
    Command *command = join->command = &step->command;
    join->duplicates = -1;
    const Option options[] = {
        {"dim", "FILE", "the dimension; may be repeated", take_path, &job->dim_files, 0},
        {"key", "COL[=DIMCOL],...", "the columns that must be equal", take_list, &job->keys, 0},
        {"cross", NULL, "there is no key", take_flag, &job->cross, 0},
        {"test", "EXPR", "a further condition for a match", take_text, &job->test, 0},
        {"lenient", NULL, LENIENT_HELP, take_flag, &job->lenient, 0},
        {"take", "[NAME=]DIMCOL,...", "what to append (all but the key)", take_list, &job->take, 0},
        {"keep", "[NAME=]COL,...", "what to write of the input (all)", take_list, &job->keep, 0},
        {"left", NULL, "keep rows without a match, with NULLs", take_tag, &join->kind, JOIN_LEFT},
        {"right", NULL, "add the dimension's rows without a match", take_tag, &join->kind,
         JOIN_RIGHT},
        {"full", NULL, "do both", take_tag, &join->kind, JOIN_FULL},
        {"semi", NULL, "keep rows with a match, and append nothing", take_tag, &join->kind,
         JOIN_SEMI},
        {"anti", NULL, "keep only rows without a match", take_tag, &join->kind, JOIN_ANTI},
        {"mark", "NAME", "append only whether there is a match", take_mark, job, 0},
        {"right-semi", NULL, "write only the dimension's rows with a match", take_tag, &join->kind,
         JOIN_RIGHT_SEMI},
        {"right-anti", NULL, "write only those without one", take_tag, &join->kind,
         JOIN_RIGHT_ANTI},
        {"match-empty", NULL, "let an empty key match", take_flag, &join->match_empty, 0},
        {"match-null", NULL, "let NULL match NULL", take_flag, &join->match_null, 0},
        {"duplicates", "error|first|last|all", "for a key that the dimension repeats (error)",
         take_choice, &join->duplicates, 0},
        {"unmatched", "FILE", "also write rows without a match there", take_text, &join->unmatched,
         0},
        {"reject", "REASON", "a row without a match is bad, for this reason", take_text,
         &join->reason, 0},
        {"schema", "FILE", "the input is raw data: check it against this", take_text,
         &job->schema_file, 0},
        {"mask-key", "FILE", "hash masked columns with this key; blank private ones", take_text,
         &job->checks.mask_key, 0},
        {0},
    };
    command_parse(command, options, argc, argv);
    check_options(step, job);
    step->holds = true;
    if (!job->schema_file)
        return;
    step->reads_itself = true;
    if (command->dialect.columns.n)
        die_usage("--schema names the input's columns, so no other option may");
    schema_read(&job->checks.schema, job->schema_file);
    schema_dialect(&job->checks.schema, &command->dialect);
    command->dialect.format = FORMAT_HIVE;
    command->tally.conceal = job->checks.mask_key != NULL;
}

/* Cuts A=B after A and returns B; a word without = is both. */
static const char *cut_pair(char *word)
{
    char *equals = strchr(word, '=');
    if (equals)
        *equals = '\0';
    return equals ? equals + 1 : word;
}

static void find_keys(Job *job)
{
    Join *join = &job->join;
    Names dim_keys = {0};
    for (size_t i = 0; i < job->keys.n; i++) {
        const char *other = cut_pair(job->keys.name[i]);
        names_add(&dim_keys, str(other));
        *ARRAY_PUSH(&join->input.keys) = reader_column(join->input.reader, job->keys.name[i]);
        *ARRAY_PUSH(&join->dim.keys) = reader_column(join->dim.reader, other);
    }
    join->key_names = names_join(&dim_keys, ",");
    names_free(&dim_keys);
}

static void add_written(Side *side, Names *columns, const char *name, size_t column)
{
    names_add(columns, str(name));
    *ARRAY_PUSH(&side->held) = column;
    side->written++;
}

static Names find_kept(Job *job)
{
    Side *input = &job->join.input;
    Names columns = {0};
    for (size_t i = 0; i < job->keep.n; i++) {
        size_t column = reader_column(input->reader, cut_pair(job->keep.name[i]));
        add_written(input, &columns, job->keep.name[i], column);
    }
    for (size_t i = 0;
         !job->keep.n && !writes_only_dimension(&job->join) && i < input->reader->columns.n; i++)
        add_written(input, &columns, input->reader->columns.name[i], i);
    return columns;
}

/* A row of the dimension that has no match would lose its key, so then that is taken too. */
static Names find_taken(Job *job, const Names *kept)
{
    Side *dim = &job->join.dim;
    Names columns = {0};
    for (size_t i = 0; i < job->take.n; i++) {
        size_t column = reader_column(dim->reader, cut_pair(job->take.name[i]));
        add_written(dim, &columns, job->take.name[i], column);
    }
    for (size_t i = 0; !job->take.n && job->join.kind < JOIN_SEMI && i < dim->reader->columns.n;
         i++)
        if (marks_dimension(&job->join) || !reader_is_used(dim->reader, i))
            add_written(dim, &columns, dim->reader->columns.name[i], i);
    for (size_t i = 0; i < columns.n; i++)
        if (names_find(kept, str(columns.name[i])) != NOT_FOUND)
            die_usage(
                "both tables have a column %s: leave it out, or rename it with --take NAME=%s",
                columns.name[i], columns.name[i]);
    return columns;
}

static Tested hold_for_test(Side *side, bool of_dimension, const char *name)
{
    size_t column = reader_column(side->reader, name), place = 0;
    while (place < side->held.n && side->held.item[place] != column)
        place++;
    if (place == side->held.n)
        *ARRAY_PUSH(&side->held) = column;
    return (Tested){of_dimension, place};
}

/* A name is the input's, or else one that --take gives, or else the dimension's. */
static void open_test(Job *job, const Names *taken)
{
    Join *join = &job->join;
    join->test = expr_condition(job->test, join->command->threads, job->lenient);
    const Names *names = expr_columns(join->test);
    size_t *places = allocate(names->n, sizeof *places);
    for (size_t i = 0; i < names->n; i++) {
        const char *name = names->name[i];
        places[i] = i;
        bool of_input = names_find(&join->input.reader->columns, str(name)) != NOT_FOUND;
        if (!of_input && names_find(taken, str(name)) != NOT_FOUND)
            *ARRAY_PUSH(&join->tested) = (Tested){true, names_find(taken, str(name))};
        else if (!of_input && (join->dim.reader->blank ||
                               names_find(&join->dim.reader->columns, str(name)) != NOT_FOUND))
            *ARRAY_PUSH(&join->tested) = hold_for_test(&join->dim, true, name);
        else
            *ARRAY_PUSH(&join->tested) = hold_for_test(&join->input, false, name);
    }
    expr_bind_places(join->test, places);
}

/* The joins of a chain load their dimensions from the last to the first. */
static void leave_memory(Step *step, const Join *join)
{
    Step *earlier = step->before;
    while (earlier && earlier->filter != step->filter)
        earlier = earlier->before;
    size_t used = table_footprint(&join->dimension) / 2 * 3;
    if (earlier && !join->spill && used < step->command.memory)
        earlier->command.memory += step->command.memory - used;
}

static void open(Step *step)
{
    Job *job = step->job;
    Join *join = &job->join;
    Command *command = &step->command;
    join->dim.reader =
        reader_open(&job->dim_files,
                    &(Dialect){.encoding = job->schema_file ? NULL : command->dialect.encoding});
    join->input.reader = step_input(step);
    checks_open(&job->checks, command, join->input.reader);
    find_keys(job);
    Names kept = find_kept(job), taken = find_taken(job, &kept), columns = {0};
    if (job->test)
        open_test(job, &taken);
    for (size_t i = 0; i < kept.n + taken.n; i++)
        names_add(&columns, str(i < kept.n ? kept.name[i] : taken.name[i - kept.n]));
    if (job->mark)
        names_add(&columns, str(job->mark));
    step_output(step, &columns);
    if (join->unmatched)
        command_output(command, join->unmatched, &kept);
    for (size_t i = 0; i < kept.n; i++)
        if (join->unmatched || step_is_wanted(step, i))
            reader_use(join->input.reader, join->input.held.item[i]);
    names_free(&columns);
    names_free(&taken);
    names_free(&kept);
    dimension_load(join);
    leave_memory(step, join);
}

static void take(Batch *batch, void *context)
{
    const Job *job = context;
    check_batch(&job->checks, batch);
    if (job->join.spill)
        spill_batch(job->join.spill, batch);
    else
        join_batch(&job->join, batch);
}

static void finish(Step *step)
{
    Job *job = step->job;
    if (job->join.spill)
        spill_finish(job->join.spill);
    else
        dimension_finish(&job->join);
    checks_warn(&job->checks, &step->command);
    if (job->join.test)
        expr_warn(job->join.test, &step->command.tally);
}

const Filter JOIN_DIM = {
    {.name = "join-dim",
     .synopsis = "--dim FILE --key COL[=DIMCOL],... [OPTION...] [FILE...]",
     .about = "Appends a dimension's columns to each row that has its key.",
     .shares = SHARES_ALL},
    sizeof(Job),
    parse,
    open,
    take,
    finish,
};
