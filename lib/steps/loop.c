#include "steps/loop.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "steps/flow.h"
#include "steps/progress.h"

/* With blocks to spare, a thread that is ahead goes on and leaves its commit to whoever is behind.
 * That one may be stopped for milliseconds, as when the kernel clears a huge page for it. */
enum { FEWEST_BLOCKS = 3, MOST_BLOCKS = 8, MEMORY_PER_BLOCK = 32 << 20 }; /* of a worker */

/* A block with nothing to write does not wait for its turn. So a thread that stops to spill does
 * not stop the others, until they are this many blocks ahead. */
enum { MOST_LEAD = 2048 };

enum { DRAIN_STEP = 256 << 10 };

static const char *const WARNINGS[ODDITIES] = {
    [TOTALS_LEFT_OUT] = "lines of totals left out",
    [TOTALS_KEPT] = "lines that may be totals, taken for rows",
    [CUT_AT_ESCAPE] = "lines cut at a backslash, as by MySQL's INTO OUTFILE (use mysql --batch)",
};

typedef struct {
    struct Run *run;
    pthread_t thread;
    Block *blocks;
} Worker;

/* What is left to do for a finished block, in its turn. */
typedef struct {
    Block *block; /* to commit; or NULL, and then only its lines are to be counted */
    Input *input;
    uint64_t lines;
} Turn;

typedef struct Run {
    Command *command;
    Reader *reader; /* or NULL, and pieces */
    size_t pieces;
    size_t much_output; /* of a block, which then waits for its turn to write */
    Worker *workers;
    size_t blocks_per_worker;
    Progress progress;

    pthread_mutex_t claim_lock; /* held while input is awaited; guards the next two */
    size_t claimed, started;

    pthread_mutex_t lock; /* guards the rest, and each block's busy */
    pthread_cond_t changed;
    atomic_size_t framed;
    size_t committed;
    bool committing;
    Turn *turns; /* by index, modulo slots; zeroed until the block is finished */
    size_t slots;
    uint64_t oddities[ODDITIES];
} Run;

static void *work(void *argument);

static Block *idle_block(Run *run, Worker *worker)
{
    pthread_mutex_lock(&run->lock);
    size_t i = 0;
    while (worker->blocks[i].busy)
        if ((i = (i + 1) % run->blocks_per_worker) == 0)
            pthread_cond_wait(&run->changed, &run->lock);
    worker->blocks[i].busy = true;
    pthread_mutex_unlock(&run->lock);
    return &worker->blocks[i];
}

/* Threads are started as work turns up, so a small input needs none. */
static bool claim(Run *run, Block *block)
{
    pthread_mutex_lock(&run->claim_lock);
    bool claimed = run->reader ? (block->input = reader_claim(run->reader, &block->page)) != NULL
                               : run->claimed < run->pieces;
    block->index = run->claimed;
    run->claimed += claimed;
    bool more =
        run->reader ? run->reader->current < run->reader->paths.n : run->claimed < run->pieces;
    if (more && run->started < run->command->threads) {
        Worker *worker = &run->workers[run->started++];
        if ((errno = pthread_create(&worker->thread, NULL, work, worker)))
            die_errno("cannot start a thread");
    }
    pthread_mutex_unlock(&run->claim_lock);
    return claimed;
}

static void read_block(Run *run, Block *block)
{
#ifdef __SANITIZE_THREAD__
    enum { SPINS = 0 }; /* it takes a lock for each */
#else
    enum { SPINS = 20000 }; /* the turn is usually microseconds away, and waking costs more */
#endif
    if (!block->page.framed)
        source_fill(block->input->source, &block->page.chunk);
    for (int i = 0; i < SPINS && run->framed != block->index; i++)
        ;
    pthread_mutex_lock(&run->lock);
    while (run->framed != block->index)
        pthread_cond_wait(&run->changed, &run->lock);
    pthread_mutex_unlock(&run->lock);

    reader_frame(run->reader, block->input, &block->page);
    progress_update(&run->progress, block->input, &block->page);

    pthread_mutex_lock(&run->lock);
    run->framed++;
    pthread_cond_broadcast(&run->changed);
    pthread_mutex_unlock(&run->lock);
    block_mark(block);
}

static void write_rows(Block *block)
{
    Command *command = block->command;
    for (size_t i = 0; i < block->outputs; i++) {
        if (!command->writers[i])
            continue;
        if (block->is_of_page && has_lines(&block->out[i]))
            tally_origin(&command->tally, command->writers[i], block->origin->path);
        writer_put(command->writers[i], &block->out[i]);
    }
    block->passed = block->passed_rows = 0;
}

/* A bad row that ends a later step came before any that ends an earlier one. */
static void report_bad_lines(Block *block)
{
    if (block->later)
        report_bad_lines(block->later);
    sort_bad_lines(block);
    ARRAY_EACH (bad, &block->bad) {
        Reject reject = block_reject(block, bad);
        tally_reject(&block->command->tally, &reject);
    }
}

