#include "prune.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "bytes/file.h"
#include "graph.h"
#include "judge.h"
#include "loss.h"
#include "warehouse/settings.h"

/* The first day that is kept, or "" if all are. */
static const char *first_day_kept(const Definition *table)
{
    enum { MOST_DAYS = 36600 };
    static const char *known[2];
    if (!known[table->raw]) {
        const char *days = setting(table->raw ? "KEEP_RAW_DAYS" : "KEEP_DETAIL_DAYS");
        long count = LESSER(strtol(days, NULL, 10), MOST_DAYS);
        known[table->raw] = *days ? key_add_days(setting("FROM"), (int)-count) : "";
    }
    return known[table->raw];
}

/* A month or a year is old when its last day is. */
static bool is_old(const Partition *partition)
{
    size_t length = LESSER(strlen(partition->key), DAY_KEY);
    return !partition->table->figures &&
           strncmp(partition->key, first_day_kept(partition->table), length) < 0;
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

static void note_needs(const Job *job)
{
    bool is_behind =
        job->state == RETIRED && (find_late_delivery(job) || find_late_correction(job));
    bool is_pending = job->wanted || job->state == BLOCKED || is_behind;
    EACH_INPUT (input, job) {
        (*input)->is_read = true;
        if (is_pending && !(*input)->needed_by)
            (*input)->needed_by = job;
    }
    if (is_pending)
        keep_raw_below(job, job);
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
    if (partition->table->raw && !partition->is_read && !day->is_read)
        return "nothing has been built from it";
    if (lies_behind_link(partition))
        return "it lies behind a symbolic link";
    return NULL;
}

/* It leaves its place in one step, so it is never seen with only some of its files. */
static void delete_partition(const Partition *partition)
{
    const char *bin = partition->table->raw ? compose("%s/.pruned", setting("ODS"))
                                            : compose("%s/.tmp/pruned", setting("WAREHOUSE"));
    if (partition->manifest.intact)
        partition_write_state(partition, "record", partition->manifest.text);
    partition_remove_state(partition, "rejects.tsv");
    move_file(partition->folder, bin);
    remove_tree(bin);
    if (partition->table->key_length == HOUR_KEY) /* its day goes with its last hour */
        rmdir(partition_of(partition->table, (Str){partition->key, DAY_KEY})->folder);
}

static void prune_partition(const Partition *partition)
{
    const char *reason = find_reason_to_keep(partition);
    if (reason) {
        printf("kept %s: %s\n", partition->name, reason);
    } else if (setting_is("DRY_RUN", "1")) {
        printf("would delete %s\n", partition->name);
    } else {
        delete_partition(partition);
        printf("deleted %s\n", partition->name);
    }
}

static void prune_table(const Definition *table)
{
    Names keys = {0};
    list_keys(&keys, partition_of(table, STR("")));
    ARRAY_EACH (partition, graph_partitions(table)) /* those without data too */
        names_add_new(&keys, str((*partition)->key));
    names_sort(&keys);
    for (size_t i = 0; i < keys.n; i++) {
        const Partition *partition = partition_of(table, str(keys.name[i]));
        if (partition->stored && is_old(partition))
            prune_partition(partition);
    }
    names_free(&keys);
}

void prune(void)
{
    const Jobs *jobs =
        graph_load(&(Request){.looks = true, .every_day = true, .every_table = true});
    judge_jobs(jobs);
    ARRAY_EACH (job, jobs)
        check_what_stays(*job);
    judge_jobs(jobs);
    ARRAY_EACH (job, jobs)
        if (is_in_use(job_partition(*job)->table->subject))
            note_needs(*job);
    ARRAY_EACH (table, all_tables())
        prune_table(*table);
}
