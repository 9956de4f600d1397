#include <stdlib.h>

#include "frame.h"
#include "steps/step.h"

/* A column that records hold, in the span after its place among these. */
typedef struct {
    size_t column;
    bool is_number;
} Held;

typedef struct {
    Names by, order;
    Windows windows;
    size_t top;
    Scale scale;

    SortPlan plan;
    Sorter *sorter;
    ARRAY(Held) held;
    bool needs_tape;
    size_t tape_size;
    Names columns; /* of the output */
} Job;

static void parse(Step *step, int argc, char **argv)
{
    Job *job = step->job;
    *job = (Job){.top = ALL_ROWS, .scale.places = 2};
    Windows *windows = &job->windows;
    const Option options[] = {
        {"by", "COLS", "group by these columns", take_list, &job->by, 0},
        {"order", "COL[:num][:desc],...", "sort each group by these", take_list, &job->order, 0},
        {"row-number", "NAME", "1, 2, 3, 4", take_window, windows, ROW_NUMBER},
        {"rank", "NAME", "1, 2, 2, 4: rows that tie share a rank", take_window, windows, RANK},
        {"dense-rank", "NAME", "1, 2, 2, 3", take_window, windows, DENSE_RANK},
        {"percent-rank", "NAME", "the rank, from 0 to 1", take_window, windows, PERCENT_RANK},
        {"cume-dist", "NAME", "the fraction of rows up to this one", take_window, windows,
         CUME_DIST},
        {"ntile", "NAME:N", "which of N equal parts", take_window, windows, NTILE},
        {"lag", "[NAME=]COL[:N]", "the value N rows before (1)", take_window, windows, LAG},
        {"lead", "[NAME=]COL[:N]", "the value N rows after (1)", take_window, windows, LEAD},
        {"else", "COL", "after those: the value if there is no such row", take_otherwise, windows,
         0},
        {"running-sum", "[NAME=]COL", "the sum up to this row", take_window, windows, RUNNING_SUM},
        {"moving-mean", "[NAME=]COL:N", "the mean of the last N rows", take_window, windows,
         MOVING_MEAN},
        {"share", "[NAME=]COL", "the percentage of the group's sum", take_window, windows, SHARE},
        {"count", "NAME[=COL]", "the frame's rows, or values", take_window, windows, COUNT_VALUES},
        {"sum", "[NAME=]COL", "its sum", take_window, windows, SUM},
        {"mean", "[NAME=]COL", "its mean", take_window, windows, MEAN},
        {"min", "[NAME=]COL", "its smallest number", take_window, windows, MIN},
        {"max", "[NAME=]COL", "its largest number", take_window, windows, MAX},
        {"least", "[NAME=]COL[:json]", "its first text, bytewise", take_window, windows, LEAST},
        {"greatest", "[NAME=]COL[:json]", "its last text, bytewise", take_window, windows,
         GREATEST},
        {"distinct", "[NAME=]COL", "its different values", take_window, windows, DISTINCT},
        {"variance", "[NAME=]COL", "as of a sample", take_window, windows, VARIANCE},
        {"variance-pop", "[NAME=]COL", "as of a population", take_window, windows, VARIANCE_POP},
        {"stddev", "[NAME=]COL", "as of a sample", take_window, windows, STDDEV},
        {"stddev-pop", "[NAME=]COL", "as of a population", take_window, windows, STDDEV_POP},
        {"collect-list", "[NAME=]COL[:json]", "as an array", take_window, windows, COLLECT_LIST},
        {"collect-set", "[NAME=]COL[:json]", "without repeats", take_window, windows, COLLECT_SET},
        {"first", "[NAME=]COL", "the value of its first row", take_window, windows, FIRST},
        {"last", "[NAME=]COL", "of its last row", take_window, windows, LAST},
        {"nth", "[NAME=]COL:N", "of its row number N", take_window, windows, NTH},
        {"skip-nulls", NULL, "after those: pass over NULLs", take_skip_nulls, windows, 0},
        {"rows", "FROM:TO", "the frame of the column before, such as -2:0", take_frame, windows,
         true},
        {"range", "FROM:TO", "the same, by the values of --order (:0)", take_frame, windows, false},
        {"scale", "N|auto", "the decimals of rounded results (2)", take_scale, &job->scale, 0},
        {"top", "N", "write only the first N rows of each group", take_count, &job->top, 0},
        {0},
    };
    command_parse(&step->command, options, argc, argv);
    if (windows->n == 0 && job->top == ALL_ROWS)
        die_usage("name a column to append, such as --row-number NAME, or give --top; see --help");
    step->holds = true;
}

