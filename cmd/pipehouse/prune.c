#include "prune.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "graph.h"
#include "judge.h"
#include "loss.h"
#include "people.h"
#include "repack.h"
#include "system/file.h"
#include "warehouse/lock.h"
#include "warehouse/notice.h"
#include "warehouse/raw_change.h"
#include "warehouse/settings.h"

#define BEHIND_LINK "it lies behind a symbolic link"

/* The first days that are kept, and kept plain; or "" if all are. */
static const char *first_raw_day, *first_detail_day, *first_plain_day;

static const char *first_day_kept(const char *limit)
{
    enum { MOST_DAYS = 36600 };
    long days = LESSER(strtol(setting(limit), NULL, 10), MOST_DAYS);
    return days ? key_add_days(setting("DAY"), (int)-days) : "";
}

static bool is_before(const char *key, const char *day)
{
    return strncmp(key, day, LESSER(strlen(key), DAY_KEY)) < 0;
}

/* A month or a year is old when its last day is. */
static bool is_old(const Partition *partition)
{
    const Definition *table = partition->table;
    return !table->figures &&
           is_before(partition->key, table->raw ? first_raw_day : first_detail_day);
}

/* What stays is about to be the only copy, so damage must be found while it can be mended. */
static void check_what_stays(const Job *job)
{
    bool loses_input = false;
    EACH_INPUT (input, job)
        loses_input |= (*input)->stored && is_old(*input);
    ARRAY_EACH (output, &job->outputs)
        if (loses_input && !is_old(*output))
            partition_check_hashes(*output);
}

/* A day's raw data stays until all that is made from it is up to date. */
static void keep_raw_below(const Job *job, const Job *reader)
{
    EACH_INPUT (input, job) {
        if ((*input)->table->raw && !(*input)->needed_by)
            (*input)->needed_by = reader;
        else if ((*input)->job && strcmp((*input)->key, job->key) == 0)
            keep_raw_below((*input)->job, reader);
    }
}

static void keep_window(const Need *need, const Job *job)
{
    ARRAY_EACH (each, graph_partitions(need->table))
        if (strcmp((*each)->key, need->from) >= 0 && strcmp((*each)->key, need->until) < 0)
            (*each)->needed_by = job;
}

static void note_needs(const Job *job)
{
    bool is_behind = job->state == RETIRED && find_missed_change(job);
    bool is_pending = job->wanted || job->state == BLOCKED || is_behind;
    EACH_INPUT (input, job) {
        (*input)->is_read = true;
        if (is_pending && !(*input)->needed_by)
            (*input)->needed_by = job;
    }
    ARRAY_EACH (need, &job->needs)
        if (is_pending && need->kind == NEED_KEPT)
            keep_window(need, job);
    if (is_pending)
        keep_raw_below(job, job);
}

/* A late file may come for any day whose raw data is kept, and later days revise earlier ones. */
static bool may_change(const Job *job)
{
    if (job->state == RETIRED)
        return false;
    bool is_open = !is_before(job->key, first_raw_day);
    ARRAY_EACH (need, &job->needs)
        is_open |= need->kind == NEED_NEXT && strcmp(need->until, first_raw_day) > 0;
    EACH_INPUT (input, job)
        is_open |= (*input)->job && (*input)->job->is_open && strlen((*input)->key) >= DAY_KEY;
    return is_open;
}

/* What such a job reads stays, unless the raw data that is kept can make it again. */
static void note_late_needs(Job *job)
{
    job->is_open = may_change(job);
    EACH_INPUT (input, job) {
        const Job *maker = (*input)->job;
        bool stays_possible =
            maker && maker->state != RETIRED && !is_before(maker->key, first_raw_day);
        (*input)->needed_by_late_file |= job->is_open && !stays_possible;
    }
}

/* A list of stations or profiles is in use until a later one comes, also if no day reads it now. */
static bool is_latest_list(const Partition *partition)
{
    const char *first_open_day = *first_raw_day ? first_raw_day : setting("TO");
    const Names *keys = stored_keys(partition->table);
    if (partition->table->raw || !comes_now_and_then(partition->table))
        return false;
    for (size_t i = 0; i < keys->n; i++)
        if (strcmp(keys->name[i], partition->key) > 0 && strcmp(keys->name[i], first_open_day) <= 0)
            return false;
    return true;
}

/* A subject of which nothing has been built is not in use here, and needs nothing. */
static bool is_in_use(const char *subject)
{
    ARRAY_EACH (table, all_tables())
        if (!(*table)->raw && strcmp((*table)->subject, subject) == 0 && stored_keys(*table)->n)
            return true;
    return false;
}

static bool lies_behind_link(const Partition *partition)
{
    const char *root = setting(partition->table->raw ? "ODS" : "WAREHOUSE");
    char *path = str_copy(str(partition->folder));
    bool found = false;
    for (struct stat status; !found && strlen(path) > strlen(root); *strrchr(path, '/') = '\0')
        found = lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
    free(path);
    return found;
}

