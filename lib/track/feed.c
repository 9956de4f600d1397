#include "track/feed.h"

#include "place/calendar.h"
#include "track/cities.h"

void take_day_end(const Option *option, const char *argument)
{
    Instant *end = option->target;
    bool has_time;
    if (instant_parse(str(argument), end, &has_time) || has_time)
        die_usage("--%s takes a day such as 2018-05-03, not \"%s\"", option->name, argument);
    *end += DAY;
}

Reader *feed_open_side(Feed *feed, const Names *files)
{
    return *ARRAY_PUSH(&feed->side_inputs) = reader_open(files, &(Dialect){0});
}

void feed_close_sides(Feed *feed)
{
    if (feed->side_inputs.n)
        tally_set_dimension_apart(&feed->command->tally);
}

void feed_put_saved(Feed *feed, Block *block, Str user, Str saved)
{
    if (!feed_wants_user(feed, user))
        return;
    Record *record = shuffle_push(feed->records, block->worker, hash_str(user), user.n,
                                  sizeof(uint64_t) + saved.n);
    memcpy(mempcpy(store_be64(record->bytes, RANK_SAVED), saved.s, saved.n), user.s, user.n);
}

/* A table that is being read, and where its columns are. */
typedef struct {
    Feed *feed;
    size_t user, time, workday, city, places, grids[2], counties[2];
} Columns;

/* A county may be unknown, and its column missing. */
static inline bool take_county(Block *block, const Row *row, size_t column, Zone *county)
{
    *county = 0;
    if (column == NOT_FOUND || county_parse(row_field(row, column), county) ||
        is_null_or_empty(row_field(row, column)))
        return true;
    reject_row(block, row, column, NOT_A_COUNTY);
    return false;
}

static inline bool take_grid(Block *block, const Row *row, size_t column, Grid *grid)
{
    bool valid = grid_parse(row_field(row, column), grid);
    if (!valid)
        reject_row(block, row, column, NOT_A_GRID);
    return valid;
}

void feed_read_cities(Feed *feed, const Names *files)
{
    if (files->n)
        cities_read(&feed->cities, feed->command, feed_open_side(feed, files));
}

static void gather_given(Block *block, void *context)
{
    const Columns *in = context;
    for (Row row; next_row(block, &row);) {
        GivenRecord given = {0};
        Str user;
        bool good = take_user(block, &row, in->user, &user);
        for (size_t i = 0; good && i < in->places; i++)
            good = is_null_or_empty(row_field(&row, in->grids[i])) ||
                   (take_grid(block, &row, in->grids[i], &given.grids[i]) &&
                    take_county(block, &row, in->counties[i], &given.counties[i]));
        store_be64(given.rank, RANK_GIVEN);
        if (good && !given.grids[0] && in->city != NOT_FOUND)
            given.number_city = city_of_number(&in->feed->cities, row_field(&row, in->city));
        if (good && feed_wants_user(in->feed, user) &&
            (given.grids[0] || given.grids[1] || given.number_city))
            shuffle_put(in->feed->records, block->worker, hash_str(user), user, BYTES(given));
    }
}

static void read_given(Feed *feed, const Names *files, const char *const names[][2], size_t n)
{
    if (!files->n)
        return;
    Reader *reader = feed_open_side(feed, files);
    Columns in = {feed, reader_column(reader, "mdn"), .places = n};
    in.city = names_find(&reader->columns, STR("number_attr"));
    for (size_t i = 0; i < n; i++) {
        in.grids[i] = reader_column(reader, names[i][0]);
        in.counties[i] = names_find(&reader->columns, str(names[i][1]));
    }
    loop_rows(feed->command, reader, &(Loop){.work = gather_given, .context = &in});
}

void feed_read_profiles(Feed *feed, const Names *files)
{
    static const char *const names[][2] = {{"resi_grid_id", "resi_county_id"}};
    read_given(feed, files, names, COUNT(names));
}

void feed_read_places(Feed *feed, const Names *files)
{
    static const char *const names[][2] = {{"home_grid_id", "home_county_id"},
                                           {"work_grid_id", "work_county_id"}};
    read_given(feed, files, names, COUNT(names));
}

static void note_workday(Block *block, Day day, bool worked)
{
    record_append(&block->aside, 0, BYTES(day), BYTES(worked));
}

static void gather_days(Block *block, void *context)
{
    const Columns *in = context;
    for (Row row; next_row(block, &row);) {
        Instant instant;
        Str mark = row_field(&row, in->workday);
        const char *fault = instant_parse(row_field(&row, in->time), &instant, NULL);
        if (fault)
            reject_row(block, &row, in->time, fault);
        else if (!str_equal(mark, STR("y")) && !str_equal(mark, STR("n")))
            reject_row(block, &row, in->workday, "is neither y nor n");
        else
            note_workday(block, instant_day(instant), *mark.s == 'y');
    }
}

static void commit_days(Block *block, void *context)
{
    const Columns *in = context;
    EACH_RECORD (day, &block->aside) {
        Str key = record_key(day);
        table_add(&in->feed->calendar, hash_str(key), 0, key, record_value(day));
    }
}

void feed_read_calendar(Feed *feed, const Names *files)
{
    if (!files->n)
        return;
    Reader *reader = feed_open_side(feed, files);
    Columns in = {feed, .time = reader_column(reader, "date_id")};
    in.workday = reader_column(reader, "is_workday");
    loop_rows(feed->command, reader, &(Loop){gather_days, commit_days, &in});
}

static bool feed_is_workday(const Feed *feed, Day day)
{
    const Record *listed = table_find(&feed->calendar, hash_str(BYTES(day)), BYTES(day));
    return listed ? *RECORD_VALUE(const bool, listed) : day_is_worked(day, calendar_kind(day));
}

void feed_note_delivered(Feed *feed, Day day)
{
    table_add(&feed->delivered, hash_str(BYTES(day)), 0, BYTES(day), STR(""));
}

void feed_history(const Feed *feed, Day day, History *history)
{
    Day before_all = day - MOST_VOTE_DAYS - 1;
    if (history->day > day || history->day < before_all)
        *history = (History){.day = before_all};
    for (Day next = history->day + 1; next <= day; next++) {
        bool delivered = table_find(&feed->delivered, hash_str(BYTES(next)), BYTES(next));
        history->delivered = history->delivered << 1 | delivered;
        history->workdays = history->workdays << 1 | feed_is_workday(feed, next);
    }
    history->day = day;
}
