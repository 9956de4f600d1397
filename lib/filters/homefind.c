#include "track/track.h"

typedef struct {
    Feed feed;
    Names profiles, calendar;
    atomic_uint_least64_t without_home, moved;
} Homefind;

static void process_users(Block *block, Merge *records, void *context)
{
    Homefind *job = context;
    Track track = track_open(&job->feed, records);
    for (; next_user(&track); block_drain(block)) {
        while (next_day(&track))
            ;
        if (!track_seen_recently(&track))
            continue;
        Usual usual = track_usual_places(&track);
        put_usual(block->out, buf_str(&track.name), &usual);
        if (!usual.home.spot.grid)
            job->without_home++;
        else if (track.given.home.given && !usual.home.given)
            job->moved++;
    }
    track_close(&track);
}

static void parse(Step *step, int argc, char **argv)
{
    Homefind *job = step->job;
    job->feed = (Feed)FEED(&step->command);
    const Option options[] = {
        {"profiles", "FILE", "known homes: mdn, resi_grid_id, resi_county_id", take_path,
         &job->profiles, 0},
        {"calendar", "FILE", "workdays: date_id, is_workday (China's)", take_path, &job->calendar,
         0},
        {"until", "DAY", "as of the end of this day (the input's last)", take_day_end,
         &job->feed.until, 0},
        {0},
    };
    rules_parse(&job->feed.rules, &step->command, options, RULES_OF_HOMES, argc, argv);
    job->feed.is_followed = job->feed.votes = true;
    step->holds = true;
}

static void open(Step *step)
{
    Homefind *job = step->job;
    feed_open(&job->feed, step, step->command.memory);
    feed_read_calendar(&job->feed, &job->calendar);
    feed_read_profiles(&job->feed, &job->profiles);
    feed_close_sides(&job->feed);
    step_output_to(step, NULL, USUAL_COLUMNS);
}

static void take(Batch *batch, void *context)
{
    const Homefind *job = context;
    feed_take(&job->feed, batch);
}

static void finish(Step *step)
{
    Homefind *job = step->job;
    feed_reduce(&job->feed, process_users, job);
    tally_note(&step->command.tally, "users without a home", job->without_home);
    tally_note(&step->command.tally, "users whose profile's home is overruled", job->moved);
}

const Filter HOMEFIND = {
    {.name = "homefind",
     .synopsis = "[OPTION...] [FILE...]",
     .about = "Finds each user's home and workplace in some weeks of signalling.",
     .shares = SHARES_ALL},
    sizeof(Homefind),
    parse,
    open,
    take,
    finish,
};
