#include "presence.h"
#include "report.h"
#include "state.h"
#include "track/explain.h"

static Command command = {
    .name = "tripfind",
    .synopsis = "[--profiles FILE | --places FILE] [--explain MDN] [OPTION...] [FILE...]\n"
                "--day DAY [--state FILE] [--write TABLE=FILE]... [OPTION...] [FILE...]",
    .about = "Finds trips away from home in signalling, with their nights and destinations.",
    .shares = SHARES_ALL,
};

static Feed feed = FEED(&command);

static struct {
    Names profiles, cities, places, calendar, state;
    const char *explained, *paths[TABLES];
    Instant day_end;

    bool daily;
    size_t outputs[TABLES]; /* where the paths are among the command's writers */
    Shuffle *presence;
    atomic_uint_least64_t without_home, users_by_rule[RULE_COUNT];
    _Atomic Instant since, habits_since; /* the earliest of any user's */
} job = {.day_end = FOREVER};

static void take_table(const Option *option, const char *argument)
{
    const char *equals = strchrnul(argument, '=');
    char *name = str_copy((Str){argument, (size_t)(equals - argument)});
    int table;
    take_choice(
        &(Option){option->name, "stays|places|visitors|flows|presence|state", .target = &table},
        name);
    free(name);
    if (!*equals || !equals[1] || job.paths[STAYS + table])
        die_usage("--%s takes TABLE=FILE, once for each table, not \"%s\"", option->name, argument);
    job.paths[STAYS + table] = equals + 1;
}

static const Option options[] = {
    {"profiles", "FILE", "known homes: mdn, resi_grid_id, resi_county_id", take_path, &job.profiles,
     0},
    {"cities", "FILE", "the cities that number_attr names: city_id, city", take_path, &job.cities,
     0},
    {"places", "FILE", "fixed homes and workplaces, as homefind writes them", take_path,
     &job.places, 0},
    {"calendar", "FILE", "workdays: date_id, is_workday (China's)", take_path, &job.calendar, 0},
    {"until", "DAY", "the input ends with this day (at its latest time)", take_day_end, &feed.until,
     0},
    {"explain", "MDN", "instead, show what was decided of this user, and why", take_text,
     &job.explained, 0},
    {"day", "DAY", "the input was delivered for this day; write what closes on it", take_day_end,
     &job.day_end, 0},
    {"state", "FILE", "go on from this state of an earlier day", take_path, &job.state, 0},
    {"write", "TABLE=FILE", "also stays, places, visitors, flows, presence or state", take_table,
     NULL, 0},
    {0},
};

static bool needs_state(const Traveller *traveller)
{
    const Track *track = &traveller->track;
    return track_seen_recently(track) || track->cleaner.ahead.n || track->votes.home.n ||
           track->habits.days.seen || track->stays.found.n > track->stays.closed ||
           trip_is_open(&traveller->trip);
}

static void write_closed_stays(Traveller *traveller)
{
    const Track *track = &traveller->track;
    for (size_t i = 0; i < track->stays.closed; i++) {
        put_stay(traveller->out[STAYS], buf_str(&track->name), &track->stays.found.item[i]);
        end_row(traveller->out[STAYS]);
    }
}

static void end_day(Traveller *traveller, size_t worker)
{
    Track *track = &traveller->track;
    report_open_trip(traveller);
    if (job.presence && !track->environment.is_device)
        presence_add(job.presence, worker, track, &traveller->visitor_periods);
    if (track_seen_recently(track)) {
        Usual usual = track_usual_places(track);
        put_usual(traveller->out[PLACES], buf_str(&track->name), &usual);
    }
    if (needs_state(traveller))
        put_state(traveller->out[STATE], traveller);
}

static void process_user(Traveller *traveller, Block *block)
{
    Track *track = &traveller->track;
    trip_clear(&traveller->trip);
    traveller->visitor_periods.n = 0;
    traveller->rules_applied = 0;
    traveller->since = traveller->habits_since = track->saved.n ? 0 : feed.since;
    if (track->saved.n)
        state_restore(traveller);
    while (next_day(track)) {
        find_trips(traveller, false);
        if (job.daily)
            write_closed_stays(traveller);
    }
    if (!track->environment.usual.home.spot.grid && (!job.daily || track->cleaner.clean.n))
        job.without_home++;
    if (job.daily) {
        end_day(traveller, block->worker);
    } else {
        track_flush(track);
        find_trips(traveller, true);
        report_open_trip(traveller);
    }
}

static void keep_earliest(_Atomic Instant *earliest, Instant time)
{
    for (Instant known = *earliest; time < known;)
        atomic_compare_exchange_weak(earliest, &known, time);
}

