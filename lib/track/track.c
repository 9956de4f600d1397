#include "track/track.h"

#include "track/rules.h"

Track track_open(Census *census, Merge *records)
{
    return (Track){.census = census, .records = records, .next = merge_next(records)};
}

static void each_buffer(Track *track, void (*treat)(Buf *))
{
    Buf *const buffers[] = {
        &track->name,
        &track->saved,
        &track->cleaner.ahead,
        &track->cleaner.unchecked,
        &track->cleaner.unsettled,
        &track->cleaner.clean,
        &track->stays.run,
        &track->stays.cells,
        &track->stays.found,
        &track->votes.home,
        &track->votes.work,
        &track->votes.evening,
        &track->votes.shift,
        &track->votes.shares,
    };
    for (size_t i = 0; i < COUNT(buffers); i++)
        treat(buffers[i]);
}

static void empty(Buf *buffer)
{
    buffer->n = 0;
}

void track_close(Track *track)
{
    for (Flaw flaw = 0; flaw < FLAWS; flaw++)
        track->census->flaws[flaw] += track->cleaner.flaws[flaw];
    each_buffer(track, buf_free);
}

/* Of the user's next record; past the last, one that is greater than any. */
static int64_t next_rank(const Track *track)
{
    return track->next && has_key(track->next, buf_str(&track->name))
               ? (int64_t)load_be64(track->next->bytes)
               : FOREVER;
}

static void take_given(UsualPlace *place, Grid grid, Zone county)
{
    Spot spot = spot_at(grid, county);
    if (grid && place->given && spot_compare(&place->spot, &spot) != 0)
        die("a user is given two different homes or workplaces; keep one row for each mdn");
    if (grid)
        *place = (UsualPlace){spot, .given = true};
}

static void take_facts(Track *track)
{
    for (int64_t rank; (rank = next_rank(track)) <= RANK_GIVEN;
         track->next = merge_next(track->records)) {
        const GivenRecord *given = RECORD_VALUE(const GivenRecord, track->next);
        if (rank == RANK_GIVEN) {
            take_given(&track->given.home, given->grids[0], given->counties[0]);
            take_given(&track->given.work, given->grids[1], given->counties[1]);
        } else if (track->saved.n) {
            die("a user has two rows of state; give the state of one day");
        } else {
            buf_put(&track->saved, str_after(record_value(track->next), sizeof given->rank));
        }
    }
}

bool next_user(Track *track)
{
    while (track->next) {
        each_buffer(track, empty);
        track->given = track->usual = (Usual){0};
        track->stays.open = (OpenStay){0};
        track->votes.workdays = 0;
        track->begun = track->lively = false;
        buf_put(&track->name, record_key(track->next));
        take_facts(track);
        if (track->saved.n || next_rank(track) != FOREVER)
            return true;
    }
    return false;
}

void track_resume(Track *track, Day day)
{
    track->day = track->votes.day = day;
    track->begun = track->lively = true;
}

static void gather_until(Track *track, Instant end)
{
    for (int64_t rank; (rank = next_rank(track)) != FOREVER && rank - RANK_OF_EPOCH < end;
         track->next = merge_next(track->records)) {
        const SightingRecord *row = RECORD_VALUE(const SightingRecord, track->next);
        Sighting sighting = {rank - RANK_OF_EPOCH, spot_at(row->grid, row->county)};
        *BUF_PUSH(Sighting, &track->cleaner.ahead) = sighting;
        sighting.time += row->seconds;
        if (row->seconds)
            *BUF_PUSH(Sighting, &track->cleaner.ahead) = sighting;
    }
}

/* The day after a lively one has a night to vote on, and perhaps sightings to settle. */
static Day coming_day(const Track *track)
{
    Instant time = LESSER(next_rank(track) - RANK_OF_EPOCH, track->census->horizon - 1);
    if (track->cleaner.ahead.n)
        time = LESSER(time, BUF_ITEMS(Sighting, &track->cleaner.ahead)->time);
    return track->lively ? track->day + 1 : instant_day(time);
}

static void vote(Track *track)
{
    Votes *votes = &track->votes;
    votes_age(votes, track->day - 1);
    track->usual = elect(votes, &track->given);
    votes_age(votes, track->day);
    vote_for_home(votes, &track->stays);
    vote_for_work(votes, &track->cleaner, &track->usual.home.spot,
                  census_is_workday(track->census, track->day));
}

bool next_day(Track *track)
{
    Instant horizon = track->census->horizon;
    if (track->begun && track->day >= instant_day(horizon - 1))
        return false;
    track->day = coming_day(track);
    Instant end = LESSER(((Instant)track->day + 1) * DAY, horizon);
    gather_until(track, end == horizon ? FOREVER : end);
    size_t waiting = track->cleaner.ahead.n;
    track->known = clean_until(&track->cleaner, end);
    track->begun = true;
    track->lively = track->cleaner.clean.n || track->cleaner.ahead.n < waiting;
    stays_take(&track->stays, &track->cleaner.clean, track->known);
    if (track->census->votes)
        vote(track);
    else
        track->usual = track->given;
    return true;
}

void track_flush(Track *track)
{
    clean_until(&track->cleaner, FOREVER);
    stays_take(&track->stays, &track->cleaner.clean, track->known);
}

bool track_is_recent(const Track *track)
{
    const Sighting *last = BUF_LAST(Sighting, &track->cleaner.unchecked);
    return last && instant_day(last->time) > track->day - (Day)rules.vote_days;
}
