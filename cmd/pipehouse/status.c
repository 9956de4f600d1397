#include "status.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "failure.h"
#include "folders.h"
#include "graph.h"
#include "hive_tables.h"
#include "judge.h"
#include "loss.h"
#include "revisions.h"
#include "rows/field.h"
#include "rules.h"
#include "standing.h"
#include "warehouse/lock.h"
#include "warehouse/settings.h"

static const char *state_of(const Job *job, const Partition *partition)
{
    if (!partition->stored)
        return "missing";
    if (job->state == RETIRED)
        return "retired";
    return job->state == DUE ? "stale" : "built";
}

static void print_reasons(const Manifest *manifest)
{
    enum { SHOWN = 3 };
    Str text = manifest->text, words;
    for (int i = 0; i < SHOWN && next_line_of(&text, "reason", &words); i++) {
        Str count = next_word(&words);
        printf("%s%.*s (%.*s)", i ? "; " : "", SHOW(words), SHOW(count));
    }
}

static Buf *next_remark(Buf *remarks)
{
    if (remarks->n)
        buf_put(remarks, STR("; "));
    return remarks;
}

static void remark_on_override(Buf *remarks, const char *path)
{
    if (names_find(overriding_files(), str(path)) != NOT_FOUND)
        buf_printf(next_remark(remarks), "your %s overrides ours", path);
}

static void remark_on_state(Buf *remarks, const Job *job, const Partition *partition)
{
    if (partition->stored && job->change)
        buf_printf(next_remark(remarks), "%s", job->change);
    else if (partition->damage)
        buf_printf(next_remark(remarks), "%s", partition->damage);
    else if (!partition->stored && partition->manifest.text.n)
        buf_printf(next_remark(remarks), "it was deleted");
    if (job->loss)
        buf_printf(next_remark(remarks), "%s", job->loss);

    if (job->state == RETIRED) {
        const Partition *late = find_missed_change(job);
        if (late)
            buf_printf(next_remark(remarks), "it lacks the change to %s", late->name);
        return;
    }
    if (job->left_out)
        buf_printf(next_remark(remarks), "without the days that are gone, up to %s",
                   job->left_out->name);
    EACH_INPUT (input, job)
        if (feed_is_missing(*input))
            buf_printf(next_remark(remarks), "missing feed %s", (*input)->table->name);
}

static void print_remarks(const Job *job, const Partition *partition)
{
    Buf remarks = {0};
    remark_on_state(&remarks, job, partition);
    Str text = partition->manifest.text, what;
    for (uint64_t count; partition == job_partition(job) && next_warning(&text, &what, &count);)
        buf_printf(next_remark(&remarks), "%.*s: %ju", SHOW(what), (uintmax_t)count);
    const char *reason = standing_of(partition).reason;
    if (*reason && (partition->stored || job->state == DUE) &&
        !memmem(buf_str(&remarks).s, remarks.n, reason, strlen(reason)))
        buf_printf(next_remark(&remarks), "%s", reason);
    remark_on_override(&remarks, partition->table->schema_path);
    remark_on_override(&remarks, job->scripts.name[0]);
    printf("%.*s", SHOW(buf_str(&remarks)));
    buf_free(&remarks);
}

/* A job that failed for its rejects has the counts of that build, also if an older one is stored.
 */
static Manifest counted_build(const Job *job, const Partition *partition)
{
    Manifest failed = partition == job_partition(job) ? last_failure(job) : (Manifest){0};
    Str text = failed.text, count;
    return !partition->stored || next_line_of(&text, "rows_rejected", &count) ? failed
                                                                              : partition->manifest;
}

static void print_row(const Job *job, const Partition *partition)
{
    static const char *const counts[] = {"rows_in", "rows_out", "rows_rejected"};
    Manifest shown = counted_build(job, partition);
    printf("%s\t%s\t%s", partition->table->name, partition->place, state_of(job, partition));
    for (size_t i = 0; i < COUNT(counts); i++) {
        Str text = shown.text, count = NULL_FIELD;
        next_line_of(&text, counts[i], &count);
        printf("\t%.*s", SHOW(count));
    }
    printf("\t");
    print_reasons(&shown);
    printf("\t");
    print_remarks(job, partition);
    printf("\t%s\n", grade_name(standing_of(partition).grade));
}

static bool print_aligned(void (*print)(void))
{
    FILE *aligner = isatty(STDOUT_FILENO) ? popen("tsv-export --to table", "we") : NULL;
    int terminal = aligner ? dup(STDOUT_FILENO) : -1;
    if (aligner)
        dup2(fileno(aligner), STDOUT_FILENO);
    print();
    if (!aligner)
        return true;
    fflush(stdout);
    dup2(terminal, STDOUT_FILENO);
    return pclose(aligner) == 0;
}

/* A table that came after the day was retired. */
static bool is_before_its_table(const Job *job, const Partition *partition)
{
    return (job->state == RETIRED || job->state == SKIPPED) && !partition->stored &&
           !was_built(partition);
}

static void print_status(void)
{
    bool every_day = !*setting("TO");
    setenv("FORCE", "0", 1);
    const Jobs *jobs = graph_load(&(Request){.looks = true, .every_day = every_day});
    judge_jobs(jobs);
    printf("table\tpartition\tstate\trows_in\trows_out\trejected\treasons\tremark\tstanding\n");
    ARRAY_EACH (job, jobs) {
        /* A cumulative table is judged by the days before it, which are not shown. */
        if (!every_day && strlen((*job)->key) >= DAY_KEY && !is_asked_for((*job)->key))
            continue;
        ARRAY_EACH (output, &(*job)->outputs)
            if (!every_day || !is_before_its_table(*job, *output))
                print_row(*job, *output);
    }
}

static void print_status_with_hive(void)
{
    print_status();
    print_hive_status();
}

static void choose_all_days(void)
{
    setenv("FROM", "", 1);
    setenv("TO", "", 1);
}

bool status_of_all_days(void)
{
    choose_all_days();
    return print_aligned(print_status);
}

bool list_status(void)
{
    require_warehouse();
    if (overriding_files()->n) {
        char *list = names_join(overriding_files(), " ");
        warning("each of these files of yours overrides ours: %s", list);
        free(list);
    }
    if (!*setting("DAYS_GIVEN"))
        choose_all_days();
    return print_aligned(print_status_with_hive);
}

bool list_revisions(void)
{
    require_warehouse();
    return print_aligned(print_revisions);
}

static void print_lineage(void)
{
    printf("table\tinput\n");
    ARRAY_EACH (table, all_tables()) {
        const Lineage *known = lineage_of(*table);
        ARRAY_EACH (input, &known->inputs)
            printf("%s\t%s\n", (*table)->name, (*input)->name);
        if (known->has_rule && known->inputs.n == 0)
            printf("%s\t\\N\n", (*table)->name);
    }
}

bool list_lineage(void)
{
    return print_aligned(print_lineage);
}
