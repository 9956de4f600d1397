#include "status.h"

#include <stdio.h>

#include "graph.h"
#include "judge.h"
#include "loss.h"
#include "rules.h"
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
    if (setting_lists("PIPEHOUSE_OVERRIDES", path))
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
        const Partition *late = find_late_delivery(job);
        late = late ? late : find_late_correction(job);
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
    remark_on_override(&remarks, partition->table->schema_path);
    remark_on_override(&remarks, job->scripts.name[0]);
    printf("%.*s", SHOW(buf_str(&remarks)));
    buf_free(&remarks);
}

static void print_row(const Job *job, const Partition *partition)
{
    static const char *const counts[] = {"rows_in", "rows_out", "rows_rejected"};
    printf("%s\t%s\t%s", partition->table->name, partition->place, state_of(job, partition));
    for (size_t i = 0; i < COUNT(counts); i++) {
        if (partition->stored)
            printf("\t%ju", (uintmax_t)manifest_count(&partition->manifest, counts[i]));
        else
            printf("\t\\N");
    }
    printf("\t");
    if (partition->stored)
        print_reasons(&partition->manifest);
    printf("\t");
    print_remarks(job, partition);
    printf("\n");
}

void print_status(void)
{
    bool every_day = !*setting("TO");
    const Jobs *jobs = graph_load(&(Request){.looks = true, .every_day = every_day});
    judge_jobs(jobs);
    printf("table\tpartition\tstate\trows_in\trows_out\trejected\treasons\tremark\n");
    ARRAY_EACH (job, jobs) {
        /* A cumulative table is judged by the days before it, but only those asked for are shown.
         */
        if (!every_day && strlen((*job)->key) >= DAY_KEY && !is_asked_for((*job)->key))
            continue;
        ARRAY_EACH (output, &(*job)->outputs)
            print_row(*job, *output);
    }
}

void print_lineage(void)
{
    printf("table\tinput\n");
    ARRAY_EACH (table, all_tables()) {
        const Lineage *lineage = lineage_of(*table);
        ARRAY_EACH (input, &lineage->inputs)
            printf("%s\t%s\n", (*table)->name, (*input)->name);
        if (lineage->has_rule && lineage->inputs.n == 0)
            printf("%s\t\\N\n", (*table)->name);
    }
}
