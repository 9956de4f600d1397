#include <math.h>
#include <stdlib.h>

#include "groups/table.h"
#include "place/atlas.h"
#include "steps/loop.h"

/* Signalling comes from few towers, so each thread remembers what it found for a point's text, and
 * starts afresh when that takes too much memory. */
enum { MOST_REMEMBERED = 12 << 20 };

typedef struct {
    APART Table known; /* a value is the fields to append, a line for each zone */
    Buf number, answer;
    bool any_point, any_near, any_inside, any_inside_if_swapped;
} Worker;

static struct {
    const char *zones_file;
    Names point, take;
    bool left, all, list;
    double within; /* metres */
    int datum, zones_datum;

    Atlas atlas;
    size_t *coordinates; /* the columns of longitude and latitude */
    Names columns;       /* of the output */
    Buf *taken;          /* by feature: its fields, each after a tab, and a newline */
    Buf nulls;           /* the same for a point in no zone, or nothing if its row is left out */
    Worker *workers;
} job;

static Command command = {
    .name = "zonefind",
    .synopsis = "--zones FILE --point LON,LAT [OPTION...] [FILE...]\n"
                "--zones FILE --list [OPTION...]",
    .about = "Appends the properties of the GeoJSON feature that holds each row's point.",
    .shares = SHARES_ALL,
};

static const Option options[] = {
    {"zones", "FILE", "the zones, as GeoJSON", take_text, &job.zones_file, 0},
    {"point", "LON,LAT", "the columns of longitude and latitude", take_list, &job.point, 0},
    {"take", "[NAME=]PROPERTY,...", "what to append (all properties)", take_list, &job.take, 0},
    {"left", NULL, "keep points in no zone, with NULLs", take_flag, &job.left, 0},
    {"all", NULL, "write a row for each zone, not only the first", take_flag, &job.all, 0},
    {"within", "METRES", "a zone also holds the points so near it", take_number, &job.within, 0},
    {"list", NULL, "read no rows, and write one for each zone", take_flag, &job.list, 0},
    {"datum", DATUM_NAMES, "of the points (wgs84)", take_choice, &job.datum, 0},
    {"zones-datum", DATUM_NAMES, "of the zones (wgs84)", take_choice, &job.zones_datum, 0},
    {0},
};

static bool parse_degrees(Buf *copy, Str text, double *degrees)
{
    char *end;
    copy->n = 0;
    buf_put(copy, text);
    buf_putc(copy, '\0');
    *degrees = strtod(copy->s, &end);
    return end == copy->s + text.n && strspn(copy->s, "0123456789.+-eE") == text.n;
}

typedef enum { POINT_GOOD, POINT_ABSENT, POINT_BAD } PointKind;

/* Rejects the row if its point is bad. */
static PointKind read_point(Block *block, const Row *row, Position *position)
{
    static const double limits[] = {180, 90};
    static const char *const beyond[] = {
        "is not a longitude from -180 to 180; are the points projected?",
        "is not a latitude from -90 to 90; are longitude and latitude swapped?",
    };
    double degrees[2];
    for (size_t i = 0; i < 2; i++) {
        const char *fault = NULL;
        Str text = str_trim(row_field(row, job.coordinates[i]));
        if (is_null_or_empty(text))
            return POINT_ABSENT;
        if (!parse_degrees(&job.workers[block->worker].number, text, &degrees[i]))
            fault = "is not a number";
        else if (fabs(degrees[i]) > limits[i])
            fault = beyond[i];
        if (fault) {
            reject_row(block, row, job.coordinates[i], fault);
            return POINT_BAD;
        }
    }
    *position = (Position){degrees[0], degrees[1]};
    return POINT_GOOD;
}

static Position in_zones_datum(Position position)
{
    return datum_convert(position, (Datum)job.datum, job.atlas.datum);
}

/* Gathers what explain_misses needs. */
static void note_miss(Worker *worker, size_t index, Position given)
{
    Position p = in_zones_datum(given), least = job.atlas.least, most = job.atlas.most;
    worker->any_point = true;
    worker->any_near |=
        p.lon >= least.lon && p.lon <= most.lon && p.lat >= least.lat && p.lat <= most.lat;
    if (worker->any_near || worker->any_inside_if_swapped)
        return;
    Position swapped = in_zones_datum((Position){given.lat, given.lon});
    worker->any_inside_if_swapped = atlas_find(&job.atlas, index, swapped, 0)->n != 0;
}

