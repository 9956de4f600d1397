#include "track/census.h"

#include "place/calendar.h"

void take_day_end(const Option *option, const char *argument)
{
    Instant *end = option->target;
    bool has_time;
    if (instant_parse(str(argument), end, &has_time) || has_time)
        die_usage("--%s takes a day such as 2018-05-03, not \"%s\"", option->name, argument);
    *end += DAY;
}

void census_open(Census *census, size_t memory)
{
    command_input(census->command);
    census->records = shuffle_new(census->command, SHUFFLE_HASHED, memory, NULL, NULL);
}

Reader *census_open_side(Census *census, const Names *files)
{
    return *BUF_PUSH(Reader *, &census->sides) = reader_open(files, &(Dialect){0});
}

static inline bool is_wanted(const Census *census, Str user)
{
    return !census->only.s || str_equal(user, census->only);
}

void census_put_saved(Census *census, Block *block, Str user, Str saved)
{
    if (!is_wanted(census, user))
        return;
    Record *record = shuffle_push(census->records, block->worker, hash_str(user), user.n,
                                  sizeof(uint64_t) + saved.n);
    memcpy(mempcpy(store_be64(record->bytes, RANK_SAVED), saved.s, saved.n), user.s, user.n);
}

/* A table that is being read, and where its columns are. */
typedef struct {
    Census *census;
    size_t user, time, workday, places, grids[2], counties[2];
} Reading;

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

static void gather_given(Block *block, void *context)
{
    const Reading *in = context;
    for (Row row; next_row(block, &row);) {
        GivenRecord given = {0};
        Str user;
        bool good = take_user(block, &row, in->user, &user);
        for (size_t i = 0; good && i < in->places; i++)
            good = is_null_or_empty(row_field(&row, in->grids[i])) ||
                   (take_grid(block, &row, in->grids[i], &given.grids[i]) &&
                    take_county(block, &row, in->counties[i], &given.counties[i]));
        store_be64(given.rank, RANK_GIVEN);
        if (good && is_wanted(in->census, user) && (given.grids[0] || given.grids[1]))
            shuffle_put(in->census->records, block->worker, hash_str(user), user, BYTES(given));
    }
}

static void read_given(Census *census, const Names *files, const char *const names[][2], size_t n)
{
    if (!files->n)
        return;
    Reader *reader = census_open_side(census, files);
    Reading in = {census, reader_column(reader, "mdn"), .places = n};
    for (size_t i = 0; i < n; i++) {
        in.grids[i] = reader_column(reader, names[i][0]);
        in.counties[i] = names_find(&reader->columns, str(names[i][1]));
    }
    loop_rows(census->command, reader, &(Loop){.work = gather_given, .context = &in});
}

void census_read_profiles(Census *census, const Names *files)
{
    static const char *const names[][2] = {{"resi_grid_id", "resi_county_id"}};
    read_given(census, files, names, COUNT(names));
}

void census_read_places(Census *census, const Names *files)
{
    static const char *const names[][2] = {{"home_grid_id", "home_county_id"},
                                           {"work_grid_id", "work_county_id"}};
    read_given(census, files, names, COUNT(names));
}

typedef struct {
    Day day;
    bool worked;
} CalendarDay;

static void gather_days(Block *block, void *context)
{
    const Reading *in = context;
    for (Row row; next_row(block, &row);) {
        Instant instant;
        Str mark = row_field(&row, in->workday);
        const char *fault = instant_parse(row_field(&row, in->time), &instant, NULL);
        if (fault)
            reject_row(block, &row, in->time, fault);
        else if (!str_equal(mark, STR("y")) && !str_equal(mark, STR("n")))
            reject_row(block, &row, in->workday, "is neither y nor n");
        else
            *BUF_PUSH(CalendarDay, &block->aside) =
                (CalendarDay){instant_day(instant), *mark.s == 'y'};
    }
}

static void commit_days(Block *block, void *context)
{
    const Reading *in = context;
    EACH (const CalendarDay, day, &block->aside)
        table_add(&in->census->calendar, hash_str(BYTES(day->day)), 0, BYTES(day->day),
                  BYTES(day->worked));
}

