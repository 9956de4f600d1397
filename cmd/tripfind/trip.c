#include "trip.h"

#include <math.h>

#include "night.h"
#include "track/rules.h"
#include "track/story.h"

Stop *trip_stop(Trip *trip, Level level, Zone zone)
{
    for (size_t i = BUF_COUNT(Stop, &trip->stops); i--;) {
        Stop *stop = &BUF_ITEMS(Stop, &trip->stops)[i];
        if (stop->zone == zone && stop->level == level)
            return stop;
    }
    Stop *stop = BUF_PUSH(Stop, &trip->stops);
    *stop = (Stop){level, zone, TRANSIT, .last = trip->course.first};
    return stop;
}

static void add_move(Trip *trip, Move move)
{
    EACH (const Move, known, &trip->moves)
        if (known->level == move.level && known->from == move.from && known->to == move.to)
            return;
    *BUF_PUSH(Move, &trip->moves) = move;
}

static bool visit_counts(const Visit *visit, Instant last)
{
    return visit->stayed && last - visit->first >= rules.visit_time;
}

static void tell_visit(const Trip *trip, Level level)
{
    const Visit *visit = &trip->visits[level];
    const Sighting *last = &trip->course.last;
    if (story_wanted && visit->zone)
        tell(last->time, "visit", &last->spot, "%s %jd, %.2f hours: %s", LEVEL_NAMES[level],
             (intmax_t)visit->zone, (double)(last->time - visit->first) / HOUR,
             visit_counts(visit, last->time) ? "a destination"
             : visit->stayed                 ? "transit, too short"
                                             : "transit, too little of a stay");
}

static void extend_visit(Trip *trip, Level level, const Sighting *sighting, Instant stay_first,
                         int64_t metres)
{
    Visit *visit = &trip->visits[level];
    Instant time = sighting->time;
    Zone zone = county_zone(sighting->spot.county, level);
    if (zone != visit->zone) {
        tell_visit(trip, level);
        *visit = (Visit){zone, time, false, visit->last_destination};
    }
    if (!zone)
        return;
    Stop *stop = trip_stop(trip, level, zone);
    stop->seconds += time - GREATER(visit->first, trip->course.last.time);
    stop->metres = GREATER(stop->metres, metres);
    stop->last = time;
    visit->stayed |= time - GREATER(visit->first, stay_first) >= rules.visit_stay_time;
    if (visit_counts(visit, time) && visit->last_destination != zone) {
        if (visit->last_destination)
            add_move(trip, (Move){level, visit->last_destination, zone, false});
        visit->last_destination = zone;
        stop->standing = GREATER(stop->standing, ARRIVED);
    }
}

void trip_extend(Trip *trip, const Sighting *sighting, Instant stay_first, const Spot *home)
{
    Course *course = &trip->course;
    if (!trip_is_open(trip))
        *course = (Course){*home, sighting->time, .last = *sighting};
    int64_t metres = llround(spot_distance(home, &sighting->spot));
    for (Level level = 0; level < LEVELS; level++)
        extend_visit(trip, level, sighting, stay_first, metres);
    nights_extend(trip, sighting, stay_first);
    course->metres = GREATER(course->metres, metres);
    course->stayed |= sighting->time - GREATER(course->first, stay_first) >= rules.trip_stay_time;
    course->last = *sighting;
}

void trip_finish(Trip *trip)
{
    nights_finish(trip);
    for (Level level = 0; level < LEVELS; level++)
        tell_visit(trip, level);
}

bool trip_counts(const Trip *trip)
{
    return trip->course.stayed && trip->course.last.time - trip->course.first > rules.trip_time;
}

Zone trip_main_destination(const Trip *trip)
{
    Stop best = {.seconds = -1};
    EACH (const Stop, stop, &trip->stops)
        if (stop->level == LEVEL_COUNTY && stop->standing != TRANSIT &&
            (stop->seconds > best.seconds ||
             (stop->seconds == best.seconds && stop->zone < best.zone)))
            best = *stop;
    return (Zone)best.zone;
}

void trip_clear(Trip *trip)
{
    *trip = (Trip){.stops = trip->stops, .moves = trip->moves, .night = trip->night};
    trip->stops.n = trip->moves.n = trip->night.n = 0;
}

void trip_free(Trip *trip)
{
    buf_free(&trip->stops);
    buf_free(&trip->moves);
    buf_free(&trip->night);
}
