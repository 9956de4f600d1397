#include "revise.h"

#include "track/cities.h"
#include "track/explain.h"

/* A trip of the diary, and what today's environment says of it as a whole. */
typedef struct {
    const Entry *first, *end;
    bool has_moved; /* the user already lived in today's home, which is not the trip's */
    bool is_work;
    bool is_visit; /* it waits, and the user has turned out to be a newcomer */
} PastTrip;

/* Whether the user has slept at the trip's home for the last time, or already at the new one. */
static bool has_moved(const Track *track, const Entry *first, const Entry *last)
{
    const Spot *home = &track->environment.usual.home.spot;
    if (!home->grid || is_near(&first->spot, home, rules.move_metres))
        return false;
    Days at_old = first->spot.grid ? nights_near(&track->votes, &first->spot) : 0;
    Days at_new = nights_near(&track->votes, home);
    if (!at_new)
        return false;
    if (!at_old || track->day - newest_day(at_old) <= instant_day(first->time))
        return true;
    return track->day - oldest_day(at_new) <= instant_day(last->time) + 1;
}

/* In the feed's first week everyone is new. Those who then stay away were visitors. */
static bool was_newcomer(const Track *track, const Entry *first, const Entry *last)
{
    if (first->kind != WAITS || last->kind != ENDED || !track->environment.is_newcomer)
        return false;
    int64_t age = LESSER(GREATER(track->day - instant_day(first->time), 0), MOST_VOTE_DAYS);
    return !has_at_least(track->history.delivered >> age & last_days(rules.vote_days), WEEK) &&
           (!track->number_city || track->number_city != city_digits(first[1].spot.county));
}

static PastTrip past_trip(const Track *track, const Diary *diary, const Entry *first)
{
    PastTrip trip = {first, .end = diary_next_trip(diary, first)};
    int64_t age = track->day - instant_day(first->time);
    trip.has_moved = has_moved(track, first, trip.end - 1);
    trip.is_visit = was_newcomer(track, first, trip.end - 1);
    trip.is_work = first->kind == BEGAN && track->environment.is_sure_driver && age >= 0 &&
                   age < MOST_VOTE_DAYS && has_day(track->history.workdays, age);
    return trip;
}

static Position position_now(const Track *track, const PastTrip *trip, const Spot *spot)
{
    if (track->environment.is_device)
        return DEVICE;
    if (trip->is_work)
        return ON_THE_ROAD;
    Position position = sure_position_of(&track->environment, spot);
    if (position == NO_HOME || (position == NEAR_HOME && !trip->has_moved))
        return AWAY;
    return position;
}

/* AWAY if the trip stands. */
static Position first_usual_position(const Track *track, const PastTrip *trip)
{
    if (trip->has_moved)
        return NEAR_HOME;
    if (trip->is_visit)
        return NO_HOME;
    if (trip->first->kind == WAITS)
        return track->environment.is_device ? DEVICE : AWAY;
    for (const Entry *entry = trip->first; entry < trip->end; entry++) {
        Position position = entry->kind == SEEN ? position_now(track, trip, &entry->spot) : AWAY;
        if (position != AWAY)
            return position;
    }
    return AWAY;
}

static void take_back(Traveller *traveller, const PastTrip *trip)
{
    Ledger *ledger = &traveller->ledger;
    const Entry *last = trip->end - 1;
    Day until = traveller->track.day - 1;
    if (last->kind == ENDED)
        until = LESSER(until, instant_day(entry_end(last)));
    trip_rows_remove(&traveller->found, trip->first->time);
    if (!traveller->daily)
        return;
    for (Day day = GREATER(instant_day(trip->first->time), ledger->oldest); day <= until; day++) {
        put_field(&ledger->row, buf_str(&traveller->track.name));
        put_time(&ledger->row, trip->first->time);
        ledger_put(ledger, TAKE_BACK, day);
    }
}

