#include "window.h"

Window window_parse(const Option *option, const char *argument)
{
    static const char *const prefixes[] = {
        [LAG] = "lag",
        [LEAD] = "lead",
        [RUNNING_SUM] = "running_sum",
        [MOVING_MEAN] = "moving_mean",
        [SHARE] = "share",
    };
    Window window = {.function = (Function)option->tag, .rows = 1};
    if (window.function < LAG) {
        window.name = str_copy(str(argument));
        return window;
    }
    const char *equals = strchr(argument, '=');
    window.column_name = str_copy(str(equals ? equals + 1 : argument));

    char *colon = strrchr(window.column_name, ':');
    bool takes_rows = window.function != RUNNING_SUM && window.function != SHARE;
    uint64_t rows = 0;
    if (takes_rows && colon && whole_parse(str(colon + 1), &rows)) {
        *colon = '\0';
        window.rows = rows;
    }
    if (window.function == MOVING_MEAN && rows == 0)
        die_usage(
            "--moving-mean takes [NAME=]COL:N, where N is a number of rows from 1, not \"%s\"",
            argument);
    window.name = equals ? format("%.*s", (int)(equals - argument), argument)
                         : format("%s_%s", prefixes[window.function], window.column_name);
    return window;
}

static Str field_of(const Frame *frame, const Record *record)
{
    if (!record)
        return NULL_FIELD;
    Span span = RECORD_VALUE(const Span, record)[frame->window->span];
    return (Str){record->bytes + span.start, span.length};
}

/* False if it is missing. Rows with anything else but a number have been rejected. */
static bool number_of(const Frame *frame, const Record *record, Decimal *number)
{
    return !decimal_parse_with_slack(field_of(frame, record), number);
}

_Noreturn static void too_large(const Frame *frame)
{
    die("column %s: a result is too large: the limit is 38 digits", frame->window->name);
}

static void add_row(Frame *frame, const Record *record)
{
    Decimal number;
    if (!number_of(frame, record, &number))
        return;
    if (!decimal_add(&frame->sum, number))
        too_large(frame);
    frame->count++;
}

static void remove_row(Frame *frame, const Record *record)
{
    Decimal number;
    if (!number_of(frame, record, &number))
        return;
    if (!decimal_add(&frame->sum, (Decimal){-number.units, number.scale}))
        too_large(frame);
    frame->count--;
}

void frame_start(Frame *frame, const Tape *group)
{
    const Window *window = frame->window;
    frame->sum = (Decimal){0};
    frame->count = 0;
    tape_rewind(&frame->other, group);
    if (window->function == LEAD)
        for (size_t i = 0; i < window->rows && tape_next_record(&frame->other); i++)
            ;
    if (window->function == SHARE)
        for (const Record *record; (record = tape_next_record(&frame->other));)
            add_row(frame, record);
}

static uint64_t rank(Frame *frame, const Record *record, uint64_t place)
{
    if (place == 1 || !str_equal(sorted_by(record), buf_str(&frame->ranked))) {
        frame->count = frame->window->function == RANK ? place : frame->count + 1;
        frame->ranked.n = 0;
        buf_put(&frame->ranked, sorted_by(record));
    }
    return frame->count;
}

/* These three are false if the result is NULL. */
static bool running_sum(Frame *frame, const Record *record, Decimal *result)
{
    add_row(frame, record);
    *result = frame->sum;
    return frame->count > 0;
}

static bool moving_mean(Frame *frame, const Record *record, uint64_t place, Decimal *result)
{
    if (place > frame->window->rows)
        remove_row(frame, tape_next_record(&frame->other));
    if (!running_sum(frame, record, result))
        return false;
    if (!decimal_divide(result, (Decimal){frame->count, 0}, frame->scale))
        too_large(frame);
    return true;
}

static bool share(const Frame *frame, const Record *record, Decimal *result)
{
    if (frame->sum.units == 0 || !number_of(frame, record, result))
        return false;
    if (!decimal_divide(result, frame->sum, frame->scale + 2))
        too_large(frame);
    result->scale -= 2; /* percent */
    return true;
}

static void put_number(Rows *out, bool known, const Decimal *number)
{
    if (known)
        decimal_put(&out->text, *number);
    else
        buf_put(&out->text, NULL_FIELD);
    end_field(out);
}

void frame_put(Frame *frame, const Record *record, uint64_t place, Rows *out)
{
    Decimal result;
    switch (frame->window->function) {
    case ROW_NUMBER:
        put_count(out, place);
        break;
    case RANK:
    case DENSE_RANK:
        put_count(out, rank(frame, record, place));
        break;
    case LAG:
        record = place > frame->window->rows ? tape_next_record(&frame->other) : NULL;
        put_field(out, field_of(frame, record));
        break;
    case LEAD:
        put_field(out, field_of(frame, tape_next_record(&frame->other)));
        break;
    case RUNNING_SUM:
        put_number(out, running_sum(frame, record, &result), &result);
        break;
    case MOVING_MEAN:
        put_number(out, moving_mean(frame, record, place, &result), &result);
        break;
    case SHARE:
        put_number(out, share(frame, record, &result), &result);
        break;
    }
}

void frame_free(Frame *frame)
{
    buf_free(&frame->other.buffer);
    buf_free(&frame->ranked);
}
