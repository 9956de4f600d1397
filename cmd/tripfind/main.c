#include "presence.h"
#include "report.h"
#include "state.h"
#include "track/rules.h"
#include "track/story.h"

enum { WARM_UP_DAYS = 7 };

static Command command = {
    .name = "tripfind",
    .synopsis = "[--profiles FILE | --places FILE] [--explain MDN] [OPTION...] [FILE...]\n"
                "--day DAY [--state FILE] [--write TABLE=FILE]... [OPTION...] [FILE...]",
    .about = "Finds trips away from home in signalling, with their nights and destinations.",
    .shares = SHARES_ALL,
};

static Census census = CENSUS(&command);

static struct {
    Names profiles, places, calendar, state;
    const char *explained, *paths[TABLES];
    Instant day_end;

    bool daily;
    size_t outputs[TABLES]; /* where the paths are among the command's writers */
    Shuffle *presence;
    atomic_uint_least64_t homeless;
    _Atomic Instant since; /* the earliest of any user's */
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
    {"places", "FILE", "fixed homes and workplaces, as homefind writes them", take_path,
     &job.places, 0},
    {"calendar", "FILE", "workdays: date_id, is_workday (China's)", take_path, &job.calendar, 0},
    {"until", "DAY", "the input ends with this day (at its latest time)", take_day_end,
     &census.until, 0},
    {"explain", "MDN", "instead, show what was decided of this user, and why", take_text,
     &job.explained, 0},
    {"day", "DAY", "the input was delivered for this day; write what closes on it", take_day_end,
     &job.day_end, 0},
    {"state", "FILE", "go on from this state of an earlier day", take_path, &job.state, 0},
    {"write", "TABLE=FILE", "also stays, places, visitors, flows, presence or state", take_table,
     NULL, 0},
    {0},
};

static bool is_worth_saving(const Traveller *traveller)
{
    const Track *track = &traveller->track;
    return track_is_recent(track) || track->cleaner.ahead.n || track->votes.home.n ||
           track->stays.found.n > track->stays.closed * sizeof(Stay) ||
           trip_is_open(&traveller->trip);
}

static void write_closed_stays(Traveller *traveller)
{
    const Track *track = &traveller->track;
    for (size_t i = 0; i < track->stays.closed; i++) {
        put_stay(traveller->out[STAYS], buf_str(&track->name),
                 &BUF_ITEMS(Stay, &track->stays.found)[i]);
        end_row(traveller->out[STAYS]);
    }
}

static void end_day(Traveller *traveller, size_t worker)
{
    Track *track = &traveller->track;
    report_open_trip(traveller);
    if (job.presence)
        presence_add(job.presence, worker, track, &traveller->welcomes);
    if (track_is_recent(track)) {
        Usual usual = elect(&track->votes, &track->given);
        put_usual(traveller->out[PLACES], buf_str(&track->name), &usual);
    }
    if (is_worth_saving(traveller))
        put_state(traveller->out[STATE], traveller);
}

static void follow_user(Traveller *traveller, Block *block)
{
    Track *track = &traveller->track;
    trip_clear(&traveller->trip);
    traveller->welcomes.n = 0;
    traveller->since = track->saved.n ? 0 : census.since;
    if (track->saved.n)
        state_restore(traveller);
    while (next_day(track)) {
        travel(traveller, false);
        if (job.daily)
            write_closed_stays(traveller);
    }
    if (!track->usual.home.spot.grid && (!job.daily || track->cleaner.clean.n))
        job.homeless++;
    if (job.daily) {
        end_day(traveller, block->worker);
    } else {
        track_flush(track);
        travel(traveller, true);
        report_open_trip(traveller);
    }
}

static void follow(Block *block, Merge *records, void *context)
{
    Rows unwanted = {0};
    Traveller traveller = {.track = track_open(context, records), .daily = job.daily};
    for (TableKind table = 0; table < TABLES; table++)
        traveller.out[table] = job.paths[table] ? &block->out[job.outputs[table]] : &unwanted;
    for (; next_user(&traveller.track); block_drain(block)) {
        follow_user(&traveller, block);
        unwanted.text.n = 0;
        if (story_wanted)
            put_story(block->out);
        for (Instant since = job.since; traveller.since < since;)
            atomic_compare_exchange_weak(&job.since, &since, traveller.since);
    }
    track_close(&traveller.track);
    trip_free(&traveller.trip);
    buf_free(&traveller.welcomes);
    buf_free(&unwanted.text);
}

static void note_warm_up(void)
{
    Day first = instant_day(job.since), today = instant_day(census.since);
    size_t workdays = 0;
    for (Day day = first; day < today && workdays < rules.work_votes; day++)
        workdays += census_is_workday(&census, day);
    if (today - first < WARM_UP_DAYS || workdays < rules.work_votes)
        tally_note(&command.tally, "warm-up: commuters may count as visitors; days of history",
                   (uint64_t)(today - first));
}

static void settle_options(void)
{
    static Buf user;
    bool writes = false;
    for (TableKind table = 0; table < TABLES; table++)
        writes |= job.paths[table] != NULL;
    job.daily = job.day_end != FOREVER;
    if (!job.daily && (writes || job.state.n))
        die_usage("--state and --write need --day");
    if (job.daily && census.until != FOREVER)
        die_usage("--day says where the input ends: give no --until");
    if (job.profiles.n && job.places.n)
        die_usage("give --profiles or --places, not both");
    if (job.explained && writes)
        die_usage("--explain follows one user, and cannot --write");
    if ((story_wanted = job.explained != NULL))
        put_escaped(&user, str(job.explained));
    census.only = story_wanted ? buf_str(&user) : (Str){0};
    census.votes = !job.places.n;
    census.keeps_later = job.daily;
    if (job.daily) {
        census.until = job.day_end;
        job.since = census.since = job.day_end - DAY;
    }
}

static void open_outputs(void)
{
    char *state = state_columns();
    const char *columns[TABLES] = {job.daily ? TRIP_COLUMNS : TRIP_COLUMNS ",open",
                                   STAY_COLUMNS,
                                   USUAL_COLUMNS,
                                   VISITOR_COLUMNS,
                                   FLOW_COLUMNS,
                                   PRESENCE_COLUMNS,
                                   state};
    if (story_wanted)
        census_output(&census, "-", STORY_COLUMNS);
    else
        job.paths[TRIPS] = "-";
    for (TableKind table = 0; table < TABLES; table++) {
        job.outputs[table] = command.outputs;
        if (job.paths[table])
            census_output(&census, job.paths[table], columns[table]);
    }
    free(state);
}

int main(int argc, char **argv)
{
    rules_parse(&command, options, RULES_OF_TRIPS, argc, argv);
    settle_options();
    census_open(&census, command.memory - command.memory / 8);
    reader_column(command.reader, "county_id"); /* without it no trip has a destination */
    census_read_calendar(&census, &job.calendar);
    census_read_profiles(&census, &job.profiles);
    census_read_places(&census, &job.places);
    state_read(&census, &job.state);
    open_outputs();
    census_read_sightings(&census);

    if (job.paths[PRESENCE])
        job.presence = presence_new(&command, command.memory / 8);
    census_reduce(&census, follow);
    if (job.presence)
        presence_write(job.presence, job.outputs[PRESENCE]);
    tally_note(&command.tally, "users without a home", job.homeless);
    if (job.daily && census.votes)
        note_warm_up();
    command_finish(&command);
}
