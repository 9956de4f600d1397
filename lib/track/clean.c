#include "track/clean.h"

#include "track/rules.h"
#include "track/story.h"

const char *const FLAW_NAMES[FLAWS] = {
    [REPEATS] = "dropped as a repeat",
    [RIVALS] = "dropped for another place in the same second",
    [SPIKES] = "dropped as a spike",
    [PINGPONGS] = "moved as ping-pong",
};

static void note_flaw(Cleaner *cleaner, const Sighting *sighting, Flaw flaw)
{
    cleaner->flaws[flaw]++;
    tell(sighting->time, "sighting", &sighting->spot, "%s", FLAW_NAMES[flaw]);
}

static int by_time_and_place(const void *left, const void *right)
{
    const Sighting *a = left, *b = right;
    return a->time != b->time ? ORDER(a->time, b->time) : spot_compare(&a->spot, &b->spot);
}

/* They come nearly in order, and as a rule they are few. */
static void sort_sightings(Sighting *s, size_t n)
{
    enum { FEW = 400 };
    if (n > FEW)
        qsort(s, n, sizeof *s, by_time_and_place);
    for (size_t i = 1, k; i < n; i++) {
        Sighting moved = s[i];
        for (k = i; k > 0 && by_time_and_place(&moved, &s[k - 1]) < 0; k--)
            s[k] = s[k - 1];
        s[k] = moved;
    }
}

/* Of n sightings in one second, sorted. A user who was long away is new again. */
static const Sighting *choose(Cleaner *cleaner, const Sighting *s, size_t n)
{
    const Sighting *best = s, *last = BUF_LAST(Sighting, &cleaner->unchecked);
    bool remembered = last && s->time - last->time <= (Instant)rules.vote_days * DAY;
    for (size_t i = 1; remembered && i < n; i++)
        if (s[i].spot.grid != s[i - 1].spot.grid &&
            spot_distance(&s[i].spot, &last->spot) < spot_distance(&best->spot, &last->spot))
            best = &s[i];
    for (size_t i = 0; i < n; i++)
        if (&s[i] != best)
            note_flaw(cleaner, &s[i],
                      i && spot_compare(&s[i].spot, &s[i - 1].spot) == 0 ? REPEATS : RIVALS);
    return best;
}

static void keep_one_a_second(Cleaner *cleaner, Instant horizon)
{
    Sighting *s = BUF_ITEMS(Sighting, &cleaner->ahead);
    size_t n = BUF_COUNT(Sighting, &cleaner->ahead), first = 0;
    sort_sightings(s, n);
    for (size_t end = 0; first < n && s[first].time < horizon; first = end) {
        while (end < n && s[end].time == s[first].time)
            end++;
        const Sighting *kept =
            end - first == 1 ? &s[first] : choose(cleaner, &s[first], end - first);
        if (!cleaner->unchecked.n) /* a user's very first has nothing to be held against */
            *BUF_PUSH(Sighting, &cleaner->unsettled) = *BUF_PUSH(Sighting, &cleaner->clean) = *kept;
        *BUF_PUSH(Sighting, &cleaner->unchecked) = *kept;
    }
    buf_drop(&cleaner->ahead, first * sizeof *s);
}

static inline bool jumps(const Sighting *from, const Sighting *to)
{
    double reach = rules.spike_speed * (double)(to->time - from->time);
    return !spots_within(&from->spot, &to->spot, GREATER(rules.spike_metres, reach));
}

/* Whether a sighting at the horizon or later could make a spike of all after s[0]. */
static bool may_jump_back(const Sighting *s, size_t n, Instant horizon)
{
    double farthest = spot_distance(&s[0].spot, &s[n - 1].spot) + rules.spike_return_metres;
    return horizon != FOREVER && (horizon - s[1].time <= rules.spike_time ||
                                  farthest > rules.spike_speed * (double)(horizon - s[n - 1].time));
}

/* Which is the next to keep after s[0], or 0 if that cannot be told yet. */
static size_t past_spike(const Sighting *s, size_t n, Instant horizon)
{
    if (!jumps(&s[0], &s[1]))
        return 1;
    for (size_t i = 2; i < n; i++) {
        if (spots_within(&s[0].spot, &s[i].spot, rules.spike_return_metres))
            return jumps(&s[i - 1], &s[i]) ? i : 1;
        if (s[i].time - s[1].time > rules.spike_time)
            return 1;
    }
    return !may_jump_back(s, n, horizon);
}

static void drop_spikes(Cleaner *cleaner, Instant horizon)
{
    const Sighting *s = BUF_ITEMS(Sighting, &cleaner->unchecked);
    size_t n = BUF_COUNT(Sighting, &cleaner->unchecked), at = 0;
    for (size_t step; at + 1 < n && (step = past_spike(s + at, n - at, horizon)); at += step) {
        for (size_t i = 1; i < step; i++)
            note_flaw(cleaner, &s[at + i], SPIKES);
        *BUF_PUSH(Sighting, &cleaner->unsettled) = s[at + step];
    }
    buf_drop(&cleaner->unchecked, at * sizeof *s);
}

/* Which is the return to s[0]; 1 if there is none, or 0 if that cannot be told yet. */
static size_t past_pingpong(const Sighting *s, size_t n, Instant horizon)
{
    for (size_t i = 1; i < n; i++) {
        if (s[i].time - s[0].time > rules.pingpong_time ||
            !spots_within(&s[0].spot, &s[i].spot, rules.pingpong_metres))
            return 1;
        if (spot_compare(&s[0].spot, &s[i].spot) == 0)
            return i;
    }
    return horizon - s[0].time > rules.pingpong_time;
}

static void settle_pingpong(Cleaner *cleaner, Instant horizon)
{
    const Sighting *s = BUF_ITEMS(Sighting, &cleaner->unsettled);
    size_t n = BUF_COUNT(Sighting, &cleaner->unsettled), at = 0;
    for (size_t step; at + 1 < n && (step = past_pingpong(s + at, n - at, horizon)); at += step) {
        for (size_t i = 1; i < step; i++) {
            note_flaw(cleaner, &s[at + i], PINGPONGS);
            *BUF_PUSH(Sighting, &cleaner->clean) = (Sighting){s[at + i].time, s[at].spot};
        }
        *BUF_PUSH(Sighting, &cleaner->clean) = s[at + step];
    }
    buf_drop(&cleaner->unsettled, at * sizeof *s);
}

static Instant first_held(const Buf *stage, Instant otherwise)
{
    return BUF_COUNT(Sighting, stage) > 1 ? BUF_ITEMS(Sighting, stage)[1].time : otherwise;
}

Instant clean_until(Cleaner *cleaner, Instant horizon)
{
    cleaner->clean.n = 0;
    cleaner->previous =
        cleaner->unsettled.n ? *BUF_ITEMS(Sighting, &cleaner->unsettled) : (Sighting){0};
    keep_one_a_second(cleaner, horizon);
    drop_spikes(cleaner, horizon);
    horizon = first_held(&cleaner->unchecked, horizon);
    settle_pingpong(cleaner, horizon);
    return first_held(&cleaner->unsettled, horizon);
}
