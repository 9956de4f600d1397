#include "holidays.h"

#include <stdlib.h>

static bool is_off(const Year *year, Day day)
{
    return year_knows(year, day) && !day_is_worked(day, year_kind(year, day));
}

/* Days off in a row are one holiday, if one of them is in the notice. It has all their names. */
static void put_days_off(Rows *rows, const Year *year, Day first, Day last)
{
    Names names = {0};
    bool is_holiday = false;
    for (Day day = first; day <= last; day++) {
        Str name = year->name[year_place(year, day)];
        is_holiday |= year_kind(year, day) == DAY_HOLIDAY;
        if (name.n)
            names_add_new(&names, name);
    }
    if (is_holiday) {
        put_date(&rows->text, first);
        end_field(rows);
        put_date(&rows->text, last);
        end_field(rows);
        char *joined = names_join(&names, "、");
        put_field(rows, names.n ? str(joined) : NULL_FIELD);
        end_row(rows);
        free(joined);
    }
    names_free(&names);
}

void write_holidays(Command *command, const Year *year)
{
    Names columns = {0};
    Rows rows = {0};
    names_split(&columns, "first_day,last_day,name", ',');
    for (Day last = year->first; last <= year->last; last++) {
        if (!is_off(year, last) || is_off(year, last + 1))
            continue;
        Day first = last;
        while (is_off(year, first - 1))
            first--;
        put_days_off(&rows, year, first, last);
    }
    writer_put(command_output(command, "-", &columns), &rows);
    buf_free(&rows.text);
    names_free(&columns);
}