/* If only one zone is wanted, one that holds the point comes before one that is near it. */
static const IndexList *find_zones(size_t index, Position position)
{
    if (job.all)
        return atlas_find(&job.atlas, index, position, job.within);
    const IndexList *found = atlas_find(&job.atlas, index, position, 0);
    if (found->n == 0 && job.within > 0)
        return atlas_find(&job.atlas, index, position, job.within);
    return found;
}

/* What to append for a point. */
static Str search(size_t index, Position position)
{
    Worker *worker = &job.workers[index];
    const IndexList *found = find_zones(index, in_zones_datum(position));
    if (found->n == 0) {
        if (!worker->any_inside && !worker->any_near)
            note_miss(worker, index, position);
        return buf_str(&job.nulls);
    }
    worker->any_inside = true;
    worker->answer.n = 0;
    for (size_t i = 0; i < (job.all ? found->n : 1); i++)
        buf_put(&worker->answer, buf_str(&job.taken[found->item[i]]));
    return buf_str(&worker->answer);
}

static void put_answer(Block *block, const Row *row, Str answer)
{
    Rows *out = block->out;
    Str text = row_text(row);
    block->filtered += answer.n == 0;
    while (answer.n) {
        Str line = answer;
        if (job.all)
            line.n = (size_t)((const char *)rawmemchr(answer.s, '\n') + 1 - answer.s);
        char *to = buf_push(&out->text, text.n + line.n);
        to = copy_with_slack(to, text);
        copy_with_slack(to, line);
        out->count++;
        answer = str_after(answer, line.n);
    }
}

typedef struct {
    Row row;
    Str key;
    uint64_t hash;
} Keyed;

/* False if the row is bad. */
static bool place_row(Block *block, const Keyed *keyed)
{
    Table *known = &job.workers[block->worker].known;
    const Record *record = table_find(known, keyed->hash, keyed->key);
    if (record) {
        put_answer(block, &keyed->row, record_value(record));
        return true;
    }
    Position position;
    PointKind kind = read_point(block, &keyed->row, &position);
    if (kind == POINT_BAD)
        return false;
    Str answer = kind == POINT_GOOD ? search(block->worker, position) : buf_str(&job.nulls);
    if (known->records.n > LESSER(command.memory / command.threads / 4, MOST_REMEMBERED))
        table_clear(known);
    table_add(known, keyed->hash, 0, keyed->key, answer);
    put_answer(block, &keyed->row, answer);
    return true;
}

static bool next_keyed(Block *block, Keyed *keyed)
{
    if (!next_row(block, &keyed->row))
        return false;
    size_t lon = job.coordinates[0], lat = job.coordinates[1];
    if (lon + 1 == lat || lat + 1 == lon)
        keyed->key = row_fields(&keyed->row, LESSER(lon, lat), GREATER(lon, lat));
    else
        keyed->key = row_key(block, &keyed->row, job.coordinates, 2);
    keyed->hash = hash_str(keyed->key);
    return true;
}

/* Rows go in batches, so that their cache misses overlap. */
static void place_rows(Block *block, void *context)
{
    (void)context;
    const Table *known = &job.workers[block->worker].known;
    Keyed batch[32];
    for (size_t n = COUNT(batch); n == COUNT(batch); block_drain(block)) {
        for (n = 0; n < COUNT(batch) && next_keyed(block, &batch[n]); n++)
            table_prefetch_slot(known, batch[n].hash);
        for (size_t i = 0; i < n; i++)
            table_prefetch_record(known, batch[i].hash);
        for (size_t i = 0; i < n; i++)
            if (!place_row(block, &batch[i]) && !block->tolerant)
                return;
    }
}

/* It may be right that all points miss, but not if all lie far off and a swap brings one in. */
static void explain_misses(void)
{
    Worker all = {0};
    for (const Worker *worker = job.workers; worker < job.workers + command.threads; worker++) {
        all.any_point |= worker->any_point;
        all.any_near |= worker->any_near;
        all.any_inside |= worker->any_inside;
        all.any_inside_if_swapped |= worker->any_inside_if_swapped;
    }
    if (all.any_inside || !all.any_point)
        return;
    if (!all.any_near && all.any_inside_if_swapped)
        die("no point is in a zone, since longitude and latitude are swapped: try --point %s,%s",
            job.point.name[1], job.point.name[0]);
    warning("warning: no point is in a zone. Those of %s lie between [%.6g, %.6g] and [%.6g, %.6g]",
            job.zones_file, job.atlas.least.lon, job.atlas.least.lat, job.atlas.most.lon,
            job.atlas.most.lat);
    tally_note(&command.tally, "warning: rows whose points all miss the zones",
               command.tally.read - command.tally.rejected);
}

