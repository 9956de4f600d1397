#include "date.h"

#include "place/calendar.h"
#include "rows/header.h"
#include "rows/loop.h"

static const char COLUMNS[] =
    "date_id,year_name_cn,year_month_id,year_month_cn,quota_id,quota_namecn,quota_nameen,"
    "quota_shortnameen,week_in_year_id,week_in_year_name_cn,week_in_year_name_en,weekday,"
    "weekday_cn,weekday_en,weekday_short_name_en,yyyymmdd,yyyymmdd_cn,is_workday,is_weekend,"
    "is_holiday,date_type";

typedef struct {
    Day first, last;
    DayKind kind[366];
    bool covered;
} Year;

static void take_holidays(Block *block, void *context)
{
    enum { DATE, KIND };
    static char *words[] = {(char *)"holiday", (char *)"workday"};
    Year *year = context;
    for (Row row; next_row(block, &row);) {
        Instant instant;
        const char *fault = instant_parse(str_trim(row_field(&row, DATE)), &instant, NULL);
        size_t word = header_column(&(Names){words, COUNT(words)}, row_field(&row, KIND));
        if (fault) {
            reject_row(block, &row, DATE, fault);
        } else if (word == NOT_FOUND) {
            reject_row(block, &row, KIND, "is neither holiday nor workday");
        } else if (instant_day(instant) >= year->first && instant_day(instant) <= year->last) {
            DayKind kind = word ? DAY_WORKDAY : DAY_HOLIDAY;
            DayKind *known = &year->kind[instant_day(instant) - year->first];
            if (*known != DAY_ORDINARY && *known != kind)
                reject_row(block, &row, DATE, "is listed both as a holiday and as a workday");
            *known = kind;
            year->covered = true;
        }
    }
}

/* Apart from the command's own tally: a calendar with a line left out would be a wrong one. */
static void read_holidays(Year *year, const char *path, const char *encoding)
{
    Command reading = {
        .threads = 1,
        .dialect = {.encoding = encoding, .optional = (const bool[]){false, false}},
    };
    names_add(&reading.operands, str(path));
    names_split(&reading.dialect.columns, "date,kind", ',');
    Reader *reader = command_input(&reading);
    loop_rows(&reading, reader, &(Loop){.work = take_holidays, .context = year});
    reader_close(reader);
    names_free(&reading.operands);
    names_free(&reading.dialect.columns);
}

static void put_week(Buf *out, Day day, Week week)
{
    /* An ISO week belongs to the year that has its Thursday. */
    Day anchor = week == WEEK_ISO ? day + 4 - day_weekday(day) : day;
    int year = day_date(anchor).year;
    Day first = date_day((Date){year, 1, 1});
    int number = (anchor - first + (week == WEEK_ISO ? 0 : day_weekday(first) % 7)) / 7 + 1;
    buf_printf(out, "%04dW%d\t%04d第%d周\t%04d W%d\t", year, number, year, number, year, number);
}

static void put_day(Rows *rows, Day day, DayKind kind, Week week)
{
    static const char *const chinese[] = {"一", "二", "三", "四", "五", "六", "日"};
    static const char *const english[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                          "Friday", "Saturday", "Sunday"};
    Buf *out = &rows->text;
    Date date = day_date(day);
    int y = date.year, m = date.month, d = date.day, q = (m + 2) / 3, w = day_weekday(day);
    bool weekend = w > 5, holiday = kind == DAY_HOLIDAY;
    bool workday = day_is_worked(day, kind);

    buf_printf(out, "%04d%02d%02d\t%04d年\t%04d%02d\t%04d年%02d月\t", y, m, d, y, y, m, y, m);
    buf_printf(out, "%04dQ%d\t第%s季度\t%04d Q%d\tQ%d\t", y, q, chinese[q - 1], y, q, q);
    put_week(out, day, week);
    buf_printf(out, "%d\t星期%s\t%s\t%.3s\t", w, chinese[w - 1], english[w - 1], english[w - 1]);
    buf_printf(out, "%04d-%02d-%02d\t%04d年%02d月%02d日\t", y, m, d, y, m, d);
    buf_printf(out, "%c\t%c\t%c\t", "ny"[workday], "ny"[weekend], "ny"[holiday]);
    put_field(rows, str(holiday ? "法定节假日" : workday ? "工作日" : "周末"));
    end_row(rows);
}

void write_dates(Command *command, int number, Week week, const char *holidays)
{
    Year year = {.first = date_day((Date){number, 1, 1}), .last = date_day((Date){number, 12, 31})};
    if (holidays) {
        read_holidays(&year, holidays, command->dialect.encoding);
    } else {
        year.covered = number >= CALENDAR_FIRST_YEAR && number <= CALENDAR_LAST_YEAR;
        for (Day day = year.first; day <= year.last; day++)
            year.kind[day - year.first] = calendar_kind(day);
    }
    if (!year.covered)
        warning("%s does not cover %d, so the year has no holidays%s",
                holidays ? holidays : "the built-in calendar", number,
                holidays ? "" : "; give them with --holidays");

    Names columns = {0};
    Rows rows = {0};
    names_split(&columns, COLUMNS, ',');
    for (Day day = year.first; day <= year.last; day++)
        put_day(&rows, day, year.kind[day - year.first], week);
    writer_put(command_output(command, "-", &columns), &rows);
    buf_free(&rows.text);
    names_free(&columns);
}
