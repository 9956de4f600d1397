#include "traveller.h"

#include "night.h"
#include "presence.h"
#include "report.h"
#include "track/rules.h"
#include "track/story.h"

typedef enum { AWAY, NEAR_HOME, AT_WORK, NO_HOME } Whereabouts;

static const char *const WHEREABOUTS[] = {"away", "near home", "at work", "without a home"};

static Whereabouts judge(const Usual *usual, const Spot *spot)
{
    if (!usual->home.spot.grid)
        return NO_HOME;
    if (spots_within(&usual->home.spot, spot, rules.trip_metres))
        return NEAR_HOME;
    if (usual->work.spot.grid && spots_within(&usual->work.spot, spot, rules.trip_work_metres))
        return AT_WORK;
    return AWAY;
}

static void tell_sighting(const Sighting *sighting, const Spot *home, Whereabouts where)
{
    if (where == NO_HOME)
        tell(sighting->time, "sighting", &sighting->spot, "%s", WHEREABOUTS[where]);
    else
        tell(sighting->time, "sighting", &sighting->spot, "%.1f km: %s",
             spot_distance(home, &sighting->spot) / 1000, WHEREABOUTS[where]);
}

static void tell_place(Instant time, const char *what, const UsualPlace *place, UsualPlace *told)
{
    if (spot_compare(&place->spot, &told->spot) == 0)
        return;
    if (place->given || !place->spot.grid)
        tell(time, what, &place->spot, "%s", place->given ? "given" : "no place has the votes now");
    else
        tell(time, what, &place->spot, "detected, with %d votes", place->votes);
    *told = *place;
}

static void report_day(Traveller *traveller, bool closed)
{
    Trip *trip = &traveller->trip;
    Str user = buf_str(&traveller->track.name);
    report_flows(traveller->out[FLOWS], user, trip);
    report_visitors(traveller->out[VISITORS], user, trip, traveller->track.census->since, closed);
    EACH (const Stop, stop, &trip->stops)
        if (stop->level == LEVEL_COUNTY && stop->standing != TRANSIT)
            *BUF_PUSH(Welcome, &traveller->welcomes) =
                (Welcome){trip->course.first, trip->course.last.time, (Zone)stop->zone};
}

static void end_trip(Traveller *traveller, const char *why, bool provisional)
{
    Trip *trip = &traveller->trip;
    const Course *course = &trip->course;
    Rows *out = traveller->out[TRIPS];
    trip_finish(trip);
    tell(course->last.time, "trip", &course->last.spot, "%.2f hours, then %s: %s",
         (double)(course->last.time - course->first) / HOUR, why,
         trip_counts(trip) ? "a trip"
         : course->stayed  ? "no trip, too short"
                           : "no trip, too little of a stay");
    if (trip_counts(trip)) {
        put_trip(out, buf_str(&traveller->track.name), trip);
        if (traveller->daily)
            report_day(traveller, true);
        else
            put_count(out, provisional);
        end_row(out);
    }
    trip_clear(trip);
}

/* Nothing more will be seen before this time. */
static void wait_until(Traveller *traveller, Instant time, bool provisional)
{
    const Trip *trip = &traveller->trip;
    if (trip_is_open(trip) && time - trip->course.last.time > rules.trip_gap)
        end_trip(traveller, "a gap", provisional);
}

/* Times come in order, and `passed` counts the stays that are behind them. */
static Instant stay_first(const Buf *stays, Instant time, size_t *passed)
{
    const Stay *stay = BUF_ITEMS(Stay, stays);
    while (*passed < BUF_COUNT(Stay, stays) && stay[*passed].last < time)
        ++*passed;
    return *passed < BUF_COUNT(Stay, stays) ? LESSER(stay[*passed].first, time) : time;
}

void travel(Traveller *traveller, bool provisional)
{
    const Track *track = &traveller->track;
    const Spot *home = &track->usual.home.spot;
    Trip *trip = &traveller->trip;
    size_t passed = 0;
    if (story_wanted) {
        tell_place((Instant)track->day * DAY, "home", &track->usual.home, &traveller->told.home);
        tell_place((Instant)track->day * DAY, "workplace", &track->usual.work,
                   &traveller->told.work);
    }
    EACH (const Sighting, sighting, &track->cleaner.clean) {
        Whereabouts where = judge(&track->usual, &sighting->spot);
        if (story_wanted)
            tell_sighting(sighting, home, where);
        wait_until(traveller, sighting->time, provisional);
        if (where == AWAY)
            trip_extend(trip, sighting, stay_first(&track->stays.found, sighting->time, &passed),
                        home);
        else if (trip_is_open(trip))
            end_trip(traveller, WHEREABOUTS[where], provisional);
    }
    wait_until(traveller, track->known, provisional);
    nights_hasten(trip);
}

void report_open_trip(Traveller *traveller)
{
    if (traveller->daily && trip_counts(&traveller->trip))
        report_day(traveller, false);
    else if (!traveller->daily && trip_is_open(&traveller->trip))
        end_trip(traveller, "the input ends", true);
}
