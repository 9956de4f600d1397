#include "track/votes.h"

#include "track/rules.h"

static Days shift_days(Days days, int64_t by)
{
    Days window = ((Days)1 << rules.vote_days) - 1;
    return by >= MOST_VOTE_DAYS ? 0 : (days << by) & window;
}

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

void votes_age(Votes *votes, Day day)
{
    int64_t by = GREATER((int64_t)day - votes->day, 0);
    age_candidates(&votes->home, by);
    age_candidates(&votes->work, by);
    votes->workdays = shift_days(votes->workdays, by);
    votes->day = day;
}

enum { TODAY = 1, YESTERDAY = 2 };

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

/* For the heaviest cluster of the weights, if it has that many seconds. */
static bool add_vote(CandidateList *candidates, Days day, const WeightList *weights, double metres,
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
    ARRAY_EACH (stay, stays)
        if (overlap(stay->first, stay->last, from, to))
            weight_of(weights, &stay->spot)->weight += overlap(stay->first, stay->last, from, to);
}

void vote_for_home(Votes *votes, const Stays *stays)
{
    Instant midnight = (Instant)votes->day * DAY;
    Instant from = midnight - DAY + rules.home_from, to = midnight + rules.home_to;
    votes->weights.n = 0;
    weigh_stays(&votes->weights, &votes->evening, from, to);
    weigh_stays(&votes->weights, &stays->found, from, to);
    add_vote(&votes->home, TODAY, &votes->weights, rules.home_metres, rules.home_time);

    votes->evening.n = 0;
    for (size_t i = 0; i < stays->closed; i++)
        if (stays->found.item[i].last > from + DAY)
            *ARRAY_PUSH(&votes->evening) = stays->found.item[i];
}

/* Adds the time from one sighting to the next if it may be work. */
static void weigh_step(WeightList *weights, const Sighting *last, const Sighting *next,
                       const Spot *home)
{
    if (last->spot.grid && next->time - last->time <= rules.stay_gap &&
        !spots_within(home, &last->spot, rules.work_least_metres) &&
        spots_within(&last->spot, &next->spot, rules.work_step_metres))
        weight_of(weights, &last->spot)->weight += next->time - last->time;
}

/* Midnight would cut a night shift into one part too short to vote, and one that may fall on a day
 * off. So a workday that has not voted may have the next day's time until the user is home.
 * Returns how many sightings it has used up. */
static size_t finish_shift(Votes *votes, const Cleaner *cleaner, const Spot *home)
{
    const Sighting *last = &cleaner->previous, *s = cleaner->clean.item;
    size_t n = cleaner->clean.n, i = 0;
    if (!(votes->workdays & YESTERDAY & ~days_with_vote(&votes->work)))
        return 0;
    for (; i < n && !spots_within(home, &last->spot, rules.work_least_metres); last = &s[i++])
        weigh_step(&votes->shift, last, &s[i], home);
    if (i && add_vote(&votes->work, YESTERDAY, &votes->shift, rules.work_metres, rules.work_time))
        return i;
    return 0;
}

void vote_for_work(Votes *votes, const Cleaner *cleaner, const Spot *home, bool is_workday)
{
    const Sighting *s = cleaner->clean.item;
    size_t n = home->grid ? cleaner->clean.n : 0;
    size_t used = n ? finish_shift(votes, cleaner, home) : 0;
    votes->shift.n = 0;
    for (size_t i = 0; is_workday && i < n && !(votes->workdays & TODAY); i++)
        votes->workdays |= spots_within(home, &s[i].spot, rules.work_seen_metres) ? TODAY : 0;
    if (!(votes->workdays & TODAY))
        return;
    for (size_t i = used; i < n; i++)
        weigh_step(&votes->shift, i ? &s[i - 1] : &cleaner->previous, &s[i], home);
    if (add_vote(&votes->work, TODAY, &votes->shift, rules.work_metres, rules.work_time))
        votes->shift.n = 0;
}

static int count_days(Days days)
{
    return __builtin_popcountll(days);
}

/* The place that is given, or else the one with the most votes; and the days that voted for it. */
static Days leading_place(Votes *votes, const CandidateList *candidates, double metres,
                          UsualPlace *place)
{
    Cluster cluster = {place->spot, place->spot, 0};
    if (!place->given) {
        votes->weights.n = 0;
        ARRAY_EACH (candidate, candidates)
            *ARRAY_PUSH(&votes->weights) = (Weight){candidate->spot, count_days(candidate->days)};
        cluster = heaviest_cluster(&votes->weights, metres);
    }
    Days days = days_near(candidates, &cluster.middle, metres);
    place->spot = cluster.heaviest;
    place->votes = count_days(days);
    return days;
}

static bool has_enough_votes(const UsualPlace *place, size_t least, double percent, Days all)
{
    return (size_t)place->votes >= least && 100.0 * place->votes > percent * count_days(all);
}

Usual usual_places(Votes *votes, const Usual *given)
{
    Usual usual = *given;
    Days all = days_with_vote(&votes->home);
    Days nights = leading_place(votes, &votes->home, rules.home_metres, &usual.home);
    int span = nights ? 64 - __builtin_clzll(nights) - __builtin_ctzll(nights) : 0;
    if (!usual.home.given &&
        !(has_enough_votes(&usual.home, rules.home_votes, rules.home_percent, all) &&
          (size_t)span >= rules.home_span_days))
        usual.home = (UsualPlace){0};

    leading_place(votes, &votes->work, rules.work_metres, &usual.work);
    if (!usual.work.given &&
        !has_enough_votes(&usual.work, rules.work_votes, rules.work_percent, votes->workdays))
        usual.work = (UsualPlace){0};
    return usual;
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
}

void votes_free(Votes *votes)
{
    ARRAY_FREE(&votes->home);
    ARRAY_FREE(&votes->work);
    ARRAY_FREE(&votes->evening);
    ARRAY_FREE(&votes->shift);
    ARRAY_FREE(&votes->weights);
}
