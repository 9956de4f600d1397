#include "track/votes.h"

static void age_candidates(CandidateList *candidates, int64_t by)
{
    size_t kept = 0;
    ARRAY_EACH (candidate, candidates) {
        candidate->days = shift_days(candidate->days, by);
        if (candidate->days)
            candidates->item[kept++] = *candidate;
    }
    candidates->n = kept;
}

void votes_age(Votes *votes, Habits *habits, Day day)
{
    int64_t by = GREATER((int64_t)day - votes->day, 0);
    habits_age(habits, by);
    if (!habits->days.at_home)
        votes->detected_home = (Spot){0};
    age_candidates(&votes->home, by);
    age_candidates(&votes->work, by);
    votes->workdays = shift_days(votes->workdays, by);
    votes->day = day;
}

static Days days_near(const CandidateList *candidates, const Spot *spot, double metres)
{
    Days days = 0;
    ARRAY_EACH (candidate, candidates)
        days |= spots_within(&candidate->spot, spot, metres) ? candidate->days : 0;
    return days;
}

static Days days_with_vote(const CandidateList *candidates)
{
    Days days = 0;
    ARRAY_EACH (candidate, candidates)
        days |= candidate->days;
    return days;
}

/* Votes for the heaviest cluster of the weights, if it has at least that many seconds. */
static bool add_vote(CandidateList *candidates, Days day, WeightList *weights, double metres,
                     Instant least)
{
    Cluster cluster = heaviest_cluster(weights, metres);
    if (cluster.weight < GREATER(least, 1))
        return false;
    ARRAY_EACH (candidate, candidates) {
        if (spot_compare(&candidate->spot, &cluster.heaviest) == 0) {
            candidate->days |= day;
            return true;
        }
    }
    *ARRAY_PUSH(candidates) = (Candidate){cluster.heaviest, day};
    return true;
}

static void weigh_stays(WeightList *weights, const StayList *stays, Instant from, Instant to)
{
    ARRAY_EACH (stay, stays) {
        Instant seconds = overlap(stay->first, stay->last, from, to);
        if (seconds)
            add_weight(weights, &stay->spot, seconds);
    }
}

/* A phone that is silent at night shows no stay. It slept where it was seen last in the evening, or
 * else first in the morning. */
static void weigh_silence(WeightList *weights, const Cleaner *cleaner, Instant from, Instant to)
{
    const Sighting *last = &cleaner->previous;
    ARRAY_EACH (next, &cleaner->clean) {
        Instant silence = overlap(last->time, next->time, from, to);
        if (last->spot.grid && 2 * silence > to - from && (last->time >= from || next->time <= to))
            add_weight(weights, last->time >= from ? &last->spot : &next->spot, silence);
        if (next->time >= to)
            return;
        last = next;
    }
}

static bool vote_for_night(Votes *votes)
{
    return add_vote(&votes->home, TODAY, &votes->weights, rules.home_metres, rules.home_time);
}

void vote_for_home(Votes *votes, const Stays *stays, const Cleaner *cleaner)
{
    Instant midnight = (Instant)votes->day * DAY;
    Instant from = midnight - DAY + rules.home_from, to = midnight + rules.home_to;
    votes->weights.n = 0;
    weigh_stays(&votes->weights, &votes->evening, from, to);
    weigh_stays(&votes->weights, &stays->found, from, to);
    if (!vote_for_night(votes)) {
        votes->weights.n = 0;
        weigh_silence(&votes->weights, cleaner, from, to);
        vote_for_night(votes);
    }

    votes->evening.n = 0;
    for (size_t i = 0; i < stays->closed; i++)
        if (stays->found.item[i].last > from + DAY)
            *ARRAY_PUSH(&votes->evening) = stays->found.item[i];
}

/* Adds the time from one sighting to the next if it may be work. */
static void weigh_step(WeightList *weights, const Sighting *last, const Sighting *next,
                       const Spot *home)
{
    if (!spots_within(home, &last->spot, rules.work_least_metres) && is_short_step(last, next))
        add_weight(weights, &last->spot, next->time - last->time);
}

static bool vote_for_shift(Votes *votes, Days day)
{
    return add_vote(&votes->work, day, &votes->shift, rules.work_metres, rules.work_time);
}

/* Midnight would cut a night shift into one part too short to vote, and one that may fall on a day
 * off. So a workday that has not voted may have the next day's time until the user is home.
 * Returns how many sightings it has used up. */
