#include "frame.h"

static void advance(Cursor *cursor)
{
    cursor->record = tape_next_record(&cursor->reader);
    cursor->place++;
}

static void start_cursor(Cursor *cursor, const Tape *group)
{
    tape_rewind(&cursor->reader, group);
    cursor->place = 0;
    advance(cursor);
}

void frame_start(Frame *frame, const Tape *group, uint64_t size)
{
    const Window *window = frame->summary.window;
    frame->size = size;
    frame->passed = frame->rank = 0;
    if (window->function < CUME_DIST)
        return;
    summary_clear(&frame->summary);
    if (is_running(window))
        return;
    start_cursor(&frame->head, group);
    start_cursor(&frame->tail, group);
    start_cursor(&frame->pick, group);
}

/* ---- Moving. */

/* Whether another row lies before a bound of this row's frame (-1), on it (0), or after it (1).
 * NULL is at no distance from any number. */
static int side_of(const Window *window, Bound bound, const Cursor *other, const Record *record,
                   uint64_t place)
{
    if (window->by_rows)
        return ORDER((Units)other->place - (Units)place, bound.offset.units);
    Decimal own, its;
    if (is_offset(bound) && record_number(record, window->order.span, &own) &&
        record_number(other->record, window->order.span, &its)) {
        if (window->descending)
            bound.offset.units = -bound.offset.units;
        if (!decimal_add(&own, bound.offset))
            die("column %s: the end of a range is too large: the limit is 38 digits", window->name);
        return window->descending ? decimal_compare(own, its) : decimal_compare(its, own);
    }
    return str_equal(sorted_by(other->record), sorted_by(record)) ? 0 : ORDER(other->place, place);
}

/* False if the frame is that of the row before. */
static bool move_to(Frame *frame, const Record *record, uint64_t place)
{
    const Window *window = frame->summary.window;
    Cursor *head = &frame->head, *tail = &frame->tail;
    if (is_running(window)) {
        summary_enter(&frame->summary, record);
        return true;
    }
    uint64_t before = head->place + tail->place;
    for (;
         head->record && (window->to.open || side_of(window, window->to, head, record, place) <= 0);
         advance(head))
        summary_enter(&frame->summary, head->record);
    for (; !window->from.open && tail->place < head->place &&
           side_of(window, window->from, tail, record, place) < 0;
         advance(tail))
        summary_leave(&frame->summary, tail->record);
    return place == 1 || head->place + tail->place != before;
}

/* ---- Results. */

/* The row that is picked only ever moves on. */
static Str picked_field(Frame *frame, const Record *record)
{
    const Summary *summary = &frame->summary;
    const Window *window = summary->window;
    uint64_t count = summary->entered - summary->left;
    uint64_t wanted = window->function == NTH ? window->count : 1;
    if (wanted > count)
        return window->otherwise.name ? record_span(record, window->otherwise.span) : NULL_FIELD;
    uint64_t before = window->function == LAST ? summary->entered - 1 : summary->left + wanted - 1;
    for (Cursor *pick = &frame->pick;; advance(pick)) {
        if (!summary_counts(summary, pick->record))
            continue;
        if (frame->passed == before)
            return record_span(pick->record, window->value.span);
        frame->passed++;
    }
}

static uint64_t rank(Frame *frame, const Record *record, uint64_t place)
{
    if (place == 1 || !str_equal(sorted_by(record), buf_str(&frame->ranked))) {
        frame->rank = frame->summary.window->function == DENSE_RANK ? frame->rank + 1 : place;
        frame->ranked.n = 0;
        buf_put(&frame->ranked, sorted_by(record));
    }
    return frame->rank;
}

/* The first tiles have a row more than the others. */
static uint64_t tile(uint64_t place, uint64_t size, uint64_t tiles)
{
    uint64_t small = size / tiles, large_tiles = size % tiles, in_large = large_tiles * (small + 1);
    if (place <= in_large)
        return (place - 1) / (small + 1) + 1;
    return large_tiles + (place - in_large - 1) / small + 1;
}

static void put_ratio(Rows *out, uint64_t part, uint64_t whole, Scale scale)
{
    Decimal ratio = {part, 0};
    if (!decimal_divide(&ratio, (Decimal){GREATER(whole, 1), 0}, scale.places))
        die("a rank is too long for --scale: the limit is 38 digits");
    put_scaled(&out->text, ratio, scale);
    end_field(out);
}

void frame_put(Frame *frame, const Record *record, uint64_t place, Rows *out)
{
    Summary *summary = &frame->summary;
    Function function = summary->window->function;
    bool has_moved = function >= CUME_DIST && move_to(frame, record, place);
    switch (function) {
    case ROW_NUMBER:
        put_count(out, place);
        break;
    case RANK:
    case DENSE_RANK:
        put_count(out, rank(frame, record, place));
        break;
    case PERCENT_RANK:
        put_ratio(out, rank(frame, record, place) - 1, frame->size - 1, summary->scale);
        break;
    case NTILE:
        put_count(out, tile(place, frame->size, summary->window->count));
        break;
    case CUME_DIST:
        put_ratio(out, summary->entered, frame->size, summary->scale);
        break;
    case LAG:
    case LEAD:
    case FIRST:
    case LAST:
    case NTH:
        put_field(out, picked_field(frame, record));
        break;
    default:
        if (has_moved || function == SHARE) {
            frame->result.n = 0;
            summary_put(summary, record, &frame->result);
        }
        put_field(out, buf_str(&frame->result));
    }
}

void frame_free(Frame *frame)
{
    summary_free(&frame->summary);
    buf_free(&frame->head.reader.buffer);
    buf_free(&frame->tail.reader.buffer);
    buf_free(&frame->pick.reader.buffer);
    buf_free(&frame->result);
    buf_free(&frame->ranked);
}
