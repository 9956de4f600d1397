/* Sets of recent days. Bit n stands for n days before some day that the owner of the set knows. */
#pragma once

#include "track/rules.h"

typedef uint64_t Days;

enum { TODAY = 1, YESTERDAY = 2 };

static inline Days last_days(size_t n)
{
    return ((Days)1 << n) - 1;
}

static inline bool has_day(Days days, int64_t age)
{
    return days >> age & 1;
}

static inline int count_days(Days days)
{
    return __builtin_popcountll(days);
}

/* These two give the number of a bit. The set is not empty. */
static inline int oldest_day(Days days)
{
    return 63 - __builtin_clzll(days);
}

static inline int newest_day(Days days)
{
    return __builtin_ctzll(days);
}

/* The same days, counted from a later day. Those that no longer vote are left out. */
static inline Days shift_days(Days days, int64_t by)
{
    return by >= MOST_VOTE_DAYS ? 0 : (days << by) & last_days(rules.vote_days);
}

static inline bool has_at_least(Days days, size_t n)
{
    return (size_t)count_days(days) >= n;
}

static inline bool more_than_percent(Days part, double percent, Days whole)
{
    return 100.0 * count_days(part) > percent * count_days(whole);
}

static inline bool less_than_percent(Days part, double percent, Days whole)
{
    return 100.0 * count_days(part) < percent * count_days(whole);
}

/* What holds for all users on the days up to one. */
typedef struct {
    Day day;
    Days delivered; /* the feed has a row of that day, of any user */
    Days workdays;
} History;

/* The same days, counted from the day before. */
static inline Days as_of_yesterday(Days days)
{
    return days >> 1;
}

#define NO_HISTORY       \
    {                    \
        .day = INT32_MAX \
    }
