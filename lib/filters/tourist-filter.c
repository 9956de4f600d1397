#include <math.h>
#include <stdlib.h>

#include "groups/shuffle.h"
#include "place/county.h"
#include "place/grid.h"
#include "rows/folders.h"
#include "steps/step.h"

typedef struct {
    Level level;
    double hours, metres;
} Test;

typedef struct {
    Names levels, kilometres;
    double hours;
    const char *into;

    Test tests[LEVELS];
    size_t mdn, grid_id, county_id, duration, resi_grid_id, resi_county_id; /* columns */
    Shuffle *visits;
    atomic_uint_least64_t without_home;
} Tourists;

/* One user in one county. Its key is the user, the home county (0 if NULL) and the county, so a
 * user's counties come back together, and those of one city or province side by side. A user
 * without a home has a visit to county 0. */
typedef struct {
    uint64_t minutes;
    double metres;
} Visit;

static void add_visit(void *into, const void *from, const void *context)
{
    (void)context;
    Visit *visit = into;
    const Visit *more = from;
    visit->minutes += more->minutes;
    visit->metres = GREATER(visit->metres, more->metres);
}

static bool bad_row(Batch *batch, size_t row, size_t column, const char *reason)
{
    batch_reject(batch, row, column, reason);
    return false;
}

/* False if the row is rejected. */
static bool read_visit(const Tourists *job, Batch *batch, size_t row, Visit *visit, Zone *source,
                       Zone *county)
{
    Grid grid = 0, home = 0;
    Str home_field = batch_field(batch, job->resi_grid_id, row);
    Str source_field = batch_field(batch, job->resi_county_id, row);
    if (is_null_or_empty(batch_field(batch, job->mdn, row)))
        return bad_row(batch, row, job->mdn, "is NULL or empty");
    if (!grid_parse(batch_field(batch, job->grid_id, row), &grid))
        return bad_row(batch, row, job->grid_id, NOT_A_GRID);
    if (!county_parse(batch_field(batch, job->county_id, row), county))
        return bad_row(batch, row, job->county_id, NOT_A_COUNTY);
    if (!whole_parse(batch_field(batch, job->duration, row), &visit->minutes) ||
        visit->minutes >> 33)
        return bad_row(batch, row, job->duration, "is not a number of minutes");
    if (!is_null_or_empty(source_field) && !county_parse(source_field, source))
        return bad_row(batch, row, job->resi_county_id, NOT_A_COUNTY);
    if (!is_null_or_empty(home_field) && !grid_parse(home_field, &home))
        return bad_row(batch, row, job->resi_grid_id, NOT_A_GRID);

    if (home) {
        visit->metres = point_distance(grid_centre(grid), grid_centre(home));
    } else {
        batch->block->filtered++;
        *source = *county = 0;
    }
    return true;
}

static void take(Batch *batch, void *context)
{
    const Tourists *job = context;
    for (size_t row = 0; row < batch->n; row++) {
        Visit visit = {0};
        Zone source = 0, county;
        if (!read_visit(job, batch, row, &visit, &source, &county))
            continue;
        Str user = batch_key(batch, &job->mdn, 1, row);
        Record *record = shuffle_push(job->visits, batch->block->worker, hash_str(user),
                                      user.n + 2 * sizeof(Zone), sizeof visit);
        *RECORD_VALUE(Visit, record) = visit;
        char *key = copy_with_slack(record->bytes + sizeof visit, user);
        key = store_be32(key, source);
        store_be32(key, county);
    }
}

/* `person` is the user and the home county, as in a key. */
static void put_if_tourist(Rows *out, const Test *test, Str person, Zone zone, Visit stay)
{
    if ((double)stay.minutes / 60 <= test->hours || stay.metres <= test->metres)
        return;
    Zone source = load_be32(person.s + person.n - sizeof source);
    put_field(out, (Str){person.s, person.n - sizeof source});
    if (source)
        put_count(out, source);
    else
        put_field(out, NULL_FIELD);
    put_count(out, zone);
    decimal_put(&out->text, (Decimal){(stay.minutes * 100 + 30) / 60, 2});
    end_field(out);
    put_count(out, (uint64_t)llround(stay.metres));
    end_row(out);
}

