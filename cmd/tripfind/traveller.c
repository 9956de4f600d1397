#include "traveller.h"

#include "report.h"
#include "track/explain.h"
#include "track/rules.h"

typedef enum { AWAY, NEAR_HOME, AT_WORK, NO_HOME } Position;

static const char *const POSITION_NAMES[] = {"away", "near home", "at work", "without a home"};

static Position classify(const Usual *usual, const Spot *spot)
{
    if (!usual->home.spot.grid)
        return NO_HOME;
    if (spots_within(&usual->home.spot, spot, rules.trip_metres))
        return NEAR_HOME;
    if (usual->work.spot.grid && spots_within(&usual->work.spot, spot, rules.trip_work_metres))
        return AT_WORK;
    return AWAY;
}

static void explain_sighting(const Sighting *sighting, const Spot *home, Position where)
{
    if (where == NO_HOME)
        explain(sighting->time, "sighting", &sighting->spot, "%s", POSITION_NAMES[where]);
    else
        explain(sighting->time, "sighting", &sighting->spot, "%.1f km: %s",
                spot_distance(home, &sighting->spot) / 1000, POSITION_NAMES[where]);
}

static void explain_place(Instant time, const char *what, const UsualPlace *place,
                          UsualPlace *explained)
{
    if (spot_compare(&place->spot, &explained->spot) == 0)
        return;
    if (place->given || !place->spot.grid)
        explain(time, what, &place->spot, "%s",
                place->given ? "given" : "no place has the votes now");
    else
        explain(time, what, &place->spot, "detected, with %d votes", place->votes);
    *explained = *place;
}

static void report_day(Traveller *traveller, bool closed)
{
    Trip *trip = &traveller->trip;
    Str user = buf_str(&traveller->track.name);
    report_flows(traveller->out[FLOWS], user, trip);
    report_visitors(traveller->out[VISITORS], user, trip, traveller->track.feed->since, closed);
    ARRAY_EACH (stop, &trip->stops)
        if (stop->level == LEVEL_COUNTY && stop->status != TRANSIT)
            *ARRAY_PUSH(&traveller->visitor_periods) =
                (VisitorPeriod){trip->summary.first, trip->summary.last.time, (Zone)stop->zone};
}

static void end_trip(Traveller *traveller, const char *why, bool provisional)
{
    Trip *trip = &traveller->trip;
    const TripSummary *summary = &trip->summary;
    Rows *out = traveller->out[TRIPS];
    trip_finish(trip);
    explain(summary->last.time, "trip", &summary->last.spot, "%.2f hours, then %s: %s",
            (double)(summary->last.time - summary->first) / HOUR, why,
            trip_counts(trip) ? "a trip"
            : summary->stayed ? "no trip, too short"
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
static void close_if_gap(Traveller *traveller, Instant time, bool provisional)
{
    const Trip *trip = &traveller->trip;
    if (trip_is_open(trip) && time - trip->summary.last.time > rules.trip_gap)
        end_trip(traveller, "a gap", provisional);
}

/* Times come in order, and `passed` counts the stays that are behind them. */
static Instant stay_first(const StayList *stays, Instant time, size_t *passed)
{
    const Stay *stay = stays->item;
    while (*passed < stays->n && stay[*passed].last < time)
        ++*passed;
    return *passed < stays->n ? LESSER(stay[*passed].first, time) : time;
}

void find_trips(Traveller *traveller, bool provisional)
{
    const Track *track = &traveller->track;
    const Spot *home = &track->usual.home.spot;
    Trip *trip = &traveller->trip;
    size_t passed = 0;
    if (explaining) {
        explain_place((Instant)track->day * DAY, "home", &track->usual.home,
                      &traveller->explained.home);
        explain_place((Instant)track->day * DAY, "workplace", &track->usual.work,
                      &traveller->explained.work);
    }
    ARRAY_EACH (sighting, &track->cleaner.clean) {
        Position where = classify(&track->usual, &sighting->spot);
        if (explaining)
            explain_sighting(sighting, home, where);
        close_if_gap(traveller, sighting->time, provisional);
        if (where == AWAY)
            trip_extend(trip, sighting, stay_first(&track->stays.found, sighting->time, &passed),
                        home);
        else if (trip_is_open(trip))
            end_trip(traveller, POSITION_NAMES[where], provisional);
    }
    close_if_gap(traveller, track->known, provisional);
    trip_count_night_early(trip);
}

void report_open_trip(Traveller *traveller)
{
    if (traveller->daily && trip_counts(&traveller->trip))
        report_day(traveller, false);
    else if (!traveller->daily && trip_is_open(&traveller->trip))
        end_trip(traveller, "the input ends", true);
}
