#include "night.h"

#include "track/rules.h"
#include "track/story.h"

/* The zone with most of the night, if that is enough; else 0. */
static Zone host(const Buf *night, Level level, Instant enough)
{
    Zone best = 0;
    int64_t most = 0;
    EACH (const Share, candidate, night) {
        Zone zone = county_zone(candidate->spot.county, level);
        int64_t seconds = 0;
        EACH (const Share, share, night)
            seconds += county_zone(share->spot.county, level) == zone ? share->weight : 0;
        if (zone && (seconds > most || (seconds == most && zone < best))) {
            best = zone;
            most = seconds;
        }
    }
    return most >= enough ? best : 0;
}

static void count_night(Trip *trip, Instant mark)
{
    Course *course = &trip->course;
    if (course->night_counted)
        return;
    course->night_counted = true;
    course->nights++;
    for (Level level = 0; level < LEVELS; level++) {
        Zone zone = course->night_stayed ? host(&trip->night, level, rules.night_time) : 0;
        if (zone)
            trip_stop(trip, level, zone)->nights++;
        if (level != LEVEL_COUNTY)
            continue;
        course->transit_nights += !zone;
        tell(mark, "night", &(Spot){.county = zone}, "%s",
             zone                   ? "this county has most of it"
             : course->night_stayed ? "in transit: no county has enough of it"
                                    : "in transit: no stay");
    }
}

/* The night that ends on the morning after this midnight, of a trip that has lasted until then. */
static void settle_night(Trip *trip, Instant midnight, Instant until)
{
    Instant mark = midnight + rules.night_at;
    if (trip->course.first <= mark && mark <= until)
        count_night(trip, mark);
    trip->night.n = 0;
    trip->course.night_stayed = trip->course.night_counted = false;
}

static void add_seconds(Trip *trip, Zone county, Instant seconds)
{
    if (seconds)
        share_of(&trip->night, &(Spot){.county = county})->weight += seconds;
}

static Instant midnight_before(Instant time)
{
    return (Instant)instant_day(time) * DAY;
}

void nights_extend(Trip *trip, const Sighting *next, Instant stay_first)
{
    const Sighting *last = &trip->course.last;
    Instant middle = last->time + (next->time - last->time) / 2;
    for (Instant midnight = midnight_before(last->time); midnight <= next->time; midnight += DAY) {
        Instant from = midnight + rules.night_from, to = midnight + rules.night_to;
        if (last->time >= to || next->time < from)
            continue;
        add_seconds(trip, last->spot.county, overlap(last->time, middle, from, to));
        add_seconds(trip, next->spot.county, overlap(middle, next->time, from, to));
        trip->course.night_stayed |=
            overlap(GREATER(stay_first, last->time), next->time, from, to) > 0;
        if (next->time >= to)
            settle_night(trip, midnight, next->time);
    }
}

void nights_finish(Trip *trip)
{
    Instant last = trip->course.last.time, midnight = midnight_before(last);
    if (last < midnight + rules.night_to)
        settle_night(trip, midnight, last);
}

void nights_hasten(Trip *trip)
{
    const Course *course = &trip->course;
    Instant mark = midnight_before(course->last.time) + rules.night_at;
    Instant majority = (rules.night_to - rules.night_from) / 2 + 1;
    if (course->night_stayed && course->first <= mark && mark <= course->last.time &&
        host(&trip->night, LEVEL_COUNTY, GREATER(majority, rules.night_time)))
        count_night(trip, mark);
}
