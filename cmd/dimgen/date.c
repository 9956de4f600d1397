#include "date.h"

static const char COLUMNS[] =
    "date_id,year_name_cn,year_month_id,year_month_cn,quota_id,quota_namecn,quota_nameen,"
    "quota_shortnameen,week_in_year_id,week_in_year_name_cn,week_in_year_name_en,weekday,"
    "weekday_cn,weekday_en,weekday_short_name_en,yyyymmdd,yyyymmdd_cn,is_workday,is_weekend,"
    "is_holiday,date_type";

static void put_week(Buf *out, Day day, Week week)
{
    /* An ISO week belongs to the year that has its Thursday. */
    Day anchor = week == WEEK_ISO ? day + 4 - day_weekday(day) : day;
    int year = day_date(anchor).year;
    Day first = date_day((Date){year, 1, 1});
    int days_since_sunday = week == WEEK_ISO ? 0 : day_weekday(first) % 7;
    int number = (anchor - first + days_since_sunday) / 7 + 1;
    buf_printf(out, "%04dW%d\t%04d第%d周\t%04d W%d\t", year, number, year, number, year, number);
}

static const char *date_type(bool holiday, bool workday)
{
    if (holiday)
        return "法定节假日";
    return workday ? "工作日" : "周末";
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
    put_field(rows, str(date_type(holiday, workday)));
    end_row(rows);
}

void write_dates(Command *command, const Year *year, Week week)
{
    Names columns = {0};
    Rows rows = {0};
    names_split(&columns, COLUMNS, ',');
    for (Day day = year->first; day <= year->last; day++)
        put_day(&rows, day, year_kind(year, day), week);
    writer_put(command_output(command, "-", &columns), &rows);
    buf_free(&rows.text);
    names_free(&columns);
}
