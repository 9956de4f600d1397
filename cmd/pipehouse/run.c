#include "run.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "adapt.h"
#include "delivery.h"
#include "draft.h"
#include "expected.h"
#include "handover.h"
#include "leave_out.h"
#include "models/models.h"
#include "people.h"
#include "sample.h"
#include "system/file.h"
#include "warehouse/process.h"
#include "warehouse/reshape.h"
#include "warehouse/script.h"
#include "warehouse/settings.h"

/* What stands for a need that has no partition. Raw files need not have a header. */
static const char *empty_input(const Need *need, const char *stage)
{
    const Definition *table = need->table;
    if (table->raw && need_is_range(need))
        return "/dev/null";
    const char *path = compose("%s/%s.tsv", stage, table->name);
    write_file(path, str(compose("%s\n", table->header)));
    return path;
}

/* See has_holes, in handover.c. */
static const char *holes_input(const Job *job, const Need *need, const char *stage)
{
    const char *path = compose("%s/%s.holes.tsv", stage, need->table->name);
    bool is_early = job->handed_by && !job->handed_by->ran;
    write_file(path, is_early ? list_no_holes(need->table) : list_holes(need->table, job->key));
    return path;
}

/* The DAY of a month or a year is its first. */
void enter_stage(const char *stage, const char *key, const char *encodings)
{
    const char *tally = compose("%s/tally/", stage);
    char prelude[PATH_MAX];
    if (!realpath(SCRIPT_PRELUDE, prelude))
        die_errno(SCRIPT_PRELUDE);
    make_parents(tally);
    setenv("DAY", *key ? key_add_days(key, 0) : "", 1);
    setenv("HOUR", strlen(key) > DAY_KEY ? key + DAY_KEY + 1 : "", 1);
    setenv("PIPEHOUSE_ENCODINGS", encodings, 1);
    setenv("BASH_ENV", prelude, 1);
    setenv("PIPEHOUSE_TALLY", tally, 1);
}

static const char *stored_input_path(const Partition *input, const char *stage)
{
    if ((input->job && input->job->state != RETIRED) ||
        has_present_columns(input->table, input->readable))
        return input->readable;
    const char *copy = compose("%s/%.3s/%s", stage, input->name, input->name);
    const char *tally = keep(str(setting("PIPEHOUSE_TALLY")));
    unsetenv("PIPEHOUSE_TALLY"); /* it is no step of the script */
    reshape(input->table, input->readable, copy);
    setenv("PIPEHOUSE_TALLY", tally, 1);
    return copy;
}

static const char *input_path(const Partition *input, const char *stage, Share share,
                              Names *adapted)
{
    if (!input->table->raw)
        return stored_input_path(input, stage);
    if (!input->stored)
        return "/dev/null";
    if (!input->table->adapter)
        return leave_out_erased(input, input->folder, stage);
    export_share(share, script_named(input->table->adapter)->commands + 1);
    const char *folder = adapt(input, stage);
    names_add(adapted, str(folder));
    return leave_out_erased(input, folder, stage);
}

/* To a model, the partition before this one is yesterday's, even after days without data. */
static const char *label_of(const Job *job, const Need *need, const Partition *input)
{
    const char *key = need->kind == NEED_PREVIOUS ? key_add_days(job->key, -1) : input->key;
    return compose("%s/%s", need->table->name, key);
}

/* The script and its first arguments. */
static const char *command_of(const Job *job)
{
    if (!is_model_script(job->command))
        return job->command;
    Names words = {0};
    names_add(&words, str(job->command));
    ARRAY_EACH (need, &job->needs) {
        if (need->is_withheld)
            continue;
        ARRAY_EACH (input, &need->inputs)
            names_add(&words, str(label_of(job, need, *input)));
        if (need->inputs.n == 0)
            names_add(&words, str(compose("%s/" NO_PARTITION, need->table->name)));
    }
    const char *command = names_join(&words, " ");
    names_free(&words);
    return command;
}

/* A line "split:" that somebody wrote is obeyed. A query's rows are shuffled only if they outgrow
 * this machine, since that takes many times the work of the query. */
static bool pays_to_split(const Job *job, const char *split)
{
    uint64_t bytes = 0;
    EACH_INPUT (input, job)
        bytes += (*input)->bytes;
    return !is_model_script(job->command) || strcmp(split, "files") == 0 ||
           bytes > whole_share().memory;
}

