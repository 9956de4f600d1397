#include "track/stays.h"

#include "track/rules.h"
#include "track/story.h"

static void extend(Stays *stays, const Sighting *sighting)
{
    Sighting *last = &stays->open.last;
    share_of(&stays->cells, &last->spot)->weight += sighting->time - last->time;
    *last = *sighting;
}

static void list_open_stay(Stays *stays)
{
    *BUF_PUSH(Stay, &stays->found) =
        (Stay){stays->open.first, stays->open.last.time, heaviest_pool(&stays->cells, 0).heaviest};
}

static void close_stay(Stays *stays, const char *why)
{
    list_open_stay(stays);
    const Stay *stay = &BUF_ITEMS(Stay, &stays->found)[stays->closed++];
    tell(stay->last, "stay", &stay->spot, "ends after %jd minutes: %s",
         (intmax_t)((stay->last - stay->first) / MINUTE), why);
    stays->open = (OpenStay){0};
    stays->cells.n = 0;
}

/* Nothing more will be seen before this time. */
static void wait_until(Stays *stays, Instant time)
{
    if (stays->open.anchor.grid && time - stays->open.last.time > rules.stay_gap)
        close_stay(stays, "a gap follows");
    if (stays->run.n && time - BUF_LAST(Sighting, &stays->run)->time > rules.stay_gap)
        stays->run.n = 0;
}

/* Only the run's newest sighting can be too far from its first, or make it last long enough. */
static void try_run(Stays *stays)
{
    const Sighting *s = BUF_ITEMS(Sighting, &stays->run);
    size_t n = BUF_COUNT(Sighting, &stays->run), first = 0;
    for (size_t i = n - 1; i > first; i = first ? i - 1 : 0) {
        if (!spots_within(&s[first].spot, &s[i].spot, rules.stay_metres)) {
            first++;
            i = n;
        }
    }
    if (s[n - 1].time - s[first].time >= rules.stay_time) {
        stays->open = (OpenStay){s[first].spot, s[first].time, s[first]};
        tell(s[first].time, "stay", &s[first].spot, "begins");
        for (; first < n; first++)
            extend(stays, &s[first]);
    }
    buf_drop(&stays->run, first * sizeof *s);
}

void stays_take(Stays *stays, const Buf *sightings, Instant known)
{
    const Spot *anchor = &stays->open.anchor;
    stays->found.n = stays->closed = 0;
    EACH (const Sighting, sighting, sightings) {
        wait_until(stays, sighting->time);
        if (anchor->grid && spots_within(anchor, &sighting->spot, rules.stay_metres)) {
            extend(stays, sighting);
            continue;
        }
        if (anchor->grid)
            close_stay(stays, "the next sighting is elsewhere");
        *BUF_PUSH(Sighting, &stays->run) = *sighting;
        try_run(stays);
    }
    wait_until(stays, known);
    if (anchor->grid)
        list_open_stay(stays);
}

void put_stay(Rows *out, Str user, const Stay *stay)
{
    put_field(out, user);
    put_time(out, stay->first);
    put_time(out, stay->last);
    put_count(out, (uint64_t)(stay->last - stay->first) / MINUTE);
    put_spot(out, &stay->spot);
    put_degrees(&out->text, stay->spot.centre.x);
    end_field(out);
    put_degrees(&out->text, stay->spot.centre.y);
    end_field(out);
}
