/* A year of the built-in calendar or of the user's. It knows a month more at either end, since a
 * holiday may begin in the year before. */
#pragma once

#include "bytes/arena.h"
#include "place/calendar.h"

enum { YEAR_MARGIN = 31, YEAR_DAYS_KNOWN = 366 + 2 * YEAR_MARGIN };

typedef struct {
    Day first, last;
    bool covered; /* the calendar has some day of it */
    DayKind kind[YEAR_DAYS_KNOWN];
    Str name[YEAR_DAYS_KNOWN]; /* of a holiday, as a field; empty if it has none */
    Arena text;
} Year;

typedef struct {
    const char *path; /* NULL for the built-in calendar */
    const char *encoding;
    bool with_names; /* without a header, it has a third column */
} CalendarFile;

/* Warns if the year is not covered. */
void year_load(Year *year, int number, CalendarFile file);

static inline bool year_knows(const Year *year, Day day)
{
    return day >= year->first - YEAR_MARGIN && day <= year->last + YEAR_MARGIN;
}

static inline int year_place(const Year *year, Day day)
{
    return day - year->first + YEAR_MARGIN;
}

static inline DayKind year_kind(const Year *year, Day day)
{
    return year->kind[year_place(year, day)];
}
