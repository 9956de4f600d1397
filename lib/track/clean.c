#include "track/clean.h"

#include "track/explain.h"

const char *const NOISE_NAMES[NOISE_KINDS] = {
    [REPEATS] = "dropped as a repeat",
    [CONFLICTS] = "dropped for another place in the same second",
    [SPIKES] = "dropped as a spike",
    [PINGPONGS] = "moved as ping-pong",
};

static void count_noise(Cleaner *cleaner, const Sighting *sighting, Noise noise)
{
    cleaner->noise_counts[noise]++;
    explain(sighting->time, "sighting", &sighting->spot, "%s", NOISE_NAMES[noise]);
}

static int by_time_and_place(const void *left, const void *right)
{
    const Sighting *a = left, *b = right;
    return a->time != b->time ? ORDER(a->time, b->time) : spot_compare(&a->spot, &b->spot);
}

/* Insertion sort, since they come nearly in order and are usually few. */
static void sort_sightings(Sighting *s, size_t n)
{
    enum { FEW = 400 };
    if (n > FEW)
        qsort(s, n, sizeof *s, by_time_and_place);
    for (size_t i = 1; i < n; i++) {
        Sighting moved = s[i];
        size_t k = i;
        for (; k > 0 && by_time_and_place(&moved, &s[k - 1]) < 0; k--)
            s[k] = s[k - 1];
        s[k] = moved;
    }
}

/* Of n sorted sightings in one second, keeps the nearest to the sighting before. That one is not
 * used if it is older than the days that vote, since the state no longer has it. */
static const Sighting *choose_in_second(Cleaner *cleaner, const Sighting *s, size_t n)
{
    const Sighting *best = s, *last = ARRAY_LAST(&cleaner->unchecked);
    bool remembered = last && s->time - last->time <= (Instant)rules.vote_days * DAY;
    for (size_t i = 1; remembered && i < n; i++)
        if (s[i].spot.grid != s[i - 1].spot.grid &&
            spot_distance(&s[i].spot, &last->spot) < spot_distance(&best->spot, &last->spot))
            best = &s[i];
    for (size_t i = 0; i < n; i++) {
        bool is_repeat = i > 0 && spot_compare(&s[i].spot, &s[i - 1].spot) == 0;
        if (&s[i] != best)
            count_noise(cleaner, &s[i], is_repeat ? REPEATS : CONFLICTS);
    }
    return best;
}

static void keep_one_a_second(Cleaner *cleaner, Instant complete_until)
{
    Sighting *s = cleaner->ahead.item;
    size_t n = cleaner->ahead.n, first = 0;
    sort_sightings(s, n);
    while (first < n && s[first].time < complete_until) {
        size_t end = first + 1;
        while (end < n && s[end].time == s[first].time)
            end++;
        const Sighting *kept =
            end - first == 1 ? &s[first] : choose_in_second(cleaner, &s[first], end - first);
        if (!cleaner->unchecked.n) { /* a user's first sighting is always clean */
            *ARRAY_PUSH(&cleaner->unsettled) = *kept;
            *ARRAY_PUSH(&cleaner->clean) = *kept;
        }
        *ARRAY_PUSH(&cleaner->unchecked) = *kept;
        first = end;
    }
    ARRAY_DROP(&cleaner->ahead, first);
}

static inline bool jumps(const Sighting *from, const Sighting *to)
{
    double reach = rules.spike_speed * (double)(to->time - from->time);
    return !spots_within(&from->spot, &to->spot, GREATER(rules.spike_metres, reach));
}

/* Whether a sighting at `complete_until` or later could make a spike of all after s[0]. */
static bool may_jump_back(const Sighting *s, size_t n, Instant complete_until)
{
    double farthest = spot_distance(&s[0].spot, &s[n - 1].spot) + rules.spike_return_metres;
    return complete_until != FOREVER &&
           (complete_until - s[1].time <= rules.spike_time ||
            farthest > rules.spike_speed * (double)(complete_until - s[n - 1].time));
}

