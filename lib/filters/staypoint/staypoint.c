#include "points.h"
#include "visits.h"

typedef struct {
    bool visits;
    Feed feed;
} Staypoint;

static void parse(Step *step, int argc, char **argv)
{
    Staypoint *job = step->job;
    job->feed = (Feed)FEED(&step->command);
    const Option options[] = {
        {"visits", NULL, "clean the sightings and find stays, as follows", take_flag, &job->visits,
         0},
        {"until", "DAY", "the input ends with this day (at its latest time)", take_day_end,
         &job->feed.until, 0},
        {0},
    };
    const char *threshold =
        rules_parse(&job->feed.rules, &step->command, options, RULES_OF_STAYS, argc, argv);
    if (!job->visits && (threshold || job->feed.until != FOREVER))
        die_usage("--%s needs --visits", threshold ? threshold : "until");
    step->holds = true;
    job->feed.is_followed = job->visits;
    job->feed.needs_county = !job->visits;
}

static void open(Step *step)
{
    Staypoint *job = step->job;
    feed_open(&job->feed, step, step->command.memory);
    step_output_to(step, NULL, job->visits ? VISIT_COLUMNS : POINT_COLUMNS);
}

static void take(Batch *batch, void *context)
{
    const Staypoint *job = context;
    feed_take(&job->feed, batch);
}

static void finish(Step *step)
{
    Staypoint *job = step->job;
    feed_reduce(&job->feed, job->visits ? write_visits : write_points, &job->feed);
}

const Filter STAYPOINT = {
    {.name = "staypoint",
     .synopsis = "[OPTION...] [FILE...]\n--visits [OPTION...] [FILE...]",
     .about =
         "Turns signalling (mdn, start_time, county_id, grid_id) into a row per user and cell,\n"
         "or with --visits into a row per stay.",
     .shares = SHARES_ALL},
    sizeof(Staypoint),
    parse,
    open,
    take,
    finish,
};