static void warn_of_repairs(const Areas *areas)
{
    if (areas->repaired == 0)
        return;
    char *what = format("invalid polygons that were repaired (first: %s)", areas->first_fault);
    tally_warn(&command.tally, what, areas->repaired);
    free(what);
}

static void take_property(const Names *input, Str name, const char *property)
{
    const Areas *areas = &job.atlas.areas;
    if (!areas_have(areas, property))
        die_usage("%s: no zone has a property %s; there are: %s", job.zones_file, property,
                  areas->keys.n ? names_join(&areas->keys, ", ") : "none");
    if (names_find(input, name) != NOT_FOUND)
        die_usage("the input has a column %.*s: give the property another name with --take NAME=%s",
                  SHOW(name), property);
    names_add(&job.columns, name);
    for (size_t i = 0; i < areas->features.n; i++) {
        buf_putc(&job.taken[i], '\t');
        buf_put(&job.taken[i], feature_field(&areas->features.item[i], property));
    }
    if (job.left)
        buf_put(&job.nulls, STR("\t\\N"));
}

static void plan_output(const Names *input)
{
    const Areas *areas = &job.atlas.areas;
    if (job.take.n == 0 && areas->keys.n > MAX_COLUMNS)
        die("%s: the zones have more properties than the limit of %d columns; "
            "name those you want with --take",
            job.zones_file, MAX_COLUMNS);
    job.taken = allocate(areas->features.n, sizeof *job.taken);
    for (size_t i = 0; i < input->n; i++)
        names_add(&job.columns, str(input->name[i]));
    for (size_t i = 0; job.take.n == 0 && i < areas->keys.n; i++)
        take_property(input, str(areas->keys.name[i]), areas->keys.name[i]);
    for (size_t i = 0; i < job.take.n; i++) {
        Str property = str(job.take.name[i]), name;
        str_cut(&property, '=', &name);
        take_property(input, name, property.s ? property.s : name.s);
    }
    for (size_t i = 0; i < areas->features.n; i++)
        buf_putc(&job.taken[i], '\n');
    if (job.left)
        buf_putc(&job.nulls, '\n');
}

static void list_zones(void)
{
    const Areas *areas = &job.atlas.areas;
    if (job.point.n || command.operands.n)
        die_usage("--list reads no rows: give it no --point and no input");
    atlas_open(&job.atlas, job.zones_file, (Datum)job.zones_datum, 1);
    plan_output(&(Names){0});
    if (job.columns.n == 0)
        die("%s: no zone has a property to list", job.zones_file);
    Rows rows = {.count = areas->features.n};
    for (size_t i = 0; i < areas->features.n; i++)
        buf_put(&rows.text, str_after(buf_str(&job.taken[i]), strlen("\t")));
    writer_put(command_output(&command, "-", &job.columns), &rows);
    buf_free(&rows.text);
    tally_warn(&command.tally, "features that have no polygon, and so are no zones",
               areas->passed_over);
    command_finish(&command);
}

int main(int argc, char **argv)
{
    command_parse(&command, options, argc, argv);
    if (job.zones_file && job.list)
        list_zones();
    if (!job.zones_file || job.point.n != 2)
        die_usage("--zones FILE and --point LON,LAT are needed; see --help");
    if (strcmp(job.zones_file, "-") == 0 &&
        (command.operands.n == 0 || names_find(&command.operands, STR("-")) != NOT_FOUND))
        die_usage("the zones and the input cannot both be standard input");
    atlas_open(&job.atlas, job.zones_file, (Datum)job.zones_datum, command.threads);
    job.workers = allocate_apart(command.threads, sizeof *job.workers);

    Reader *reader = command_input(&command);
    job.coordinates = reader_columns(reader, &job.point);
    plan_output(&reader->columns);
    command_output(&command, "-", &job.columns);
    loop_rows(&command, reader, &(Loop){.work = place_rows});
    warn_of_repairs(&job.atlas.areas);
    explain_misses();
    command_finish(&command);
}
