#include "track/environment.h"

/* Weeks begin on Monday. */
static Day monday_of(Day day)
{
    return day - day_weekday(day) + 1;
}

/* The weeks in which the days hold a visit. A visit is a new one only after a day that is in
 * `breaks`, so a long holiday is one visit. */
static size_t count_weeks(Days days, Days breaks, Day today)
{
    size_t weeks = 1;
    int counted = oldest_day(days);
    for (int age = counted - 1; age >= 0; age--) {
        Days between = last_days((size_t)counted) & ~last_days((size_t)age + 1);
        if (has_day(days, age) && (breaks & between) &&
            monday_of(today - age) != monday_of(today - counted)) {
            weeks++;
            counted = age;
        }
    }
    return weeks;
}

static bool is_week_after_week(Days days, Days breaks, Day today)
{
    return has_at_least(days, rules.regular_weeks) &&
           count_weeks(days, breaks, today) >= rules.regular_weeks;
}

/* Three outings to one town may be chance. They are a habit if they fall on one weekday, week upon
 * week, or if there are more of them. */
static bool is_habit(Days days, Days breaks, Day today)
{
    Days weekly = days;
    for (size_t week = 1; week < rules.regular_weeks; week++)
        weekly &= days >> week * WEEK;
    return weekly || has_at_least(days, 2 * rules.regular_weeks) ||
           count_weeks(days, breaks, today) > rules.regular_weeks;
}

/* A user who often sleeps at a place and goes to work the next day is not on holiday there. */
static bool is_lodging(const Spot *spot, const Votes *votes, const UserDays *days, const Spot *work)
{
    return !is_near(work, spot, rules.move_metres) &&
           has_at_least(nights_near(votes, spot) & days->at_work, rules.work_votes);
}

/* A lodging, or a place of many nights, is a second home and reaches as far as the first. */
static Area area_of(const VisitedPlace *place, const Votes *votes, bool is_workplace, bool lodges)
{
    Area area = {place->spot, rules.trip_work_metres, .position = AT_REGULAR_PLACE};
    area.tower_metres = LESSER(rules.tower_spacings * (double)place->spacing, rules.trip_metres);
    if (is_workplace)
        area.position = AT_WORK;
    else if (lodges || has_most_nights(votes, &place->spot) ||
             has_at_least(nights_near(votes, &place->spot), rules.regular_weeks))
        area.metres = rules.trip_metres;
    return area;
}

/* A day off is a working day if the user was on the road on that weekday in each of the last
 * weeks, and slept at home before and after it. The sets count from yesterday. */
static bool is_worked_day_off(Days on_the_road, Days nights_at_home)
{
    Days shifts = on_the_road & nights_at_home & nights_at_home << 1;
    for (size_t week = 1; week <= rules.regular_weeks; week++)
        if (week * WEEK > rules.vote_days || !has_day(shifts, (int64_t)(week * WEEK) - 1))
            return false;
    return true;
}

static bool is_device(const Habits *habits, const Usual *given)
{
    return rules.device_days && habits->only_place.grid &&
           has_at_least(habits->days.seen, rules.device_days) &&
           !is_near(&given->home.spot, &habits->only_place, rules.trip_metres);
}

/* Returns the days that were spent at those areas which are far from home. */
static Days find_areas(Environment *environment, const Votes *votes, const Habits *habits,
                       Days breaks)
{
    const Spot *home = &environment->usual.home.spot, *work = &environment->usual.work.spot;
    Days days = 0;
    environment->areas.n = 0;
    ARRAY_EACH (place, &habits->places) {
        bool is_workplace = is_near(work, &place->spot, rules.work_metres);
        bool lodges = !is_near(home, &place->spot, rules.move_metres) &&
                      is_lodging(&place->spot, votes, &habits->days, work);
        if (!is_workplace && !lodges && !is_week_after_week(place->days, breaks, votes->day))
            continue;
        Area area = area_of(place, votes, is_workplace, lodges);
        area.is_sure = is_workplace || lodges || is_habit(place->days, breaks, votes->day);
        *ARRAY_PUSH(&environment->areas) = area;
        if (!is_near(home, &place->spot, rules.trip_metres))
            days |= place->days;
    }
    return days;
}