/* The index of the next sighting to keep after s[0] may be one of these. */
enum { UNDECIDED = 0, NO_NOISE = 1 };

static size_t index_after_spike(const Sighting *s, size_t n, Instant complete_until)
{
    if (!jumps(&s[0], &s[1]))
        return NO_NOISE;
    for (size_t i = 2; i < n; i++) {
        if (spots_within(&s[0].spot, &s[i].spot, rules.spike_return_metres))
            return jumps(&s[i - 1], &s[i]) ? i : NO_NOISE;
        if (s[i].time - s[1].time > rules.spike_time)
            return NO_NOISE;
    }
    return may_jump_back(s, n, complete_until) ? UNDECIDED : NO_NOISE;
}

static void drop_spikes(Cleaner *cleaner, Instant complete_until)
{
    const Sighting *s = cleaner->unchecked.item;
    size_t n = cleaner->unchecked.n, at = 0;
    while (at + 1 < n) {
        size_t step = index_after_spike(s + at, n - at, complete_until);
        if (step == UNDECIDED)
            break;
        for (size_t i = 1; i < step; i++)
            count_noise(cleaner, &s[at + i], SPIKES);
        at += step;
        *ARRAY_PUSH(&cleaner->unsettled) = s[at];
    }
    ARRAY_DROP(&cleaner->unchecked, at);
}

static size_t index_after_pingpong(const Sighting *s, size_t n, Instant complete_until)
{
    for (size_t i = 1; i < n; i++) {
        if (s[i].time - s[0].time > rules.pingpong_time ||
            !spots_within(&s[0].spot, &s[i].spot, rules.pingpong_metres))
            return NO_NOISE;
        if (spot_compare(&s[0].spot, &s[i].spot) == 0)
            return i;
    }
    return complete_until - s[0].time > rules.pingpong_time ? NO_NOISE : UNDECIDED;
}

static void settle_pingpong(Cleaner *cleaner, Instant complete_until)
{
    const Sighting *s = cleaner->unsettled.item;
    size_t n = cleaner->unsettled.n, at = 0;
    while (at + 1 < n) {
        size_t step = index_after_pingpong(s + at, n - at, complete_until);
        if (step == UNDECIDED)
            break;
        for (size_t i = 1; i < step; i++) {
            count_noise(cleaner, &s[at + i], PINGPONGS);
            *ARRAY_PUSH(&cleaner->clean) = (Sighting){s[at + i].time, s[at].spot};
        }
        at += step;
        *ARRAY_PUSH(&cleaner->clean) = s[at];
    }
    ARRAY_DROP(&cleaner->unsettled, at);
}

static Instant first_held(const SightingList *stage, Instant otherwise)
{
    return stage->n > 1 ? stage->item[1].time : otherwise;
}

Instant clean_until(Cleaner *cleaner, Instant complete_until)
{
    cleaner->clean.n = 0;
    cleaner->previous = cleaner->unsettled.n ? *cleaner->unsettled.item : (Sighting){0};
    keep_one_a_second(cleaner, complete_until);
    drop_spikes(cleaner, complete_until);
    complete_until = first_held(&cleaner->unchecked, complete_until);
    settle_pingpong(cleaner, complete_until);
    return first_held(&cleaner->unsettled, complete_until);
}

bool was_seen_near(const Cleaner *cleaner, const Spot *place, double metres)
{
    ARRAY_EACH (sighting, &cleaner->clean)
        if (is_near(place, &sighting->spot, metres))
            return true;
    return false;
}

void cleaner_clear(Cleaner *cleaner)
{
    cleaner->ahead.n = cleaner->unchecked.n = cleaner->unsettled.n = cleaner->clean.n = 0;
}

void cleaner_free(Cleaner *cleaner)
{
    ARRAY_FREE(&cleaner->ahead);
    ARRAY_FREE(&cleaner->unchecked);
    ARRAY_FREE(&cleaner->unsettled);
    ARRAY_FREE(&cleaner->clean);
}
