#include "tripfind.h"

#include "state.h"
#include "track/explain.h"

static void take_table(const Option *option, const char *argument)
{
    const char **paths = option->target;
    const char *equals = strchrnul(argument, '=');
    char *name = str_copy((Str){argument, (size_t)(equals - argument)});
    int table;
    take_choice(&(Option){option->name,
                          "trips|stays|places|visitors|flows|presence|state|revisions",
                          .target = &table},
                name);
    free(name);
    if (!*equals || !equals[1] || paths[table])
        die_usage("--%s takes TABLE=FILE, once for each table, not \"%s\"", option->name, argument);
    paths[table] = equals + 1;
}

static void check_options(Tripfind *job)
{
    bool writes = false;
    for (TableKind table = 0; table < TABLES; table++)
        writes |= job->paths[table] != NULL;
    job->daily = job->day_end != FOREVER;
    if (!job->daily && (writes || job->state.n || job->hole_files.n))
        die_usage("--state, --holes and --write need --day");
    if (job->daily && job->feed.until != FOREVER)
        die_usage("--day says where the input ends: give no --until");
    if (job->profiles.n && job->places.n)
        die_usage("give --profiles or --places, not both");
    if (job->explained && writes)
        die_usage("--explain follows one user, and cannot --write");
    if (job->explained) {
        put_escaped(&job->explained_field, str(job->explained));
        job->feed.only = buf_str(&job->explained_field);
    }
    job->feed.is_followed = true;
    job->feed.votes = !job->places.n;
    job->feed.keeps_later = job->daily;
    job->feed.coverage = allocate(1, sizeof(Coverage));
    if (!job->daily || job->paths[REVISIONS])
        job->revised_days = (Day)job->feed.rules.revise_days;
    if (job->daily) {
        job->feed.until = job->day_end;
        job->habits_since = job->feed.since = job->day_end - DAY;
    }
}

static void parse(Step *step, int argc, char **argv)
{
    Tripfind *job = step->job;
    job->feed = (Feed)FEED(&step->command);
    job->day_end = FOREVER;
    const Option options[] = {
        {"profiles", "FILE", "known homes: mdn, resi_grid_id, resi_county_id", take_path,
         &job->profiles, 0},
        {"cities", "FILE", "the cities that number_attr names: city_id, city", take_path,
         &job->cities, 0},
        {"places", "FILE", "fixed homes and workplaces, as homefind writes them", take_path,
         &job->places, 0},
        {"calendar", "FILE", "workdays: date_id, is_workday (China's)", take_path, &job->calendar,
         0},
        {"until", "DAY", "the input ends with this day (at its latest time)", take_day_end,
         &job->feed.until, 0},
        {"explain", "MDN", "instead, show what was decided of this user, and why", take_text,
         &job->explained, 0},
        {"day", "DAY", "the input was delivered for this day; write what closes on it",
         take_day_end, &job->day_end, 0},
        {"state", "FILE", "go on from this state of an earlier day", take_path, &job->state, 0},
        {"holes", "FILE", "what the day's input has lost: hour, city_id, feed", take_path,
         &job->hole_files, 0},
        {"write", "TABLE=FILE",
         "trips, stays, places, visitors, flows, presence, state or revisions", take_table,
         job->paths, 0},
        {0},
    };
    rules_parse(&job->feed.rules, &step->command, options, RULES_OF_TRIPS, argc, argv);
    check_options(job);
    step->holds = true;
    step->ends = job->paths[TRIPS];
}

static void open_outputs(Step *step, Tripfind *job)
{
    char *state = state_columns(), *revisions = revision_columns();
    const char *columns[TABLES] = {
        [TRIPS] = job->daily ? TRIP_COLUMNS : TRIP_COLUMNS ",open",
        [STAYS] = STAY_COLUMNS,
        [PLACES] = USUAL_COLUMNS,
        [VISITORS] = VISITOR_COLUMNS,
        [FLOWS] = FLOW_COLUMNS,
        [PRESENCE] = PRESENCE_COLUMNS,
        [STATE] = state,
        [REVISIONS] = revisions,
    };
    if (job->explained)
        step_output_to(step, NULL, EXPLANATION_COLUMNS);
    for (TableKind table = 0; table < TABLES; table++) {
        bool is_written = job->paths[table] || (table == TRIPS && !job->explained);
        job->outputs[table] = is_written ? step->command.outputs : NOT_FOUND;
        if (is_written)
            step_output_to(step, job->paths[table], columns[table]);
    }
    free(state);
    free(revisions);
}

