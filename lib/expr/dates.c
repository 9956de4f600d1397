/* Functions of dates and times, which are local and know no zone. */
#include <strings.h>

#include "expr/functions.h"
#include "expr/parser.h"
#include "values/date_format.h"
#include "values/real.h"

bool give_time(const Node *node, Frame *frame, Instant time, Value *result)
{
    Day day = instant_day(time);
    result->time = node->type == DATE ? (Instant)day * DAY : time;
    return (time >= (Instant)FIRST_DAY * DAY && time < (Instant)(LAST_DAY + 1) * DAY) ||
           fault(frame, node, OUTSIDE_CALENDAR, (Str){0});
}

static bool give_day(const Node *node, Frame *frame, int64_t day, Value *result)
{
    return give_time(node, frame, day * DAY, result);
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

/* False if that is outside the calendar. A day that the month lacks becomes its last. */
static bool add_months(Date *date, int64_t count)
{
    int64_t months = date->year * 12 + date->month - 1 + count;
    Date first = {(int)(months / 12), (int)(months % 12) + 1, 1};
    if (months > 12 * 10000 || !date_exists(first))
        return false;
    *date = (Date){first.year, first.month, LESSER(date->day, month_length(first))};
    return true;
}

static bool evaluate_add_months(const Node *node, Frame *frame, Value *result)
{
    Value arg[2] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    Date date = day_date(instant_day(arg[0].time));
    if (date.day == month_length(date))
        date.day = 31;
    if (!add_months(&date, arg[1].whole))
        return fault(frame, node, OUTSIDE_CALENDAR, (Str){0});
    return give_day(node, frame, date_day(date), result);
}

/* What is left over counts in months of 31 days, unless both are the same day of their months, or
 * both the last. */
static bool evaluate_months_between(const Node *node, Frame *frame, Value *result)
{
    Value arg[2] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    Date a = day_date(instant_day(arg[0].time)), b = day_date(instant_day(arg[1].time));
    int64_t months = (a.year - b.year) * 12 + a.month - b.month, month = 31 * (int64_t)DAY,
            seconds = 0;
    if (a.day != b.day && (a.day != month_length(a) || b.day != month_length(b)))
        seconds =
            arg[0].time - arg[1].time - (int64_t)DAY * (date_day(a) - a.day - date_day(b) + b.day);
    Decimal between = {months * month + seconds, 0};
    decimal_divide(&between, (Decimal){month, 0}, 8);
    result->real = real_of_decimal(between);
    return true;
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
    DAY_OF_YEAR,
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
    case DAY_OF_YEAR:
        return day - date_day((Date){day_date(day).year, 1, 1}) + 1;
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

/* ---- Functions that are given the name of a unit. The variant is its Part. */

static Part unit_named(const Program *program, const Node *arg)
{
    static const char *const NAMES[] = {
        [YEAR] = "year years yyyy yy",        [QUARTER] = "quarter q",
        [MONTH] = "month months mon mm",      [WEEK] = "week weeks",
        [DAY_OF_MONTH] = "day days dd",       [DAY_OF_YEAR] = "doy",
        [DAY_FROM_SUNDAY] = "dayofweek dow",  [DAY_FROM_MONDAY] = "weekday",
        [HOUR_OF_DAY] = "hour hours",         [MINUTE_OF_HOUR] = "minute minutes",
        [SECOND_OF_MINUTE] = "second seconds"};
    Str name = constant_text(program, arg, "a unit");
    for (size_t part = 0; part < COUNT(NAMES); part++)
        if (is_among(name, NAMES[part]))
            return (Part)part;
    refuse(program, arg->source,
           "a unit is 'YEAR', 'QUARTER', 'MONTH', 'WEEK', 'DAY', 'HOUR', 'MINUTE' or 'SECOND'");
}

/* Of a unit that is shorter than a month. */
static int64_t seconds_in(Part unit)
{
    if (unit == WEEK)
        return 7 * (int64_t)DAY;
    if (unit < HOUR_OF_DAY)
        return DAY;
    if (unit == HOUR_OF_DAY)
        return HOUR;
    return unit == MINUTE_OF_HOUR ? MINUTE : 1;
}

/* The unit, which comes first, is no argument from here on. */
static void prepare_unit(Program *program, Node *node)
{
    node->variant = (int)unit_named(program, node->args.item[0]);
    ARRAY_DROP(&node->args, 1);
}

static bool evaluate_date_trunc(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Day day = instant_day(result->time);
    if (node->variant > WEEK) {
        result->time -= (result->time - (Instant)day * DAY) % seconds_in((Part)node->variant);
        return true;
    }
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
    Node **arg = node->args.item;
    arg[0] = convert(program, arg[0], DATE);
    arg[1] = convert(program, arg[1], TEXT);
    node->type = DATE;
    node->evaluate = evaluate_date_trunc;
    node->variant = (int)unit_named(program, arg[1]);
}

static bool evaluate_timestampadd(const Node *node, Frame *frame, Value *result)
{
    static const int MONTHS_IN[] = {[YEAR] = 12, [QUARTER] = 3, [MONTH] = 1};
    Value arg[2] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    Instant time = arg[1].time;
    if (node->variant <= MONTH) {
        Date date = day_date(instant_day(time));
        if (!add_months(&date, arg[0].whole * MONTHS_IN[node->variant]))
            return fault(frame, node, OUTSIDE_CALENDAR, (Str){0});
        time += (Instant)DAY * (date_day(date) - instant_day(time));
    } else {
        time += arg[0].whole * seconds_in((Part)node->variant);
    }
    return give_time(node, frame, time, result);
}

/* A date stays one, unless less than days are added. */
static void prepare_timestampadd(Program *program, Node *node)
{
    prepare_unit(program, node);
    Node **time = &node->args.item[1];
    if ((*time)->type == DATE && node->variant < HOUR_OF_DAY)
        node->type = DATE;
    *time = convert(program, *time, node->type);
}

/* clang-format off */
const Function DATE_FUNCTIONS[] = {
    {"date_add",       2, 2, {DATE, WHOLE},      DATE,   evaluate_date_add, .variant = 1},
    {"date_sub",       2, 2, {DATE, WHOLE},      DATE,   evaluate_date_add, .variant = -1},
    {"add_months",     2, 2, {DATE, WHOLE},      DATE,   .evaluate = evaluate_add_months},
    {"last_day",       1, 1, {DATE},             DATE,   .evaluate = evaluate_last_day},
    {"next_day",       2, 2, {DATE, TEXT},       DATE,   evaluate_next_day, 0, prepare_next_day},
    {"datediff",       2, 2, {DATE, DATE},       NUMBER, .evaluate = evaluate_datediff},
    {"year",           1, 1, {DATE},             NUMBER, evaluate_part, .variant = YEAR},
    {"quarter",        1, 1, {DATE},             NUMBER, evaluate_part, .variant = QUARTER},
    {"month",          1, 1, {DATE},             NUMBER, evaluate_part, .variant = MONTH},
    {"weekofyear",     1, 1, {DATE},             NUMBER, evaluate_part, .variant = WEEK},
    {"day",            1, 1, {DATE},             NUMBER, evaluate_part, .variant = DAY_OF_MONTH},
    {"dayofweek",      1, 1, {DATE},             NUMBER, evaluate_part, .variant = DAY_FROM_SUNDAY},
    {"weekday",        1, 1, {DATE},             NUMBER, evaluate_part, .variant = DAY_FROM_MONDAY},
    {"hour",           1, 1, {TEXT},             NUMBER, evaluate_clock_part, .variant = HOUR_OF_DAY},
    {"minute",         1, 1, {TEXT},             NUMBER, evaluate_clock_part, .variant = MINUTE_OF_HOUR},
    {"second",         1, 1, {TEXT},             NUMBER, evaluate_clock_part, .variant = SECOND_OF_MINUTE},
    {"dayofyear",      1, 1, {DATE},             NUMBER, evaluate_part, .variant = DAY_OF_YEAR},
    {"months_between", 2, 2, {TIME, TIME},       REAL,   .evaluate = evaluate_months_between},
    {"date_part",      2, 2, {TEXT, TIME},       NUMBER, evaluate_part, 0, prepare_unit},
    {"date_trunc",     2, 2, {TEXT, TIME},       TIME,   evaluate_date_trunc, 0, prepare_unit},
    {"timestampadd",   3, 3, {TEXT, WHOLE, ANY}, TIME,   evaluate_timestampadd, 0, prepare_timestampadd},
    {0},
};
/* clang-format on */
