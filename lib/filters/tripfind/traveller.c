#include "traveller.h"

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
    [RULE_UNSEEN_NIGHT] = "unseen night (COMMUTE_KM)",
    [RULE_LOST_DAY] = "lost data (LOST_DAYS)",
    [RULE_LEAVING] = "left the feed's area (LEAVE_HOURS)",
    [RULE_REVISION] = "revision (REVISE_DAYS)",
};

const char *const POSITION_NAMES[] = {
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
    if (traveller->is_revising)
        return;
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

/* The first day that may take the trip's rows. A trip that is in no diary began before an upgrade,
 * on days that take no revisions. */
static Day earliest_day(const Traveller *traveller)
{
    if (traveller->is_revising)
        return FIRST_DAY;
    return diary_is_open(&traveller->diary) ? traveller->ledger.oldest : traveller->day;
}

static void report_day(Traveller *traveller, Day day, Instant closed)
{
    Trip *trip = &traveller->trip;
    Str user = buf_str(&traveller->track.name);
    report_trip(&(Report){&traveller->ledger, user, day, earliest_day(traveller), closed}, trip);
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

/* A trip belongs to the day on which it ended. Returns that day. */
static Day book_trip(Traveller *traveller, Instant known)
{
    Ledger *ledger = &traveller->ledger;
    const Trip *trip = &traveller->trip;
    Day day = GREATER(ledger_day(ledger, trip->summary.last.time), earliest_day(traveller));
    if (traveller->daily) {
        report_day(traveller, day, known);
    } else {
        put_trip(&ledger->row, buf_str(&traveller->track.name), trip);
        put_count(&ledger->row, traveller->is_flushing);
        trip_rows_add(&traveller->found, trip->summary.first, &ledger->row);
    }
    return day;
}

void end_trip(Traveller *traveller, TripEnd end, const char *why, Instant known)
{
    Trip *trip = &traveller->trip;
    const TripSummary *summary = &trip->summary;
    trip_prolong(trip, end.time, end.in_lost_time);
    trip_finish(trip);
    explain(end.time, "trip", &summary->last.spot, "%.2f hours, then %s: %s",
            (double)(end.time - summary->first) / HOUR, why, verdict(traveller));
    if (is_counted(traveller)) {
        Day booked = book_trip(traveller, known);
        Instant until = GREATER(known, (Instant)GREATER(booked, traveller->day) * DAY);
        if (diary_is_open(&traveller->diary))
            *ARRAY_PUSH(&traveller->diary) =
                (Entry){ENDED, end.time, until - end.time, .stayed = end.in_lost_time};
    } else {
        if (trip_counts(trip))
            note_rule(traveller, RULE_DEVICE, &summary->last);
        diary_drop_open(&traveller->diary);
    }
    trip_clear(trip);
}

static void end_in_silence(Traveller *traveller, const char *why, Instant known)
{
    end_trip(traveller, (TripEnd){traveller->trip.summary.last.time, false}, why, known);
}

/* The next sighting is of no place if it has not come yet, and will not come before its time. */
static void close_if_gap(Traveller *traveller, const Sighting *last, const Sighting *next)
{
    if (next->time - last->time <= rules.trip_gap)
        return;
    bool is_long = is_long_gap(&traveller->losses, last, next);
    if (!trip_is_open(&traveller->trip)) {
        if (is_long)
            diary_end_wait(&traveller->diary, next->time);
    } else if (is_long) {
        end_in_silence(traveller, "a gap", next->time);
    } else {
        note_rule(traveller, RULE_LOST_DAY, last);
    }
}

/* A newcomer's trip begins with the first sighting after a long gap. It ends if a home is found. */
static bool is_visiting(const Traveller *traveller, const Sighting *last, const Sighting *next)
{
    const Track *track = &traveller->track;
    if (track->number_city && track->number_city == city_digits(next->spot.county))
        return false;
    if (trip_is_open(&traveller->trip))
        return !traveller->trip.summary.home.grid;
    return track->environment.is_newcomer && is_long_gap(&traveller->losses, last, next);
}

/* The day on which the user left decides whether all of the time away is work. */
static bool is_at_work_on_road(const Traveller *traveller, const Sighting *last,
                               const Sighting *next)
{
    const Environment *environment = &traveller->track.environment;
    if (!environment->works_on_road || trip_is_open(&traveller->trip))
        return false;
    return environment->is_road_day || (!is_long_gap(&traveller->losses, last, next) &&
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

TripEnd find_end(Traveller *traveller, const Sighting *outside, const Sighting *inside)
{
    TripEnd end = estimate_end(outside, inside, &traveller->home, &traveller->losses);
    if (end.time != outside->time)
        note_rule(traveller, RULE_ENDS, outside);
    if (end.in_lost_time)
        note_rule(traveller, RULE_LOST_DAY, outside);
    return end;
}

/* The home, or else the number's city. */
static Spot origin(const Traveller *traveller, const Sighting *first)
{
    Zone city = traveller->track.number_city;
    if (traveller->home.grid || !city)
        return traveller->home;
    return (Spot){.county = city_as_county(city, first->spot.county)};
}

void begin_trip(Traveller *traveller, const Sighting *first, TripEnd start)
{
    Spot home = origin(traveller, first);
    diary_end_wait(&traveller->diary, first->time);
    *ARRAY_PUSH(&traveller->diary) = (Entry){BEGAN, start.time, 0, home, start.in_lost_time};
    trip_begin(&traveller->trip, &(Sighting){start.time, first->spot}, &home);
    trip_prolong(&traveller->trip, first->time, start.in_lost_time);
}

void continue_trip(Traveller *traveller, const Sighting *next, Instant stay_first)
{
    Trip *trip = &traveller->trip;
    const Sighting *last = &trip->summary.last;
    if (diary_is_open(&traveller->diary))
        diary_add(&traveller->diary, next, stay_first);
    Instant spare = stay_first > last->time ? spare_time(last, next) : 0;
    if (spare) {
        note_rule(traveller, RULE_GAP_STAY, next);
        stay_first = next->time - spare;
    }
    trip_extend(trip, next, stay_first, &traveller->home);
}

void return_from_trip(Traveller *traveller, const Sighting *next, Position position)
{
    TripEnd end = find_end(traveller, &traveller->trip.summary.last, next);
    end_trip(traveller, end, POSITION_NAMES[position], next->time);
}

bool end_if_left(Traveller *traveller, const Sighting *next)
{
    if (!has_left_area(&traveller->diary, next, &traveller->losses,
                       traveller->track.feed->coverage))
        return false;
    note_rule(traveller, RULE_LEAVING, &traveller->trip.summary.last);
    end_in_silence(traveller, "left the feed's area", next->time);
    return true;
}

void split_if_home_between(Traveller *traveller, const Sighting *next)
{
    Sighting last = traveller->trip.summary.last;
    if (!has_slept_at_home(&last, next, &traveller->home, &traveller->track.history,
                           &traveller->losses))
        return;
    Sighting asleep = {(Instant)instant_day(next->time) * DAY + rules.night_at, traveller->home};
    note_rule(traveller, RULE_UNSEEN_NIGHT, next);
    end_trip(traveller, find_end(traveller, &last, &asleep), "a night at home", next->time);
    begin_trip(traveller, next, find_end(traveller, next, &asleep));
}

/* Sees to it that a trip is open for a sighting that is away. */
static void open_trip(Traveller *traveller, const Sighting *last, const Sighting *next)
{
    TripEnd start = {next->time, false};
    if (trip_is_open(&traveller->trip)) {
        if (!end_if_left(traveller, next)) {
            split_if_home_between(traveller, next);
            return;
        }
    } else if (!is_long_gap(&traveller->losses, last, next)) {
        start = find_end(traveller, next, last);
    }
    begin_trip(traveller, next, start);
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

void find_trips(Traveller *traveller)
{
    const Track *track = &traveller->track;
    const Sighting *last = &track->cleaner.previous;
    size_t passed = 0;
    traveller->day = track->day;
    traveller->home = track->environment.usual.home.spot;
    traveller->rules_explained = 0;
    bool waits = traveller->learns && !traveller->home.grid && !track->environment.is_device;
    note_usual_places(traveller);
    ARRAY_EACH (next, &track->cleaner.clean) {
        close_if_gap(traveller, last, next);
        Position position = classify(traveller, last, next);
        if (explaining)
            explain_sighting(next, &traveller->home, position);
        if (position == AWAY) {
            open_trip(traveller, last, next);
            continue_trip(traveller, next, stay_first(&track->stays.found, next->time, &passed));
        } else if (trip_is_open(&traveller->trip)) {
            return_from_trip(traveller, next, position);
        } else if (waits) {
            diary_wait(&traveller->diary, next,
                       stay_first(&track->stays.found, next->time, &passed));
        }
        last = next;
    }
    close_if_gap(traveller, last, &(Sighting){.time = track->known});
    if (traveller->is_flushing && trip_is_open(&traveller->trip))
        end_in_silence(traveller, "the input ends", track->known);
    close_day(traveller);
}

void close_day(Traveller *traveller)
{
    trip_count_night_early(&traveller->trip);
    if (traveller->daily && is_counted(traveller))
        report_day(traveller, traveller->day, 0);
}

void traveller_free(Traveller *traveller)
{
    track_close(&traveller->track);
    trip_free(&traveller->trip);
    trip_rows_free(&traveller->found);
    buf_free(&traveller->ledger.row.text);
    ARRAY_FREE(&traveller->diary);
    ARRAY_FREE(&traveller->losses.holes);
    ARRAY_FREE(&traveller->visitor_hours);
    ARRAY_FREE(&traveller->visitor_periods);
}
