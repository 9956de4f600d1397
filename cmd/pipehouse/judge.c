#include "judge.h"

#include "graph.h"
#include "loss.h"
#include "recipe.h"
#include "revises.h"
#include "warehouse/settings.h"

static void judge(Job *job);

/* What a table may do without, of the ranges that it reads. */
typedef struct {
    bool is_new;      /* it was never built, and starts from what is there */
    const char *upto; /* what is gone up to this key was given up before */
} Allowance;

static void allow_up_to(Allowance *allowance, const char *key)
{
    if (strcmp(key, allowance->upto) > 0)
        allowance->upto = key;
}

static Allowance *allowance_of(const Definition *table)
{
    static Allowance *allowances; /* by the table's index */
    if (!allowances)
        allowances = allocate(all_tables()->n, sizeof *allowances);
    Allowance *allowance = &allowances[table->index];
    if (allowance->upto)
        return allowance;

    Names keys = {0};
    list_keys(&keys, partition_of(table, STR("")));
    list_recorded_keys(&keys, partition_of(table, STR("")));
    *allowance = (Allowance){.is_new = keys.n == 0, .upto = ""};
    for (size_t i = 0; i < keys.n; i++) {
        Str text = partition_load(partition_of(table, str(keys.name[i])))->manifest.text, words;
        const Partition *gone =
            next_line_of(&text, "without", &words) ? partition_if_known(words) : NULL;
        if (gone)
            allow_up_to(allowance, gone->key);
    }
    ARRAY_EACH (partition, graph_partitions(table))
        allowance->is_new &= !was_built(*partition);
    names_free(&keys);
    return allowance;
}

/* Whether a job goes on without a partition of a range that cannot be read. */
static bool may_leave_out(const Job *job, const Partition *lost)
{
    const Manifest *manifest = last_manifest(job);
    Str words;
    if (job->forced)
        return true;
    if (lost->job->state == BLOCKED || lost->damage)
        return false;
    if (!was_built(lost))
        return true;
    if (manifest && has_line(manifest->text, "input", str(lost->name), &words))
        return false;
    const Allowance *allowance = allowance_of(job_partition(job)->table);
    return allowance->is_new || strcmp(lost->key, allowance->upto) <= 0;
}

static void keep_latest(const Partition **latest, const Partition *partition)
{
    if (!*latest || strcmp(partition->key, (*latest)->key) > 0)
        *latest = partition;
}

static void leave_out(Job *job, const Partition *lost)
{
    keep_latest(&job->left_out, lost);
    if (was_built(lost)) {
        keep_latest(&job->given_up, lost);
        allow_up_to(allowance_of(job_partition(job)->table), lost->key);
    }
}

