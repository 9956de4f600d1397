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

/* For the heaviest pool of the shares, if it has that many seconds. */
static void cast(Buf *ballots, const Buf *shares, double metres, Instant least)
{
    Pool pool = heaviest_pool(shares, metres);
    if (pool.weight < GREATER(least, 1))
        return;
    EACH (Ballot, ballot, ballots) {
        if (spot_compare(&ballot->spot, &pool.heaviest) == 0) {
            ballot->days |= 1;
            return;
        }
    }
    *BUF_PUSH(Ballot, ballots) = (Ballot){pool.heaviest, 1};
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
    cast(&votes->home, &votes->shares, rules.home_metres, rules.home_time);

    votes->evening.n = 0;
    for (size_t i = 0; i < stays->closed; i++)
        if (BUF_ITEMS(Stay, &stays->found)[i].last > from + DAY)
            *BUF_PUSH(Stay, &votes->evening) = BUF_ITEMS(Stay, &stays->found)[i];
}

void vote_for_work(Votes *votes, const Cleaner *cleaner, const Spot *home)
{
    const Sighting *last = &cleaner->previous;
    bool was_home = false;
    votes->shares.n = 0;
    EACH (const Sighting, sighting, &cleaner->clean) {
        was_home = was_home || spots_within(home, &sighting->spot, rules.work_seen_metres);
        if (last->spot.grid && sighting->time - last->time <= rules.stay_gap &&
            !spots_within(home, &last->spot, rules.work_least_metres) &&
            spots_within(&last->spot, &sighting->spot, rules.work_step_metres))
            share_of(&votes->shares, &last->spot)->weight += sighting->time - last->time;
        last = sighting;
    }
    votes->workdays |= was_home;
    if (was_home)
        cast(&votes->work, &votes->shares, rules.work_metres, rules.work_time);
}

static Days days_near(const Buf *ballots, const Spot *spot, double metres)
{
    Days days = 0;
    EACH (const Ballot, ballot, ballots)
        days |= spots_within(&ballot->spot, spot, metres) ? ballot->days : 0;
    return days;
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
    Days all = 0, nights = front_runner(votes, &votes->home, rules.home_metres, &usual.home);
    EACH (const Ballot, ballot, &votes->home)
        all |= ballot->days;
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
