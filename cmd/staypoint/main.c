#include "points.h"

int main(int argc, char **argv)
{
    static Command command = {
        .name = "staypoint",
        .synopsis = "[OPTION...] [FILE...]",
        .about =
            "Turns signalling (mdn, start_time, county_id, grid_id) into a row per user and cell.",
        .shares = SHARES_ALL,
    };
    command_parse(&command, NULL, argc, argv);
    find_points(&command);
    command_finish(&command);
}