/* The rows that --top leaves out still count for those that it keeps. */
static size_t rows_wanted(const Job *job)
{
    Units ahead = 0;
    ARRAY_EACH (window, &job->windows) {
        if (!reads_other_rows(window))
            continue;
        if (!window->by_rows || window->to.open)
            return ALL_ROWS;
        ahead = GREATER(ahead, window->to.offset.units);
    }
    return (size_t)LESSER(ahead + job->top, ALL_ROWS);
}

static void hold(Job *job, Reading *reading, size_t column, bool is_number)
{
    size_t i = 0;
    while (i < job->held.n && job->held.item[i].column != column)
        i++;
    if (i == job->held.n)
        *ARRAY_PUSH(&job->held) = (Held){.column = column};
    job->held.item[i].is_number |= is_number;
    reading->span = 1 + i;
}

static void find_readings(Job *job, Window *window, Reader *reader)
{
    if (window->value.name)
        hold(job, &window->value, reader_column(reader, window->value.name), reads_numbers(window));
    if (window->otherwise.name)
        hold(job, &window->otherwise, reader_column(reader, window->otherwise.name), false);
    if (window->by_rows || !(is_offset(window->from) || is_offset(window->to)))
        return;
    const SortColumn *order = ARRAY_LAST(&job->plan.ordering);
    if (job->order.n != 1 || !order->numeric)
        die_usage("%s: a --range other than 0 needs one column in --order, with :num",
                  window->name);
    hold(job, &window->order, order->column, true);
    window->descending = order->descending;
}

static void open(Step *step)
{
    Job *job = step->job;
    Reader *reader = step_input(step);
    job->plan =
        (SortPlan){.group_columns = job->by.n, .whole_groups = true, .wanted = rows_wanted(job)};
    for (size_t i = 0; i < job->by.n; i++)
        *ARRAY_PUSH(&job->plan.ordering) =
            (SortColumn){.column = reader_column(reader, job->by.name[i])};
    ordering_add(&job->plan.ordering, reader, &job->order);
    for (size_t i = 0; i < reader->columns.n; i++)
        names_add(&job->columns, str(reader->columns.name[i]));
    ARRAY_EACH (window, &job->windows) {
        find_readings(job, window, reader);
        job->needs_tape |= reads_other_rows(window);
        names_add(&job->columns, str(window->name));
    }
    job->tape_size = step->command.memory / 8 / step->command.threads;
    job->sorter = sorter_new(&step->command, &job->plan);
    step_output(step, &job->columns);
    step_passes(step, reader->columns.n);
}

static bool check_numbers(const Job *job, Batch *batch, size_t row)
{
    ARRAY_EACH (held, &job->held) {
        if (held->is_number && batch_numbers(batch, held->column)[row].scale == BAD_NUMBER) {
            Str field = batch_field(batch, held->column, row);
            batch_reject(batch, row, held->column, decimal_parse(field, &(Decimal){0}));
            return false;
        }
    }
    return true;
}

