/* Functions of dates and times, which are local and know no zone. */
#include <strings.h>

#include "expr/functions.h"
#include "values/date_format.h"

#define OUTSIDE_CALENDAR "gives a date outside the years 1 to 9999"

static bool give_day(const Node *node, Frame *frame, int64_t day, Value *result)
{
    result->time = day * DAY;
    return (day >= FIRST_DAY && day <= LAST_DAY) || fault(frame, node, OUTSIDE_CALENDAR, (Str){0});
}

static int month_length(Date date)
{
    for (date.day = 31; !date_exists(date);)
        date.day--;
    return date.day;
}

/* The variant is the sign of the days. */
static bool evaluate_date_add(const Node *node, Frame *frame, Value *result)
{
    Value arg[2] = {0};
    return evaluate_args(node, frame, arg) &&
           give_day(node, frame, instant_day(arg[0].time) + node->variant * arg[1].whole, result);
}

static bool evaluate_datediff(const Node *node, Frame *frame, Value *result)
{
    Value arg[2] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    result->number = (Decimal){instant_day(arg[0].time) - instant_day(arg[1].time), 0};
    return true;
}

static bool evaluate_add_months(const Node *node, Frame *frame, Value *result)
{
    Value arg[2] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    Date from = day_date(instant_day(arg[0].time));
    int64_t months = from.year * 12 + from.month - 1 + arg[1].whole;
    Date to = {(int)(months / 12), (int)(months % 12) + 1, 1};
    if (!date_exists(to))
        return fault(frame, node, OUTSIDE_CALENDAR, (Str){0});
    int last = month_length(to);
    to.day = from.day == month_length(from) ? last : LESSER(from.day, last);
    return give_day(node, frame, date_day(to), result);
}

static bool evaluate_last_day(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Date date = day_date(instant_day(result->time));
    date.day = month_length(date);
    return give_day(node, frame, date_day(date), result);
}

/* The variant is the weekday. */
static bool evaluate_next_day(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Day day = instant_day(result->time);
    return give_day(node, frame, day + (node->variant - day_weekday(day) + 6) % 7 + 1, result);
}

static void prepare_next_day(Program *program, Node *node)
{
    const Node *arg = node->args.item[1];
    Str name = constant_text(program, arg, "a day of the week");
    for (int weekday = 1; weekday <= 7; weekday++)
        if (name.n >= 2 && name.n <= strlen(weekday_name(weekday)) &&
            strncasecmp(name.s, weekday_name(weekday), name.n) == 0)
            node->variant = weekday;
    if (!node->variant)
        refuse(program, arg->source, "next_day takes a day such as 'MO', 'Mon' or 'Monday'");
}

typedef enum {
    YEAR,
    QUARTER,
    MONTH,
    WEEK,
    DAY_OF_MONTH,
    DAY_FROM_SUNDAY,
    DAY_FROM_MONDAY,
    HOUR_OF_DAY,
    MINUTE_OF_HOUR,
    SECOND_OF_MINUTE,
} Part;

/* A week of ISO 8601 belongs to the year of its Thursday. */
static int week_of_year(Day day)
{
    Day thursday = day + 4 - day_weekday(day);
    return (thursday - date_day((Date){day_date(thursday).year, 1, 1})) / 7 + 1;
}

static int part_of(Instant time, Part part)
{
    Day day = instant_day(time);
    int second = (int)(time - (Instant)day * DAY);
    switch (part) {
    case YEAR:
        return day_date(day).year;
    case QUARTER:
        return (day_date(day).month + 2) / 3;
    case MONTH:
        return day_date(day).month;
    case WEEK:
        return week_of_year(day);
    case DAY_OF_MONTH:
        return day_date(day).day;
    case DAY_FROM_SUNDAY:
        return day_weekday(day) % 7 + 1;
    case DAY_FROM_MONDAY:
        return day_weekday(day) - 1;
    case HOUR_OF_DAY:
        return second / HOUR;
    case MINUTE_OF_HOUR:
        return second / MINUTE % 60;
    default:
        return second % MINUTE;
    }
}

static bool evaluate_part(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    result->number = (Decimal){part_of(result->time, (Part)node->variant), 0};
    return true;
}

/* A part of the clock may also be had of a time without a date, such as 12:58:59. */
static bool evaluate_clock_part(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result) || result->text.n == 0)
        return false;
    Str given = result->text, text = given;
    if (given.n > 2 && (given.s[1] == ':' || given.s[2] == ':')) {
        Buf *dated = empty_text(node, frame);
        buf_put(dated, STR("1970-01-01 "));
        buf_put(dated, given);
        text = buf_str(dated);
    }
    Instant time;
    const char *reason = instant_parse(text, &time, NULL);
    if (reason)
        return fault(frame, node->args.item[0], reason, given);
    result->number = (Decimal){part_of(time, (Part)node->variant), 0};
    return true;
}

