#include "track/track.h"

#include "track/explain.h"

Track track_open(Feed *feed, Merge *records)
{
    rules = feed->rules;
    explaining = feed->only.s != NULL;
    return (Track){
        .history = NO_HISTORY, .feed = feed, .records = records, .next = merge_next(records)};
}

/* Forgets the user, and keeps the memory. */
static void track_clear(Track *track)
{
    track->name.n = track->saved.n = 0;
    track->given = (Usual){0};
    track->number_city = 0;
    track->started = track->has_sightings_today = track->needs_next_day = false;
    cleaner_clear(&track->cleaner);
    stays_clear(&track->stays);
    votes_clear(&track->votes);
    habits_clear(&track->habits);
}

void track_close(Track *track)
{
    for (Noise noise = 0; noise < NOISE_KINDS; noise++)
        track->feed->noise_counts[noise] += track->cleaner.noise_counts[noise];
    buf_free(&track->name);
    buf_free(&track->saved);
    cleaner_free(&track->cleaner);
    stays_free(&track->stays);
    votes_free(&track->votes);
    habits_free(&track->habits);
    ARRAY_FREE(&track->environment.areas);
}

static bool has_more(const Track *track)
{
    return track->next && has_key(track->next, buf_str(&track->name));
}

/* No sighting that has not been gathered is earlier. */
static Instant next_time(const Track *track)
{
    if (!has_more(track))
        return FOREVER;
    return GREATER(row_unpack(RECORD_VALUE(const ListItem, track->next)).time, track->feed->since);
}

static void take_given(UsualPlace *place, Grid grid, Zone county)
{
    Spot spot = spot_at(grid, county);
    if (grid && place->given && spot_compare(&place->spot, &spot) != 0)
        die("a user is given two different homes or workplaces; keep one row for each mdn");
    if (grid)
        *place = (UsualPlace){spot, .given = true};
}

static void take_side_records(Track *track)
{
    for (; has_more(track) && !is_list_of_rows(track->next);
         track->next = merge_next(track->records)) {
        const GivenRecord *given = RECORD_VALUE(const GivenRecord, track->next);
        if (load_be64(given->rank) == RANK_GIVEN) {
            take_given(&track->given.home, given->grids[0], given->counties[0]);
            take_given(&track->given.work, given->grids[1], given->counties[1]);
            track->number_city = GREATER(track->number_city, given->number_city);
        } else if (track->saved.n) {
            die("a user has two rows of state; give the state of one day");
        } else {
            buf_put(&track->saved, str_after(record_value(track->next), sizeof given->rank));
        }
    }
}

static bool has_wanted_row(const Feed *feed, const Record *list)
{
    const ListItem *items = RECORD_VALUE(const ListItem, list);
    for (size_t i = 0; i < list->value_length / sizeof *items; i++) {
        FeedRow row = row_unpack(&items[i]);
        if (feed_wants_time(feed, row.time) || feed_wants_time(feed, row.time + row.seconds))
            return true;
    }
    return false;
}

bool next_user(Track *track)
{
    while (track->next) {
        track_clear(track);
        buf_put(&track->name, record_key(track->next));
        take_side_records(track);
        while (has_more(track) && !has_wanted_row(track->feed, track->next))
            track->next = merge_next(track->records);
        if (track->saved.n || has_more(track))
            return true;
    }
    return false;
}

void track_resume(Track *track, Day day)
{
    track->day = track->votes.day = day;
    track->started = track->has_sightings_today = true;
}

static void gather_rows(SightingList *ahead, const Feed *feed, const Record *list)
{
    const ListItem *items = RECORD_VALUE(const ListItem, list);
    size_t n = list->value_length / sizeof *items;
    Sighting *next = ARRAY_ROOM(ahead, 2 * n);
    for (size_t i = 0; i < n; i++) {
        FeedRow row = row_unpack(&items[i]);
        Spot spot = spot_at(row.grid, row.county);
        *next = (Sighting){row.time, spot};
        next += feed_wants_time(feed, row.time);
        *next = (Sighting){row.time + row.seconds, spot};
        next += row.seconds && feed_wants_time(feed, row.time + row.seconds);
    }
    ahead->n = (size_t)(next - ahead->item);
}

/* Some later sightings may come along. */
static void gather_until(Track *track, Instant end)
{
    for (; next_time(track) < end; track->next = merge_next(track->records))
        gather_rows(&track->cleaner.ahead, track->feed, track->next);
}

/* The day after one with sightings has a night to vote on, and perhaps sightings to settle. */
static Day next_active_day(const Track *track)
{
    Instant time = LESSER(next_time(track), track->feed->complete_until - 1);
    if (track->cleaner.ahead.n)
        time = LESSER(time, track->cleaner.ahead.item->time);
    return track->has_sightings_today || track->needs_next_day ? track->day + 1 : instant_day(time);
}

/* Only a day with sightings changes what is kept, so it does not matter which others are run. */
static void learn_from_day(Track *track)
{
    Votes *votes = &track->votes;
    Habits *habits = &track->habits;
    const Cleaner *cleaner = &track->cleaner;
    const Usual *usual = &track->environment.usual;
    const Spot *home = &usual->home.spot;
    votes_age(votes, habits, track->day - 1);
    find_environment(&track->environment, votes, habits, &track->given, &track->history);
    if (cleaner->clean.n)
        keep_home(votes, &habits->days, &usual->home, &track->given.home);

    votes_age(votes, habits, track->day);
    vote_for_home(votes, &track->stays, cleaner);
    vote_for_work(votes, cleaner, home, track->history.workdays & TODAY);
    note_days(habits, cleaner, home, &usual->work.spot);
    /* Places near the home cannot matter, unless the user may be about to leave it. */
    note_places(habits, cleaner, has_most_nights(votes, home) ? home : &(Spot){0});
    note_road_days(habits, &track->environment, cleaner);
}

bool next_day(Track *track)
{
    Instant complete_until = track->feed->complete_until;
    if (track->started && track->day >= instant_day(complete_until - 1))
        return false;
    track->day = next_active_day(track);
    feed_history(track->feed, track->day, &track->history);
    Instant end = LESSER(((Instant)track->day + 1) * DAY, complete_until);
    gather_until(track, end == complete_until ? FOREVER : end);
    size_t waiting = track->cleaner.ahead.n;
    track->known = clean_until(&track->cleaner, end);
    track->started = true;
    track->has_sightings_today = track->cleaner.clean.n || track->cleaner.ahead.n < waiting;
    stays_take(&track->stays, &track->cleaner.clean, track->known);
    if (track->feed->votes)
        learn_from_day(track);
    else
        track->environment.usual = track->given;
    return true;
}

void track_flush(Track *track)
{
    clean_until(&track->cleaner, FOREVER);
    stays_take(&track->stays, &track->cleaner.clean, track->known);
}

Usual track_usual_places(Track *track)
{
    if (!track->feed->votes)
        return track->given;
    Days delivered = track->history.delivered & last_days(rules.vote_days);
    return usual_places(&track->votes, &track->habits.days, &track->given, delivered);
}

bool track_seen_recently(const Track *track)
{
    const Sighting *last = ARRAY_LAST(&track->cleaner.unchecked);
    return last && instant_day(last->time) > track->day - (Day)rules.vote_days;
}
