#include "traveller.h"

#include "gap.h"
#include "report.h"
#include "track/cities.h"
#include "track/explain.h"

const char *const RULE_NAMES[RULE_COUNT] = {
    [RULE_MOVE] = "moved home (MOVE_PERCENT)",
    [RULE_REGULAR] = "regular place (REGULAR_HOURS)",
    [RULE_TOWERS] = "tower spacing (TOWER_SPACINGS)",
    [RULE_ROAD] = "work on the road (ROAD_PERCENT)",
    [RULE_NEWCOMER] = "newcomer (NEWCOMER_PERCENT)",
    [RULE_DEVICE] = "device (DEVICE_DAYS)",
    [RULE_ENDS] = "estimated end (END_HOURS)",
    [RULE_GAP_STAY] = "stay in a gap (TRAVEL_KMH)",
    [RULE_LOST_DAY] = "lost day (LOST_DAYS)",
};

static const char *const POSITION_NAMES[] = {
    [AWAY] = "away",
    [NEAR_HOME] = "near home",
    [AT_WORK] = "at work",
    [AT_REGULAR_PLACE] = "at a regular place",
    [WITHIN_TOWER_SPACING] = "on a tower of a usual place",
    [ON_THE_ROAD] = "at work on the road",
    [DEVICE] = "a device",
    [NO_HOME] = "without a home",
};

/* Counts the user for the rule, and explains the rule once a day. */
static void note_rule(Traveller *traveller, Rule rule, const Sighting *sighting)
{
    unsigned bit = 1U << rule;
    if (!(traveller->rules_explained & bit))
        explain(sighting->time, "rule", &sighting->spot, "%s", RULE_NAMES[rule]);
    traveller->rules_applied |= bit;
    traveller->rules_explained |= bit;
}

static void explain_sighting(const Sighting *sighting, const Spot *home, Position position)
{
    if (home->grid)
        explain(sighting->time, "sighting", &sighting->spot, "%.1f km: %s",
                spot_distance(home, &sighting->spot) / 1000, POSITION_NAMES[position]);
    else
        explain(sighting->time, "sighting", &sighting->spot, "%s", POSITION_NAMES[position]);
}

