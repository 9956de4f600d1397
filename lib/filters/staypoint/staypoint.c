#include "points.h"
#include "track/rules.h"
#include "visits.h"

typedef struct {
    bool visits;
    Feed feed;
    Points points;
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
    const char *threshold = rules_parse(&step->command, options, RULES_OF_STAYS, argc, argv);
    if (!job->visits && (threshold || job->feed.until != FOREVER))
        die_usage("--%s needs --visits", threshold ? threshold : "until");
    step->holds = true;
    step->reads_itself = job->visits;
}

static void open(Step *step)
{
    Staypoint *job = step->job;
    if (!job->visits)
        points_open(&job->points, step);
}

static void take(Batch *batch, void *context)
{
    const Staypoint *job = context;
    points_take(&job->points, batch);
}

static void finish(Step *step)
{
    Staypoint *job = step->job;
    if (job->visits)
        find_visits(&job->feed, step);
    else
        points_finish(&job->points);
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