/* Why an old partition stays, or NULL. A rule may read an hour as part of its day. */
static const char *find_reason_to_keep(const Partition *partition)
{
    const Partition *day = partition_of(partition->table, key_cut(partition->key, DAY_KEY));
    const Job *reader = partition->needed_by ? partition->needed_by : day->needed_by;
    if (reader && key_against_range(reader->key) == 0 && !job_partition(reader)->stored)
        return compose("the next build needs it, for %s", job_partition(reader)->table->name);
    if (reader)
        return compose("%s is not built and up to date", job_partition(reader)->name);
    if (partition->needed_by_late_file || day->needed_by_late_file)
        return "a late file, or a revision, would need it";
    if (is_latest_list(partition))
        return "it is in use until a later one comes";
    if (partition->table->raw && !partition->is_read && !day->is_read)
        return "nothing has been built from it";
    if (lies_behind_link(partition))
        return BEHIND_LINK;
    return NULL;
}

static void say_kept(const Partition *partition, const char *reason)
{
    printf("kept %s: %s\n", partition->name, reason);
    if (people_of(partition->table)->is_personal &&
        is_news(compose("%s %s", partition->table->name, reason)))
        warning("warning: personal data is kept past its limit, in %s: %s", partition->name,
                reason);
}

/* It leaves its place in one step, so it is never seen with only some of its files. */
static const char *delete_built(const Partition *partition)
{
    const char *bin = compose("%s/.tmp/pruned", setting("WAREHOUSE"));
    if (partition->manifest.intact)
        partition_write_state(partition, "record", partition->manifest.text);
    partition_remove_state(partition, "rejects.tsv");
    move_file(partition->folder, bin);
    remove_tree(bin);
    if (partition->table->key_length == HOUR_KEY) /* its day goes with its last hour */
        rmdir(parent_of(partition->folder));
    return NULL;
}

/* The files are listed first and compared then, so that none is dropped that was not judged. */
static const char *delete_raw(const Partition *partition)
{
    raw_begin();
    raw_drop_below(partition->folder);
    if (raw_files_have_changed(partition)) {
        raw_abandon();
        return "a file has just been delivered";
    }
    raw_commit();
    warn_of_skipped(partition);
    return NULL;
}

/* False if it stays. */
static bool prune_partition(const Partition *partition)
{
    const char *reason = find_reason_to_keep(partition);
    bool is_dry = setting_is("DRY_RUN", "1");
    if (!reason && !is_dry)
        reason = partition->table->raw ? delete_raw(partition) : delete_built(partition);
    if (reason)
        say_kept(partition, reason);
    else
        printf("%s %s\n", is_dry ? "would delete" : "deleted", partition->name);
    return !reason;
}

static void pack_if_old(Partition *partition)
{
    if (partition->table->raw || partition->table->figures ||
        !is_before(partition->key, first_plain_day) || !has_plain_parts(partition))
        return;
    bool is_dry = setting_is("DRY_RUN", "1");
    if (lies_behind_link(partition)) {
        printf("left %s unpacked: " BEHIND_LINK "\n", partition->name);
        return;
    }
    partition_check_hashes(partition); /* or a new hash would vouch for the damage */
    if (partition->damage) {
        warning("warning: %s is not packed: %s", partition->name, partition->damage);
        return;
    }
    if (!is_dry)
        pack_partition(partition);
    printf("%s %s\n", is_dry ? "would pack" : "packed", partition->name);
}

static void prune_table(const Definition *table)
{
    Names keys = {0};
    list_keys(&keys, partition_of(table, STR("")));
    ARRAY_EACH (partition, graph_partitions(table)) /* those without data too */
        names_add_new(&keys, str((*partition)->key));
    names_sort(&keys);
    for (size_t i = 0; i < keys.n; i++) {
        Partition *partition = partition_of(table, str(keys.name[i]));
        bool is_gone = !partition->stored || (is_old(partition) && prune_partition(partition));
        if (!is_gone)
            pack_if_old(partition);
    }
    names_free(&keys);
}

/* The graph goes on to the day after DAY, so that what the next build reads is kept. */
static const Jobs *judge_everything(void)
{
    setenv("TO", key_add_days(setting("DAY"), 1), 1);
    setenv("FORCE", "0", 1);
    const Jobs *jobs =
        graph_load(&(Request){.looks = true, .every_day = true, .every_table = true});
    judge_jobs(jobs);
    ARRAY_EACH (job, jobs)
        check_what_stays(*job);
    judge_jobs(jobs);
    return jobs;
}

bool prune(void)
{
    if (*setting("RANGE_GIVEN"))
        die_usage("prune counts back from one DAY: give no FROM and TO");
    first_raw_day = first_day_kept("KEEP_RAW_DAYS");
    first_detail_day = first_day_kept("KEEP_DETAIL_DAYS");
    first_plain_day = first_day_kept("PACK_DAYS");
    if (!*first_raw_day && !*first_detail_day && !*first_plain_day) {
        puts("Nothing is pruned, since neither KEEP_RAW_DAYS nor KEEP_DETAIL_DAYS is set.");
        return true;
    }
    require_warehouse();
    if (setting_is("DRY_RUN", "1"))
        share_warehouse();
    else
        lock_warehouse("prune");

    const Jobs *jobs = judge_everything();
    ARRAY_EACH (job, jobs) {
        if (is_in_use(job_partition(*job)->table->subject)) {
            note_needs(*job);
            note_late_needs(*job);
        }
    }
    ARRAY_EACH (table, all_tables())
        prune_table(*table);
    return true;
}