static void open(Step *step)
{
    Tripfind *job = step->job;
    Feed *feed = &job->feed;
    reader_column(step_input(step), "county_id"); /* without it no trip has a destination */
    feed_open(feed, step, step->command.memory - step->command.memory / 8);
    feed_read_calendar(feed, &job->calendar);
    feed_read_cities(feed, &job->cities);
    feed_read_profiles(feed, &job->profiles);
    feed_read_places(feed, &job->places);
    holes_read(&job->holes, feed, &job->hole_files);
    state_read(feed, &job->state);
    feed_close_sides(feed);
    open_outputs(step, job);
}

static void take(Batch *batch, void *context)
{
    const Tripfind *job = context;
    feed_take(&job->feed, batch);
}

static void note_rules(Tripfind *job)
{
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        char *what = format("users touched by the rule: %s", RULE_NAMES[rule]);
        tally_note(&job->feed.command->tally, what, job->users_by_rule[rule]);
        free(what);
    }
}

/* Whether a day of this age had too few days with data before it to know people's habits. */
static bool is_warming_up(const Rules *own, Days known, int age)
{
    size_t needed = GREATER(own->home_span_days, own->regular_weeks * WEEK);
    Days before = known >> (age + 1) & last_days(own->vote_days);
    return !has_at_least(before, LESSER(needed, own->vote_days));
}

/* The day that ends a warm-up also ends it for the days that it can revise. */
static void note_warm_up(Tripfind *job)
{
    const Rules *own = &job->feed.rules;
    Day today = instant_day(job->feed.since);
    History history = NO_HISTORY;
    feed_history(&job->feed, today, &history);
    Day followed = LESSER(today - instant_day(job->habits_since), MOST_VOTE_DAYS);
    Days known = history.delivered & last_days((size_t)GREATER(followed, 0) + 1);
    Rows rows = {0}, no_fields = {0};
    if (is_warming_up(own, known, 0)) {
        tally_note(&job->feed.command->tally, "warm-up: habits may count as trips; days with data",
                   (uint64_t)count_days(as_of_yesterday(known) & last_days(own->vote_days)));
        put_revision(&rows, WARM_UP, today, today, &no_fields);
    } else if (is_warming_up(own, known, newest_day(as_of_yesterday(known)) + 1)) {
        for (Day day = today - job->revised_days; day < today; day++)
            put_revision(&rows, END_WARM_UP, day, today, &no_fields);
    }
    if (job->paths[REVISIONS])
        writer_put(job->feed.command->writers[job->outputs[REVISIONS]], &rows);
    buf_free(&rows.text);
}

static void finish(Step *step)
{
    Tripfind *job = step->job;
    if (job->paths[PRESENCE])
        job->presence = presence_new(&step->command, step->command.memory / 8);
    feed_reduce(&job->feed, follow_users, job);
    if (job->presence)
        presence_write(job->presence,
                       (PresenceOutputs){instant_day(job->feed.since), job->outputs[PRESENCE],
                                         job->outputs[REVISIONS]});
    tally_note(&step->command.tally, "users without a home", job->without_home);
    note_rules(job);
    if (job->daily && job->feed.votes)
        note_warm_up(job);
}

const Filter TRIPFIND = {
    {.name = "tripfind",
     .synopsis = "[--profiles FILE | --places FILE] [--explain MDN] [OPTION...] [FILE...]\n"
                 "--day DAY [--state FILE] [--write TABLE=FILE]... [OPTION...] [FILE...]",
     .about = "Finds trips away from home in signalling, with their nights and destinations.",
     .shares = SHARES_ALL},
    sizeof(Tripfind),
    parse,
    open,
    take,
    finish,
};
