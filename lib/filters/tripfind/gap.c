#include "gap.h"

#include <math.h>

bool is_long_gap(const Losses *losses, const Sighting *last, const Sighting *next)
{
    if (!last->spot.grid)
        return true;
    Instant gap = next->time - last->time;
    return gap > rules.trip_gap && gap - lost_time(losses, last, next) > rules.trip_gap;
}

/* Whether the way to an entry was fast. A phone that is seldom seen falls silent anywhere, so the
 * sightings that show the speed must lie much closer together than the silence is long. */
static bool was_moving_fast(const Diary *diary, const Entry *last, Instant silence)
{
    enum { MUCH = 8 };
    for (const Entry *entry = last; entry >= diary->item && entry->kind == SEEN; entry--) {
        Instant seconds = entry_end(last) - entry_end(entry);
        double metres = spot_distance(&entry->spot, &last->spot);
        if (seconds * MUCH > silence)
            return false;
        if (metres >= rules.trip_metres)
            return metres >= rules.leave_speed * (double)seconds;
    }
    return false;
}

bool has_left_area(const Diary *diary, const Sighting *next, const Losses *losses,
                   const Coverage *coverage)
{
    const Entry *last = ARRAY_LAST(diary);
    if (!rules.leave_time || !diary_is_open(diary) || last->stayed >= rules.stay_time ||
        next->time - entry_end(last) < rules.leave_time)
        return false;
    Sighting seen = {entry_end(last), last->spot};
    Instant silence = next->time - seen.time - lost_time(losses, &seen, next);
    if (silence >= rules.leave_time && was_moving_fast(diary, last, silence))
        return true;
    return silence > rules.stay_gap &&
           is_at_edge(coverage, last->spot.centre, instant_day(next->time));
}

bool has_slept_at_home(const Sighting *last, const Sighting *next, const Spot *home,
                       const History *history, const Losses *losses)
{
    Day morning = instant_day(next->time);
    Instant midnight = (Instant)morning * DAY;
    if (last->time >= midnight - DAY + rules.home_from || next->time <= midnight + rules.home_to)
        return false;
    int64_t age = LESSER(GREATER(history->day - morning, 0), MOST_VOTE_DAYS);
    return history->workdays >> age & (TODAY | YESTERDAY) &&
           is_near(home, &last->spot, rules.commute_metres) &&
           is_near(home, &next->spot, rules.commute_metres) && !lost_time(losses, last, next);
}

/* At most the gap: a user who was faster than usual was travelling for all of it. */
static double travel_time(double metres, Instant gap)
{
    return rules.travel_speed > 0 ? LESSER(metres / rules.travel_speed, (double)gap) : (double)gap;
}

Instant spare_time(const Sighting *last, const Sighting *next)
{
    Instant gap = next->time - last->time;
    if (gap < rules.stay_time)
        return 0;
    Instant spare = gap - llround(travel_time(spot_distance(&last->spot, &next->spot), gap));
    return spare >= rules.stay_time ? spare : 0;
}

/* The travel that lies outside the environment, and half of the time that is left. */
static Instant seconds_outside(const Sighting *outside, const Sighting *inside, const Spot *home)
{
    Instant gap = llabs(outside->time - inside->time);
    double metres = spot_distance(&outside->spot, &inside->spot);
    if (metres <= 0)
        return gap / 2;
    double metres_inside = 0;
    if (is_near(home, &inside->spot, rules.trip_metres))
        metres_inside = LESSER(rules.trip_metres - spot_distance(home, &inside->spot), metres);
    double travel = travel_time(metres, gap);
    return llround(travel * (1 - metres_inside / metres) + ((double)gap - travel) / 2);
}

/* From a time to the last second before the next hour that makes a night, forward or back. */
static Instant seconds_before_night(Instant time, int direction)
{
    Instant since_mark = time - rules.night_at - (Instant)instant_day(time - rules.night_at) * DAY;
    if (direction > 0 || since_mark == 0)
        return DAY - since_mark - 1;
    return since_mark - 1;
}

TripEnd estimate_end(const Sighting *outside, const Sighting *inside, const Spot *home,
                     const Losses *losses)
{
    int direction = inside->time > outside->time ? 1 : -1;
    Instant seconds = seconds_outside(outside, inside, home);
    Instant bounded = LESSER(seconds, rules.end_time);
    Sighting end = {outside->time + direction * bounded, inside->spot};
    if (wholly_lost_time(losses, outside, &end)) {
        Instant lost = wholly_lost_time(losses, outside, inside);
        return (TripEnd){outside->time + direction * LESSER(seconds, bounded + lost), true};
    }
    bounded = LESSER(bounded, seconds_before_night(outside->time, direction));
    return (TripEnd){outside->time + direction * bounded, false};
}