static void commit(Block *head)
{
    bool is_fatal = head->page.fault;
    EACH_BLOCK (block, head) {
        flow_commit(block);
        write_rows(block);
        is_fatal |= block->bad.n && !block->tolerant;
    }
    EACH_BLOCK (block, head)
        for (size_t i = 0; is_fatal && i < block->outputs; i++)
            if (block->command->writers[i])
                writer_flush(block->command->writers[i]); /* the rows before the error */
    report_bad_lines(head);
    EACH_BLOCK (block, head)
        if (block->numbers_rows)
            EACH_TAKER (taker, block)
                taker->origin->lines += block->handed;
    if (head->has_page)
        head->input->lines += head->page.skipped + head->lines;
    if (head->page.fault)
        report_fault(head->input, &head->page, head->input->lines);
}

static bool needs_commit(const Block *head)
{
    for (const Block *block = head; block; block = block->later) {
        if (block->pending || block->bad.n || (block->numbers_rows && block->handed))
            return true;
        for (size_t i = 0; i < block->outputs; i++)
            if (block->out[i].count || has_lines(&block->out[i]))
                return true;
    }
    return !head->has_page || head->page.fault;
}

/* Adds up what may be counted in any order, and makes the block idle. The caller has the lock. */
static void release(Run *run, Block *head)
{
    if (head->has_page) {
        run->command->tally.read += head->lines - head->blanks + head->page.titles;
        run->command->tally.filtered += head->page.titles;
    }
    for (size_t i = 0; i < ODDITIES; i++)
        run->oddities[i] += head->oddities[i];
    EACH_BLOCK (block, head) {
        Tally *tally = &block->command->tally;
        tally->read += block == head ? 0 : block->taken;
        tally->filtered += block->filtered;
        tally->written += block->then && !block->command->writers[0] ? block->handed : 0;
        block->filtered = block->taken = block->handed = 0;
        block->aside.n = block->bad.n = block->scratch.n = 0;
        arena_reset(&block->arena);
        arena_reset(&block->complaints);
    }
    head->busy = false;
}

/* Takes the turns that have come, unless another thread is at it. The caller has the lock. */
static void take_turns(Run *run)
{
    while (!run->committing) {
        Turn *turn = &run->turns[run->committed % run->slots];
        if (turn->block) {
            run->committing = true;
            pthread_mutex_unlock(&run->lock);
            commit(turn->block);
            pthread_mutex_lock(&run->lock);
            run->committing = false;
            release(run, turn->block);
        } else if (turn->input) {
            turn->input->lines += turn->lines;
        } else {
            return;
        }
        *turn = (Turn){0};
        run->committed++;
        pthread_cond_broadcast(&run->changed);
    }
}

static void finish(Run *run, Block *block)
{
    pthread_mutex_lock(&run->lock);
    Turn *turn = &run->turns[block->index % run->slots];
    if (needs_commit(block) || block->index - run->committed >= MOST_LEAD) {
        turn->block = block;
    } else {
        *turn = (Turn){.input = block->input, .lines = block->page.skipped + block->lines};
        release(run, block);
    }
    take_turns(run);
    pthread_mutex_unlock(&run->lock);
}

static bool has_turn(const Block *block, bool waits)
{
    Run *run = block->run;
    pthread_mutex_lock(&run->lock);
    while (waits && run->committed != block->head->index)
        pthread_cond_wait(&run->changed, &run->lock);
    bool has_come = run->committed == block->head->index;
    pthread_mutex_unlock(&run->lock);
    return has_come;
}

void block_await_turn(Block *block)
{
    has_turn(block, true);
}

/* Rows that are written soon are still in the cache, and need no more memory. */
void block_write_early(Block *block)
{
    flow_text(block);
    size_t size = block_output_size(block);
    if (size >= DRAIN_STEP && has_turn(block, size >= block->run->much_output))
        write_rows(block);
    block->next_drain = block_output_size(block) + DRAIN_STEP;
}

/* Only the last step's commit can be left to another thread. */
static void work_on(Block *head)
{
    EACH_BLOCK (block, head) {
        block->index = block == head ? head->index : block->step->blocks + head->index;
        block->next_drain = DRAIN_STEP;
        if (block->is_of_page)
            block->origin = head->input;
    }
    head->loop.work(head, head->loop.context);
    head->pending += head->loop.commit && head->loop.work != flow_page;
    EACH_BLOCK (block, head) {
        if (block->pending && block->then) {
            block_await_turn(block);
            flow_commit(block);
        }
        flow_text(block);
    }
}

