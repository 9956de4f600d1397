#include "holes.h"

#include <stdlib.h>

#include "warehouse/settings.h"

enum {
    USUAL_DAYS = 28,
    USUAL_MONTHS = 6, /* or years */
    FALL = 10,        /* to a tenth of the usual rows, or less */

    /* How many rows must be lost, for chance to be no explanation. */
    LEAST_COUNTED = 50,
    LEAST_IN_ABSENT_HOURS = 10,
    MANY_ROWS = 1000,
    LEAST_DAYS = 3, /* to compare with, unless the rows are many */
};

/* A partition, and those that it is compared with. */
typedef struct {
    const Census *now;
    const Census *usual[USUAL_DAYS];
    size_t n;
    uint64_t usual_day;         /* its rows */
    uint64_t least_lost;        /* fewer rows than these may be missing by chance */
    const Census *weeks_ago[2]; /* the same weekday, or NULL */
} Comparison;

static int by_size(const void *a, const void *b)
{
    return ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

/* The median. */
static uint64_t usual_rows(const Comparison *comparison, Str slice, Slots slots)
{
    uint64_t rows[USUAL_DAYS];
    for (size_t i = 0; i < comparison->n; i++)
        rows[i] = rows_in_slots(census_slice(comparison->usual[i], slice), slots);
    qsort(rows, comparison->n, sizeof *rows, by_size);
    return rows[(comparison->n - 1) / 2];
}

/* History starts at SINCE, so that the order in which days were built makes no difference. */
static Comparison compare(Census *census)
{
    Comparison comparison = {.now = census};
    size_t length = strlen(census->partition->key);
    int most = length == DAY_KEY ? USUAL_DAYS : USUAL_MONTHS;
    const char *since = setting("SINCE");
    for (int back = 1; length && back <= most; back++) {
        census = census_before(census);
        if (!census->is_comparable || census->is_of_few ||
            strncmp(census->partition->key, since, length) < 0)
            continue;
        comparison.usual[comparison.n++] = census;
        if (back == 7 || back == 14)
            comparison.weeks_ago[back / 14] = census;
    }
    comparison.usual_day = comparison.n ? usual_rows(&comparison, WHOLE_TABLE, OWN_SLOTS) : 0;
    comparison.least_lost = GREATER((uint64_t)(LEAST_COUNTED * comparison.now->weight),
                                    LESSER(comparison.usual_day / 20, MANY_ROWS));
    return comparison;
}

static bool has_fallen(uint64_t rows, uint64_t usual)
{
    return rows * FALL <= usual;
}

/* The slots that have fallen against most of the usual days, and those that most of them fill. */
static Slots find_fallen(const Comparison *comparison, Str slice, Slots *filled)
{
    const Spread *now = census_slice(comparison->now, slice);
    size_t falls[SLOTS] = {0}, fills[SLOTS] = {0};
    for (size_t i = 0; i < comparison->n; i++) {
        const Spread *usual = census_slice(comparison->usual[i], slice);
        for (int slot = 0; slot < OTHER_DAY; slot++) {
            falls[slot] += has_fallen(now->rows[slot], usual->rows[slot]);
            fills[slot] += usual->rows[slot] != 0;
        }
    }
    Slots fallen = *filled = 0;
    for (int slot = 0; slot < OTHER_DAY; slot++) {
        fallen |= (Slots)(2 * falls[slot] > comparison->n) << slot;
        *filled |= (Slots)(2 * fills[slot] > comparison->n) << slot;
    }
    return fallen;
}

/* An hour that is always empty is part of a hole only between hours that are not, or beside one. */
static Slots without_idle_runs(Slots fallen, Slots filled)
{
    Slots kept = fallen & filled;
    for (int i = 0; i < HOURS; i++)
        kept |= fallen & (kept << 1 | kept >> 1);
    return kept;
}

static bool is_weekly(const Comparison *comparison, Str slice, Slots slots, uint64_t usual)
{
    for (size_t i = 0; i < COUNT(comparison->weeks_ago); i++) {
        const Census *then = comparison->weeks_ago[i];
        if (!then || rows_in_slots(census_slice(then, slice), slots) * FALL > 2 * usual)
            return false;
    }
    return true;
}

/* A few days that are all different show no habit. */
static bool is_steady(const Comparison *comparison, Str slice, Slots slots, uint64_t usual)
{
    size_t alike = 0;
    for (size_t i = 0; i < comparison->n; i++) {
        uint64_t rows = rows_in_slots(census_slice(comparison->usual[i], slice), slots);
        alike += 2 * rows >= usual;
    }
    return alike >= LEAST_DAYS;
}

/* A few people may all be somewhere else today, or awake at other hours. So few rows count as lost
 * only if they are a good part of the day, and the day is short of them. */
static bool is_beyond_chance(const Comparison *comparison, Str slice, Slots slots, uint64_t usual)
{
    const Census *now = comparison->now;
    bool is_all = slots == OWN_SLOTS && str_equal(slice, WHOLE_TABLE);
    if (is_all && expected_of(now->partition->table)->is_snapshot)
        return true;
    if (comparison->n >= LEAST_DAYS &&
        usual_rows(comparison, slice, slots & now->absent) >= LEAST_IN_ABSENT_HOURS)
        return true;
    if (usual < comparison->least_lost)
        return false;
    uint64_t day = rows_in_slots(census_slice(now, WHOLE_TABLE), OWN_SLOTS);
    return usual >= MANY_ROWS ||
           (is_steady(comparison, slice, slots, usual) && day + usual / 2 <= comparison->usual_day);
}

static bool covers(Str wide, Str narrow)
{
    return wide.n == 0 || str_equal(wide, narrow);
}

static void judge_slice(Holes *holes, const Comparison *comparison, Str slice, Slots judged)
{
    Hole hole = {.group = slice};
    hole.feed = next_word(&hole.group);
    ARRAY_EACH (wider, holes)
        if (covers(wider->feed, hole.feed) && covers(wider->group, hole.group))
            judged &= ~wider->slots;
    Slots filled, fallen = find_fallen(comparison, slice, &filled);
    hole.slots = without_idle_runs(fallen & judged, filled);
    if (!hole.slots)
        return;

    uint64_t rows = rows_in_slots(census_slice(comparison->now, slice), hole.slots);
    uint64_t usual = usual_rows(comparison, slice, hole.slots);
    if (!has_fallen(rows, usual) || is_weekly(comparison, slice, hole.slots, usual) ||
        !is_beyond_chance(comparison, slice, hole.slots, usual))
        return;
    *ARRAY_PUSH(holes) = hole;
}

/* 0 for the whole table, 1 for a feed, 2 for a group, and 3 for a group of one feed. */
static int narrowness(Str slice)
{
    return (slice.s[0] != '\t') + 2 * (slice.s[slice.n - 1] != '\t');
}

static bool is_worth_judging(const Comparison *comparison, Record *slice)
{
    int level = narrowness(record_key(slice));
    if (level % 2 && !comparison->now->has_feeds)
        return false;
    return level == 0 ||
           rows_in_slots(RECORD_VALUE(Spread, slice), OWN_SLOTS) >= comparison->least_lost;
}

void find_holes(Holes *holes, Census *census, Slots judged)
{
    Comparison comparison = compare(census);
    Names slices = {0};
    if (!census->is_comparable)
        return;
    /* What most of the days have, one of the first half has. */
    for (size_t i = 0; 2 * i < comparison.n; i++)
        EACH_RECORD (record, &comparison.usual[i]->slices.records)
            if (is_worth_judging(&comparison, record))
                names_add_new(&slices, record_key(record));
    names_sort(&slices);
    for (int level = 0; level <= 3; level++)
        for (size_t i = 0; i < slices.n; i++)
            if (narrowness(str(slices.name[i])) == level)
                judge_slice(holes, &comparison, str(slices.name[i]), judged);
    ARRAY_EACH (hole, holes) {
        hole->feed = str(keep(hole->feed));
        hole->group = str(keep(hole->group));
    }
    names_free(&slices);
}

double usual_share(Census *census, Slots slots)
{
    Comparison comparison = compare(census);
    uint64_t all = comparison.usual_day;
    return all ? (double)usual_rows(&comparison, WHOLE_TABLE, slots) / (double)all : 1;
}