void census_read_calendar(Census *census, const Names *files)
{
    if (!files->n)
        return;
    Reader *reader = census_open_side(census, files);
    Reading in = {census, .time = reader_column(reader, "date_id")};
    in.workday = reader_column(reader, "is_workday");
    loop_rows(census->command, reader, &(Loop){gather_days, commit_days, &in});
}

bool census_is_workday(const Census *census, Day day)
{
    const Record *listed = table_find(&census->calendar, hash_str(BYTES(day)), BYTES(day));
    return listed ? *RECORD_VALUE(const bool, listed) : day_is_worked(day, calendar_kind(day));
}

void census_output(Census *census, const char *path, const char *columns)
{
    Names names = {0};
    EACH (Reader *const, side, &census->sides)
        protect_inputs(*side, path);
    names_split(&names, columns, ',');
    command_output(census->command, path, &names);
    names_free(&names);
}

typedef struct {
    Instant latest;
    uint64_t late, early;
} Times;

static inline bool in_time(const Census *census, Instant time, Times *times)
{
    times->late += time < census->since;
    times->early += time >= census->until;
    times->latest = GREATER(times->latest, time);
    return time >= census->since && (time < census->until || census->keeps_later);
}

static inline void put_sighting(const Census *census, const Block *block, Str user, Instant time,
                                SightingRecord sighting)
{
    Record *record =
        shuffle_push(census->records, block->worker, hash_str(user), user.n, sizeof sighting);
    *RECORD_VALUE(SightingRecord, record) = sighting;
    store_be64(record->bytes, (uint64_t)(RANK_OF_EPOCH + time));
    copy_with_slack(record->bytes + sizeof sighting, user);
}

static void gather_sightings(Block *block, void *context)
{
    const Reading *in = context;
    const Census *census = in->census;
    Times times = {.latest = -FOREVER};
    for (Row row; next_row(block, &row);) {
        SightingRecord sighting = {0};
        Instant first, last;
        Str user;
        if (!take_user(block, &row, in->user, &user) ||
            !take_span(block, &row, in->time, &first, &last) ||
            !take_county(block, &row, in->counties[0], &sighting.county) ||
            !take_grid(block, &row, in->grids[0], &sighting.grid))
            continue;
        bool has_first = in_time(census, first, &times);
        bool has_last = last != first && in_time(census, last, &times);
        if (!(has_first || has_last) || !is_wanted(census, user)) {
            block->filtered++;
            continue;
        }
        if (has_first && has_last && last - first <= DAY)
            sighting.seconds = (uint32_t)(last - first);
        else if (has_last)
            put_sighting(census, block, user, last, sighting);
        if (has_first)
            put_sighting(census, block, user, first, sighting);
    }
    buf_put(&block->aside, BYTES(times));
}

static void commit_times(Block *block, void *context)
{
    Census *census = ((const Reading *)context)->census;
    const Times *times = BUF_ITEMS(Times, &block->aside);
    census->horizon = GREATER(census->horizon, times->latest + 1);
    census->late += times->late;
    census->early += times->early;
}

void census_read_sightings(Census *census)
{
    Reader *reader = census->command->reader;
    Tally *tally = &census->command->tally;
    if (census->sides.n)
        tally_note(tally, "dimension rows", tally->read - tally->rejected);
    tally->read = tally->rejected;
    tally->filtered = 0;

    Reading in = {census, .user = reader_column(reader, "mdn")};
    in.time = reader_column(reader, "start_time");
    in.grids[0] = reader_column(reader, "grid_id");
    in.counties[0] = names_find(&reader->columns, STR("county_id"));
    census->horizon = -FOREVER;
    loop_rows(census->command, reader, &(Loop){gather_sightings, commit_times, &in});
    if (census->until != FOREVER) {
        census->horizon = census->until;
        tally_note(tally,
                   census->keeps_later ? "sightings kept for a later day"
                                       : "sightings left out as after the last day",
                   census->early);
    }
    if (census->since != -FOREVER)
        tally_note(tally, "sightings dropped as late", census->late);
}

void census_reduce(Census *census, Reduce *reduce)
{
    shuffle_reduce(census->records, reduce, census);
    for (Flaw flaw = 0; flaw < FLAWS; flaw++) {
        char *what = format("sightings %s", FLAW_NAMES[flaw]);
        tally_note(&census->command->tally, what, census->flaws[flaw]);
        free(what);
    }
}