static void *work(void *argument)
{
    Worker *worker = argument;
    Run *run = worker->run;
    for (;;) {
        Block *block = idle_block(run, worker);
        if (!claim(run, block))
            return NULL;
        if (run->reader)
            read_block(run, block);
        work_on(block);
        finish(run, block);
    }
}

static void open_block(Block *block, Block *head, Command *command)
{
    block->run = head->run;
    block->worker = head->worker;
    block->head = head;
    block->command = command;
    block->outputs = command->outputs;
    block->out = allocate_apart(command->outputs, sizeof(Rows));
    block->tolerant = tally_tolerates(&command->tally);
}

/* For a step and its siblings, and all that follow them. Returns the last block. */
static Block *add_takers(Block *giver, Step *step)
{
    Block *head = giver->head, *last = giver, **place = &giver->then;
    for (; step; step = step->sibling) {
        giver->numbers_rows = (giver == head && !head->has_page) || !step->before;
        Block *block = *place = last->later = allocate_apart(1, sizeof *block);
        *block = (Block){.step = step,
                         .loop = {.commit = step->commit, .context = step->job},
                         .reader = step->command.reader,
                         .input = &step->origin,
                         .origin = giver->numbers_rows ? &step->origin : giver->origin,
                         .is_of_page = giver->is_of_page && !giver->numbers_rows};
        open_block(block, head, &step->command);
        last = add_takers(block, step->command.then);
        place = &block->sibling;
    }
    return last;
}

static void free_marks(Marks *marks)
{
    ARRAY_FREE(&marks->starts);
    ARRAY_FREE(&marks->lines);
    ARRAY_FREE(&marks->odd);
}

static void close_block(Block *block)
{
    if (block->later)
        close_block(block->later);
    free(block->later);
    for (size_t i = 0; i < block->outputs; i++) {
        buf_free(&block->out[i].text);
        ARRAY_FREE(&block->out[i].loans);
    }
    free(block->out);
    page_free(&block->page);
    arena_free(&block->arena);
    arena_free(&block->making);
    arena_free(&block->complaints);
    buf_free(&block->scratch);
    buf_free(&block->aside);
    buf_free(&block->joined);
    ARRAY_FREE(&block->bad);
    ARRAY_FREE(&block->origins);
    free_marks(&block->marks);
    free_marks(&block->made);
}

/* Each block starts as a copy of the model. Its rows go on to `then`, if that is set. */
static void run_loop(Command *command, Reader *reader, size_t pieces, const Block *model,
                     Step *then)
{
    size_t affordable = command->memory / command->threads / MEMORY_PER_BLOCK;
    size_t each = GREATER(LESSER(affordable, MOST_BLOCKS), FEWEST_BLOCKS);
    size_t count = command->threads * each, slots = MOST_LEAD + count;
    Block *blocks = allocate_apart(count, sizeof *blocks);
    Run run = {
        .command = command,
        .reader = reader,
        .pieces = pieces,
        .much_output = command->memory / 8 / count,
        .workers = allocate_apart(command->threads, sizeof(Worker)),
        .blocks_per_worker = each,
        .claim_lock = PTHREAD_MUTEX_INITIALIZER,
        .started = 1,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .turns = allocate(slots, sizeof(Turn)),
        .slots = slots,
    };
    for (size_t i = 0; i < command->threads; i++)
        run.workers[i] = (Worker){&run, .blocks = blocks + i * each};
    for (size_t i = 0; i < count; i++) {
        Block *block = &blocks[i];
        *block = *model;
        block->run = &run;
        block->worker = i / each;
        block->reader = reader;
        block->has_page = block->is_of_page = reader != NULL;
        open_block(block, block, command);
        add_takers(block, then);
    }
    if (reader) {
        tally_begin(&command->tally);
        tally_skipped(&command->tally, &reader->skipped);
    }
    progress_start(&run.progress, reader);
    work(&run.workers[0]);
    for (size_t i = 1; i < run.started; i++)
        pthread_join(run.workers[i].thread, NULL);
    progress_end(&run.progress);
    for (size_t i = 0; i < ODDITIES; i++)
        tally_warn(&command->tally, WARNINGS[i], run.oddities[i]);
    EACH_BLOCK (block, blocks->later)
        block->step->blocks += run.claimed;

    for (size_t i = 0; i < count; i++)
        close_block(&blocks[i]);
    free(blocks);
    free(run.turns);
    free(run.workers);
}

void loop_rows(Command *command, Reader *reader, const Loop *loop)
{
    run_loop(command, reader, 0, &(Block){.loop = *loop}, NULL);
}

void loop_batches(Step *step)
{
    Command *command = &step->command;
    Block model = {.step = step, .loop = {flow_page, step->commit, step->job}};
    run_loop(command, command->reader, 0, &model, command->then);
}

void loop_pieces(Command *command, size_t n, const Loop *loop)
{
    run_loop(command, NULL, n, &(Block){.loop = *loop}, command->then);
}
