#include <stdlib.h>

#include "steps/step.h"
#include "window.h"

static struct {
    Names by, order;
    ARRAY(Window) windows;
    size_t top, scale;

    Command *command;
    Sorter *sorter;
    SortPlan plan;
    size_t spans; /* in a record */
    bool needs_tape;
    Names columns; /* of the output */
} job = {.top = ALL_ROWS, .scale = 2};

static void take_window(const Option *option, const char *argument)
{
    *ARRAY_PUSH(&job.windows) = window_parse(option, argument);
}

static const Option options[] = {
    {"by", "COLS", "group by these columns", take_list, &job.by, 0},
    {"order", "COL[:num][:desc],...", "sort each group by these", take_list, &job.order, 0},
    {"row-number", "NAME", "1, 2, 3, 4", take_window, NULL, ROW_NUMBER},
    {"rank", "NAME", "1, 2, 2, 4: rows that tie share a rank", take_window, NULL, RANK},
    {"dense-rank", "NAME", "1, 2, 2, 3", take_window, NULL, DENSE_RANK},
    {"lag", "[NAME=]COL[:N]", "the value N rows before (1)", take_window, NULL, LAG},
    {"lead", "[NAME=]COL[:N]", "the value N rows after (1)", take_window, NULL, LEAD},
    {"running-sum", "[NAME=]COL", "the sum up to this row", take_window, NULL, RUNNING_SUM},
    {"moving-mean", "[NAME=]COL:N", "the mean of the N rows that end with this one", take_window,
     NULL, MOVING_MEAN},
    {"share", "[NAME=]COL", "the percentage of the group's sum", take_window, NULL, SHARE},
    {"scale", "N", "the decimals of a mean or a share (2)", take_count, &job.scale, 0},
    {"top", "N", "write only the first N rows of each group", take_count, &job.top, 0},
    {0},
};

static bool check_numbers(Batch *batch, size_t row)
{
    ARRAY_EACH (window, &job.windows) {
        Str field = batch_field(batch, window->column, row);
        Decimal number;
        const char *fault = reads_numbers(window) && !is_null_or_empty(field)
                                ? decimal_parse_with_slack(field, &number)
                                : NULL;
        if (fault) {
            batch_reject(batch, row, window->column, fault);
            return false;
        }
    }
    return true;
}

static void take(Batch *batch, void *context)
{
    (void)context;
    size_t head = job.spans * sizeof(Span);
    for (Row row; batch_next_row(batch, &row);) {
        if (!check_numbers(batch, batch->next - 1))
            continue;
        Str text = row_text(&row);
        char *value = sorter_push(job.sorter, batch, batch->next - 1, head + text.n + 1);
        if (!value)
            continue;
        Span *spans = (void *)value;
        ARRAY_EACH (window, &job.windows) {
            Str field = row_field(&row, window->column);
            if (window->column_name)
                spans[window->span] =
                    (Span){(uint32_t)(head + (size_t)(field.s - text.s)), (uint32_t)field.n};
        }
        *(char *)mempcpy(value + head, text.s, text.n) = '\t';
    }
}