/* `usual` is the last sighting in the usual environment; of no place if the trip has had none. */
static void follow_entry(Traveller *traveller, const PastTrip *trip, const Entry *entry,
                         Sighting *usual)
{
    Sighting first = {entry->time, entry->spot}, last = {entry_end(entry), entry->spot};
    Position position = position_now(&traveller->track, trip, &entry->spot);
    bool is_open = trip_is_open(&traveller->trip);
    if (position != AWAY) {
        if (is_open)
            return_from_trip(traveller, &first, position);
        *usual = last;
        return;
    }
    if (is_open && trip->first->kind == WAITS && end_if_left(traveller, &first))
        begin_trip(traveller, &first, (TripEnd){first.time, false});
    else if (is_open)
        split_if_home_between(traveller, &first);
    else if (!usual->spot.grid)
        begin_trip(traveller, &first, (TripEnd){trip->first->time, trip->first->stayed});
    else if (traveller->home.grid)
        begin_trip(traveller, &first, find_end(traveller, &first, usual));
    else
        return; /* a newcomer's trip begins only after a gap */
    Instant stay_first = last.time - entry->stayed;
    continue_trip(traveller, &first, LESSER(stay_first, first.time));
    if (entry->seconds)
        continue_trip(traveller, &last, stay_first);
}

static void follow_again(Traveller *traveller, const PastTrip *trip)
{
    Sighting usual = {0};
    traveller->home =
        trip->has_moved ? traveller->track.environment.usual.home.spot : trip->first->spot;
    for (const Entry *entry = trip->first + 1; entry < trip->end; entry++) {
        Day day = ledger_day(&traveller->ledger, entry->time);
        if (day != traveller->day)
            close_day(traveller);
        traveller->day = day;
        if (entry->kind == SEEN)
            follow_entry(traveller, trip, entry, &usual);
        else if (trip_is_open(&traveller->trip))
            end_trip(traveller, (TripEnd){entry->time, entry->stayed}, "as before",
                     entry_end(entry));
    }
    if (traveller->day < traveller->track.day)
        close_day(traveller);
}

static void revise(Traveller *traveller, const PastTrip *trip, Position why)
{
    const Track *track = &traveller->track;
    bool was_open = trip->end[-1].kind != ENDED;
    Trip open = traveller->trip;
    explain((Instant)track->day * DAY, "revision", &trip->first->spot,
            "the trip of %jd days ago is followed again: %s",
            (intmax_t)(track->day - instant_day(trip->first->time)), POSITION_NAMES[why]);
    traveller->rules_applied |= 1U << RULE_REVISION;
    if (trip->first->kind == BEGAN)
        take_back(traveller, trip);
    traveller->trip = (Trip){0};
    follow_again(traveller, trip);
    if (traveller->presence)
        presence_revise(traveller->presence, &traveller->visitor_hours, trip->first->time,
                        &traveller->visitor_periods, traveller->home.county);
    traveller->visitor_periods.n = 0;
    trip_free(was_open ? &open : &traveller->trip);
    if (!was_open)
        traveller->trip = open;
}

static bool all_stand(const Track *track, const Diary *diary)
{
    for (const Entry *entry = diary->item; entry < diary->item + diary->n;) {
        PastTrip trip = past_trip(track, diary, entry);
        if (first_usual_position(track, &trip) != AWAY)
            return false;
        entry = trip.end;
    }
    return true;
}

void revise_trips(Traveller *traveller)
{
    const Track *track = &traveller->track;
    Diary old = traveller->diary;
    if (!old.n || all_stand(track, &old))
        return;
    traveller->diary = (Diary){0};
    traveller->is_revising = true;
    for (const Entry *entry = old.item; entry < old.item + old.n;) {
        PastTrip trip = past_trip(track, &old, entry);
        Position position = first_usual_position(track, &trip);
        if (position != AWAY)
            revise(traveller, &trip, position);
        else
            for (; entry < trip.end; entry++)
                *ARRAY_PUSH(&traveller->diary) = *entry;
        entry = trip.end;
    }
    traveller->is_revising = false;
    ARRAY_FREE(&old);
}
