#include "track/track.h"

static Command command = {
    .name = "homefind",
    .synopsis = "[OPTION...] [FILE...]",
    .about = "Finds each user's home and workplace in some weeks of signalling.",
    .shares = SHARES_ALL,
};

static Feed feed = FEED(&command);
static Names profiles, calendar;
static atomic_uint_least64_t without_home, moved;

static const Option options[] = {
    {"profiles", "FILE", "known homes: mdn, resi_grid_id, resi_county_id", take_path, &profiles, 0},
    {"calendar", "FILE", "workdays: date_id, is_workday (China's)", take_path, &calendar, 0},
    {"until", "DAY", "as of the end of this day (the input's last)", take_day_end, &feed.until, 0},
    {0},
};

static void process_users(Block *block, Merge *records, void *context)
{
    Track track = track_open(context, records);
    for (; next_user(&track); block_drain(block)) {
        while (next_day(&track))
            ;
        if (!track_seen_recently(&track))
            continue;
        Usual usual = track_usual_places(&track);
        put_usual(block->out, buf_str(&track.name), &usual);
        if (!usual.home.spot.grid)
            without_home++;
        else if (track.given.home.given && !usual.home.given)
            moved++;
    }
    track_close(&track);
}

int main(int argc, char **argv)
{
    rules_parse(&command, options, RULES_OF_HOMES, argc, argv);
    feed.votes = true;
    feed_open(&feed, command.memory);
    feed_read_calendar(&feed, &calendar);
    feed_read_profiles(&feed, &profiles);
    feed_output(&feed, "-", USUAL_COLUMNS);
    feed_read_sightings(&feed);
    feed_reduce(&feed, process_users);
    tally_note(&command.tally, "users without a home", without_home);
    tally_note(&command.tally, "users whose profile's home is overruled", moved);
    command_finish(&command);
}