static void take(Batch *batch, void *context)
{
    const Job *job = context;
    size_t n = 1 + job->held.n;
    Str *pieces = arena_take(batch->arena, n * sizeof *pieces);
    for (size_t row = 0; row < batch->n; row++) {
        if (!check_numbers(job, batch, row))
            continue;
        pieces[0] = batch_text(batch, row);
        size_t size = n * sizeof(Span) + pieces[0].n;
        for (size_t i = 1; i < n; i++) {
            pieces[i] = batch_field(batch, job->held.item[i - 1].column, row);
            size += pieces[i].n;
        }
        char *value = sorter_push(job->sorter, batch, row, size);
        for (size_t i = 0, at = n * sizeof(Span); value && i < n; at += pieces[i++].n) {
            ((Span *)(void *)value)[i] = (Span){(uint32_t)at, (uint32_t)pieces[i].n};
            memcpy(value + at, pieces[i].s, pieces[i].n);
        }
    }
}

/* A piece of the sorted rows, which is read a group at a time. */
typedef struct {
    const Job *job;
    Block *block;
    Merge *records;
    const Record *next;
    Buf group; /* the front of its keys */
    Tape tape;
    TapeReader taped;
    Frame *frames;
} Piece;

static bool group_goes_on(const Piece *piece)
{
    return piece->next && str_starts(record_key(piece->next), buf_str(&piece->group));
}

static void start_frames(Piece *piece, uint64_t size)
{
    for (size_t i = 0; i < piece->job->windows.n; i++)
        frame_start(&piece->frames[i], &piece->tape, size);
}

static void write_row(Piece *piece, const Record *record, uint64_t place)
{
    Rows *out = piece->block->out;
    if (place > piece->job->top) {
        piece->block->filtered++;
        return;
    }
    put_field(out, record_span(record, 0));
    for (size_t i = 0; i < piece->job->windows.n; i++)
        frame_put(&piece->frames[i], record, place, out);
    end_row(out);
    block_drain(piece->block);
}

static void write_group(Piece *piece)
{
    start_frames(piece, 0);
    for (uint64_t place = 1; group_goes_on(piece); piece->next = merge_next(piece->records))
        write_row(piece, piece->next, place++);
}

static void write_group_from_tape(Piece *piece)
{
    tape_clear(&piece->tape);
    uint64_t size = 0;
    for (; group_goes_on(piece); piece->next = merge_next(piece->records), size++)
        tape_put(&piece->tape, record_bytes(piece->next));
    start_frames(piece, size);
    tape_rewind(&piece->taped, &piece->tape);
    uint64_t place = 1;
    for (const Record *record; (record = tape_next_record(&piece->taped));)
        write_row(piece, record, place++);
}

static void write_groups(Block *block, Merge *records, void *context)
{
    const Job *job = context;
    Piece piece = {job,
                   block,
                   records,
                   merge_next(records),
                   .tape = tape_new(job->tape_size),
                   .frames = allocate(job->windows.n, sizeof(Frame))};
    for (size_t i = 0; i < job->windows.n; i++)
        piece.frames[i] = (Frame){.summary = {&job->windows.item[i], .scale = job->scale}};
    while (piece.next) {
        piece.group.n = 0;
        buf_put(&piece.group, ordering_front(record_key(piece.next), job->by.n));
        if (job->needs_tape)
            write_group_from_tape(&piece);
        else
            write_group(&piece);
    }
    for (size_t i = 0; i < job->windows.n; i++)
        frame_free(&piece.frames[i]);
    free(piece.frames);
    buf_free(&piece.group);
    buf_free(&piece.taped.buffer);
    tape_free(&piece.tape);
}

static void finish(Step *step)
{
    Job *job = step->job;
    sorter_reduce(job->sorter, write_groups, job);
}

const Filter TSV_WINDOW = {
    {.name = "tsv-window",
     .synopsis = "[--by COLS] [--order COL[:num][:desc],...] OPTION... [FILE...]",
     .about = "Sorts rows within groups, and appends ranks, neighbours and figures of frames.",
     .shares = SHARES_ALL},
    sizeof(Job),
    parse,
    open,
    take,
    finish,
};
