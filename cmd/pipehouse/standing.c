#include "standing.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "delivery.h"
#include "failure.h"
#include "graph.h"
#include "judge.h"
#include "loss.h"
#include "recipe.h"
#include "system/file.h"
#include "warehouse/script.h"
#include "warehouse/settings.h"

const char *grade_name(Grade grade)
{
    return (const char *[]){"final", "provisional", "out of date", "incomplete",
                            "not built"}[grade];
}

static void lower(Standing *standing, Grade grade, const char *reason)
{
    if (grade > standing->grade) {
        standing->grade = grade;
        standing->reason = reason;
    }
}

static void cut_short(Standing *standing, const char *as_of)
{
    if (as_of && (!standing->as_of || strcmp(as_of, standing->as_of) < 0))
        standing->as_of = as_of;
}

static const char *last_delivery_time(const Partition *raw)
{
    time_t latest = 0;
    struct stat status;
    for (size_t i = 0; i < raw->files.n; i++)
        if (stat(raw->files.name[i], &status) == 0)
            latest = GREATER(latest, status.st_ctime);
    return compose("%02d:00", localtime(&latest)->tm_hour);
}

static bool has_come(const Need *need)
{
    const char *last_day = key_add_days(need->until, -1);
    const Names *built = stored_keys(need->table);
    return built->n && strcmp(built->name[built->n - 1], last_day) >= 0;
}

static void lower_by_need(Standing *standing, const Job *job, const Need *need)
{
    if (need->kind == NEED_NEXT && !has_come(need))
        lower(standing, PROVISIONAL,
              compose("the days up to %s may revise it", key_add_days(need->until, -1)));
    if (need->kind == NEED_PARTS && str_starts(str(key_today()), str(job->key)))
        lower(standing, PROVISIONAL, "its period is not over");
    ARRAY_EACH (input, &need->inputs) {
        if ((*input)->files.n && str_starts(str((*input)->key), str(key_today()))) {
            lower(standing, PROVISIONAL, "its day is not over");
            const char *hour = find_last_full_hour(job);
            cut_short(standing, hour ? hour : last_delivery_time(*input));
        }
    }
}

static Standing standing_of_job(Job *job);

static const char *as_seen_from(const Job *job, const Partition *other, const char *reason)
{
    if (strncmp(other->key, job->key, DAY_KEY) == 0)
        return reason;
    return compose("%s %s: %s", other->table->name, other->key, reason);
}

/* NULL if only later days have changed. */
static const Job *find_stale_job(const Job *job)
{
    const char *change = find_change(job);
    if (failure_cause(job))
        return job;
    EACH_INPUT (each, job) {
        Job *maker = (*each)->job;
        if (each_need->kind == NEED_NEXT && change && strstr(change, (*each)->name))
            change = NULL;
        if (each_need->kind != NEED_NEXT && maker && maker->state == DUE &&
            standing_of_job(maker).stale)
            return standing_of_job(maker).stale;
    }
    return change ? job : NULL;
}

static void lower_as_due(Standing *standing, const Job *job)
{
    const Job *stale = standing->stale = find_stale_job(job);
    if (!stale) {
        lower(standing, PROVISIONAL, "later days have changed, and may revise it");
        return;
    }
    const char *cause = failure_cause(stale) ? failure_cause(stale) : stale->change;
    lower(standing, OUT_OF_DATE, as_seen_from(job, job_partition(stale), cause));
}

static void lower_by_itself(Standing *standing, const Job *job)
{
    const char *shortfall = find_shortfall(job);
    if (job->state == DUE)
        lower_as_due(standing, job);
    if (job->state == RETIRED && find_missed_change(job))
        lower(standing, OUT_OF_DATE,
              compose("it lacks the change to %s", find_missed_change(job)->name));
    if (shortfall)
        lower(standing, INCOMPLETE, shortfall);
    if (job->state != RETIRED)
        ARRAY_EACH (need, &job->needs)
            lower_by_need(standing, job, need);
}

