/* Days and times on a clock without zones or leap seconds: local time as the feeds give it. */
#pragma once

#include "bytes/buf.h"

enum { MINUTE = 60, HOUR = 3600, DAY = 86400 };

typedef int32_t Day;     /* since 1970-01-01 */
typedef int64_t Instant; /* seconds since its midnight */

enum { FIRST_DAY = -719162, LAST_DAY = 2932896 }; /* 0001-01-01 and 9999-12-31 */

#define OUTSIDE_YEARS "is outside the years 1 to 9999"

typedef struct {
    int year, month, day;
} Date;

bool date_exists(Date date); /* in the years 1 to 9999 */
Day date_day(Date date);
Date day_date(Day day);
int day_weekday(Day day); /* Monday is 1, Sunday 7 */

static inline Day instant_day(Instant instant)
{
    return (Day)(instant / DAY - (instant % DAY < 0));
}

typedef struct {
    Instant first, last;
} TimeSpan;

#define NO_SPAN ((TimeSpan){1, 0})

static inline bool is_span(TimeSpan span)
{
    return span.first <= span.last;
}

/* A stamp is yyyyMMddHHmmss. A span is one stamp, or two in either order with a comma between. */
bool stamp_parse(Str text, Instant *instant);
TimeSpan span_parse(Str text); /* NO_SPAN if it is none */
void spans_parse(const Str *texts, size_t n, TimeSpan *spans);
#define NOT_A_SPAN "is not one or two times, as yyyyMMddHHmmss"

/* A date, with or without a time, as databases and spreadsheets write it, the year first:
 * 2018-05-03 08:05:00.0, 2018/5/3 8:05, 2018-05-03T08:05:00, 20180503 or a stamp.
 * A time with an offset becomes local time; see timezone.h.
 * Returns what is wrong, or NULL. has_time may be NULL. */
const char *instant_parse(Str text, Instant *instant, bool *has_time);

bool plain_date_parse(Str text, Instant *midnight); /* only YYYY-MM-DD */

/* The seconds ahead of UTC, from Z, UTC, +08, +0800 or +08:00, perhaps after a space. */
bool offset_parse(Str text, int *offset);

void put_stamp(Buf *out, Instant instant);
void put_date(Buf *out, Day day);            /* YYYY-MM-DD */
void put_instant(Buf *out, Instant instant); /* YYYY-MM-DD HH:MM:SS */