static void explain_place(Instant time, const char *what, const UsualPlace *place,
                          UsualPlace *explained)
{
    if (spot_compare(&place->spot, &explained->spot) == 0)
        return;
    if (place->given)
        explain(time, what, &place->spot, "given");
    else if (!place->spot.grid)
        explain(time, what, &place->spot, "no place has the votes now");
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

/* A newcomer that has not moved yet may be a device that was just switched on. */
static bool may_be_device(const Traveller *traveller)
{
    return rules.device_days && !traveller->trip.summary.home.grid &&
           traveller->track.habits.only_place.grid;
}

static bool is_counted(const Traveller *traveller)
{
    return trip_counts(&traveller->trip) && !may_be_device(traveller);
}

static const char *verdict(const Traveller *traveller)
{
    if (is_counted(traveller))
        return "a trip";
    if (trip_counts(&traveller->trip))
        return "no trip, never moved";
    return traveller->trip.summary.stayed ? "no trip, too short" : "no trip, too little of a stay";
}

static void end_trip(Traveller *traveller, const char *why, bool provisional)
{
    Trip *trip = &traveller->trip;
    const TripSummary *summary = &trip->summary;
    Rows *out = traveller->out[TRIPS];
    trip_finish(trip);
    explain(summary->last.time, "trip", &summary->last.spot, "%.2f hours, then %s: %s",
            (double)(summary->last.time - summary->first) / HOUR, why, verdict(traveller));
    if (is_counted(traveller)) {
        put_trip(out, buf_str(&traveller->track.name), trip);
        if (traveller->daily)
            report_day(traveller, true);
        else
            put_count(out, provisional);
        end_row(out);
    } else if (trip_counts(trip)) {
        note_rule(traveller, RULE_DEVICE, &summary->last);
    }
    trip_clear(trip);
}

/* Whether the user was unseen for longer than a trip allows, not counting lost days. */
static bool is_long_gap(const Track *track, const Sighting *last, Instant time)
{
    if (!last->spot.grid)
        return true;
    Instant gap = time - last->time;
    return gap > rules.trip_gap &&
           gap - lost_time(&track->history, last->time, time) > rules.trip_gap;
}

/* There will be no other sighting before this time. */
static void close_if_gap(Traveller *traveller, Instant time, bool provisional)
{
    const Sighting *last = &traveller->trip.summary.last;
    if (!trip_is_open(&traveller->trip))
        return;
    if (is_long_gap(&traveller->track, last, time))
        end_trip(traveller, "a gap", provisional);
    else if (time - last->time > rules.trip_gap)
        note_rule(traveller, RULE_LOST_DAY, last);
}

/* A newcomer's trip begins with the first sighting after a long gap. It ends if a home is found. */
static bool is_visiting(const Traveller *traveller, const Sighting *last, const Sighting *next)
{
    const Track *track = &traveller->track;
    if (track->number_city && track->number_city == city_digits(next->spot.county))
        return false;
    if (trip_is_open(&traveller->trip))
        return !traveller->trip.summary.home.grid;
    return track->environment.is_newcomer && is_long_gap(track, last, next->time);
}

/* The day on which the user left decides whether all of the time away is work. */
static bool is_at_work_on_road(const Traveller *traveller, const Sighting *last,
                               const Sighting *next)
{
    const Environment *environment = &traveller->track.environment;
    if (!environment->works_on_road || trip_is_open(&traveller->trip))
        return false;
    return environment->is_road_day || (!is_long_gap(&traveller->track, last, next->time) &&
                                        position_of(environment, &last->spot) == AWAY);
}

static Position classify(Traveller *traveller, const Sighting *last, const Sighting *next)
{
    const Environment *environment = &traveller->track.environment;
    if (environment->is_device) {
        note_rule(traveller, RULE_DEVICE, next);
        return DEVICE;
    }
    Position position = position_of(environment, &next->spot);
    if (position == AT_REGULAR_PLACE)
        note_rule(traveller, RULE_REGULAR, next);
    if (position == WITHIN_TOWER_SPACING)
        note_rule(traveller, RULE_TOWERS, next);
    if (position == AWAY && is_at_work_on_road(traveller, last, next)) {
        note_rule(traveller, RULE_ROAD, next);
        return ON_THE_ROAD;
    }
    if (position == NO_HOME && is_visiting(traveller, last, next)) {
        note_rule(traveller, RULE_NEWCOMER, next);
        return AWAY;
    }
    return position;
}

static TripEnd find_end(Traveller *traveller, const Sighting *outside, const Sighting *inside)
{
    const Track *track = &traveller->track;
    TripEnd end =
        estimate_end(outside, inside, &track->environment.usual.home.spot, &track->history);
    if (end.time != outside->time)
        note_rule(traveller, RULE_ENDS, outside);
    if (end.in_lost_day)
        note_rule(traveller, RULE_LOST_DAY, outside);
    return end;
}

/* The home, or else the number's city. */
static Spot origin(const Track *track, const Sighting *first)
{
    const Spot *home = &track->environment.usual.home.spot;
    if (home->grid || !track->number_city)
        return *home;
    return (Spot){.county = city_as_county(track->number_city, first->spot.county)};
}

static void begin_trip(Traveller *traveller, const Sighting *last, const Sighting *first)
{
    TripEnd start = {first->time, false};
    if (!is_long_gap(&traveller->track, last, first->time))
        start = find_end(traveller, first, last);
    Spot home = origin(&traveller->track, first);
    trip_begin(&traveller->trip, &(Sighting){start.time, first->spot}, &home);
    trip_prolong(&traveller->trip, first->time, start.in_lost_day);
}

/* The sighting is in a stay that began at `stay_first`, which is its own time if it is in none. */
static void continue_trip(Traveller *traveller, const Sighting *next, Instant stay_first)
{
    Trip *trip = &traveller->trip;
    const Sighting *last = &trip->summary.last;
    Instant spare = stay_first > last->time ? spare_time(last, next) : 0;
    if (spare) {
        note_rule(traveller, RULE_GAP_STAY, next);
        stay_first = next->time - spare;
    }
    trip_extend(trip, next, stay_first, &traveller->track.environment.usual.home.spot);
}

static void return_from_trip(Traveller *traveller, const Sighting *next, Position position,
                             bool provisional)
{
    TripEnd end = find_end(traveller, &traveller->trip.summary.last, next);
    trip_prolong(&traveller->trip, end.time, end.in_lost_day);
    end_trip(traveller, POSITION_NAMES[position], provisional);
}

/* When the stay that covers a time began; the time itself if no stay covers it. Times come in
 * order, and `passed` counts the stays that have ended. */
static Instant stay_first(const StayList *stays, Instant time, size_t *passed)
{
    const Stay *stay = stays->item;
    while (*passed < stays->n && stay[*passed].last < time)
        ++*passed;
    return *passed < stays->n ? LESSER(stay[*passed].first, time) : time;
}

static void note_usual_places(Traveller *traveller)
{
    const Track *track = &traveller->track;
    const Usual *usual = &track->environment.usual;
    Instant midnight = (Instant)track->day * DAY;
    if (explaining) {
        explain_place(midnight, "home", &usual->home, &traveller->explained.home);
        explain_place(midnight, "workplace", &usual->work, &traveller->explained.work);
    }
    if (track->given.home.given && !usual->home.given && track->cleaner.clean.n)
        note_rule(traveller, RULE_MOVE, &(Sighting){midnight, usual->home.spot});
}

void find_trips(Traveller *traveller, bool provisional)
{
    const Track *track = &traveller->track;
    Trip *trip = &traveller->trip;
    const Sighting *last = &track->cleaner.previous;
    size_t passed = 0;
    traveller->rules_explained = 0;
    note_usual_places(traveller);
    ARRAY_EACH (next, &track->cleaner.clean) {
        close_if_gap(traveller, next->time, provisional);
        Position position = classify(traveller, last, next);
        if (explaining)
            explain_sighting(next, &track->environment.usual.home.spot, position);
        if (position == AWAY) {
            if (!trip_is_open(trip))
                begin_trip(traveller, last, next);
            continue_trip(traveller, next, stay_first(&track->stays.found, next->time, &passed));
        } else if (trip_is_open(trip)) {
            return_from_trip(traveller, next, position, provisional);
        }
        last = next;
    }
    close_if_gap(traveller, track->known, provisional);
    trip_count_night_early(trip);
}

void report_open_trip(Traveller *traveller)
{
    if (traveller->daily && is_counted(traveller))
        report_day(traveller, false);
    else if (!traveller->daily && trip_is_open(&traveller->trip))
        end_trip(traveller, "the input ends", true);
}
