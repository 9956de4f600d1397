#include "rows/loop.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "rows/progress.h"

/* With blocks to spare, a thread that is ahead goes on and leaves its commit to whoever is behind.
 */
enum { BLOCKS_PER_WORKER = 3 };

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
    Block blocks[BLOCKS_PER_WORKER];
} Worker;

/* What is left to do for a finished block, in its turn. */
typedef struct {
    Block *block; /* to commit; or NULL, and then only its lines are to be counted */
    Input *input;
    uint64_t lines;
} Turn;

typedef struct Run {
    Command *command;
    const Loop *loop;
    Reader *reader; /* or NULL, and pieces */
    size_t pieces;
    size_t outputs;
    size_t much_output; /* of a block, which then waits for its turn to write */
    Worker *workers;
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
        if ((i = (i + 1) % BLOCKS_PER_WORKER) == 0)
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
    enum { SPINS = 20000 }; /* the turn is usually microseconds away, and waking costs more */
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

static int by_line(const void *a, const void *b)
{
    return ORDER(((const BadLine *)a)->line, ((const BadLine *)b)->line);
}

static void write_rows(const Run *run, Block *block)
{
    for (size_t i = 0; i < run->outputs; i++) {
        if (run->reader)
            tally_origin(&run->command->tally, run->command->writers[i], block->input->path);
        writer_put(run->command->writers[i], &block->out[i]);
    }
}

static void report_bad_lines(const Run *run, Block *block)
{
    size_t bad = block->bad.n;
    bool is_fatal = block->page.fault || (bad && !block->tolerant);
    for (size_t i = 0; is_fatal && i < run->outputs; i++)
        writer_flush(run->command->writers[i]); /* the rows before the error */
    if (bad)
        qsort(block->bad.item, bad, sizeof(BadLine), by_line);
    for (size_t i = 0; i < bad; i++) {
        Reject reject = block_reject(block, &block->bad.item[i]);
        tally_reject(&run->command->tally, &reject);
    }
    block->input->lines += block->lines;
    if (block->page.fault)
        report_fault(block->input, &block->page, block->input->lines);
}

static void commit(const Run *run, Block *block)
{
    if (run->reader)
        block->input->lines += block->page.skipped;
    if (run->loop->commit)
        run->loop->commit(block, run->loop->context);
    write_rows(run, block);
    if (run->reader)
        report_bad_lines(run, block);
}

static bool needs_commit(const Run *run, const Block *block)
{
    for (size_t i = 0; i < run->outputs; i++)
        if (block->out[i].count || block->out[i].text.n || block->out[i].tail.n)
            return true;
    return !run->reader || run->loop->commit || block->bad.n || block->page.fault;
}

/* Adds up what may be counted in any order, and makes the block idle. The caller has the lock. */
static void release(Run *run, Block *block)
{
    Tally *tally = &run->command->tally;
    tally->read += block->lines - block->blanks + block->page.titles;
    tally->filtered += block->filtered + block->page.titles;
    for (size_t i = 0; i < ODDITIES; i++)
        run->oddities[i] += block->oddities[i];
    block->filtered = block->aside.n = block->bad.n = block->scratch.n = 0;
    arena_reset(&block->arena);
    block->busy = false;
}

/* Takes the turns that have come, unless another thread is at it. The caller has the lock. */
static void take_turns(Run *run)
{
    while (!run->committing) {
        Turn *turn = &run->turns[run->committed % run->slots];
        if (turn->block) {
            run->committing = true;
            pthread_mutex_unlock(&run->lock);
            commit(run, turn->block);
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
    if (needs_commit(run, block) || block->index - run->committed >= MOST_LEAD) {
        turn->block = block;
    } else {
        *turn = (Turn){.input = block->input, .lines = block->page.skipped + block->lines};
        release(run, block);
    }
    take_turns(run);
    pthread_mutex_unlock(&run->lock);
}

/* Rows that are written soon are still in the cache, and need no more memory. */
void block_write_early(Block *block, size_t size)
{
    Run *run = block->run;
    pthread_mutex_lock(&run->lock);
    while (size >= run->much_output && run->committed != block->index)
        pthread_cond_wait(&run->changed, &run->lock);
    bool has_turn = run->committed == block->index;
    pthread_mutex_unlock(&run->lock);
    if (has_turn)
        write_rows(run, block);
    block->next_drain = (has_turn ? 0 : size) + DRAIN_STEP;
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
        block->next_drain = DRAIN_STEP;
        run->loop->work(block, run->loop->context);
        finish(run, block);
    }
}

static Block *block_at(const Run *run, size_t i)
{
    return &run->workers[i / BLOCKS_PER_WORKER].blocks[i % BLOCKS_PER_WORKER];
}

static void run_loop(Command *command, Reader *reader, size_t pieces, const Loop *loop)
{
    size_t blocks = command->threads * BLOCKS_PER_WORKER, slots = MOST_LEAD + blocks;
    Run run = {
        .command = command,
        .loop = loop,
        .reader = reader,
        .pieces = pieces,
        .outputs = command->outputs,
        .much_output = command->memory / 8 / blocks,
        .workers = allocate_apart(command->threads, sizeof(Worker)),
        .claim_lock = PTHREAD_MUTEX_INITIALIZER,
        .started = 1,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .turns = allocate(slots, sizeof(Turn)),
        .slots = slots,
    };
    for (size_t i = 0; i < blocks; i++) {
        run.workers[i / BLOCKS_PER_WORKER].run = &run;
        *block_at(&run, i) = (Block){.worker = i / BLOCKS_PER_WORKER,
                                     .out = allocate_apart(run.outputs, sizeof(Rows)),
                                     .run = &run,
                                     .outputs = run.outputs,
                                     .tolerant = tally_tolerates(&command->tally),
                                     .reader = reader};
    }
    progress_start(&run.progress, reader);
    work(&run.workers[0]);
    for (size_t i = 1; i < run.started; i++)
        pthread_join(run.workers[i].thread, NULL);
    progress_end(&run.progress);
    for (size_t i = 0; i < ODDITIES; i++)
        tally_warn(&command->tally, WARNINGS[i], run.oddities[i]);

    for (size_t i = 0; i < blocks; i++) {
        for (size_t k = 0; k < run.outputs; k++)
            buf_free(&block_at(&run, i)->out[k].text);
        free(block_at(&run, i)->out);
        block_free(block_at(&run, i));
    }
    free(run.turns);
    free(run.workers);
}

void loop_rows(Command *command, Reader *reader, const Loop *loop)
{
    tally_begin(&command->tally);
    tally_skipped(&command->tally, &reader->skipped);
    run_loop(command, reader, 0, loop);
}

void loop_pieces(Command *command, size_t n, const Loop *loop)
{
    run_loop(command, NULL, n, loop);
}