static bool evaluate_date_trunc(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Day day = instant_day(result->time);
    if (node->variant == WEEK)
        return give_day(node, frame, day + 1 - day_weekday(day), result);
    Date date = day_date(day);
    if (node->variant == YEAR)
        date.month = 1;
    if (node->variant == QUARTER)
        date.month -= (date.month - 1) % 3;
    date.day = 1;
    return give_day(node, frame, date_day(date), result);
}

void prepare_date_trunc(Program *program, Node *node)
{
    static const struct {
        const char *name;
        Part part;
    } UNITS[] = {{"year", YEAR},       {"yyyy", YEAR}, {"yy", YEAR},
                 {"quarter", QUARTER}, {"q", QUARTER}, {"month", MONTH},
                 {"mon", MONTH},       {"mm", MONTH},  {"week", WEEK}};
    Node **arg = node->args.item;
    arg[0] = convert(program, arg[0], DATE);
    arg[1] = convert(program, arg[1], TEXT);
    node->type = DATE;
    node->evaluate = evaluate_date_trunc;
    Str name = constant_text(program, arg[1], "a unit");
    for (size_t i = 0; i < COUNT(UNITS); i++) {
        node->variant = (int)UNITS[i].part;
        if (is_word(name, UNITS[i].name))
            return;
    }
    refuse(program, arg[1]->source, "trunc takes 'YEAR', 'QUARTER', 'MONTH' or 'WEEK'");
}

static bool evaluate_date_format(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    put_formatted(empty_text(node, frame), result->time, node->args.item[1]->constant.text);
    return give_text(node, frame, result);
}

static void prepare_date_format(Program *program, Node *node)
{
    const Node *arg = node->args.item[1];
    Buf trial = {0};
    bool valid = put_formatted(&trial, 0, constant_text(program, arg, "a format"));
    buf_free(&trial);
    if (!valid)
        refuse(program, arg->source,
               "a format is like 'yyyy-MM-dd HH:mm:ss': its letters are " FORMAT_LETTERS
               ", and any other letter or %% stands between single quotes");
}

/* clang-format off */
const Function DATE_FUNCTIONS[] = {
    {"to_date",      1, 1, {DATE},        DATE,   .evaluate = evaluate_first},
    {"date_add",     2, 2, {DATE, WHOLE}, DATE,   evaluate_date_add, .variant = 1},
    {"date_sub",     2, 2, {DATE, WHOLE}, DATE,   evaluate_date_add, .variant = -1},
    {"add_months",   2, 2, {DATE, WHOLE}, DATE,   .evaluate = evaluate_add_months},
    {"last_day",     1, 1, {DATE},        DATE,   .evaluate = evaluate_last_day},
    {"next_day",     2, 2, {DATE, TEXT},  DATE,   evaluate_next_day, 0, prepare_next_day},
    {"datediff",     2, 2, {DATE, DATE},  NUMBER, .evaluate = evaluate_datediff},
    {"date_format",  2, 2, {TIME, TEXT},  TEXT,   evaluate_date_format, 0, prepare_date_format},
    {"year",         1, 1, {DATE},        NUMBER, evaluate_part, .variant = YEAR},
    {"quarter",      1, 1, {DATE},        NUMBER, evaluate_part, .variant = QUARTER},
    {"month",        1, 1, {DATE},        NUMBER, evaluate_part, .variant = MONTH},
    {"weekofyear",   1, 1, {DATE},        NUMBER, evaluate_part, .variant = WEEK},
    {"day",          1, 1, {DATE},        NUMBER, evaluate_part, .variant = DAY_OF_MONTH},
    {"dayofmonth",   1, 1, {DATE},        NUMBER, evaluate_part, .variant = DAY_OF_MONTH},
    {"dayofweek",    1, 1, {DATE},        NUMBER, evaluate_part, .variant = DAY_FROM_SUNDAY},
    {"weekday",      1, 1, {DATE},        NUMBER, evaluate_part, .variant = DAY_FROM_MONDAY},
    {"hour",         1, 1, {TEXT},        NUMBER, evaluate_clock_part, .variant = HOUR_OF_DAY},
    {"minute",       1, 1, {TEXT},        NUMBER, evaluate_clock_part, .variant = MINUTE_OF_HOUR},
    {"second",       1, 1, {TEXT},        NUMBER, evaluate_clock_part, .variant = SECOND_OF_MINUTE},
    {0},
};
/* clang-format on */
