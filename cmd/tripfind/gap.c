#include "gap.h"

#include <math.h>

Instant lost_time(const History *history, Instant from, Instant to)
{
    Instant seconds = 0;
    Day oldest = GREATER(instant_day(from), history->day - MOST_VOTE_DAYS);
    for (Day day = oldest; day <= LESSER(instant_day(to), history->day); day++)
        if (!has_day(history->delivered, history->day - day))
            seconds += overlap(from, to, (Instant)day * DAY, ((Instant)day + 1) * DAY);
    return LESSER(seconds, (Instant)rules.lost_days * DAY);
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
                     const History *history)
{
    int direction = inside->time > outside->time ? 1 : -1;
    Instant seconds = seconds_outside(outside, inside, home);
    Instant bounded = LESSER(seconds, rules.end_time);
    Instant end = outside->time + direction * bounded;
    if (lost_time(history, LESSER(end, outside->time), GREATER(end, outside->time))) {
        Instant lost = lost_time(history, LESSER(inside->time, outside->time),
                                 GREATER(inside->time, outside->time));
        return (TripEnd){outside->time + direction * LESSER(seconds, bounded + lost), true};
    }
    bounded = LESSER(bounded, seconds_before_night(outside->time, direction));
    return (TripEnd){outside->time + direction * bounded, false};
}
