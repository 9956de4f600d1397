#include "track/stays.h"

#include "track/explain.h"
#include "track/rules.h"

static void extend(Stays *stays, const Sighting *sighting)
{
    Sighting *last = &stays->open.last;
    add_weight(&stays->cells, &last->spot, sighting->time - last->time);
    *last = *sighting;
}

static void list_open_stay(Stays *stays)
{
    *ARRAY_PUSH(&stays->found) = (Stay){stays->open.first, stays->open.last.time,
                                        heaviest_cluster(&stays->cells, 0).heaviest};
}

static void close_stay(Stays *stays, const char *why)
{
    list_open_stay(stays);
    const Stay *stay = &stays->found.item[stays->closed++];
    explain(stay->last, "stay", &stay->spot, "ends after %jd minutes: %s",
            (intmax_t)((stay->last - stay->first) / MINUTE), why);
    stays->open = (OpenStay){0};
    stays->cells.n = 0;
}

/* There will be no other sighting before this time. */
static void close_if_gap(Stays *stays, Instant time)
{
    if (stays->open.anchor.grid && time - stays->open.last.time > rules.stay_gap)
        close_stay(stays, "a gap follows");
    if (stays->run.n && time - ARRAY_LAST(&stays->run)->time > rules.stay_gap)
        stays->run.n = 0;
}

static bool all_near_first(const Sighting *s, size_t n)
{
    for (size_t i = n - 1; i > 0; i--)
        if (!spots_within(&s[0].spot, &s[i].spot, rules.stay_metres))
            return false;
    return true;
}

/* Drops sightings from the front of the run, until all are near the first that is left. */
static void trim_run(SightingList *run)
{
    /* All but the newest are known to be near the present first. */
    if (spots_within(&run->item[0].spot, &run->item[run->n - 1].spot, rules.stay_metres))
        return;
    size_t first = 1;
    while (!all_near_first(run->item + first, run->n - first))
        first++;
    ARRAY_DROP(run, first);
}

/* A run that has lasted long enough becomes the open stay. */
static void add_to_run(Stays *stays, const Sighting *newest)
{
    *ARRAY_PUSH(&stays->run) = *newest;
    trim_run(&stays->run);
    const Sighting *first = stays->run.item;
    if (newest->time - first->time < rules.stay_time)
        return;
    stays->open = (OpenStay){first->spot, first->time, *first};
    explain(first->time, "stay", &first->spot, "begins");
    ARRAY_EACH (sighting, &stays->run)
        extend(stays, sighting);
    stays->run.n = 0;
}

void stays_take(Stays *stays, const SightingList *sightings, Instant known)
{
    const Spot *anchor = &stays->open.anchor;
    stays->found.n = stays->closed = 0;
    ARRAY_EACH (sighting, sightings) {
        close_if_gap(stays, sighting->time);
        if (anchor->grid && spots_within(anchor, &sighting->spot, rules.stay_metres)) {
            extend(stays, sighting);
            continue;
        }
        if (anchor->grid)
            close_stay(stays, "the next sighting is elsewhere");
        add_to_run(stays, sighting);
    }
    close_if_gap(stays, known);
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

void stays_clear(Stays *stays)
{
    stays->run.n = stays->cells.n = stays->found.n = 0;
    stays->open = (OpenStay){0};
}

void stays_free(Stays *stays)
{
    ARRAY_FREE(&stays->run);
    ARRAY_FREE(&stays->cells);
    ARRAY_FREE(&stays->found);
}