void find_environment(Environment *environment, Votes *votes, const Habits *habits,
                      const Usual *given, const History *history)
{
    const UserDays *days = &habits->days;
    Days delivered = as_of_yesterday(history->delivered) & last_days(rules.vote_days);
    Usual usual = usual_places(votes, days, given, delivered);
    environment->usual = usual;
    environment->is_device = is_device(habits, given);
    environment->is_newcomer = !usual.home.spot.grid &&
                               has_at_least(delivered, rules.newcomer_days) &&
                               less_than_percent(days->seen, rules.newcomer_percent, delivered);

    /* A user who is not seen may be at a home outside the feed. */
    Days breaks = days->at_home | days->at_work | (delivered & ~days->seen);
    Days at_areas = find_areas(environment, votes, habits, breaks);

    /* A day at a place that was not yet known to be usual only seemed to be on the road. */
    Days on_the_road = days->on_the_road & (days->moving | ~at_areas);
    Days workdays = as_of_yesterday(history->workdays) & delivered;
    environment->works_on_road =
        rules.road_percent > 0 &&
        more_than_percent(on_the_road & workdays, rules.road_percent, workdays) &&
        is_week_after_week(on_the_road & workdays, breaks, votes->day);
    environment->is_sure_driver =
        environment->works_on_road &&
        has_at_least(delivered, LESSER(rules.regular_weeks * WEEK, rules.vote_days)) &&
        more_than_percent(on_the_road & workdays, (rules.road_percent + 100) / 2, workdays);
    environment->is_road_day =
        environment->works_on_road &&
        (history->workdays & TODAY ||
         is_worked_day_off(on_the_road, nights_near(votes, &usual.home.spot)));
}

static inline Position find_position(const Environment *environment, const Spot *spot, bool sure)
{
    const Usual *usual = &environment->usual;
    if (is_near(&usual->home.spot, spot, rules.trip_metres))
        return NEAR_HOME;
    if (is_near(&usual->work.spot, spot, rules.trip_work_metres))
        return AT_WORK;
    ARRAY_EACH (area, &environment->areas)
        if ((area->is_sure || !sure) && area->position != AT_WORK &&
            spots_within(&area->spot, spot, area->metres))
            return area->position;
    ARRAY_EACH (area, &environment->areas)
        if ((area->is_sure || !sure) && area->tower_metres > 0 &&
            spots_within(&area->spot, spot, area->tower_metres))
            return WITHIN_TOWER_SPACING;
    return usual->home.spot.grid ? AWAY : NO_HOME;
}

Position position_of(const Environment *environment, const Spot *spot)
{
    return find_position(environment, spot, false);
}

Position sure_position_of(const Environment *environment, const Spot *spot)
{
    return find_position(environment, spot, true);
}

static bool is_visited_today(const Habits *habits, const Spot *spot)
{
    ARRAY_EACH (place, &habits->places)
        if (place->days & TODAY && spots_within(&place->spot, spot, rules.work_metres))
            return true;
    return false;
}

void note_road_days(Habits *habits, const Environment *environment, const Cleaner *cleaner)
{
    const Sighting *last = &cleaner->previous;
    bool was_away = last->spot.grid && position_of(environment, &last->spot) == AWAY;
    Instant away = 0, moving = 0;
    ARRAY_EACH (next, &cleaner->clean) {
        bool is_away = position_of(environment, &next->spot) == AWAY;
        Instant step = next->time - last->time;
        if (was_away && is_away && step <= rules.stay_gap) {
            away += step;
            if (!is_visited_today(habits, &last->spot) && !is_visited_today(habits, &next->spot))
                moving += step;
        }
        was_away = is_away;
        last = next;
    }
    Instant enough = GREATER(rules.work_time, 1);
    if (away >= enough)
        habits->days.on_the_road |= TODAY;
    if (moving >= enough)
        habits->days.moving |= TODAY;
}
