#include "runner.h"

#include <sys/wait.h>
#include <unistd.h>

#include "draft.h"
#include "failure.h"
#include "handover.h"
#include "judge.h"
#include "loss.h"
#include "reach.h"
#include "recipe.h"
#include "revises.h"
#include "stage.h"
#include "system/file.h"
#include "system/machine.h"
#include "warehouse/notice.h"
#include "warehouse/process.h"
#include "warehouse/settings.h"
#include "writeback.h"

enum {
    LEAST_MEMORY = 256 << 20, /* of a job that runs beside others */
    MUCH_MEMORY = 1 << 30,    /* from this on, an eighth is kept for a job on the side */
    MUCH_SHORTER = 8,         /* times, for a job to be waited for; see is_held_up */
    START_COST = 4 << 20,     /* starting a script takes as long as reading so many bytes */
};

typedef struct {
    Job *job;
    uint64_t weight; /* how long it may take, in bytes */
    size_t cores;    /* 0 if it runs on the side */
    pid_t process;
    bool is_handed; /* so it has only to be checked */
    bool is_passed; /* over, for now */
} Task;

typedef ARRAY(Task) Tasks;

typedef struct {
    size_t cores, free_cores;
    size_t memory_per_core, side_memory;
    size_t least_threads; /* of a job, so that it has LEAST_MEMORY */
    Tasks ready, running;
    Jobs unpublished;
    pid_t publisher, writeback; /* or 0 */
    bool cannot_publish;
    bool changed;
} Runner;

static void make_ready(Runner *runner, Job *job);

static void release_readers(Runner *runner, Job *job)
{
    ARRAY_EACH (reader, &job->readers)
        if (--(*reader)->waits_for == 0)
            make_ready(runner, *reader);
}

/* A job whose inputs came out the same is left alone. */
static bool is_still_due(Job *job)
{
    const char *change = find_change(job);
    job->change = last_manifest(job) ? change : NULL; /* a first build needs no reason */
    return change || job->forced || !outputs_are_whole(job);
}

static void make_ready(Runner *runner, Job *job)
{
    drop_inputs_of_no_concern(job);
    if (!is_still_due(job)) {
        dismiss_takers(job);
        release_readers(runner, job);
        return;
    }
    Task task = {.job = job, .weight = START_COST, .is_handed = is_handed(job)};
    EACH_INPUT (input, job)
        task.weight += task.is_handed ? 0 : (*input)->bytes;
    *ARRAY_PUSH(&runner->ready) = task;
}

static void excuse_if_hopeless(Job *job)
{
    const Partition *feed = find_lacking_feed(job);
    job->is_excused = is_hopeless(job);
    if (job->is_excused && feed && !failure_cause(job))
        notice("warning: %s is not built, since there is no data in %s", job_partition(job)->name,
               feed->folder);
}

static void start(Runner *runner, Task task)
{
    runner->changed = true;
    EACH_INPUT (input, task.job)
        if (!open_input(*input))
            return;
    task.job->seconds = -machine_seconds();
    excuse_if_hopeless(task.job);
    Share share = task.cores ? (Share){task.cores, runner->memory_per_core * task.cores}
                             : (Share){1, runner->side_memory};
    if (!task.is_handed)
        choose_takers(task.job, share.memory);
    task.process = start_process();
    if (task.process == 0) {
        program_name = compose("pipehouse: %s", job_partition(task.job)->name);
        if (task.job->is_excused)
            dup2(create_file("/dev/null"), STDERR_FILENO);
        dup2(STDERR_FILENO, STDOUT_FILENO); /* standard output is for progress alone */
        make_drafts(task.job, share);
        _exit(0);
    }
    runner->free_cores -= task.cores;
    *ARRAY_PUSH(&runner->running) = task;
}

static int compare_days(const Task *a, const Task *b)
{
    size_t length = LESSER(LESSER(strlen(a->job->key), strlen(b->job->key)), DAY_KEY);
    return strncmp(a->job->key, b->job->key, length);
}

/* A day is finished while its files are in the cache, and its longest job is begun first. */
static bool goes_before(const Task *a, const Task *b)
{
    int order = compare_days(a, b);
    if (order)
        return order < 0;
    return a->is_handed != b->is_handed ? a->is_handed : a->weight > b->weight;
}

/* A job has the part of the cores that it has of the ready work. It waits for them, unless a much
 * longer job holds some. */
static size_t threads_for(const Runner *runner, const Task *task, uint64_t ready_weight)
{
    double part = (double)task->weight / (double)ready_weight;
    size_t threads = runner->cores - (size_t)((double)runner->cores * (1 - part));
    ARRAY_EACH (other, &runner->running)
        if (other->weight > 2 * task->weight)
            threads = LESSER(threads, runner->free_cores);
    return GREATER(threads, runner->least_threads);
}

/* Jobs leave gaps: their threads wait for each other and for the disk. So one job at a time runs on
 * the side, without a core of its own, if it takes no longer there than one of the others does. */
static uint64_t weight_on_the_side(const Runner *runner)
{
    uint64_t longest = 0;
    ARRAY_EACH (task, &runner->running) {
        if (!task->cores)
            return 0;
        longest = GREATER(longest, task->weight / task->cores);
    }
    bool has_room = runner->cores > 1 && !runner->free_cores;
    return has_room ? LESSER(longest, runner->side_memory / 4) : 0;
}

/* NULL if none is that light. */
static Task *first_ready(const Runner *runner, uint64_t most_weight)
{
    Task *first = NULL;
    ARRAY_EACH (task, &runner->ready)
        if (!task->is_passed && task->weight <= most_weight && (!first || goes_before(task, first)))
            first = task;
    return first;
}