static void find_tourists(Block *block, Merge *visits, void *context)
{
    Tourists *job = context;
    Buf *person = &block->scratch;
    Zone zones[LEVELS] = {0};
    Visit stays[LEVELS] = {0};
    for (bool more = true; more; block_drain(block)) {
        const Record *visit = merge_next(visits);
        more = visit != NULL; /* the last round only ends the last person's stays */
        Str who = visit ? (Str){record_key(visit).s, visit->key_length - sizeof(Zone)} : STR("");
        Zone county = visit ? load_be32(who.s + who.n) : 0;
        bool same = str_equal(who, buf_str(person));
        for (size_t i = 0; i < job->levels.n; i++) {
            Zone zone = county_zone(county, job->tests[i].level);
            if (!same || zone != zones[i]) {
                put_if_tourist(&block->out[i], &job->tests[i], buf_str(person), zones[i], stays[i]);
                zones[i] = zone;
                stays[i] = (Visit){0};
            }
            if (county)
                add_visit(&stays[i], visit->bytes, NULL);
        }
        if (visit && !county)
            job->without_home++;
        person->n = 0;
        buf_put(person, who);
    }
}

static void settle_tests(Tourists *job)
{
    if (job->levels.n == 0 || job->levels.n > LEVELS || names_repeat(&job->levels) ||
        (job->levels.n > 1 && !job->into))
        die_usage("give one --level, or different ones and --into; see --help");
    if (job->kilometres.n && job->kilometres.n != job->levels.n)
        die_usage("--min-km takes a number for each level");
    for (size_t i = 0; i < job->levels.n; i++) {
        int level;
        take_choice(&(Option){"level", "county|city|province", .target = &level},
                    job->levels.name[i]);
        double kilometres = (const double[LEVELS]){10, 100, 300}[level];
        if (job->kilometres.n)
            take_number(&(Option){"min-km", .target = &kilometres}, job->kilometres.name[i]);
        job->tests[i] = (Test){(Level)level, job->hours, kilometres * 1000};
    }
}

static void open_output(Step *step, const char *level)
{
    const Tourists *job = step->job;
    Names columns = {0};
    char *header = format("mdn,source_county_id,d_%s_id,d_stay_time,d_max_distance", level);
    char *path = job->into ? path_for(job->into, str(level)) : NULL;
    names_split(&columns, header, ',');
    if (path)
        command_output(&step->command, path, &columns);
    else
        step_output(step, &columns);
    names_free(&columns);
    free(header);
    free(path);
}

static void parse(Step *step, int argc, char **argv)
{
    Tourists *job = step->job;
    job->hours = 3;
    const Option options[] = {
        {"level", "LEVEL,...", "county, city or province; several need --into", take_list,
         &job->levels, 0},
        {"min-hours", "H", "they stayed more than H hours (3)", take_number, &job->hours, 0},
        {"min-km", "K,...", "more than K km from home (10, 100, 300 by level)", take_list,
         &job->kilometres, 0},
        {"into", "PATTERN", "write each level to this file, with the level for {}", take_text,
         &job->into, 0},
        {0},
    };
    command_parse(&step->command, options, argc, argv);
    settle_tests(job);
    step->holds = true;
    step->ends = job->into;
}

static void open(Step *step)
{
    Tourists *job = step->job;
    Reader *reader = step_input(step);
    job->mdn = reader_column(reader, "mdn");
    job->grid_id = reader_column(reader, "grid_id");
    job->county_id = reader_column(reader, "county_id");
    job->duration = reader_column(reader, "duration");
    job->resi_grid_id = reader_column(reader, "resi_grid_id");
    job->resi_county_id = reader_column(reader, "resi_county_id");
    for (size_t i = 0; i < job->levels.n; i++)
        open_output(step, job->levels.name[i]);
    job->visits =
        shuffle_new(&step->command, SHUFFLE_HASHED, step->command.memory, add_visit, NULL);
}

static void finish(Step *step)
{
    Tourists *job = step->job;
    shuffle_reduce(job->visits, find_tourists, job);
    tally_note(&step->command.tally, "users without a home", job->without_home);
}

const Filter TOURIST_FILTER = {
    {.name = "tourist-filter",
     .synopsis = "--level county|city|province [OPTION...] [FILE...]",
     .about = "Finds the users who stayed long enough in a zone far enough from home.",
     .shares = SHARES_ALL},
    sizeof(Tourists),
    parse,
    open,
    take,
    finish,
};
