#include "graph.h"

#include <stdlib.h>

#include "rules.h"
#include "warehouse/settings.h"

/* What the graph knows of a table. */
typedef struct {
    const char *from, *until; /* what the ranges of it span together; NULL if there are none */
    const char *ahead;        /* where those end that look ahead, which `until` leaves out */
    Names relied_on;          /* keys */
    Partitions partitions;
} Span;

static Request requested;
static Jobs jobs;
static Span *spans; /* by the table's index */

bool next_listed_input(Str *text, Partition **input, uint64_t *hash)
{
    for (Str line; str_cut(text, '\n', &line) && line.n;) {
        Str kind = next_word(&line);
        bool is_input = str_equal(kind, STR("input"));
        if (!is_input && !str_equal(kind, STR("history")))
            continue;
        *input = partition_if_known(next_word(&line));
        *hash = is_input ? next_hash(&line) : 0;
        if (*input)
            return true;
    }
    return false;
}

/* Marks what a partition was made from; through those that were deleted, by their records. */
static void mark_inputs(const Partition *partition)
{
    Partition *input;
    uint64_t hash;
    for (Str text = partition->manifest.text; next_listed_input(&text, &input, &hash);) {
        if (input->relied_on)
            continue;
        input->relied_on = true;
        if (!partition_load(input)->stored) {
            names_add(&spans[input->table->index].relied_on, str(input->key));
            mark_inputs(input);
        }
    }
}

/* What was made from a partition that is not there may belong to a subject outside the graph. */
static void mark_inputs_of_key(const Partition *absent)
{
    static Names seen;
    if (!names_add_new(&seen, str(absent->key)))
        return;
    ARRAY_EACH (table, all_tables()) {
        if ((*table)->raw || (*table)->key_length != absent->table->key_length)
            continue;
        const Partition *partition = partition_load(partition_of(*table, str(absent->key)));
        if (partition->stored)
            mark_inputs(partition);
    }
}

/* Without a record, it is the rule that tells what a deleted partition was made from. */
static void mark_inputs_by_rule(const Job *job)
{
    bool unrecorded = false;
    ARRAY_EACH (output, &job->outputs)
        unrecorded |= (*output)->relied_on && !(*output)->manifest.text.n;
    EACH_INPUT (input, job) {
        if (unrecorded && (*input)->job && !(*input)->relied_on) {
            (*input)->relied_on = true;
            mark_inputs_by_rule((*input)->job);
        }
    }
}

static void widen_span(const Need *need)
{
    Span *span = &spans[need->table->index];
    if (!span->from || strcmp(need->from, span->from) < 0)
        span->from = need->from;
    const char **until = need->kind == NEED_NEXT ? &span->ahead : &span->until;
    if (!*until || strcmp(need->until, *until) > 0)
        *until = need->until;
}

/* Each run of make prints all the jobs below its targets. */
static bool is_known(const Job *job)
{
    if (job->outputs.n)
        return job->outputs.item[0]->job != NULL;
    ARRAY_EACH (known, &jobs)
        if (job_partition(*known) == job_partition(job))
            return true;
    return false;
}

static void add_job(Job *job)
{
    if (is_known(job))
        return;
    job->number = jobs.n;
    *ARRAY_PUSH(&jobs) = job;
    ARRAY_EACH (output, &job->outputs) {
        (*output)->job = job;
        *ARRAY_PUSH(&spans[(*output)->table->index].partitions) = *output;
        if (partition_load(*output)->stored)
            mark_inputs(*output);
        else
            mark_inputs_of_key(*output);
    }
    ARRAY_EACH (need, &job->needs)
        if (need_is_range(need))
            widen_span(need);
    EACH_INPUT (input, job)
        partition_load(*input);
}

/* To look ahead builds no day after those that were asked for. */
static bool is_in_span(const Span *span, Partition *partition)
{
    const char *key = partition->key;
    if (strcmp(key, span->from) < 0)
        return false;
    if (span->until && strcmp(key, span->until) < 0)
        return true;
    return span->ahead && strcmp(key, span->ahead) < 0 &&
           (key_against_range(key) <= 0 || partition_load(partition)->manifest.text.n);
}

/* A range stands for the days that its table has, could have, or once had. */
static void request_span(Names *targets, const Definition *table)
{
    Span *span = &spans[table->index];
    Names keys = {0};
    add_keys_at_hand(&keys, table);
    list_recorded_keys(&keys, partition_of(table, STR("")));
    for (size_t i = 0; i < span->relied_on.n; i++)
        names_add_new(&keys, str(span->relied_on.name[i]));
    if (table->key_length == DAY_KEY)
        keys_add_days(&keys, setting("FROM"), setting("TO"));
    names_sort(&keys);
    for (size_t i = 0; i < keys.n; i++) {
        Partition *partition = partition_of(table, str(keys.name[i]));
        if (!partition->job && is_in_span(span, partition))
            add_target(targets, table, partition->key);
    }
    names_free(&keys);
}

/* Adds the inputs that have no job yet. */
static void request_inputs(Names *targets)
{
    ARRAY_EACH (job, &jobs)
        EACH_INPUT (input, *job)
            if (!(*input)->table->raw && !(*input)->job)
                add_target(targets, (*input)->table, (*input)->key);
    ARRAY_EACH (table, all_tables())
        if (spans[(*table)->index].from && !(*table)->raw)
            request_span(targets, *table);
}

static void list_raw_span(const Definition *table)
{
    const Names *keys = stored_keys(table);
    for (size_t i = 0; i < keys->n; i++)
        *ARRAY_PUSH(&spans[table->index].partitions) = partition_of(table, str(keys->name[i]));
}

static int compare_partitions(const void *a, const void *b)
{
    return strcmp((*(Partition *const *)a)->key, (*(Partition *const *)b)->key);
}

static int compare_jobs(const void *a, const void *b)
{
    const Job *first = *(Job *const *)a, *second = *(Job *const *)b;
    int order = strcmp(first->key, second->key);
    return order ? order : ORDER(first->number, second->number);
}

const Jobs *graph_load(const Request *request)
{
    Names targets = {0};
    requested = *request;
    spans = allocate(all_tables()->n, sizeof *spans);
    add_goals(&targets, request);
    for (bool first = true; targets.n; first = false) {
        Jobs answer = {0};
        size_t known = jobs.n;
        ask_rules(&answer, &targets);
        ARRAY_EACH (job, &answer)
            add_job(*job);
        if (jobs.n == known && !first)
            die("the rule for %s does not call build", targets.name[0]);
        ARRAY_FREE(&answer);
        names_free(&targets);
        request_inputs(&targets);
    }
    ARRAY_EACH (job, &jobs)
        mark_inputs_by_rule(*job);
    ARRAY_EACH (table, all_tables()) {
        Span *span = &spans[(*table)->index];
        if (span->from && (*table)->raw)
            list_raw_span(*table);
        if (span->partitions.n)
            qsort(span->partitions.item, span->partitions.n, sizeof(Partition *),
                  compare_partitions);
    }
    if (jobs.n)
        qsort(jobs.item, jobs.n, sizeof(Job *), compare_jobs);
    return &jobs;
}

const Request *graph_request(void)
{
    return &requested;
}

const Partitions *graph_partitions(const Definition *table)
{
    return &spans[table->index].partitions;
}
