#include "build.h"

#include <stdio.h>

#include "closed.h"
#include "delivery.h"
#include "erase.h"
#include "failure.h"
#include "fingerprint.h"
#include "graph.h"
#include "judge.h"
#include "loss.h"
#include "runner.h"
#include "settled.h"
#include "spark.h"
#include "system/file.h"
#include "warehouse/lock.h"
#include "warehouse/notice.h"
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
        notice("%s: %s", what, days->name[0]);
    else if (days->n)
        notice("%s: %zu days, %s to %s", what, days->n, days->name[0], days->name[days->n - 1]);
    names_free(days);
}

static void warn_of_old_month(const Job *job)
{
    EACH_INPUT (each, job) {
        const Partition *input = *each;
        if (is_day(job->key) && input->table->key_length == MONTH_KEY &&
            !str_starts(str(job->key), str(input->key)))
            notice("warning: %s has no month %.7s, so its days use %s", input->table->name,
                   job->key, input->name);
    }
}

/* It is every night's work to revise earlier days, and to try those again that have failed. */
static bool is_routine(const Job *job)
{
    return key_against_range(job->key) < 0 && (!has_raw_input(job) || is_hopeless(job));
}

static void announce(const Jobs *jobs)
{
    Names earlier = {0}, later = {0}, rewritten = {0};
    ARRAY_EACH (each, jobs) {
        const Job *job = *each;
        if (!job->wanted)
            continue;
        int side = key_against_range(job->key);
        if (side && is_day(job->key) && !is_routine(job))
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

/* What the days that are asked for depend on is said each time. True if it was said. */
PRINTF(2, 3) static bool tell(const Job *job, const char *format, ...)
{
    Buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&text, format, args);
    va_end(args);
    bool is_said = is_news(text.s) || !job->is_aside;
    if (is_said)
        warning("%s", text.s);
    buf_free(&text);
    return is_said;
}

/* Each of these says why a job is not as it should be, and is then true. */

static bool explain_block(const Job *job)
{
    EACH_INPUT (input, job)
        if ((*input)->job && (*input)->job->state == BLOCKED)
            return !job->is_aside; /* that one has said why */
    return tell(
        job,
        "%s cannot be built rightly, since %s. Restore that from a backup, or start history "
        "after it with SINCE, or give it up with FORCE=1 DAY=%.10s",
        job_partition(job)->name, job->loss, job->key);
}

static bool explain_lost_output(const Job *job)
{
    ARRAY_EACH (each, &job->outputs) {
        const Partition *output = *each;
        if (output->damage)
            return tell(
                job,
                "%s: %s, and it cannot be made again, since %s. Restore either from a backup, "
                "or delete the partition",
                output->name, output->damage, job->loss);
        if (!output->stored && output->table->figures && is_asked_for(job->key))
            return tell(
                job,
                "%s is gone, and cannot be made again, since %s. Restore either from a backup, "
                "or build other days",
                output->name, job->loss);
    }
    return false;
}

static bool explain_late_correction(const Job *job)
{
    const Partition *changed = job->forced ? NULL : find_late_correction(job);
    if (!changed || !(changed->job->ran || is_asked_for(job->key)))
        return false;
    return tell(
        job,
        "%s is kept, but it lacks the change to %s. It cannot be made again, since %s. "
        "Restore that from a backup, or take the change back, or build from what is left with "
        "FORCE=1 DAY=%.10s",
        job_partition(job)->name, changed->name, job->loss, job->key);
}

/* Raw data that is gone, or came too late, is worth a line. Deleted detail is not. */
static void mention_retirement(const Job *job)
{
    const Partition *late = find_late_delivery(job);
    const char *name = job_partition(job)->name;
    const char *refusal =
        late ? compose("warning: %s is retired, and does not take the new files of "
                       "%s: %s",
                       name, late->name, job->loss)
             : NULL;
    if (late && (is_news(refusal) || is_asked_for(job->key)))
        warning("%s", refusal);
    else if (!late && (job->forced || (has_raw_input(job) && strlen(job->key) >= DAY_KEY)) &&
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
        return job->failed && !job->is_excused;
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

/* Nor anything to say again. */
static bool leaves_nothing_to_do(const Jobs *jobs)
{
    ARRAY_EACH (job, jobs)
        if ((*job)->failed ||
            ((*job)->loss && strlen((*job)->key) >= DAY_KEY && is_asked_for((*job)->key)))
            return false;
    return !setting_is("FORCE", "1");
}

static void require_goals(const Request *request)
{
    Names targets = {0};
    add_goals(&targets, request);
    names_free(&targets);
}

static bool list_jobs(const Request *request)
{
    share_warehouse();
    const Jobs *jobs = graph_load(request);
    require_key_for(jobs);
    judge_jobs(jobs);
    ARRAY_EACH (job, jobs)
        list_job(*job);
    return conclude(jobs);
}

bool build(const Request *request)
{
    if (setting_is("DRY_RUN", "1"))
        return list_jobs(request);
    if (!is_folder(setting("WAREHOUSE")) && !is_folder(setting("ODS")))
        require_goals(request); /* a mistyped name must not be created just to be found empty */
    lock_warehouse(request->subject ? request->subject : "daily");
    warn_of_unfinished_erasure();
    if (request->catches_up && is_settled())
        return true;
    close_warehouse();
    if (request->catches_up)
        survey_raw_files();
    const Jobs *jobs = graph_load(request);
    require_key_for(jobs);
    judge_jobs(jobs);
    announce(jobs);

    bool uses_spark = setting_is("ENGINE", "spark");
    if (uses_spark)
        spark_start();
    while (run_jobs(jobs))
        judge_jobs(jobs);
    if (uses_spark)
        spark_stop();
    remember_key();
    review_deliveries(jobs);
    bool is_complete = conclude(jobs);
    if (is_complete && request->catches_up && leaves_nothing_to_do(jobs))
        note_settled();
    return is_complete;
}

bool daily(void)
{
    return build(&(Request){.catches_up = true});
}

bool backfill(void)
{
    if (!*setting("RANGE_GIVEN"))
        die_usage("backfill needs FROM and TO");
    return build(&(Request){0});
}
