#include "trip.h"

#include <math.h>
#include <stddef.h>

#include "night.h"
#include "track/explain.h"
#include "track/rules.h"

/* Which of n items begins with the key; n if none does. A long list gets an index, which has its
 * first index->count items. */
static inline size_t index_of(Table *index, const void *items, size_t n, size_t size, Str key)
{
    enum { FEW = 32 };
    const char *bytes = items;
    if (n <= FEW) {
        for (size_t i = 0; i < n; i++)
            if (memcmp(bytes + i * size, key.s, key.n) == 0)
                return i;
        return n;
    }
    for (size_t i = index->count; i < n; i++) {
        Str own = {bytes + i * size, key.n};
        table_add(index, hash_str(own), i, own, STR(""));
    }
    const Record *found = table_find(index, hash_str(key), key);
    return found ? found->order : n;
}

/* Added if it is new. */
static Stop *trip_stop(Trip *trip, Level level, Zone zone)
{
    Stop stop = {level, zone, TRANSIT, .last = trip->summary.first};
    Str key = {(const char *)&stop, offsetof(Stop, status)};
    size_t i = index_of(&trip->stop_index, trip->stops.item, trip->stops.n, sizeof stop, key);
    if (i == trip->stops.n)
        *ARRAY_PUSH(&trip->stops) = stop;
    return &trip->stops.item[i];
}

static void add_move(Trip *trip, Move move)
{
    Str key = {(const char *)&move, offsetof(Move, reported)};
    if (index_of(&trip->move_index, trip->moves.item, trip->moves.n, sizeof move, key) ==
        trip->moves.n)
        *ARRAY_PUSH(&trip->moves) = move;
}

static bool visit_counts(const Visit *visit, Instant last)
{
    return visit->stayed && last - visit->first >= rules.visit_time;
}

static const char *visit_verdict(const Visit *visit, Instant last)
{
    if (visit_counts(visit, last))
        return "a destination";
    return visit->stayed ? "transit, too short" : "transit, too little of a stay";
}

static void explain_visit(const Trip *trip, Level level)
{
    const Visit *visit = &trip->visits[level];
    const Sighting *last = &trip->summary.last;
    if (explaining && visit->zone)
        explain(last->time, "visit", &last->spot, "%s %jd, %.2f hours: %s", LEVEL_NAMES[level],
                (intmax_t)visit->zone, (double)(last->time - visit->first) / HOUR,
                visit_verdict(visit, last->time));
}

static void extend_visit(Trip *trip, Level level, const Sighting *sighting, Instant stay_first,
                         int64_t metres, bool is_seen)
{
    Visit *visit = &trip->visits[level];
    Instant time = sighting->time;
    Zone zone = county_zone(sighting->spot.county, level);
    if (zone != visit->zone) {
        explain_visit(trip, level);
        *visit = (Visit){zone, time, false, visit->last_destination};
    }
    if (!zone)
        return;
    Stop *stop = trip_stop(trip, level, zone);
    stop->seconds += time - GREATER(visit->first, trip->summary.last.time);
    stop->metres = GREATER(stop->metres, metres);
    if (is_seen)
        stop->last = time;
    visit->stayed |= time - GREATER(visit->first, stay_first) >= rules.visit_stay_time;
    if (visit_counts(visit, time) && visit->last_destination != zone) {
        if (visit->last_destination)
            add_move(trip, (Move){level, visit->last_destination, zone, false});
        visit->last_destination = zone;
        stop->status = GREATER(stop->status, ARRIVED);
    }
    if (!stop->shown && stop->status != TRANSIT)
        stop->shown = time;
}

static const char *night_verdict(Zone county, bool stayed)
{
    if (county)
        return "this county has most of it";
    return stayed ? "in transit: no county has enough of it" : "in transit: no stay";
}

static void add_night(Trip *trip, Stop *stop, Instant mark)
{
    stop->nights++;
    *ARRAY_PUSH(&trip->nights) = (Night){(size_t)(stop - trip->stops.item), mark};
}

static void count_night(Trip *trip, Instant mark)
{
    TripSummary *summary = &trip->summary;
    if (summary->night_counted)
        return;
    summary->night_counted = true;
    summary->nights++;
    for (Level level = 0; level < LEVELS; level++) {
        Zone zone = summary->night_stayed ? night_zone(&trip->night, level, rules.night_time) : 0;
        if (zone)
            add_night(trip, trip_stop(trip, level, zone), mark);
        if (level != LEVEL_COUNTY)
            continue;
        summary->transit_nights += !zone;
        explain(mark, "night", &(Spot){.county = zone}, "%s",
                night_verdict(zone, summary->night_stayed));
    }
}