static size_t finish_shift(Votes *votes, const Cleaner *cleaner, const Spot *home)
{
    if (!(votes->workdays & YESTERDAY) || days_with_vote(&votes->work) & YESTERDAY)
        return 0;
    const Sighting *last = &cleaner->previous;
    size_t used = 0;
    ARRAY_EACH (next, &cleaner->clean) {
        if (spots_within(home, &last->spot, rules.work_least_metres))
            break;
        weigh_step(&votes->shift, last, next, home);
        last = next;
        used++;
    }
    return used && vote_for_shift(votes, YESTERDAY) ? used : 0;
}

/* A phone that is seldom seen may have one sighting in a whole shift. Each sighting then stands
 * for half of the long gaps on either side of it. */
static bool vote_for_gaps(Votes *votes, const Cleaner *cleaner, const Spot *home)
{
    const Sighting *last = &cleaner->previous;
    votes->weights.n = 0;
    ARRAY_EACH (next, &cleaner->clean) {
        Instant gap = next->time - last->time, share = LESSER(gap, rules.work_time) / 2;
        if (last->spot.grid && gap >= rules.work_time / 2) {
            if (!spots_within(home, &last->spot, rules.trip_metres))
                add_weight(&votes->weights, &last->spot, share);
            if (!spots_within(home, &next->spot, rules.trip_metres))
                add_weight(&votes->weights, &next->spot, share);
        }
        last = next;
    }
    return add_vote(&votes->work, TODAY, &votes->weights, rules.work_metres, rules.work_time);
}

void vote_for_work(Votes *votes, const Cleaner *cleaner, const Spot *home, bool is_workday)
{
    const Sighting *s = cleaner->clean.item;
    size_t used = home->grid ? finish_shift(votes, cleaner, home) : 0;
    votes->shift.n = 0;
    if (!is_workday || !was_seen_near(cleaner, home, rules.work_seen_metres))
        return;
    votes->workdays |= TODAY;
    for (size_t i = used; i < cleaner->clean.n; i++)
        weigh_step(&votes->shift, i ? &s[i - 1] : &cleaner->previous, &s[i], home);
    if (vote_for_shift(votes, TODAY) || vote_for_gaps(votes, cleaner, home))
        votes->shift.n = 0;
}

Days nights_near(const Votes *votes, const Spot *spot)
{
    return days_near(&votes->home, spot, rules.move_metres);
}

bool has_most_nights(const Votes *votes, const Spot *spot)
{
    return more_than_percent(nights_near(votes, spot), rules.home_percent,
                             days_with_vote(&votes->home));
}

/* The place with the most votes on some days. */
static Candidate leading_place(Votes *votes, const CandidateList *candidates, double metres,
                               Days days)
{
    votes->weights.n = 0;
    ARRAY_EACH (candidate, candidates)
        if (candidate->days & days)
            *ARRAY_PUSH(&votes->weights) =
                (Weight){candidate->spot, count_days(candidate->days & days)};
    Cluster cluster = heaviest_cluster(&votes->weights, metres);
    return (Candidate){cluster.heaviest, days_near(candidates, &cluster.middle, metres) & days};
}

static UsualPlace detected(const Candidate *leader)
{
    return (UsualPlace){leader->spot, .votes = count_days(leader->days)};
}

static bool has_majority(Days days, size_t least, double percent, Days all)
{
    return has_at_least(days, least) && more_than_percent(days, percent, all);
}

/* The home that the nights alone show; no place if they show none. */
static UsualPlace home_by_nights(Votes *votes)
{
    Days all = days_with_vote(&votes->home);
    Candidate leader = leading_place(votes, &votes->home, rules.home_metres, all);
    if (!has_majority(leader.days, rules.home_votes, rules.home_percent, all))
        return (UsualPlace){0};
    int span = oldest_day(leader.days) - newest_day(leader.days) + 1;
    return (size_t)span >= rules.home_span_days ? detected(&leader) : (UsualPlace){0};
}

/* Someone who sleeps elsewhere for weeks, but still goes to work, is not on holiday. */
static UsualPlace home_by_work(Votes *votes, const UserDays *days, Days at_home)
{
    Days recent = last_days(rules.home_span_days);
    if (at_home & recent)
        return (UsualPlace){0};
    Candidate leader = leading_place(votes, &votes->home, rules.home_metres, recent);
    Days all = days_with_vote(&votes->home) & recent;
    if (!has_majority(leader.days, rules.home_votes, rules.home_percent, all) ||
        !has_at_least(leader.days & days->at_work, rules.work_votes))
        return (UsualPlace){0};
    return detected(&leader);
}

