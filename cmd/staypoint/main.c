#include "points.h"
#include "track/rules.h"
#include "visits.h"

static Command command = {
    .name = "staypoint",
    .synopsis = "[OPTION...] [FILE...]\n--visits [OPTION...] [FILE...]",
    .about =
        "Turns signalling (mdn, start_time, county_id, grid_id) into a row per user and cell,\n"
        "or with --visits into a row per stay.",
    .shares = SHARES_ALL,
};

static Feed feed = FEED(&command);
static bool visits;

static const Option options[] = {
    {"visits", NULL, "clean the sightings and find stays, as follows", take_flag, &visits, 0},
    {"until", "DAY", "the input ends with this day (at its latest time)", take_day_end, &feed.until,
     0},
    {0},
};

int main(int argc, char **argv)
{
    const char *threshold = rules_parse(&command, options, RULES_OF_STAYS, argc, argv);
    if (visits)
        find_visits(&feed);
    else if (threshold || feed.until != FOREVER)
        die_usage("--%s needs --visits", threshold ? threshold : "until");
    else
        find_points(&command);
    command_finish(&command);
}
