#include "plan.h"

#include <stdio.h>
#include <stdlib.h>

#include "bytes/machine.h"
#include "job.h"
#include "rows/options.h"

static Job *next_job(void)
{
    char *line = NULL;
    size_t size = 0;
    if (getline(&line, &size, stdin) < 0) {
        free(line);
        return NULL;
    }
    const char *outputs = strsep(&line, "\t"), *needs = strsep(&line, "\t"),
               *command = strsep(&line, "\n");
    if (!command)
        die("%.*s", (int)strcspn(outputs, "\n"), outputs);
    Job *job = job_parse(outputs, needs, command);
    job_assess(job);
    return job;
}

typedef struct {
    Buf widths; /* of size_t: how many due jobs there are at each depth */
    size_t widest;
    Names earlier, later, warned; /* days */
} Plan;

static bool add_once(Names *days, const char *day)
{
    bool added = names_find(days, str(day)) == NOT_FOUND;
    if (added)
        names_add(days, str(day));
    return added;
}

static bool is_day(const char *key)
{
    return strlen(key) == strlen("2018-05-03");
}

static void warn_of_old_month(Plan *plan, const Job *job)
{
    for (size_t i = 0; is_day(job->key) && i < job->need_count; i++) {
        const Partition *input = job->needs[i].partition;
        size_t n = strlen(input->key);
        if (n == strlen("2018-05") && strncmp(input->key, job->key, n) != 0 &&
            add_once(&plan->warned, job->key))
            warning("warning: %s has no month %.7s, so %s uses %s", input->table->name, job->key,
                    job->key, input->name);
    }
}

static void print_target(const Job *job)
{
    const Partition *partition = job_partition(job);
    printf(" %s/%s", partition->table->name, partition->key);
}

static void schedule(Plan *plan, const Job *job)
{
    printf("due:");
    print_target(job);
    printf("\n");
    print_target(job);
    printf(":");
    for (size_t i = 0; i < job->need_count; i++)
        if (job->needs[i].partition->job && job_is_due(job->needs[i].partition->job))
            print_target(job->needs[i].partition->job);
    printf("\n\t@partition build '%s' '%s' '%s'\n", job->words[0], job->words[1], job->words[2]);

    while (BUF_COUNT(size_t, &plan->widths) <= job->depth)
        *BUF_PUSH(size_t, &plan->widths) = 0;
    size_t width = ++BUF_ITEMS(size_t, &plan->widths)[job->depth];
    plan->widest = GREATER(plan->widest, width);
    int side = key_against_range(job->key);
    if (side && is_day(job->key))
        add_once(side < 0 ? &plan->earlier : &plan->later, job->key);
    warn_of_old_month(plan, job);
}

static void announce(Names *days, const char *what)
{
    names_sort(days);
    if (days->n == 1)
        warning("%s: %s", what, days->name[0]);
    else if (days->n)
        warning("%s: %zu days, %s to %s", what, days->n, days->name[0], days->name[days->n - 1]);
}

/* Cores and memory are split evenly among the jobs that run at once. Every command is threaded,
 * so jobs run side by side only where there are many to choose from, such as a day's hours. */
static void share_machine(const Plan *plan)
{
    enum { WIDTH_PER_JOB = 4, LEAST_PER_JOB = 256 << 20 };
    size_t cores = machine_cores(), memory = machine_memory() / 2;
    if (*setting("THREADS"))
        take_count(&(Option){"threads", .target = &cores}, setting("THREADS"));
    if (*setting("MEMORY"))
        take_size(&(Option){"memory", .target = &memory}, setting("MEMORY"));
    size_t jobs = LESSER(LESSER(plan->widest / WIDTH_PER_JOB, cores), memory / LEAST_PER_JOB);
    jobs = GREATER(jobs, 1);
    printf("MAKEFLAGS += -j%zu\nexport JOB_THREADS = %zu\nexport JOB_MEMORY = %zu\n", jobs,
           cores / jobs, memory / jobs);
}

void print_plan(void)
{
    static Plan plan;
    printf("due: ; @\n");
    for (const Job *job; (job = next_job());) {
        if (job_is_due(job))
            schedule(&plan, job);
        if (job->state == RETIRED && job->purged)
            job_mark_retired(job);
        if (job->state == RETIRED && key_against_range(job->key) == 0)
            warning("%s is retired, and kept as it is: %s", job->outputs[0]->name, job->why);
    }
    announce(&plan.earlier, "earlier days come first");
    announce(&plan.later, "later days that were built follow");
    share_machine(&plan);
}

static void print_reasons(const Manifest *manifest)
{
    enum { SHOWN = 3 };
    Str text = buf_str(&manifest->text), words;
    for (int i = 0; i < SHOWN && next_line_of(&text, "reason", &words); i++) {
        Str count = next_word(&words);
        printf("%s%.*s (%.*s)", i ? "; " : "", SHOW(words), SHOW(count));
    }
}

static void print_state(const Job *job, const Partition *partition)
{
    static const char *const states[] = {"built", "stale", "missing", "retired", "missing"};
    static const char *const counts[] = {"rows_in", "rows_out", "rows_rejected"};
    const Manifest *manifest = &partition->manifest;
    printf("%s\t%s\t%s", partition->table->name, partition->place,
           states[job->state == MISSING && manifest->text.n ? STALE : job->state]);
    for (size_t i = 0; i < COUNT(counts); i++) {
        if (manifest->text.n)
            printf("\t%ju", (uintmax_t)manifest_count(manifest, counts[i]));
        else
            printf("\t\\N");
    }
    printf("\t");
    print_reasons(manifest);
    printf("\t%s", job->why ? job->why : "");
    const char *separator = job->why ? "; " : "";
    for (size_t i = 0; job->state != RETIRED && i < job->need_count; i++) {
        if (need_is_missing(&job->needs[i])) {
            printf("%smissing feed %s", separator, job->needs[i].partition->table->name);
            separator = "; ";
        }
    }
    printf("\n");
}

/* A cumulative table is judged by the days before it, but only those asked for are shown. */
static bool is_shown(const Job *job)
{
    return !*setting("TO") || strlen(job->key) < strlen("2018-05-03") ||
           key_against_range(job->key) == 0;
}

void print_status(void)
{
    printf("table\tpartition\tstate\trows_in\trows_out\trejected\treasons\tremark\n");
    for (const Job *job; (job = next_job());)
        for (size_t i = 0; is_shown(job) && i < job->output_count; i++)
            print_state(job, job->outputs[i]);
}