static bool any_holds_up(const Tasks *others, const Task *task)
{
    ARRAY_EACH (other, others)
        if (!other->is_passed && other->weight <= task->weight / MUCH_SHORTER &&
            compare_days(other, task) <= 0 && holds_up_takers(other->job, task->job))
            return true;
    return false;
}

/* A job waits for much shorter ones, if it can then hand its rows to a job that reads both. */
static bool is_held_up(const Runner *runner, const Task *task)
{
    return any_holds_up(&runner->ready, task) || any_holds_up(&runner->running, task);
}

/* Later days wait with it, or they would lose their hand-overs. Returns the weight of them all. */
static uint64_t pass_over(Runner *runner, const Task *held)
{
    uint64_t weight = 0;
    ARRAY_EACH (task, &runner->ready) {
        if (!task->is_passed && (task == held || compare_days(task, held) > 0)) {
            task->is_passed = true;
            weight += task->weight;
        }
    }
    return weight;
}

static void start_ready_jobs(Runner *runner)
{
    uint64_t ready_weight = 0;
    ARRAY_EACH (task, &runner->ready) {
        task->is_passed = false;
        ready_weight += task->weight;
    }
    for (Task *next; (next = first_ready(runner, UINT64_MAX));) {
        if (is_held_up(runner, next)) {
            ready_weight -= pass_over(runner, next);
            continue;
        }
        size_t cores = threads_for(runner, next, ready_weight);
        if (cores > runner->free_cores) {
            next = first_ready(runner, weight_on_the_side(runner));
            cores = 0;
        }
        bool is_publishing = runner->publisher || runner->unpublished.n;
        if (!next || (is_publishing && reaches_into_warehouse(next->job)))
            return;
        Task task = *next;
        task.cores = cores;
        *next = runner->ready.item[--runner->ready.n];
        start(runner, task);
    }
}

static void start_publisher(Runner *runner)
{
    runner->publisher = start_process();
    if (runner->publisher == 0) {
        publish_drafts(&runner->unpublished);
        _exit(0);
    }
    runner->unpublished.n = 0;
}

static void finish(Runner *runner, Task task, bool succeeded)
{
    Job *job = task.job;
    runner->free_cores += task.cores;
    job->seconds += machine_seconds();
    job->ran = succeeded;
    job->failed = !succeeded;
    if (!succeeded && !failure_cause(job))
        note_failure(job, "its build failed", STR(""));
    if (!succeeded)
        return;
    ARRAY_EACH (output, &job->outputs)
        draft_adopt(*output);
    *ARRAY_PUSH(&runner->unpublished) = job;
    release_readers(runner, job);
}

static void wait_for_a_process(Runner *runner)
{
    int status;
    pid_t process = wait(&status);
    if (process < 0)
        die_errno("cannot wait for a job");
    if (process == runner->writeback)
        runner->writeback = 0;
    if (process == runner->publisher) {
        runner->publisher = 0;
        runner->cannot_publish = status != 0;
    }
    ARRAY_EACH (running, &runner->running) {
        if (running->process == process) {
            Task task = *running;
            *running = runner->running.item[--runner->running.n];
            finish(runner, task, status == 0);
            return;
        }
    }
}

static void link_jobs(const Jobs *jobs)
{
    ARRAY_EACH (job, jobs) {
        (*job)->waits_for = (*job)->readers.n = 0;
        (*job)->handed_by = NULL;
    }
    ARRAY_EACH (job, jobs) {
        EACH_INPUT (input, *job) {
            Job *maker = (*input)->job;
            if ((*job)->wanted && maker && maker->wanted) {
                *ARRAY_PUSH(&maker->readers) = *job;
                (*job)->waits_for++;
            }
        }
    }
}

static void measure_machine(Runner *runner)
{
    Share whole = whole_share();
    size_t memory = whole.memory;
    runner->cores = whole.threads;
    size_t side_by_side = GREATER(memory / LEAST_MEMORY, 1);
    runner->least_threads = GREATER(runner->cores / side_by_side, 1);
    runner->side_memory = memory >= MUCH_MEMORY ? memory / 8 : 0;
    runner->memory_per_core = (memory - runner->side_memory) / runner->cores;
    runner->free_cores = runner->cores;
}

bool run_jobs(const Jobs *jobs)
{
    Runner runner = {0};
    Jobs first = {0};
    measure_machine(&runner);
    link_jobs(jobs);
    ARRAY_EACH (job, jobs)
        if ((*job)->wanted && !(*job)->failed && (*job)->waits_for == 0)
            *ARRAY_PUSH(&first) = *job;
    ARRAY_EACH (job, &first)
        make_ready(&runner, *job);

    /* A table that is yet to be packed is removed before it need reach the disk. */
    if (runner.ready.n && setting_is("COMPRESS", "none"))
        runner.writeback = writeback_start();
    for (;;) {
        if (!runner.cannot_publish && !runner.publisher && runner.unpublished.n)
            start_publisher(&runner);
        if (!runner.cannot_publish)
            start_ready_jobs(&runner);
        if (!runner.running.n && !runner.publisher)
            break;
        wait_for_a_process(&runner);
    }
    if (runner.writeback)
        writeback_stop(runner.writeback);
    if (runner.cannot_publish)
        die("the build is not complete, for the cause given above");
    ARRAY_FREE(&first);
    ARRAY_FREE(&runner.ready);
    ARRAY_FREE(&runner.running);
    ARRAY_FREE(&runner.unpublished);
    return runner.changed;
}
