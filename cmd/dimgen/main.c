#include "date.h"
#include "holidays.h"
#include "region.h"

static Command command = {
    .name = "dimgen",
    .synopsis = "date --year Y [OPTION...]\nholidays --year Y [OPTION...]\n"
                "region --level LEVEL [OPTION...] [FILE...]",
    .about = "Writes the dates or the holidays of a year, or the regions of a tree of areas.",
    .shares = SHARES_ALL,
};

static size_t year;
static const char *holidays;
static int week = -1, level = -1;

static const Option options[] = {
    {"year", "Y", "date, holidays: the year", take_count, &year, 0},
    {"holidays", "FILE", "date, holidays: a calendar to replace the built-in one", take_text,
     &holidays, 0},
    {"week", "sunday|iso", "date: how weeks are numbered (sunday)", take_choice, &week, 0},
    {"level", "province|city|county|town", "region: the areas to list", take_choice, &level, 0},
    {0},
};

static const Year *asked_year(const char *word, bool with_names)
{
    if (year < 1 || year > 9999)
        die_usage("%s needs a --year from 1 to 9999", word);
    if (level >= 0 || command.operands.n || command.dialect.columns.n)
        die_usage("--level, --input-columns, --transform and FILE are for region, not for %s",
                  word);
    static Year calendar;
    year_load(&calendar, (int)year, (CalendarFile){holidays, command.dialect.encoding, with_names});
    return &calendar;
}

static void dates(void)
{
    write_dates(&command, asked_year("date", false), week < 0 ? WEEK_SUNDAY : (Week)week);
}

static void days_off(void)
{
    if (week >= 0)
        die_usage("--week is for date, not for holidays");
    write_holidays(&command, asked_year("holidays", true));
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
    static const struct {
        const char *word;
        void (*run)(void);
    } FORMS[] = {{"date", dates}, {"holidays", days_off}, {"region", regions}};

    for (size_t i = 0; argc > 1 && i < COUNT(FORMS); i++) {
        if (strcmp(argv[1], FORMS[i].word) == 0) {
            command_parse(&command, options, argc - 1, argv + 1);
            FORMS[i].run();
            command_finish(&command);
        }
    }
    command_parse(&command, options, argc, argv);
    die_usage("the first word must be date or region, or else holidays; see --help");
}
