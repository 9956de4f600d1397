#include "year.h"

#include "rows/header.h"
#include "steps/loop.h"

enum { DATE, KIND, NAME };

static void take_day(Block *block, const Row *row, Year *year, Day day, DayKind kind)
{
    bool within = day >= year->first && day <= year->last;
    int place = year_place(year, day);
    if (within && year->kind[place] != DAY_ORDINARY && year->kind[place] != kind)
        reject_row(block, row, DATE, "is listed both as a holiday and as a workday");
    year->kind[place] = kind;
    if (kind == DAY_HOLIDAY && row->width > NAME && !is_null(row_field(row, NAME)))
        year->name[place] = arena_copy(&year->text, str_trim(row_field(row, NAME)));
    year->covered |= within;
}

static void take_days(Block *block, void *context)
{
    static char *words[] = {(char *)"holiday", (char *)"workday"};
    Year *year = context;
    for (Row row; next_row(block, &row);) {
        Instant instant;
        const char *fault = instant_parse(str_trim(row_field(&row, DATE)), &instant, NULL);
        size_t word =
            header_column(&(Names){.name = words, .n = COUNT(words)}, row_field(&row, KIND));
        if (fault)
            reject_row(block, &row, DATE, fault);
        else if (word == NOT_FOUND)
            reject_row(block, &row, KIND, "is neither holiday nor workday");
        else if (year_knows(year, instant_day(instant)))
            take_day(block, &row, year, instant_day(instant), word ? DAY_WORKDAY : DAY_HOLIDAY);
    }
}

/* Apart from the command's own tally: a calendar with a line left out would be a wrong one. */
static void read_calendar(Year *year, CalendarFile file)
{
    Command reading = {
        .threads = 1,
        .dialect = {.encoding = file.encoding, .optional = (const bool[]){false, false, true}},
    };
    names_add(&reading.operands, str(file.path));
    names_split(&reading.dialect.columns, file.with_names ? "date,kind,name" : "date,kind", ',');
    Reader *reader = command_input(&reading);
    loop_rows(&reading, reader, &(Loop){.work = take_days, .context = year});
    reader_close(reader);
    names_free(&reading.operands);
    names_free(&reading.dialect.columns);
}

static void take_built_in_calendar(Year *year)
{
    for (Day day = year->first - YEAR_MARGIN; year_knows(year, day); day++) {
        const char *name = calendar_holiday(day);
        year->kind[year_place(year, day)] = calendar_kind(day);
        year->name[year_place(year, day)] = str(name ? name : "");
    }
}

void year_load(Year *year, int number, CalendarFile file)
{
    *year =
        (Year){.first = date_day((Date){number, 1, 1}), .last = date_day((Date){number, 12, 31})};
    if (file.path) {
        read_calendar(year, file);
    } else {
        year->covered = number >= CALENDAR_FIRST_YEAR && number <= CALENDAR_LAST_YEAR;
        take_built_in_calendar(year);
    }
    if (!year->covered)
        warning("%s does not cover %d, so the year has no holidays%s",
                file.path ? file.path : "the built-in calendar", number,
                file.path ? "" : "; give them with --holidays");
}