static bool passes_standing_on(const Job *job, const Need *need, const Partition *input)
{
    if (!input->job || !input->manifest.text.n)
        return false;
    if (strcmp(input->key, job->key) == 0)
        return true;
    if (need->kind == NEED_LAST)
        return !script_named(job->scripts.name[0])->stands_alone;
    return need->kind == NEED_ONE || need->kind == NEED_PARTS;
}

static Standing standing_of_job(Job *job)
{
    if (job->standing)
        return *job->standing;
    Standing standing = {FINAL, .reason = ""};
    lower_by_itself(&standing, job);
    EACH_INPUT (input, job) {
        if (!passes_standing_on(job, each_need, *input))
            continue;
        Standing inherited = standing_of_job((*input)->job);
        if (inherited.grade != PROVISIONAL || job->state != RETIRED)
            lower(&standing, inherited.grade, as_seen_from(job, *input, inherited.reason));
        cut_short(&standing, inherited.as_of);
    }
    job->standing = memcpy(keep_zeroed(sizeof standing), &standing, sizeof standing);
    return standing;
}

/* The failure of the job, or of one of its day that it waits for. */
static const char *find_failure(const Job *job)
{
    const char *cause = failure_cause(job);
    EACH_INPUT (input, job)
        if (!cause && (*input)->job && (*input)->job->state == DUE &&
            str_starts(str((*input)->key), str(job->key)))
            cause = find_failure((*input)->job);
    return cause;
}

static const char *why_not_built(const Partition *partition)
{
    const Job *job = partition->job;
    if (partition->manifest.text.n)
        return "it was deleted";
    if (!job)
        return "there is no raw data for it";
    if (job->loss)
        return job->loss;
    return find_failure(job) ? find_failure(job) : "no build has asked for it";
}

Standing standing_of(const Partition *partition)
{
    if (!partition->stored)
        return (Standing){NOT_BUILT, .reason = why_not_built(partition)};
    if (!partition->job)
        return (Standing){FINAL, .reason = ""};
    Standing standing = standing_of_job(partition->job);
    if (standing.grade == OUT_OF_DATE && find_failure(partition->job))
        standing.reason = find_failure(partition->job);
    return standing;
}

static void print_row(Partition *partition)
{
    Standing standing = standing_of(partition_load(partition));
    printf("%s\t%s\t%s\t%s\t%s\n", partition->table->name, *partition->key ? partition->key : "all",
           grade_name(standing.grade), standing.reason, standing.as_of ? standing.as_of : "\\N");
}

/* A day without any hour has a row of its own. */
static void print_hours(const Definition *table, const char *day)
{
    bool any = false;
    ARRAY_EACH (hour, graph_partitions(table)) {
        if (str_starts(str((*hour)->key), str(day))) {
            print_row(*hour);
            any = true;
        }
    }
    if (!any)
        print_row(partition_of(table, str(day)));
}

static void print_table(const Definition *table, const Names *days)
{
    Names keys = {0};
    for (size_t i = 0; i < days->n; i++) {
        if (table->key_length == HOUR_KEY)
            print_hours(table, days->name[i]);
        else if (names_add_new(&keys, key_cut(days->name[i], table->key_length)))
            print_row(partition_of(table, str(keys.name[keys.n - 1])));
    }
    names_free(&keys);
}

/* The graph is of the days at hand. A day without data would count as a gap in them. */
void print_standings(char **tables)
{
    Names days = {0};
    keys_add_days(&days, setting("FROM"), setting("TO"));
    setenv("FROM", "", 1);
    setenv("TO", "", 1);
    setenv("FORCE", "0", 1);
    judge_jobs(graph_load(&(Request){.tables = tables, .looks = true, .every_day = true}));
    printf("table\tkey\tstanding\treason\tas_of\n");
    for (; *tables; tables++)
        print_table(table_named(str(*tables)), &days);
    names_free(&days);
}
