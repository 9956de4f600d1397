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

void feed_open(Feed *feed, size_t memory)
{
    command_input(feed->command);
    feed->records = shuffle_new(feed->command, SHUFFLE_LISTS, memory, NULL, NULL);
}

Reader *feed_open_side(Feed *feed, const Names *files)
{
    return *ARRAY_PUSH(&feed->side_inputs) = reader_open(files, &(Dialect){0});
}

static inline bool is_wanted(const Feed *feed, Str user)
{
    return !feed->only.s || str_equal(user, feed->only);
}

void feed_put_saved(Feed *feed, Block *block, Str user, Str saved)
{
    if (!is_wanted(feed, user))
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

static inline bool take_span(Block *block, const Row *row, size_t column, Instant *first,
                             Instant *last)
{
    bool valid = span_parse(row_field(row, column), first, last);
    if (!valid)
        reject_row(block, row, column, NOT_A_SPAN);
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
        if (good && is_wanted(in->feed, user) &&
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

void feed_output(Feed *feed, const char *path, const char *columns)
{
    Names names = {0};
    names_split(&names, columns, ',');
    command_output(feed->command, path, &names);
    names_free(&names);
}

typedef struct {
    Instant latest;
    uint64_t late, early;
} TimeCounts;

static inline bool in_time(const Feed *feed, Instant time, TimeCounts *times)
{
    times->late += time < feed->since;
    times->early += time >= feed->until;
    times->latest = GREATER(times->latest, time);
    return time >= feed->since && (time < feed->until || feed->keeps_later);
}

static inline void put_sighting(const Feed *feed, const Block *block, Str user, FeedRow row)
{
    Record *record =
        shuffle_push(feed->records, block->worker, hash_str(user), user.n, sizeof(ListItem));
    row_pack(RECORD_VALUE(ListItem, record), row);
    copy_with_slack(record->bytes + sizeof(ListItem), user);
}

static void gather_sightings(Block *block, void *context)
{
    const Columns *in = context;
    const Feed *feed = in->feed;
    TimeCounts times = {.latest = -FOREVER};
    Day day = 0;                           /* the last that was noted */
    Instant midnight = -FOREVER;           /* its beginning */
    buf_push(&block->aside, sizeof times); /* the days follow */
    for (Row row; next_row(block, &row);) {
        Grid grid;
        Zone county;
        Instant first, last;
        Str user;
        if (!take_user(block, &row, in->user, &user) ||
            !take_span(block, &row, in->time, &first, &last) ||
            !take_county(block, &row, in->counties[0], &county) ||
            !take_grid(block, &row, in->grids[0], &grid))
            continue;
        bool has_first = in_time(feed, first, &times);
        bool has_last = last != first && in_time(feed, last, &times);
        if (has_first && (first < midnight || first >= midnight + DAY)) {
            day = instant_day(first);
            buf_put(&block->aside, BYTES(day));
            midnight = (Instant)day * DAY;
        }
        if (has_first && feed->coverage)
            coverage_add(feed->coverage, grid, day);
        if (!(has_first || has_last) || !is_wanted(feed, user)) {
            block->filtered++;
            continue;
        }
        bool is_pair = has_first && has_last && last - first < 1 << SECONDS_BITS;
        if (has_first)
            put_sighting(feed, block, user,
                         (FeedRow){first, is_pair ? last - first : 0, grid, county});
        if (has_last && !is_pair)
            put_sighting(feed, block, user, (FeedRow){last, 0, grid, county});
    }
    memcpy(block->aside.s, &times, sizeof times);
}

static void commit_times(Block *block, void *context)
{
    Feed *feed = ((const Columns *)context)->feed;
    const TimeCounts *times = (const void *)block->aside.s;
    feed->complete_until = GREATER(feed->complete_until, times->latest + 1);
    feed->late += times->late;
    feed->early += times->early;
    for (size_t at = sizeof *times; at < block->aside.n; at += sizeof(Day))
        feed_note_delivered(feed, *(const Day *)(const void *)(block->aside.s + at));
}

void feed_read_sightings(Feed *feed)
{
    Reader *reader = feed->command->reader;
    Tally *tally = &feed->command->tally;
    if (feed->side_inputs.n)
        tally_note(tally, "dimension rows", tally->read - tally->rejected);
    tally->read = tally->rejected;
    tally->filtered = 0;

    Columns in = {feed, .user = reader_column(reader, "mdn")};
    in.time = reader_column(reader, "start_time");
    in.grids[0] = reader_column(reader, "grid_id");
    in.counties[0] = names_find(&reader->columns, STR("county_id"));
    feed->complete_until = -FOREVER;
    loop_rows(feed->command, reader, &(Loop){gather_sightings, commit_times, &in});
    if (feed->until != FOREVER) {
        feed->complete_until = feed->until;
        tally_note(tally,
                   feed->keeps_later ? "sightings kept for a later day"
                                     : "sightings left out as after the last day",
                   feed->early);
    }
    if (feed->since != -FOREVER)
        tally_note(tally, "sightings dropped as late", feed->late);
}

void feed_reduce(Feed *feed, Reduce *reduce)
{
    shuffle_reduce(feed->records, reduce, feed);
    for (Noise noise = 0; noise < NOISE_KINDS; noise++) {
        char *what = format("sightings %s", NOISE_NAMES[noise]);
        tally_note(&feed->command->tally, what, feed->noise_counts[noise]);
        free(what);
    }
}