/* A piece of the sorted rows, which is read a group at a time. */
typedef struct {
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

static void start_frames(Piece *piece)
{
    for (size_t i = 0; i < job.windows.n; i++)
        frame_start(&piece->frames[i], &piece->tape);
}

static void write_row(Piece *piece, const Record *record, uint64_t place)
{
    Rows *out = piece->block->out;
    if (place > job.top) {
        piece->block->filtered++;
        return;
    }
    buf_put(&out->text, str_after(record_value(record), job.spans * sizeof(Span)));
    for (size_t i = 0; i < job.windows.n; i++)
        frame_put(&piece->frames[i], record, place, out);
    end_row(out);
    block_drain(piece->block);
}

static void write_group(Piece *piece)
{
    start_frames(piece);
    for (uint64_t place = 1; group_goes_on(piece); piece->next = merge_next(piece->records))
        write_row(piece, piece->next, place++);
}

static void write_group_from_tape(Piece *piece)
{
    tape_clear(&piece->tape);
    for (; group_goes_on(piece); piece->next = merge_next(piece->records))
        tape_put(&piece->tape, record_bytes(piece->next));
    start_frames(piece);
    tape_rewind(&piece->taped, &piece->tape);
    uint64_t place = 1;
    for (const Record *record; (record = tape_next_record(&piece->taped));)
        write_row(piece, record, place++);
}

static void write_groups(Block *block, Merge *records, void *context)
{
    (void)context;
    Piece piece = {block, records, merge_next(records),
                   .tape = tape_new(job.command->memory / 8 / job.command->threads),
                   .frames = allocate(job.windows.n, sizeof(Frame))};
    for (size_t i = 0; i < job.windows.n; i++)
        piece.frames[i] = (Frame){.window = &job.windows.item[i], .scale = (int)job.scale};
    while (piece.next) {
        piece.group.n = 0;
        buf_put(&piece.group, ordering_front(record_key(piece.next), job.by.n));
        if (job.needs_tape)
            write_group_from_tape(&piece);
        else
            write_group(&piece);
    }
    for (size_t i = 0; i < job.windows.n; i++)
        frame_free(&piece.frames[i]);
    free(piece.frames);
    buf_free(&piece.group);
    buf_free(&piece.taped.buffer);
    tape_free(&piece.tape);
}

static void check_options(void)
{
    if (job.windows.n == 0 && job.top == ALL_ROWS)
        die_usage("name a column to append, such as --row-number NAME, or give --top; see --help");
    if (job.scale > DECIMAL_DIGITS)
        die_usage("--scale takes a number up to %d", DECIMAL_DIGITS);
}

/* The rows that --top leaves out still count for those that it keeps. */
static size_t rows_wanted(void)
{
    size_t ahead = 0;
    ARRAY_EACH (window, &job.windows) {
        if (window->function == SHARE)
            return ALL_ROWS;
        if (window->function == LEAD)
            ahead = GREATER(ahead, window->rows);
    }
    return job.top + LESSER(ahead, ALL_ROWS - job.top);
}

static void find_columns(Reader *reader)
{
    job.plan = (SortPlan){.group_columns = job.by.n, .whole_groups = true, .wanted = rows_wanted()};
    for (size_t i = 0; i < job.by.n; i++)
        *ARRAY_PUSH(&job.plan.ordering) =
            (SortColumn){.column = reader_column(reader, job.by.name[i])};
    ordering_add(&job.plan.ordering, reader, &job.order);
    ARRAY_EACH (window, &job.windows) {
        job.needs_tape |= reads_other_rows(window);
        if (window->column_name) {
            window->column = reader_column(reader, window->column_name);
            window->span = job.spans++;
        }
    }
    for (size_t i = 0; i < reader->columns.n; i++)
        names_add(&job.columns, str(reader->columns.name[i]));
    ARRAY_EACH (window, &job.windows)
        names_add(&job.columns, str(window->name));
}

static void parse(Step *step, int argc, char **argv)
{
    command_parse(job.command = &step->command, options, argc, argv);
    check_options();
}

static void open(Step *step)
{
    Reader *reader = step_input(step);
    reader_use_all(reader);
    find_columns(reader);
    step_output(step, &job.columns);
    job.sorter = sorter_new(job.command, &job.plan);
}

static void finish(Step *step)
{
    (void)step;
    sorter_reduce(job.sorter, write_groups, NULL);
}

static const Filter TSV_WINDOW = {
    {.name = "tsv-window",
     .synopsis = "[--by COLS] [--order COL[:num][:desc],...] OPTION... [FILE...]",
     .about = "Sorts rows within groups, and appends ranks, neighbours and running figures.",
     .shares = SHARES_ALL},
    sizeof(char),
    parse,
    open,
    take,
    finish,
};

int main(int argc, char **argv)
{
    return chain_run((const Filter *[]){&TSV_WINDOW, NULL}, "tsv-window", argc, argv);
}
