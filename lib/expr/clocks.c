/* Unix times, time zones, and times in the patterns of Java. */
#include <time.h>

#include "expr/casts.h"
#include "values/date_format.h"
#include "values/timezone.h"

/* It is constant, so all rows get the same time. */
static bool evaluate_now(const Node *node, Frame *frame, Value *result)
{
    static int64_t now;
    if (!now)
        now = time(NULL);
    return give_time(node, frame, now + timezone_offset(NULL, now), result);
}

enum { SECONDS = 0, MILLISECONDS = 3, IN_UTC = 4 };

/* The variant is the unit, as its number of decimal places, and perhaps IN_UTC. */
static bool evaluate_from_epoch(const Node *node, Frame *frame, Value *result)
{
    const int64_t far = 2 * (int64_t)LAST_DAY * DAY;
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Decimal number = result->number;
    decimal_round(&number, 0, ROUND_DOWN);
    number.scale = node->variant & ~IN_UTC;
    decimal_round(&number, 0, ROUND_DOWN);
    int64_t epoch = (int64_t)GREATER(LESSER(number.units, far), -far);
    return give_time(node, frame,
                     epoch + (node->variant & IN_UTC ? 0 : timezone_offset(NULL, epoch)), result);
}

static bool evaluate_unix_timestamp(const Node *node, Frame *frame, Value *result)
{
    return evaluate_arg(node, 0, frame, result) &&
           give_integer(result, timezone_epoch(NULL, result->time));
}

/* The variant is true from UTC, and false towards it. */
static bool evaluate_zone_shift(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Instant time = result->time;
    if (node->variant)
        return give_time(node, frame, time + timezone_offset(node->data, time), result);
    return give_time(node, frame, timezone_epoch(node->data, time), result);
}

/* As in Hive, an integer counts milliseconds, and any other number seconds. */
static void prepare_zone_shift(Program *program, Node *node)
{
    Node **arg = node->args.item;
    node->data = timezone_find(constant_text(program, arg[1], "a time zone"));
    if (!node->data)
        refuse(program, arg[1]->source,
               "no such time zone: write it as 'Asia/Shanghai' or 'GMT+8'");
    if (!is_number(arg[0]->type)) {
        arg[0] = convert(program, arg[0], TIME);
        return;
    }
    int unit = hive_is_integer(type_of(arg[0])) ? MILLISECONDS : SECONDS;
    Node *time = node_over(program, arg[0]->source, convert(program, arg[0], NUMBER), TIME,
                           evaluate_from_epoch);
    time->variant = unit | IN_UTC;
    arg[0] = fold(program, time);
}

/* ---- Patterns. */

static void check_pattern(const Program *program, const Node *arg)
{
    Str pattern = constant_text(program, arg, "a format");
    const char *letters = program->lenient ? FORMAT_LETTERS " Y" : FORMAT_LETTERS;
    if (!is_date_pattern(pattern, letters))
        refuse(program, arg->source,
               "a format is like 'yyyy-MM-dd HH:mm:ss': its letters are %s, and any other letter "
               "or %% stands between single quotes",
               letters);
}

static bool evaluate_date_format(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Buf *text = empty_text(node, frame);
    if (node->args.n == 1)
        put_instant(text, result->time);
    else
        put_formatted(text, result->time, node->args.item[1]->constant.text);
    return give_text(node, frame, result);
}

static void prepare_date_format(Program *program, Node *node)
{
    if (node->args.n == 2)
        check_pattern(program, node->args.item[1]);
}

static void prepare_from_unixtime(Program *program, Node *node)
{
    Node **arg = node->args.item;
    arg[0] = call_on(program, "timestamp_seconds", node->source, arg[0]);
    prepare_date_format(program, node);
}

static bool evaluate_by_pattern(const Node *node, Frame *frame, Value *result)
{
    Instant time;
    if (!evaluate_arg(node, 0, frame, result) || result->text.n == 0)
        return false;
    if (!read_formatted(result->text, node->args.item[1]->constant.text, &time))
        return fault(frame, node->args.item[0], "is not a time in the format", result->text);
    return give_time(node, frame, time, result);
}

/* What is a time already needs no pattern. */
static void prepare_reading(Program *program, Node *node)
{
    Node **arg = node->args.item;
    if (node->args.n == 1 || arg[0]->type == DATE || arg[0]->type == TIME) {
        arg[0] = convert(program, arg[0], node->type);
        node->evaluate = evaluate_first;
        return;
    }
    arg[0] = convert(program, arg[0], TEXT);
    check_pattern(program, arg[1]);
}

static void prepare_unix_timestamp(Program *program, Node *node)
{
    const Function *reading = find_function(node->args.n ? STR("to_timestamp") : STR("now"));
    Node *time = call_function(program, reading, node->source, node->args);
    replace_call(node, node_over(program, node->source, time, NUMBER, evaluate_unix_timestamp));
}

/* clang-format off */
const Function CLOCK_FUNCTIONS[] = {
    {"current_date",       0, 0, {ANY},          DATE,   .evaluate = evaluate_now},
    {"current_timestamp",  0, 0, {ANY},          TIME,   .evaluate = evaluate_now},
    {"timestamp_seconds",  1, 1, {NUMBER},       TIME,   evaluate_from_epoch, .variant = SECONDS},
    {"timestamp_millis",   1, 1, {NUMBER},       TIME,   evaluate_from_epoch, .variant = MILLISECONDS},
    {"from_utc_timestamp", 2, 2, {ANY, TEXT},    TIME,   evaluate_zone_shift, true, prepare_zone_shift},
    {"to_utc_timestamp",   2, 2, {ANY, TEXT},    TIME,   evaluate_zone_shift, false, prepare_zone_shift},
    {"date_format",        2, 2, {TIME, TEXT},   TEXT,   evaluate_date_format, 0, prepare_date_format},
    {"from_unixtime",      1, 2, {NUMBER, TEXT}, TEXT,   evaluate_date_format, 0, prepare_from_unixtime},
    {"to_date",            1, 2, {ANY, TEXT},    DATE,   evaluate_by_pattern, 0, prepare_reading},
    {"to_timestamp",       1, 2, {ANY, TEXT},    TIME,   evaluate_by_pattern, 0, prepare_reading},
    {"unix_timestamp",     0, 2, {ANY},          NUMBER, .prepare = prepare_unix_timestamp},
    {0},
};
/* clang-format on */
