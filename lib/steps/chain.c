/* Makes a chain of a command line, and takes it through its stages. */
#include <stdlib.h>

#include "steps/flow.h"
#include "values/timezone.h"

/* Messages begin with the name of the step that is at work. */
static void in_step(Step *step, void (*stage)(Step *step))
{
    const char *outer = program_name;
    program_name = step->command.name;
    if (stage)
        stage(step);
    program_name = outer;
}

/* The step finds its columns in those of the step before, as it would in a header. */
static Reader *read_step(Step *step, const Names *columns)
{
    Reader *reader = allocate(1, sizeof *reader);
    *reader = (Reader){.dialect = step->command.dialect};
    const Dialect *dialect = &reader->dialect;
    Input *origin = &step->origin;
    *origin = (Input){format("the output of %s", step->before->command.name), .lines = 1};
    names_add(&reader->paths, str(origin->path));
    for (size_t i = 0; i < columns->n; i++)
        names_add(&origin->layout.header, str(columns->name[i]));
    const Names *own = dialect->columns.n ? &dialect->columns : columns;
    for (size_t i = 0; i < own->n; i++)
        names_add(&reader->columns, str(own->name[i]));
    reader->blank = reader->columns.n == 0;
    const char *fault = layout_bind(&origin->layout, &reader->columns, dialect, "");
    if (fault)
        die("%s: %s", origin->path, fault);
    return reader;
}

static void open_follower(Step *step)
{
    step->filter->open(step);
    const Reader *reader = step->command.reader;
    const Layout *layout = &step->origin.layout;
    step->before->wanted = allocate(layout->header.n, sizeof(bool));
    for (size_t i = 0; layout->header.n && i < reader->columns.n; i++)
        if (layout->from[i] != NOT_FOUND)
            step->before->wanted[layout->from[i]] = reader_is_used(reader, i);
}

Reader *step_input(Step *step)
{
    return step->before ? step->command.reader : command_input(&step->command);
}

void step_output(Step *step, const Names *columns)
{
    Step *next = step->after;
    command_output(&step->command, next ? NULL : "-", columns);
    if (!next)
        return;
    next->command.reader = read_step(next, columns);
    next->command.tally.conceal |=
        step->command.tally.conceal; /* its rejects quote the same lines */
    step->command.then = next;
    in_step(next, open_follower);
}

bool step_is_wanted(const Step *step, size_t column)
{
    return step->command.writers[0] || step->wanted[column];
}

void step_passes(Step *step, size_t n)
{
    for (size_t i = 0; i < n; i++)
        if (step_is_wanted(step, i))
            reader_use(step->command.reader, i);
}

static const Filter *find_filter(const Filter *const *filters, const char *name)
{
    for (size_t i = 0; filters[i]; i++)
        if (strcmp(filters[i]->command.name, name) == 0)
            return filters[i];
    Names names = {0};
    for (size_t i = 0; filters[i]; i++)
        names_add(&names, str(filters[i]->command.name));
    die_usage("--then takes one of %s, not \"%s\"; a pipe joins other commands",
              names_join(&names, ", "), name);
}

/* What is about files belongs at the chain's ends. */
static void check_place(const Step *step)
{
    const Command *command = &step->command;
    const Dialect *dialect = &command->dialect;
    if (step->before && command->operands.n)
        die_usage("after --then it reads the rows of %s, and no file such as \"%s\"",
                  step->before->command.name, command->operands.name[0]);
    if (step->before && ((dialect->columns.n && !dialect->optional) || dialect->encoding))
        die_usage(FOR_FIRST_FILTER);
    if (step->before && dialect->format == FORMAT_LINES)
        die_usage("it reads lines of text and no table, so it must come before any --then");
    if (command->rest && step->ends)
        die_usage("it writes its rows to files, so --then cannot follow it");
    if (command->rest && command->omit_header && !dialect->transform)
        die_usage("--omit-header belongs to the last filter");
    const char *rejects = command->tally.asked_path;
    for (const Step *other = step->before; other && rejects; other = other->before)
        if (other->command.tally.asked_path &&
            strcmp(other->command.tally.asked_path, rejects) == 0 &&
            strcmp(rejects, "/dev/null") != 0)
            die_usage("each filter needs a file of its own for --rejects");
}

static Step *parse_step(const Filter *filter, Step *before, int argc, char **argv)
{
    Step *step = allocate(1, sizeof *step);
    *step = (Step){filter->command, filter, allocate_apart(1, filter->job_size), .before = before};
    step->command.shares |= SHARES_THEN;
    if (before)
        before->after = step;
    filter->parse(step, argc, argv);
    check_place(step);
    return step;
}

static size_t least_given(size_t a, size_t b)
{
    return a && b ? LESSER(a, b) : a + b;
}

static void share_resources(Step *first)
{
    size_t threads = 0, memory = 0, holders = 0;
    for (const Step *step = first; step; step = step->after) {
        threads = least_given(threads, step->command.threads);
        memory = least_given(memory, step->command.memory);
        holders += step->holds;
    }
    settle_resources(&threads, &memory);
    for (Step *step = first; step; step = step->after) {
        step->command.threads = threads;
        step->command.memory = memory / GREATER(holders, 1);
    }
}

/* A process has one time zone. */
static void choose_zone(const Step *step)
{
    const char *zone = NULL;
    for (; step; step = step->after) {
        if (zone && step->zone && strcmp(zone, step->zone) != 0)
            die_usage("filters that --then joins have one --zone; join these with a pipe");
        zone = step->zone ? step->zone : zone;
    }
    if (zone)
        timezone_choose(zone);
}

static Step *parse_chain(const Filter *const *filters, const Filter *filter, int argc, char **argv)
{
    Step *first = parse_step(filter, NULL, argc, argv), *last = first;
    for (char **rest; (rest = last->command.rest);)
        last = parse_step(find_filter(filters, *rest), last, argc - (int)(rest - argv), rest);
    if (first->command.dialect.transform)
        last->command.raw_output = last->command.omit_header = true;
    return first;
}

int chain_run(const Filter *const *filters, const char *name, int argc, char **argv)
{
    static Step *chain; /* it lasts until the process ends */
    chain = parse_chain(filters, find_filter(filters, name), argc, argv);
    program_name = name;
    choose_zone(chain);
    share_resources(chain);
    chain->filter->open(chain);
    if (chain->command.reader)
        loop_batches(chain);
    for (Step *step = chain; step; step = step->after)
        in_step(step, step->filter->finish);
    for (Step *step = chain; step; step = step->after)
        command_close(&step->command);
    return 0;
}
