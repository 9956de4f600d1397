#include "date.h"
#include "region.h"

static Command command = {
    .name = "dimgen",
    .synopsis = "date --year Y [OPTION...]\nregion --level LEVEL [OPTION...] [FILE...]",
    .about = "Writes the date dimension of a year, or the region dimension of a tree of areas.",
    .shares = SHARES_ALL,
};

static size_t year;
static const char *holidays;
static int week = -1, level = -1;

static const Option options[] = {
    {"year", "Y", "date: the year", take_count, &year, 0},
    {"holidays", "FILE", "date: a calendar of date and kind, to replace the built-in one",
     take_text, &holidays, 0},
    {"week", "sunday|iso", "date: how weeks are numbered (sunday)", take_choice, &week, 0},
    {"level", "province|city|county|town", "region: the areas to list", take_choice, &level, 0},
    {0},
};

static void dates(void)
{
    if (year < 1 || year > 9999)
        die_usage("date needs a --year from 1 to 9999");
    if (level >= 0 || command.operands.n || command.dialect.columns.n)
        die_usage("--level, --input-columns, --transform and FILE are for region, not for date");
    write_dates(&command, (int)year, week < 0 ? WEEK_SUNDAY : (Week)week, holidays);
}

static void regions(void)
{
    if (level < 0)
        die_usage("region needs --level province, city, county or town");
    if (year || holidays || week >= 0)
        die_usage("--year, --holidays and --week are for date, not for region");
    write_regions(&command, (Rank)(PROVINCE + level));
}

int main(int argc, char **argv)
{
    bool date = argc > 1 && strcmp(argv[1], "date") == 0;
    bool region = argc > 1 && strcmp(argv[1], "region") == 0;
    command_parse(&command, options, argc - (date || region), argv + (date || region));
    if (!date && !region)
        die_usage("the first word must be date or region; see --help");
    (date ? dates : regions)();
    command_finish(&command);
}
