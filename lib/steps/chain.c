#include "steps/chain.h"

#include <stdlib.h>
#include <unistd.h>

#include "steps/flow.h"
#include "values/timezone.h"

/* The step that is at work has its own environment, and messages begin with its name. */
static void in_step(Step *step, void (*stage)(Step *step))
{
    const char *outer_name = program_name;
    char **outer_environment = environ;
    program_name = step->command.name;
    if (step->link->environment)
        environ = step->link->environment;
    if (stage)
        stage(step);
    program_name = outer_name;
    if (step->link->environment)
        environ = outer_environment;
}

/* The step finds its columns in those of the step before, as it would in a header. */
static Reader *read_step(Step *step, const Names *columns)
{
    Reader *reader = allocate(1, sizeof *reader);
    *reader = (Reader){.dialect = step->command.dialect};
    const Dialect *dialect = &reader->dialect;
    Input *origin = &step->origin;
    *origin = (Input){step->before ? format("the output of %s", step->before->command.name)
                                   : step->link->input_file,
                      .lines = 1};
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

Reader *step_input(Step *step)
{
    return step->command.reader ? step->command.reader : command_input(&step->command);
}

static bool *find_wanted(const Step *step)
{
    const Reader *reader = step->command.reader;
    const Layout *layout = &step->origin.layout;
    bool *wanted = allocate(layout->header.n, sizeof *wanted);
    for (size_t i = 0; layout->header.n && i < reader->columns.n; i++)
        if (layout->from[i] != NOT_FOUND)
            wanted[layout->from[i]] = reader_is_used(reader, i);
    return wanted;
}

static void open_taker(Step *taker, const Names *columns)
{
    taker->command.reader = read_step(taker, columns);
    taker->command.tally.from_files = !taker->before;
    if (taker->before) /* its rejects quote the same lines */
        taker->command.tally.conceal |= taker->before->command.tally.conceal;
    in_step(taker, taker->filter->open);
    if (taker->commit && taker->link->input)
        die("%s cannot be handed rows, as it takes them in turn", taker->command.name);
}

void step_output(Step *step, const Names *columns)
{
    const char *path = step->link->output ? step->link->output : "-";
    command_output(&step->command, step->after ? NULL : path, columns);
    Step **place = &step->command.then;
    for (Step *later = step->next; later; later = later->next) {
        if (later->giver == step) {
            open_taker(*place = later, columns);
            place = &later->sibling;
        }
    }
    if (step->after)
        step->wanted = find_wanted(step->after);
}

void step_output_to(Step *step, const char *path, const char *columns)
{
    Names names = {0};
    names_split(&names, columns, ',');
    if (path)
        command_output(&step->command, path, &names);
    else
        step_output(step, &names);
    names_free(&names);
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
    if (step->before &&
        (step->reads_itself || (dialect->columns.n && !dialect->optional) || dialect->encoding))
        die_usage("options for the input belong to the first filter, before --then");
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

static void parse_step(Step *step)
{
    char **words = step->before ? step->before->command.rest : step->link->argv;
    step->command.shares |= SHARES_THEN;
    step->filter->parse(step, step->link->argc - (int)(words - step->link->argv), words);
    check_place(step);
}

/* Returns its last step. */
static Step *parse_link(const Filter *const *filters, const Link *link, Step **first)
{
    Step *last = NULL;
    char **words = link->argv;
    do {
        const Filter *filter = find_filter(filters, *words);
        Step *step = allocate(1, sizeof *step);
        *step = (Step){filter->command, filter,        allocate_apart(1, filter->job_size),
                       .before = last,  .giver = last, .link = link};
        if (last)
            last->after = last->next = step;
        else
            *first = step;
        in_step(last = step, parse_step);
    } while ((words = last->command.rest));
    if ((*first)->command.dialect.transform)
        last->command.raw_output = last->command.omit_header = true;
    return last;
}

/* The step must get from the one before just what it would read in that one's file. */
static bool can_follow(const Step *before, const Step *step)
{
    const Command *command = &step->command;
    const Dialect *dialect = &command->dialect;
    return !before->ends && !before->command.omit_header && command->operands.n == 1 &&
           strcmp(command->operands.name[0], step->link->input) == 0 && !step->reads_itself &&
           dialect->format <= FORMAT_TSV && !dialect->columns.n && !dialect->encoding;
}

static size_t least_given(size_t a, size_t b)
{
    return a && b ? LESSER(a, b) : a + b;
}

static void share_resources(Step *first)
{
    size_t threads = 0, memory = 0, holders = 0;
    for (const Step *step = first; step; step = step->next) {
        threads = least_given(threads, step->command.threads);
        memory = least_given(memory, step->command.memory);
        holders += step->holds;
    }
    settle_resources(&threads, &memory);
    for (Step *step = first; step; step = step->next) {
        step->command.threads = threads;
        step->command.memory = memory / GREATER(holders, 1);
    }
}

/* A process has one time zone. */
static void choose_zone(const Step *step)
{
    const char *zone = NULL;
    for (; step; step = step->next) {
        if (zone && step->zone && strcmp(zone, step->zone) != 0)
            die_usage("filters that --then joins have one --zone; join these with a pipe");
        zone = step->zone ? step->zone : zone;
    }
    if (zone)
        timezone_choose(zone);
}

static void close_step(Step *step)
{
    command_close(&step->command);
}

static void start_chain(Step *first)
{
    choose_zone(first);
    share_resources(first);
    first->filter->open(first);
    if (first->command.reader)
        loop_batches(first);
}

void chain_run(const Filter *const *filters, const Link *links, size_t n)
{
    static Step *chain; /* it lasts until the process ends */
    program_name = links->argv[0];
    Step **ends = allocate(n, sizeof(Step *));
    ends[0] = parse_link(filters, links, &chain);
    for (size_t i = 1; i < n; i++) {
        ends[i] = parse_link(filters, &links[i], &ends[i - 1]->next);
        Step *first = ends[i - 1]->next;
        first->giver = ends[links[i].giver];
        if (!can_follow(first->giver, first))
            die("%s cannot be handed the rows of %s", links[i].argv[0], links[i].input);
    }
    free(ends);
    for (const Step *step = chain; n > 1 && step; step = step->next)
        if (step->zone)
            die("a hand-over has no --zone");
    in_step(chain, start_chain);
    for (Step *step = chain; step; step = step->next)
        in_step(step, step->filter->finish);
    for (Step *step = chain; step; step = step->next)
        in_step(step, close_step);
}