static size_t count_before(const Partitions *partitions, const char *key)
{
    size_t low = 0, high = partitions->n;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(partitions->item[middle]->key, key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A later day counts once it is built, or if this build is to make it. */
static bool has_come(const Partition *later)
{
    return later->table->raw || was_built(later) ||
           (!graph_request()->looks && key_against_range(later->key) <= 0);
}

static bool is_due(const Partition *partition)
{
    return partition->job && partition->job->state == DUE;
}

/* History is given from the latest day back, and other ranges from the first day on. */
static void choose_inputs(Job *job, Need *need)
{
    const Partitions *all = graph_partitions(need->table);
    size_t first = count_before(all, need->from), end = count_before(all, need->until);
    need->inputs.n = 0;
    for (size_t i = 0; first + i < end; i++) {
        Partition *input = all->item[need_is_cumulative(need) ? end - 1 - i : first + i];
        if (need->kind == NEED_NEXT && !has_come(input))
            continue;
        if (input->job)
            judge(input->job);
        if (!is_due(input) && !is_of_concern(job, need, input))
            continue;
        if (input->job && !can_be_read(input) && may_leave_out(job, input)) {
            leave_out(job, input);
            continue;
        }
        if (need->kind != NEED_KEPT)
            *ARRAY_PUSH(&need->inputs) = input;
        if (need->kind == NEED_PREVIOUS)
            return;
    }
}

static bool was_deleted_on(const Partition *input, const char *key)
{
    return strcmp(input->key, key) == 0 && !input->stored && input->job->state != BLOCKED;
}

static const Partition *find_lost_input(const Job *job)
{
    const Partition *lost = NULL;
    EACH_INPUT (input, job)
        if ((*input)->job && !can_be_read(*input) && (!lost || was_deleted_on(*input, job->key)))
            lost = *input;
    return lost;
}

static State state_without(const Job *job, const Partition *lost)
{
    ARRAY_EACH (output, &job->outputs)
        if (was_built(*output))
            return RETIRED;
    return was_deleted_on(lost, job->key) ? SKIPPED : BLOCKED;
}

/* FORCE=1 builds from what remains. If nothing does, it takes ALLOW_MISSING=1 as well. */
static bool overrides_loss(const Job *job)
{
    bool remains = !has_raw_input(job) || has_raw_data(job);
    return job->forced && (remains || setting_is("ALLOW_MISSING", "1"));
}

static bool has_due_input(const Job *job)
{
    EACH_INPUT (input, job)
        if (is_due(*input))
            return true;
    return false;
}

bool outputs_are_whole(const Job *job)
{
    ARRAY_EACH (output, &job->outputs)
        if (!partition_is_whole(*output))
            return false;
    return true;
}

static State decide(Job *job)
{
    const Partition *lost = find_lost_input(job);
    if (lost) {
        job->loss = describe_lost(lost);
        return state_without(job, lost);
    }
    job->loss = find_loss(job);
    if (job->loss && !overrides_loss(job))
        return RETIRED;
    job->change = find_change(job);
    if (!job->change && job->forced)
        job->change = "FORCE=1";
    if (!job->change && has_due_input(job))
        job->change = "a table that it reads is stale";
    if (job->change)
        return DUE;
    return outputs_are_whole(job) ? UP_TO_DATE : DELETED;
}

static void judge(Job *job)
{
    if (job->state == BEING_JUDGED)
        die("%s is made from itself: the rules form a cycle", job_partition(job)->name);
    if (job->state != UNJUDGED)
        return;
    job->state = BEING_JUDGED;
    job->forced = setting_is("FORCE", "1") && is_asked_for(job->key) && !job->ran;
    ARRAY_EACH (output, &job->outputs)
        if ((*output)->touched)
            partition_check_hashes(*output);
    ARRAY_EACH (need, &job->needs) {
        if (need_is_range(need))
            choose_inputs(job, need);
        else if (need->inputs.n && need->inputs.item[0]->job)
            judge(need->inputs.item[0]->job);
    }
    job->state = job->ran ? UP_TO_DATE : decide(job);
}

static void want(Job *job)
{
    if (job->wanted)
        return;
    job->wanted = true;
    EACH_INPUT (input, job)
        if ((*input)->job && !partition_is_whole(*input))
            want((*input)->job);
}

/* The detail of other days may have been deleted to make room. Their figures never are. */
static bool is_missed(const Job *job)
{
    ARRAY_EACH (output, &job->outputs)
        if (!(*output)->stored && ((*output)->table->figures || is_asked_for(job->key)))
            return true;
    return false;
}

static void mark_needed(Job *job)
{
    if (!job || !job->is_aside)
        return;
    job->is_aside = false;
    EACH_INPUT (input, job)
        mark_needed((*input)->job);
}

static void forget_judgement(Job *job)
{
    job->change = job->loss = NULL;
    job->left_out = job->given_up = NULL;
    job->state = UNJUDGED;
    job->wanted = false;
    job->is_aside = true;
}

void judge_jobs(const Jobs *jobs)
{
    ARRAY_EACH (job, jobs)
        forget_judgement(*job);
    ARRAY_EACH (job, jobs)
        judge(*job);
    ARRAY_EACH (job, jobs)
        if ((*job)->state == DUE || ((*job)->state == DELETED && is_missed(*job)))
            want(*job);
    ARRAY_EACH (job, jobs)
        if (key_against_range((*job)->key) >= 0)
            mark_needed(*job);
}
