#include "revise.h"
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
static Coverage coverage;

static struct {
    Names profiles, cities, places, calendar, state, hole_files;
    const char *explained, *paths[TABLES];
    Instant day_end;

    bool daily;
    size_t outputs[TABLES]; /* where the paths are among the command's writers */
    Shuffle *presence;
    HoleList holes;
    Day revised_days;
    atomic_uint_least64_t without_home, users_by_rule[RULE_COUNT];
    _Atomic Instant habits_since; /* the earliest of any user's */
} job = {.day_end = FOREVER};

static void take_table(const Option *option, const char *argument)
{
    const char *equals = strchrnul(argument, '=');
    char *name = str_copy((Str){argument, (size_t)(equals - argument)});
    int table;
    take_choice(&(Option){option->name, "stays|places|visitors|flows|presence|state|revisions",
                          .target = &table},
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
    {"holes", "FILE", "what the day's input has lost: hour, city_id, feed", take_path,
     &job.hole_files, 0},
    {"write", "TABLE=FILE", "also stays, places, visitors, flows, presence, state or revisions",
     take_table, NULL, 0},
    {0},
};

static bool needs_state(const Traveller *traveller)
{
    const Track *track = &traveller->track;
    return track_seen_recently(track) || track->cleaner.ahead.n || track->votes.home.n ||
           track->habits.days.seen || track->stays.found.n > track->stays.closed ||
           trip_is_open(&traveller->trip) || traveller->diary.n;
}

static void write_closed_stays(Traveller *traveller)
{
    const Track *track = &traveller->track;
    for (size_t i = 0; i < track->stays.closed; i++) {
        put_stay(traveller->ledger.out[STAYS], buf_str(&track->name), &track->stays.found.item[i]);
        end_row(traveller->ledger.out[STAYS]);
    }
}

static void end_day(Traveller *traveller)
{
    Track *track = &traveller->track;
    if (traveller->presence && !track->environment.is_device)
        presence_add(traveller->presence, track, &traveller->visitor_periods,
                     &traveller->visitor_hours);
    const Sighting *last = track->cleaner.unsettled.item; /* the last clean one */
    if (track->cleaner.unsettled.n)
        holes_forget(&traveller->losses, last, trip_is_open(&traveller->trip));
    if (track_seen_recently(track)) {
        Usual usual = track_usual_places(track);
        put_usual(traveller->ledger.out[PLACES], buf_str(&track->name), &usual);
    }
    if (needs_state(traveller))
        put_state(traveller->ledger.out[STATE], traveller);
}

static void start_user(Traveller *traveller)
{
    const Track *track = &traveller->track;
    trip_clear(&traveller->trip);
    traveller->diary.n = traveller->losses.holes.n = 0;
    traveller->visitor_hours.n = traveller->visitor_periods.n = 0;
    traveller->rules_applied = 0;
    traveller->is_flushing = false;
    traveller->since = traveller->habits_since = track->saved.n ? 0 : feed.since;
    if (track->saved.n)
        state_restore(traveller);
    ARRAY_EACH (hole, &job.holes)
        *ARRAY_PUSH(&traveller->losses.holes) = *hole;
}

static void follow_day(Traveller *traveller)
{
    Track *track = &traveller->track;
    Day oldest = track->day - job.revised_days;
    traveller->ledger.oldest = oldest;
    diary_forget(&traveller->diary, (Instant)oldest * DAY);
    presence_forget(&traveller->visitor_hours, oldest);
    if (traveller->learns && track->history.delivered & TODAY)
        revise_trips(traveller);
    find_trips(traveller);
    track->needs_next_day = traveller->learns && traveller->diary.n;
}

static void process_user(Traveller *traveller)
{
    Track *track = &traveller->track;
    start_user(traveller);
    while (next_day(track)) {
        follow_day(traveller);
        if (job.daily)
            write_closed_stays(traveller);
    }
    if (!track->environment.usual.home.spot.grid && (!job.daily || track->cleaner.clean.n))
        job.without_home++;
    if (job.daily) {
        end_day(traveller);
    } else {
        track_flush(track);
        traveller->is_flushing = true;
        find_trips(traveller);
        put_found(traveller->ledger.out[TRIPS], &traveller->found);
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
    Presence presence = {job.presence, block->worker};
    traveller.learns = job.revised_days && feed.votes;
    traveller.presence = job.presence ? &presence : NULL;
    traveller.ledger.history = traveller.losses.history = &traveller.track.history;
    for (TableKind table = 0; table < TABLES; table++)
        traveller.ledger.out[table] =
            job.paths[table] ? &block->out[job.outputs[table]] : &discarded;
    for (; next_user(&traveller.track); block_drain(block)) {
        process_user(&traveller);
        for (Rule rule = 0; rule < RULE_COUNT; rule++)
            users_by_rule[rule] += traveller.rules_applied >> rule & 1;
        discarded.text.n = 0;
        if (explaining)
            put_explanation(block->out);
        keep_earliest(&job.habits_since, traveller.habits_since);
    }
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        job.users_by_rule[rule] += users_by_rule[rule];
    traveller_free(&traveller);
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

/* Whether a day of this age had too few days with data before it to know people's habits. */
static bool is_warming_up(Days known, int age)
{
    size_t needed = GREATER(rules.home_span_days, rules.regular_weeks * WEEK);
    Days before = known >> (age + 1) & last_days(rules.vote_days);
    return !has_at_least(before, LESSER(needed, rules.vote_days));
}

/* The day that ends a warm-up also ends it for the days that it can revise. */
static void note_warm_up(void)
{
    Day today = instant_day(feed.since);
    History history = NO_HISTORY;
    feed_history(&feed, today, &history);
    Day followed = LESSER(today - instant_day(job.habits_since), MOST_VOTE_DAYS);
    Days known = history.delivered & last_days((size_t)GREATER(followed, 0) + 1);
    Rows rows = {0}, no_fields = {0};
    if (is_warming_up(known, 0)) {
        tally_note(&command.tally, "warm-up: habits may count as trips; days with data",
                   (uint64_t)count_days(as_of_yesterday(known) & last_days(rules.vote_days)));
        put_revision(&rows, WARM_UP, today, today, &no_fields);
    } else if (is_warming_up(known, newest_day(as_of_yesterday(known)) + 1)) {
        for (Day day = today - job.revised_days; day < today; day++)
            put_revision(&rows, END_WARM_UP, day, today, &no_fields);
    }
    if (job.paths[REVISIONS])
        writer_put(command.writers[job.outputs[REVISIONS]], &rows);
    buf_free(&rows.text);
}

static void check_options(void)
{
    static Buf user;
    bool writes = false;
    for (TableKind table = 0; table < TABLES; table++)
        writes |= job.paths[table] != NULL;
    job.daily = job.day_end != FOREVER;
    if (!job.daily && (writes || job.state.n || job.hole_files.n))
        die_usage("--state, --holes and --write need --day");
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
    feed.coverage = &coverage;
    if (!job.daily || job.paths[REVISIONS])
        job.revised_days = (Day)rules.revise_days;
    if (job.daily) {
        feed.until = job.day_end;
        job.habits_since = feed.since = job.day_end - DAY;
    }
}

static void open_outputs(void)
{
    char *state = state_columns(), *revisions = revision_columns();
    const char *columns[TABLES] = {
        [TRIPS] = job.daily ? TRIP_COLUMNS : TRIP_COLUMNS ",open",
        [STAYS] = STAY_COLUMNS,
        [PLACES] = USUAL_COLUMNS,
        [VISITORS] = VISITOR_COLUMNS,
        [FLOWS] = FLOW_COLUMNS,
        [PRESENCE] = PRESENCE_COLUMNS,
        [STATE] = state,
        [REVISIONS] = revisions,
    };
    if (explaining)
        feed_output(&feed, "-", EXPLANATION_COLUMNS);
    else
        job.paths[TRIPS] = "-";
    for (TableKind table = 0; table < TABLES; table++) {
        job.outputs[table] = job.paths[table] ? command.outputs : NOT_FOUND;
        if (job.paths[table])
            feed_output(&feed, job.paths[table], columns[table]);
    }
    free(state);
    free(revisions);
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
    holes_read(&job.holes, &feed, &job.hole_files);
    state_read(&feed, &job.state);
    open_outputs();
    feed_read_sightings(&feed);

    if (job.paths[PRESENCE])
        job.presence = presence_new(&command, command.memory / 8);
    feed_reduce(&feed, process_users);
    if (job.presence)
        presence_write(job.presence,
                       (PresenceOutputs){instant_day(feed.since), job.outputs[PRESENCE],
                                         job.outputs[REVISIONS]});
    tally_note(&command.tally, "users without a home", job.without_home);
    note_rules();
    if (job.daily && feed.votes)
        note_warm_up();
    command_finish(&command);
}
