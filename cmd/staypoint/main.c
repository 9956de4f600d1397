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

static Census census = CENSUS(&command);
static bool visits;

static const Option options[] = {
    {"visits", NULL, "clean the sightings and find stays, as follows", take_flag, &visits, 0},
    {"until", "DAY", "the input ends with this day (at its latest time)", take_day_end,
     &census.until, 0},
    {0},
};

int main(int argc, char **argv)
{
    const char *threshold = rules_parse(&command, options, RULES_OF_STAYS, argc, argv);
    if (visits)
        find_visits(&census);
    else if (threshold || census.until != FOREVER)
        die_usage("--%s needs --visits", threshold ? threshold : "until");
    else
        find_points(&command);
    command_finish(&command);
}