/* Where the user has moved to from this home; no place if the home stands. */
static UsualPlace new_home(Votes *votes, const UserDays *days, const Spot *home, Days delivered)
{
    Days at_home = days->at_home | nights_near(votes, home);
    Days perhaps_at_home = at_home | (delivered & ~days->seen);
    UsualPlace place = home_by_work(votes, days, at_home);
    if (!place.spot.grid && less_than_percent(perhaps_at_home, rules.move_percent, delivered))
        place = home_by_nights(votes);
    return is_near(&place.spot, home, rules.move_metres) ? (UsualPlace){0} : place;
}

static UsualPlace with_votes(UsualPlace place, const CandidateList *candidates, double metres)
{
    place.votes = count_days(days_near(candidates, &place.spot, metres));
    return place;
}

/* The home that was detected, in the cell that the nights now show for it. */
static UsualPlace kept_home(Votes *votes)
{
    UsualPlace place = home_by_nights(votes);
    if (is_near(&place.spot, &votes->detected_home, rules.move_metres))
        return place;
    return with_votes((UsualPlace){.spot = votes->detected_home}, &votes->home, rules.home_metres);
}

static UsualPlace find_home(Votes *votes, const UserDays *days, const UsualPlace *given,
                            Days delivered)
{
    UsualPlace profile = with_votes(*given, &votes->home, rules.home_metres);
    bool may_move = rules.move_percent > 0;
    UsualPlace home = may_move && votes->detected_home.grid ? kept_home(votes) : profile;
    if (!home.spot.grid)
        return home_by_nights(votes);
    if (!may_move)
        return home;
    UsualPlace moved = new_home(votes, days, &home.spot, delivered);
    if (moved.spot.grid)
        home = moved;
    return is_near(&given->spot, &home.spot, rules.move_metres) ? profile : home;
}

/* Whoever has left home for good casts no more votes, so half of them must do. */
static UsualPlace find_workplace(Votes *votes)
{
    bool has_left = !(votes->workdays & last_days(rules.home_span_days));
    size_t least = has_left ? (rules.work_votes + 1) / 2 : rules.work_votes;
    Candidate leader = leading_place(votes, &votes->work, rules.work_metres, ~(Days)0);
    if (!has_majority(leader.days, least, rules.work_percent, votes->workdays))
        return (UsualPlace){0};
    return detected(&leader);
}

Usual usual_places(Votes *votes, const UserDays *days, const Usual *given, Days delivered)
{
    return (Usual){find_home(votes, days, &given->home, delivered), find_workplace(votes)};
}

void keep_home(Votes *votes, UserDays *days, const UsualPlace *home, const UsualPlace *given)
{
    const Spot *before = votes->detected_home.grid ? &votes->detected_home : &given->spot;
    if (home->spot.grid && !is_near(before, &home->spot, rules.move_metres)) {
        days->at_home = nights_near(votes, &home->spot);
        days->on_the_road = 0;
    }
    votes->detected_home = home->given ? (Spot){0} : home->spot;
}

static void put_place(Rows *out, const UsualPlace *place)
{
    put_spot(out, &place->spot);
    if (place->spot.grid) {
        put_field(out, place->given ? STR("profile") : STR("detected"));
        put_count(out, (uint64_t)place->votes);
    } else {
        put_field(out, NULL_FIELD);
        put_field(out, NULL_FIELD);
    }
}

void put_usual(Rows *out, Str user, const Usual *usual)
{
    put_field(out, user);
    put_place(out, &usual->home);
    put_place(out, &usual->work);
    end_row(out);
}

void votes_clear(Votes *votes)
{
    votes->home.n = votes->work.n = votes->evening.n = votes->shift.n = votes->weights.n = 0;
    votes->workdays = 0;
    votes->detected_home = (Spot){0};
}

void votes_free(Votes *votes)
{
    ARRAY_FREE(&votes->home);
    ARRAY_FREE(&votes->work);
    ARRAY_FREE(&votes->evening);
    ARRAY_FREE(&votes->shift);
    ARRAY_FREE(&votes->weights);
}
