/* Takes each user through the days. */
#include "tripfind.h"

#include "revise.h"
#include "state.h"
#include "track/explain.h"

static bool needs_state(const Traveller *traveller)
{
    const Track *track = &traveller->track;
    return track_seen_recently(track) || track->cleaner.ahead.n || track->votes.home.n ||
           track->habits.days.seen || track->stays.found.n > track->stays.closed ||
           trip_is_open(&traveller->trip) || traveller->diary.n;
}

static void write_closed_stays(Traveller *traveller)
{
    const Track *track = &traveller->track;
    for (size_t i = 0; i < track->stays.closed; i++) {
        put_stay(traveller->ledger.out[STAYS], buf_str(&track->name), &track->stays.found.item[i]);
        end_row(traveller->ledger.out[STAYS]);
    }
}

static void end_day(Traveller *traveller)
{
    Track *track = &traveller->track;
    if (traveller->presence && !track->environment.is_device)
        presence_add(traveller->presence, track, &traveller->visitor_periods,
                     &traveller->visitor_hours);
    const Sighting *last = track->cleaner.unsettled.item; /* the last clean one */
    if (track->cleaner.unsettled.n)
        holes_forget(&traveller->losses, last, trip_is_open(&traveller->trip));
    if (track_seen_recently(track)) {
        Usual usual = track_usual_places(track);
        put_usual(traveller->ledger.out[PLACES], buf_str(&track->name), &usual);
    }
    if (needs_state(traveller))
        put_state(traveller->ledger.out[STATE], traveller);
}

static void start_user(const Tripfind *job, Traveller *traveller)
{
    const Track *track = &traveller->track;
    trip_clear(&traveller->trip);
    traveller->diary.n = traveller->losses.holes.n = 0;
    traveller->visitor_hours.n = traveller->visitor_periods.n = 0;
    traveller->rules_applied = 0;
    traveller->is_flushing = false;
    traveller->since = traveller->habits_since = track->saved.n ? 0 : job->feed.since;
    if (track->saved.n)
        state_restore(traveller);
    ARRAY_EACH (hole, &job->holes)
        *ARRAY_PUSH(&traveller->losses.holes) = *hole;
}

static void follow_day(const Tripfind *job, Traveller *traveller)
{
    Track *track = &traveller->track;
    Day oldest = track->day - job->revised_days;
    traveller->ledger.oldest = oldest;
    diary_forget(&traveller->diary, (Instant)oldest * DAY);
    presence_forget(&traveller->visitor_hours, oldest);
    if (traveller->learns && track->history.delivered & TODAY)
        revise_trips(traveller);
    find_trips(traveller);
    track->needs_next_day = traveller->learns && traveller->diary.n;
}

static void process_user(Tripfind *job, Traveller *traveller)
{
    Track *track = &traveller->track;
    start_user(job, traveller);
    while (next_day(track)) {
        follow_day(job, traveller);
        if (job->daily)
            write_closed_stays(traveller);
    }
    if (!track->environment.usual.home.spot.grid && (!job->daily || track->cleaner.clean.n))
        job->without_home++;
    if (job->daily) {
        end_day(traveller);
    } else {
        track_flush(track);
        traveller->is_flushing = true;
        find_trips(traveller);
        put_trip_rows(traveller->ledger.out[TRIPS], &traveller->found);
    }
}

static void keep_earliest(_Atomic Instant *earliest, Instant time)
{
    for (Instant known = *earliest; time < known;)
        atomic_compare_exchange_weak(earliest, &known, time);
}

void follow_users(Block *block, Merge *records, void *context)
{
    Tripfind *job = context;
    Rows discarded = {0};
    uint64_t users_by_rule[RULE_COUNT] = {0};
    Traveller traveller = {.track = track_open(&job->feed, records), .daily = job->daily};
    Presence presence = {job->presence, block->worker};
    traveller.learns = job->revised_days && job->feed.votes;
    traveller.presence = job->presence ? &presence : NULL;
    traveller.ledger.history = traveller.losses.history = &traveller.track.history;
    for (TableKind table = 0; table < TABLES; table++)
        traveller.ledger.out[table] =
            job->outputs[table] != NOT_FOUND ? &block->out[job->outputs[table]] : &discarded;
    for (; next_user(&traveller.track); block_drain(block)) {
        process_user(job, &traveller);
        for (Rule rule = 0; rule < RULE_COUNT; rule++)
            users_by_rule[rule] += traveller.rules_applied >> rule & 1;
        discarded.text.n = 0;
        if (explaining)
            put_explanation(block->out);
        keep_earliest(&job->habits_since, traveller.habits_since);
    }
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        job->users_by_rule[rule] += users_by_rule[rule];
    traveller_free(&traveller);
    buf_free(&discarded.text);
}
