#include "track/votes.h"

#include "track/rules.h"

static Days aged(Days days, int64_t by)
{
    return by >= MOST_VOTE_DAYS ? 0 : days << by & (((Days)1 << rules.vote_days) - 1);
}

static void age_ballots(Buf *ballots, int64_t by)
{
    size_t kept = 0;
    EACH (Ballot, ballot, ballots)
        if ((ballot->days = aged(ballot->days, by)))
            BUF_ITEMS(Ballot, ballots)[kept++] = *ballot;
    ballots->n = kept * sizeof(Ballot);
}

void votes_age(Votes *votes, Day day)
{
    int64_t by = GREATER((int64_t)day - votes->day, 0);
    age_ballots(&votes->home, by);
    age_ballots(&votes->work, by);
    votes->workdays = aged(votes->workdays, by);
    votes->day = day;
}

enum { TODAY = 1, YESTERDAY = 2 };

static Days days_near(const Buf *ballots, const Spot *spot, double metres)
{
    Days days = 0;
    EACH (const Ballot, ballot, ballots)
        days |= spots_within(&ballot->spot, spot, metres) ? ballot->days : 0;
    return days;
}

static Days days_cast(const Buf *ballots)
{
    Days days = 0;
    EACH (const Ballot, ballot, ballots)
        days |= ballot->days;
    return days;
}

/* For the heaviest pool of the shares, if it has that many seconds. */
static bool cast(Buf *ballots, Days day, const Buf *shares, double metres, Instant least)
{
    Pool pool = heaviest_pool(shares, metres);
    if (pool.weight < GREATER(least, 1))
        return false;
    EACH (Ballot, ballot, ballots) {
        if (spot_compare(&ballot->spot, &pool.heaviest) == 0) {
            ballot->days |= day;
            return true;
        }
    }
    *BUF_PUSH(Ballot, ballots) = (Ballot){pool.heaviest, day};
    return true;
}

static void weigh_stays(Buf *shares, const Buf *stays, Instant from, Instant to)
{
    EACH (const Stay, stay, stays)
        if (overlap(stay->first, stay->last, from, to))
            share_of(shares, &stay->spot)->weight += overlap(stay->first, stay->last, from, to);
}

void vote_for_home(Votes *votes, const Stays *stays)
{
    Instant midnight = (Instant)votes->day * DAY;
    Instant from = midnight - DAY + rules.home_from, to = midnight + rules.home_to;
    votes->shares.n = 0;
    weigh_stays(&votes->shares, &votes->evening, from, to);
    weigh_stays(&votes->shares, &stays->found, from, to);
    cast(&votes->home, TODAY, &votes->shares, rules.home_metres, rules.home_time);

    votes->evening.n = 0;
    for (size_t i = 0; i < stays->closed; i++)
        if (BUF_ITEMS(Stay, &stays->found)[i].last > from + DAY)
            *BUF_PUSH(Stay, &votes->evening) = BUF_ITEMS(Stay, &stays->found)[i];
}

/* Adds the time from one sighting to the next if it may be work. */
static void weigh_step(Buf *shares, const Sighting *last, const Sighting *next, const Spot *home)
{
    if (last->spot.grid && next->time - last->time <= rules.stay_gap &&
        !spots_within(home, &last->spot, rules.work_least_metres) &&
        spots_within(&last->spot, &next->spot, rules.work_step_metres))
        share_of(shares, &last->spot)->weight += next->time - last->time;
}

/* Midnight would cut a night shift into one part too short to vote, and one that may fall on a day
 * off. So a workday that has not voted may have the next day's time until the user is home.
 * Returns how many sightings it has used up. */
static size_t finish_shift(Votes *votes, const Cleaner *cleaner, const Spot *home)
{
    const Sighting *last = &cleaner->previous, *s = BUF_ITEMS(Sighting, &cleaner->clean);
    size_t n = BUF_COUNT(Sighting, &cleaner->clean), i = 0;
    if (!(votes->workdays & YESTERDAY & ~days_cast(&votes->work)))
        return 0;
    for (; i < n && !spots_within(home, &last->spot, rules.work_least_metres); last = &s[i++])
        weigh_step(&votes->shift, last, &s[i], home);
    return i && cast(&votes->work, YESTERDAY, &votes->shift, rules.work_metres, rules.work_time)
               ? i
               : 0;
}

void vote_for_work(Votes *votes, const Cleaner *cleaner, const Spot *home, bool is_workday)
{
    const Sighting *s = BUF_ITEMS(Sighting, &cleaner->clean);
    size_t n = home->grid ? BUF_COUNT(Sighting, &cleaner->clean) : 0;
    size_t used = n ? finish_shift(votes, cleaner, home) : 0;
    votes->shift.n = 0;
    for (size_t i = 0; is_workday && i < n && !(votes->workdays & TODAY); i++)
        votes->workdays |= spots_within(home, &s[i].spot, rules.work_seen_metres) ? TODAY : 0;
    if (!(votes->workdays & TODAY))
        return;
    for (size_t i = used; i < n; i++)
        weigh_step(&votes->shift, i ? &s[i - 1] : &cleaner->previous, &s[i], home);
    if (cast(&votes->work, TODAY, &votes->shift, rules.work_metres, rules.work_time))
        votes->shift.n = 0;
}

static int count_days(Days days)
{
    return __builtin_popcountll(days);
}

/* The place that is given, or else the one with the most votes; and the days that voted for it. */
static Days front_runner(Votes *votes, const Buf *ballots, double metres, UsualPlace *place)
{
    Pool pool = {place->spot, place->spot, 0};
    if (!place->given) {
        votes->shares.n = 0;
        EACH (const Ballot, ballot, ballots)
            *BUF_PUSH(Share, &votes->shares) = (Share){ballot->spot, count_days(ballot->days)};
        pool = heaviest_pool(&votes->shares, metres);
    }
    Days days = days_near(ballots, &pool.middle, metres);
    place->spot = pool.heaviest;
    place->votes = count_days(days);
    return days;
}

static bool wins(const UsualPlace *place, size_t least, double percent, Days all)
{
    return (size_t)place->votes >= least && 100.0 * place->votes > percent * count_days(all);
}

Usual elect(Votes *votes, const Usual *given)
{
    Usual usual = *given;
    Days all = days_cast(&votes->home);
    Days nights = front_runner(votes, &votes->home, rules.home_metres, &usual.home);
    int span = nights ? 64 - __builtin_clzll(nights) - __builtin_ctzll(nights) : 0;
    if (!usual.home.given && !(wins(&usual.home, rules.home_votes, rules.home_percent, all) &&
                               (size_t)span >= rules.home_span_days))
        usual.home = (UsualPlace){0};

    front_runner(votes, &votes->work, rules.work_metres, &usual.work);
    if (!usual.work.given &&
        !wins(&usual.work, rules.work_votes, rules.work_percent, votes->workdays))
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
