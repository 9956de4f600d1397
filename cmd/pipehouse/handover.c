#include "handover.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "delivery.h"
#include "draft.h"
#include "filters/filters.h"
#include "reach.h"
#include "system/file.h"
#include "warehouse/process.h"
#include "warehouse/script.h"
#include "warehouse/settings.h"

static bool is_one_exec(const Job *job)
{
    return job->outputs.n && script_named(job->scripts.name[0])->hands_over &&
           !reaches_into_warehouse(job);
}

/* What it writes must be what is stored. */
static bool can_give(const Job *job)
{
    return job->outputs.n == 1 && is_one_exec(job) &&
           script_named(job->scripts.name[0])->checks_rows && !setting_is("ENGINE", "spark") &&
           !setting_is("PIPEHOUSE_HAND_OVER", "0");
}

static bool may_take(const Job *job)
{
    ARRAY_EACH (need, &job->needs)
        if (need->table->raw)
            return false;
    return !job->failed && is_one_exec(job);
}

static bool reads_from(const Job *job, const Job *maker)
{
    EACH_INPUT (input, job)
        if ((*input)->job == maker)
            return true;
    return false;
}

bool holds_up_takers(const Job *other, const Job *giver)
{
    if (!giver->readers.n || !can_give(giver))
        return false;
    ARRAY_EACH (reader, &giver->readers)
        if (strcmp((*reader)->key, giver->key) == 0 && may_take(*reader) &&
            (reads_from(*reader, other) || holds_up_takers(other, *reader)))
            return true;
    return false;
}

/* All else that it reads must be there already, and leave most of the memory to the giver. */
static bool can_take(const Job *job, const Job *giver, size_t memory)
{
    uint64_t other_bytes = 0;
    if (job->waits_for != 1 || !may_take(job))
        return false;
    EACH_INPUT (input, job) {
        if ((*input)->job == giver)
            continue;
        if (!open_input(*input))
            return false;
        other_bytes += (*input)->bytes;
    }
    return other_bytes <= memory / 8;
}

/* No older draft may be there to be read. */
void choose_takers(Job *job, size_t memory)
{
    dismiss_takers(job);
    if (!can_give(job) || path_exists(draft_path(job_partition(job))))
        return;
    ARRAY_EACH (reader, &job->readers) {
        if (can_take(*reader, job, memory)) {
            (*reader)->handed_by = job;
            choose_takers(*reader, memory);
        }
    }
}

bool has_takers(const Job *job)
{
    ARRAY_EACH (reader, &job->readers)
        if ((*reader)->handed_by == job)
            return true;
    return false;
}

void dismiss_takers(Job *job)
{
    ARRAY_EACH (reader, &job->readers)
        if ((*reader)->handed_by == job)
            (*reader)->handed_by = NULL;
}

static const char *mark_path(const Job *job)
{
    return compose("%s/handed", job_stage(job));
}

/* It was told of no holes, since they show only in the finished table. */
static bool has_holes(const Job *job)
{
    ARRAY_EACH (need, &job->needs)
        if (need->kind == NEED_HOLES &&
            !str_equal(list_holes(need->table, job->key), list_no_holes(need->table)))
            return true;
    return false;
}

bool is_handed(const Job *job)
{
    return job->handed_by && path_exists(mark_path(job)) && !has_holes(job);
}

/* setenv changes the array in place, but never the strings. */
static char **copy_environment(char **variables)
{
    size_t n = 0;
    while (variables[n])
        n++;
    return memcpy(keep_zeroed((n + 1) * sizeof *variables), variables, n * sizeof *variables);
}

/* Runs a script as far as its exec; see prelude.sh. The link has no words if that fails. */
static Link ask_script(const Job *job, const Call *call)
{
    const char *path = compose("%s/exec", job_stage(job));
    Link link = {.environment = copy_environment(environ), .output = call->output};
    Buf answer = {0};
    setenv("PIPEHOUSE_ASK", "1", 1);
    if (run_program(&call->words, NULL, path) == 0 && read_file(&answer, path)) {
        Str rest = {keep(buf_str(&answer)), answer.n}, word;
        link.argv = keep_zeroed((answer.n + 1) * sizeof *link.argv);
        while (str_cut(&rest, '\0', &word) && rest.s)
            link.argv[link.argc++] = (char *)word.s;
    }
    unsetenv("PIPEHOUSE_ASK");
    buf_free(&answer);
    return link;
}

typedef ARRAY(Link) Links;

static Link ask_taker(const Job *job, Share share)
{
    Names adapted = {0};
    open_stage(job);
    Call call = prepare_call(job, share, &adapted);
    Link link = ask_script(job, &call);
    link.input = draft_path(job_partition(job->handed_by));
    link.input_file = compose("%s/part-00000.tsv%s", link.input,
                              packing_ending(packing_called(setting("COMPRESS"))));
    names_free(&call.words);
    return link;
}

/* What goes wrong is said when the scripts run alone. A terminal is left for the progress bar. */
static bool run_links(const Links *links)
{
    ARRAY_EACH (link, links)
        if (!link->argc)
            return false;
    pid_t process = start_process();
    if (process == 0) {
        if (!isatty(STDERR_FILENO))
            dup2(create_file("/dev/null"), STDERR_FILENO);
        filters_run(links->item, links->n);
        _exit(0);
    }
    int status;
    return waitpid(process, &status, 0) == process && status == 0;
}

/* Adds the links of all that follow the last link's job. */
static void ask_takers(Links *links, Jobs *takers, const Job *job, Share share)
{
    size_t giver = links->n - 1;
    char **own = environ;
    ARRAY_EACH (reader, &job->readers) {
        if ((*reader)->handed_by != job)
            continue;
        environ = copy_environment(own);
        Link link = ask_taker(*reader, share);
        environ = own;
        link.giver = giver;
        *ARRAY_PUSH(links) = link;
        *ARRAY_PUSH(takers) = *reader;
        ask_takers(links, takers, *reader, share);
    }
}

bool hand_over(const Job *job, const Call *call, Share share)
{
    Links links = {0};
    Jobs takers = {0};
    char **own = copy_environment(environ);
    *ARRAY_PUSH(&links) = ask_script(job, call);
    environ = own;
    ask_takers(&links, &takers, job, share);
    bool succeeded = run_links(&links);
    ARRAY_EACH (taker, &takers) {
        if (succeeded)
            write_file(mark_path(*taker), STR(""));
        else
            remove_tree(job_stage(*taker));
    }
    ARRAY_FREE(&takers);
    ARRAY_FREE(&links);
    return succeeded;
}
