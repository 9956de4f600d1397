#include "build.h"

#include <stdio.h>

#include "graph.h"
#include "judge.h"
#include "loss.h"
#include "runner.h"
#include "warehouse/settings.h"

enum { MOST_NAMED = 10 };

static bool is_day(const char *key)
{
    return strlen(key) == DAY_KEY;
}

static void announce_days(Names *days, const char *what)
{
    names_sort(days);
    if (days->n == 1)
        warning("%s: %s", what, days->name[0]);
    else if (days->n)
        warning("%s: %zu days, %s to %s", what, days->n, days->name[0], days->name[days->n - 1]);
    names_free(days);
}

static void warn_of_old_month(const Job *job)
{
    static Names said;
    EACH_INPUT (each, job) {
        const Partition *input = *each;
        if (!is_day(job->key) || input->table->key_length != MONTH_KEY ||
            str_starts(str(job->key), str(input->key)))
            continue;
        const char *text = compose("warning: %s has no month %.7s, so %s uses %s",
                                   input->table->name, job->key, job->key, input->name);
        if (names_add_new(&said, str(text)))
            warning("%s", text);
    }
}

static void announce(const Jobs *jobs)
{
    Names earlier = {0}, later = {0}, rewritten = {0};
    ARRAY_EACH (each, jobs) {
        const Job *job = *each;
        if (!job->wanted)
            continue;
        int side = key_against_range(job->key);
        if (side && is_day(job->key))
            names_add_new(side < 0 ? &earlier : &later, str(job->key));
        if (job->change && str_starts(str(job->change), STR("pipeline ")) && is_day(job->key))
            names_add_new(&rewritten, str(job->key));
        warn_of_old_month(job);
    }
    announce_days(&rewritten, "tables are made again, since an edit or an upgrade changed their "
                              "scripts or schemas");
    announce_days(&earlier, "earlier days come first");
    announce_days(&later, "later days that were built follow");
}

/* Lists a job that is wanted, after those that it needs, and once. */
static void list_job(Job *job)
{
    if (!job || !job->wanted)
        return;
    job->wanted = false;
    EACH_INPUT (input, job)
        list_job((*input)->job);
    ARRAY_EACH (output, &job->outputs) {
        printf("%-52s %s", (*output)->name, job->change ? job->change : "it was deleted");
        if (job->loss)
            printf("; it gives up what it had, since %s", job->loss);
        printf("\n");
    }
}

/* Each of these says why a job is not as it should be, and is then true. */

static bool explain_block(const Job *job)
{
    EACH_INPUT (input, job)
        if ((*input)->job && (*input)->job->state == BLOCKED)
            return true; /* that one has said why */
    warning("%s cannot be built rightly, since %s. Restore that from a backup, or start history "
            "after it with SINCE, or give it up with FORCE=1 DAY=%.10s",
            job_partition(job)->name, job->loss, job->key);
    return true;
}

static bool explain_lost_output(const Job *job)
{
    ARRAY_EACH (each, &job->outputs) {
        const Partition *output = *each;
        if (output->damage) {
            warning("%s: %s, and it cannot be made again, since %s. Restore either from a backup, "
                    "or delete the partition",
                    output->name, output->damage, job->loss);
            return true;
        }
        if (!output->stored && output->table->figures && is_asked_for(job->key)) {
            warning("%s is gone, and cannot be made again, since %s. Restore either from a backup, "
                    "or build other days",
                    output->name, job->loss);
            return true;
        }
    }
    return false;
}

static bool explain_late_correction(const Job *job)
{
    const Partition *changed = job->forced ? NULL : find_late_correction(job);
    if (!changed || !(changed->job->ran || is_asked_for(job->key)))
        return false;
    warning("%s is kept, but it lacks the change to %s. It cannot be made again, since %s. "
            "Restore that from a backup, or take the change back, or build from what is left with "
            "FORCE=1 DAY=%.10s",
            job_partition(job)->name, changed->name, job->loss, job->key);
    return true;
}

/* Raw data that is gone, or came too late, is worth a line. Deleted detail is not. */
static void mention_retirement(const Job *job)
{
    const Partition *late = find_late_delivery(job);
    const char *name = job_partition(job)->name;
    if (late)
        warning("warning: %s is retired, and does not take the new files of %s: %s", name,
                late->name, job->loss);
    else if ((job->forced || (has_raw_input(job) && strlen(job->key) >= DAY_KEY)) &&
             is_asked_for(job->key) && job_partition(job)->stored)
        warning("%s is retired, and kept as it is: %s", name, job->loss);
}

static bool is_failure(const Job *job)
{
    if (job->state == SKIPPED && is_asked_for(job->key))
        warning("warning: %s is not built, since %s", job_partition(job)->name, job->loss);
    if (job->state == BLOCKED)
        return explain_block(job);
    if (job->state != RETIRED)
        return job->failed;
    if (explain_lost_output(job) || explain_late_correction(job))
        return true;
    mention_retirement(job);
    return false;
}

/* A failure may be followed by hundreds of tables that do not need it, so the first few are named
 * again. */
static bool conclude(const Jobs *jobs)
{
    Buf names = {0};
    size_t failures = 0;
    ARRAY_EACH (job, jobs)
        if (is_failure(*job) && ++failures <= MOST_NAMED)
            buf_printf(&names, "\n  %s", job_partition(*job)->name);
    if (failures)
        warning("the build is not complete, for the causes given above. These failed:%s%s", names.s,
                failures > MOST_NAMED ? "\n  and more" : "");
    buf_free(&names);
    return failures == 0;
}

bool build(const Request *request)
{
    const Jobs *jobs = graph_load(request);
    judge_jobs(jobs);
    if (setting_is("DRY_RUN", "1")) {
        ARRAY_EACH (job, jobs)
            list_job(*job);
        return conclude(jobs);
    }
    announce(jobs);
    while (run_jobs(jobs))
        judge_jobs(jobs);
    return conclude(jobs);
}