/* The night that ends on the morning after this midnight, of a trip that has lasted until then. */
static void settle_night(Trip *trip, Instant midnight, Instant until)
{
    Instant mark = midnight + rules.night_at;
    if (trip->summary.first <= mark && mark <= until)
        count_night(trip, mark);
    trip->night.n = 0;
    trip->summary.night_stayed = trip->summary.night_counted = false;
}

static Instant midnight_before(Instant time)
{
    return (Instant)instant_day(time) * DAY;
}

static void extend_nights(Trip *trip, const Sighting *next, Instant stay_first)
{
    const Sighting *last = &trip->summary.last;
    for (Instant midnight = midnight_before(last->time); midnight <= next->time; midnight += DAY) {
        Instant from = midnight + rules.night_from, to = midnight + rules.night_to;
        if (last->time >= to || next->time < from)
            continue;
        night_add_step(&trip->night, last, next, midnight);
        trip->summary.night_stayed |=
            overlap(GREATER(stay_first, last->time), next->time, from, to) > 0;
        if (next->time >= to)
            settle_night(trip, midnight, next->time);
    }
}

/* The trip has ended, perhaps before its night did. */
static void finish_nights(Trip *trip)
{
    Instant last = trip->summary.last.time, midnight = midnight_before(last);
    if (last < midnight + rules.night_to)
        settle_night(trip, midnight, last);
}

void trip_count_night_early(Trip *trip)
{
    const TripSummary *summary = &trip->summary;
    Instant mark = midnight_before(summary->last.time) + rules.night_at;
    Instant majority = (rules.night_to - rules.night_from) / 2 + 1;
    if (summary->night_stayed && summary->first <= mark && mark <= summary->last.time &&
        night_zone(&trip->night, LEVEL_COUNTY, GREATER(majority, rules.night_time)))
        count_night(trip, mark);
}

static void extend(Trip *trip, const Sighting *sighting, Instant stay_first, int64_t metres,
                   bool is_seen)
{
    TripSummary *summary = &trip->summary;
    for (Level level = 0; level < LEVELS; level++)
        extend_visit(trip, level, sighting, stay_first, metres, is_seen);
    extend_nights(trip, sighting, stay_first);
    summary->metres = GREATER(summary->metres, metres);
    summary->stayed |= sighting->time - GREATER(summary->first, stay_first) >= rules.trip_stay_time;
    summary->last = *sighting;
    if (!trip->shown && trip_counts(trip))
        trip->shown = sighting->time;
}

void trip_begin(Trip *trip, const Sighting *start, const Spot *home)
{
    trip->summary = (TripSummary){*home, start->time, .last = *start};
    extend(trip, start, start->time, 0, false);
}

void trip_extend(Trip *trip, const Sighting *sighting, Instant stay_first, const Spot *home)
{
    if (trip->measured.from != home->grid || trip->measured.to != sighting->spot.grid) {
        int64_t metres = home->grid ? llround(spot_distance(home, &sighting->spot)) : 0;
        trip->measured = (Measure){home->grid, sighting->spot.grid, metres};
    }
    extend(trip, sighting, stay_first, trip->measured.metres, true);
}

void trip_prolong(Trip *trip, Instant time, bool stayed)
{
    Sighting last = trip->summary.last;
    extend(trip, &(Sighting){time, last.spot}, stayed ? last.time : time, 0, false);
}

void trip_finish(Trip *trip)
{
    finish_nights(trip);
    for (Level level = 0; level < LEVELS; level++)
        explain_visit(trip, level);
}

bool trip_counts(const Trip *trip)
{
    return trip->summary.stayed && trip->summary.last.time - trip->summary.first > rules.trip_time;
}

Zone trip_main_destination(const Trip *trip)
{
    Stop best = {.seconds = -1};
    ARRAY_EACH (stop, &trip->stops)
        if (stop->level == LEVEL_COUNTY && stop->status != TRANSIT &&
            (stop->seconds > best.seconds ||
             (stop->seconds == best.seconds && stop->zone < best.zone)))
            best = *stop;
    return (Zone)best.zone;
}

void trip_clear(Trip *trip)
{
    table_free(&trip->stop_index);
    table_free(&trip->move_index);
    *trip = (Trip){
        .stops = trip->stops, .moves = trip->moves, .night = trip->night, .nights = trip->nights};
    trip->stops.n = trip->moves.n = trip->night.n = trip->nights.n = 0;
}

void trip_free(Trip *trip)
{
    trip_clear(trip);
    ARRAY_FREE(&trip->stops);
    ARRAY_FREE(&trip->moves);
    ARRAY_FREE(&trip->night);
    ARRAY_FREE(&trip->nights);
}
