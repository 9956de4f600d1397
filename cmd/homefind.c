#include "track/rules.h"
#include "track/track.h"

static Command command = {
    .name = "homefind",
    .synopsis = "[OPTION...] [FILE...]",
    .about = "Finds each user's home and workplace in some weeks of signalling.",
    .shares = SHARES_ALL,
};

static Census census = CENSUS(&command);
static Names profiles, calendar;
static atomic_uint_least64_t homeless;

static const Option options[] = {
    {"profiles", "FILE", "known homes: mdn, resi_grid_id, resi_county_id", take_path, &profiles, 0},
    {"calendar", "FILE", "workdays: date_id, is_workday (China's)", take_path, &calendar, 0},
    {"until", "DAY", "as of the end of this day (the input's last)", take_day_end, &census.until,
     0},
    {0},
};

static void follow(Block *block, Merge *records, void *context)
{
    Track track = track_open(context, records);
    for (; next_user(&track); block_drain(block)) {
        while (next_day(&track))
            ;
        if (!track_is_recent(&track))
            continue;
        Usual usual = elect(&track.votes, &track.given);
        put_usual(block->out, buf_str(&track.name), &usual);
        if (!usual.home.spot.grid)
            homeless++;
    }
    track_close(&track);
}

int main(int argc, char **argv)
{
    rules_parse(&command, options, RULES_OF_HOMES, argc, argv);
    census.votes = true;
    census_open(&census, command.memory);
    census_read_calendar(&census, &calendar);
    census_read_profiles(&census, &profiles);
    census_output(&census, "-", USUAL_COLUMNS);
    census_read_sightings(&census);
    census_reduce(&census, follow);
    tally_note(&command.tally, "users without a home", homeless);
    command_finish(&command);
}