static void process_users(Block *block, Merge *records, void *context)
{
    Rows discarded = {0};
    uint64_t users_by_rule[RULE_COUNT] = {0};
    Traveller traveller = {.track = track_open(context, records), .daily = job.daily};
    for (TableKind table = 0; table < TABLES; table++)
        traveller.out[table] = job.paths[table] ? &block->out[job.outputs[table]] : &discarded;
    for (; next_user(&traveller.track); block_drain(block)) {
        process_user(&traveller, block);
        for (Rule rule = 0; rule < RULE_COUNT; rule++)
            users_by_rule[rule] += traveller.rules_applied >> rule & 1;
        discarded.text.n = 0;
        if (explaining)
            put_explanation(block->out);
        keep_earliest(&job.since, traveller.since);
        keep_earliest(&job.habits_since, traveller.habits_since);
    }
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        job.users_by_rule[rule] += users_by_rule[rule];
    track_close(&traveller.track);
    trip_free(&traveller.trip);
    ARRAY_FREE(&traveller.visitor_periods);
    buf_free(&discarded.text);
}

static void note_rules(void)
{
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        char *what = format("users touched by the rule: %s", RULE_NAMES[rule]);
        tally_note(&command.tally, what, job.users_by_rule[rule]);
        free(what);
    }
}

static void note_warm_up(void)
{
    Day first = instant_day(job.since), today = instant_day(feed.since);
    size_t workdays = 0;
    for (Day day = first; day < today && workdays < rules.work_votes; day++)
        workdays += feed_is_workday(&feed, day);
    if (today - first < WEEK || workdays < rules.work_votes)
        tally_note(&command.tally, "warm-up: commuters may count as visitors; days of history",
                   (uint64_t)(today - first));
    size_t learnt = (size_t)(today - instant_day(job.habits_since));
    if (learnt < GREATER(rules.home_span_days, rules.regular_weeks * WEEK))
        tally_note(&command.tally,
                   "learning: moved homes and regular places may be unknown; days so far", learnt);
}

static void check_options(void)
{
    static Buf user;
    bool writes = false;
    for (TableKind table = 0; table < TABLES; table++)
        writes |= job.paths[table] != NULL;
    job.daily = job.day_end != FOREVER;
    if (!job.daily && (writes || job.state.n))
        die_usage("--state and --write need --day");
    if (job.daily && feed.until != FOREVER)
        die_usage("--day says where the input ends: give no --until");
    if (job.profiles.n && job.places.n)
        die_usage("give --profiles or --places, not both");
    if (job.explained && writes)
        die_usage("--explain follows one user, and cannot --write");
    if (job.explained) {
        explaining = true;
        put_escaped(&user, str(job.explained));
        feed.only = buf_str(&user);
    }
    feed.votes = !job.places.n;
    feed.keeps_later = job.daily;
    if (job.daily) {
        feed.until = job.day_end;
        job.since = job.habits_since = feed.since = job.day_end - DAY;
    }
}

static void open_outputs(void)
{
    char *state = state_columns();
    const char *columns[TABLES] = {
        [TRIPS] = job.daily ? TRIP_COLUMNS : TRIP_COLUMNS ",open",
        [STAYS] = STAY_COLUMNS,
        [PLACES] = USUAL_COLUMNS,
        [VISITORS] = VISITOR_COLUMNS,
        [FLOWS] = FLOW_COLUMNS,
        [PRESENCE] = PRESENCE_COLUMNS,
        [STATE] = state,
    };
    if (explaining)
        feed_output(&feed, "-", EXPLANATION_COLUMNS);
    else
        job.paths[TRIPS] = "-";
    for (TableKind table = 0; table < TABLES; table++) {
        job.outputs[table] = command.outputs;
        if (job.paths[table])
            feed_output(&feed, job.paths[table], columns[table]);
    }
    free(state);
}

int main(int argc, char **argv)
{
    rules_parse(&command, options, RULES_OF_TRIPS, argc, argv);
    check_options();
    feed_open(&feed, command.memory - command.memory / 8);
    reader_column(command.reader, "county_id"); /* without it no trip has a destination */
    feed_read_calendar(&feed, &job.calendar);
    feed_read_cities(&feed, &job.cities);
    feed_read_profiles(&feed, &job.profiles);
    feed_read_places(&feed, &job.places);
    state_read(&feed, &job.state);
    open_outputs();
    feed_read_sightings(&feed);

    if (job.paths[PRESENCE])
        job.presence = presence_new(&command, command.memory / 8);
    feed_reduce(&feed, process_users);
    if (job.presence)
        presence_write(job.presence, job.outputs[PRESENCE]);
    tally_note(&command.tally, "users without a home", job.without_home);
    note_rules();
    if (job.daily && feed.votes)
        note_warm_up();
    command_finish(&command);
}