/* Spark's driver runs the script in pieces, and leaves each table as a folder of parts. */
static void add_submission(Names *words, const Job *job, const char *stage, const char *split)
{
    names_split(words, "python3 engine/spark/submit.py", ' ');
    names_add(words, str(stage));
    names_add(words, str(split));
    names_add(words, str(job->outputs.n == 1 ? job_partition(job)->table->name : ""));
    names_add(words, str(command_of(job)));
}

/* By a later job of this build that is not handed its rows, or by its own checks. */
static bool is_read_again(const Job *job, const Partition *output)
{
    ARRAY_EACH (reader, &job->readers)
        EACH_INPUT (input, *reader)
            if (*input == output && (*reader)->handed_by != job)
                return true;
    return output->table->schema.revises || expected_of(output->table)->domains.n;
}

/* See rows/storing.h. */
static void let_store_into(const Job *job, const char *folder)
{
    char path[PATH_MAX];
    if (!realpath(folder, path))
        die_errno("%s", folder);
    const char *unread = "", *sampled = "";
    ARRAY_EACH (output, &job->outputs) {
        const Definition *table = (*output)->table;
        if (!is_read_again(job, *output))
            unread = compose("%s%s.tsv/", unread, table->name);
        if (is_sampled(table))
            sampled = compose("%s%s.tsv/", sampled, table->name);
    }
    setenv("PIPEHOUSE_STORE", compose("%d%s/", getpid(), path), 1);
    setenv("PIPEHOUSE_UNREAD", unread, 1);
    setenv("PIPEHOUSE_SAMPLED", sampled, 1);
}

const char *job_stage(const Job *job)
{
    return compose("%s/.tmp/job.%zu", setting("WAREHOUSE"), job->number);
}

void open_stage(const Job *job)
{
    remove_tree(job_stage(job));
    if (mkdir(job_stage(job), S_IRWXU))
        die_errno("cannot create %s", job_stage(job));
}

Call prepare_call(const Job *job, Share share, Names *adapted)
{
    const char *stage = job_stage(job);
    const Script *script = script_named(job->scripts.name[0]);
    const char *table = job_partition(job)->table->name;
    const char *out = compose("%s/out/", stage);
    const char *output = NULL;
    make_parents(out);
    enter_stage(stage, job->key, job_encodings(job));
    if (*setting("MASK_KEY_FILE") && may_read_people(job))
        setenv("PIPEHOUSE_CONCEAL", "1", 1);
    else
        unsetenv("PIPEHOUSE_CONCEAL");
    if (isatty(STDERR_FILENO))
        setenv("PIPEHOUSE_PROGRESS", table, 1);

    Names inputs = {0}, words = {0};
    ARRAY_EACH (need, &job->needs) {
        if (need->is_withheld)
            continue;
        ARRAY_EACH (input, &need->inputs)
            names_add(&inputs, str(job->handed_by && (*input)->job == job->handed_by
                                       ? draft_path(*input)
                                       : input_path(*input, stage, share, adapted)));
        if (need->kind == NEED_HOLES)
            names_add(&inputs, str(holes_input(job, need, stage)));
        else if (need->inputs.n == 0)
            names_add(&inputs, str(empty_input(need, stage)));
    }
    /* An adapter's rows are on this machine alone. */
    if (script->split && setting_is("ENGINE", "spark") && !adapted->n &&
        pays_to_split(job, script->split)) {
        add_submission(&words, job, stage, script->split);
    } else {
        names_add(&words, STR("bash"));
        names_split(&words, command_of(job), ' ');
        if (job->outputs.n == 1)
            output = compose("%s%s.tsv", out, table);
        else
            names_add(&words, (Str){out, strlen(out) - 1});
    }
    for (size_t i = 0; i < inputs.n; i++)
        names_add(&words, str(inputs.name[i]));
    export_share(share, script->commands);
    if (script->checks_rows)
        let_store_into(job, out);
    else
        unsetenv("PIPEHOUSE_STORE");
    names_free(&inputs);
    return (Call){words, output};
}

bool run_script(const Job *job, Share share, Names *adapted)
{
    Call call = prepare_call(job, share, adapted);
    bool succeeded = is_handed(job) || (has_takers(job) && hand_over(job, &call, share));
    if (!succeeded && has_takers(job)) { /* it starts again, alone */
        names_free(&call.words);
        names_free(adapted);
        open_stage(job);
        call = prepare_call(job, share, adapted);
    }
    succeeded = succeeded || run_program(&call.words, NULL, call.output) == 0;

    unsetenv("PIPEHOUSE_TALLY");
    export_share(share, 1); /* for the commands that check and pack the tables */
    names_free(&call.words);
    return succeeded;
}
