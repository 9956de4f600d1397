/* China's public holidays and make-up workdays, as the State Council's yearly notices give them. */
#pragma once

#include "values/instant.h"

enum { CALENDAR_FIRST_YEAR = 2001, CALENDAR_LAST_YEAR = 2027 };

typedef enum {
    DAY_ORDINARY, /* no notice names it */
    DAY_HOLIDAY,
    DAY_WORKDAY, /* worked to make up for a holiday */
} DayKind;

DayKind calendar_kind(Day day);
const char *calendar_holiday(Day day); /* its Chinese name; NULL unless it is a DAY_HOLIDAY */

static inline bool day_is_worked(Day day, DayKind kind)
{
    return kind == DAY_WORKDAY || (kind == DAY_ORDINARY && day_weekday(day) <= 5);
}
