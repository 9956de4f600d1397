#include "sample.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "census.h"
#include "place/county.h"
#include "rows/excerpt.h"
#include "rows/field.h"
#include "system/file.h"
#include "values/decimal.h"
#include "values/timezone.h"
#include "warehouse/settings.h"

enum {
    ENOUGH_PEOPLE = 10,
    RARE = 5, /* a group with fewer counted rows is not named */
};

typedef struct {
    const char *name; /* "" for the rows whose feed is not known */
    Spread spread;
    Slots full; /* the hours that have rows in their last five minutes */
} Feed;

/* Where the rows of one input begin in a part. */
typedef struct {
    uint64_t offset;
    Feed *feed;
} Mark;

typedef struct {
    const Definition *table;
    const Expected *expected;
    ARRAY(Feed) feeds;
    ARRAY(Mark) marks; /* of the part that is being counted, in order */
    size_t mark;       /* the one that its lines have reached */
    Instant midnight;
    uint64_t stride; /* in bytes */
    uint64_t counted;
    Table slices;
    const Column *person; /* or NULL */
    Names people;         /* until there are enough */
    Buf field, scratch;
} Sample;

/* As the schema spells it; NULL if it does not fit. It lasts until the next call. */
static Str field_of(Sample *sample, Str line, const Column *column)
{
    for (const Column *c = sample->table->schema.columns; c < column; c++)
        next_word(&line);
    sample->field.n = 0;
    buf_put(&sample->field, next_word(&line)); /* which gives it slack */
    Str field = buf_str(&sample->field);
    return column_check(column, &field, &sample->scratch) ? NULL_FIELD : field;
}

/* Of a span that begins on an earlier day, the end counts. */
static bool parse_time(Str text, Instant midnight, Instant *time, bool *has_hour)
{
    enum { DIGITS_OF_MILLISECONDS = 13 };
    TimeSpan span = span_parse(text);
    uint64_t milliseconds;
    if (is_span(span)) {
        *time = span.first < midnight ? span.last : span.first;
        return true;
    }
    if (text.n == DIGITS_OF_MILLISECONDS && whole_parse(text, &milliseconds))
        return !timezone_local((int64_t)milliseconds / 1000, time);
    return !instant_parse(text, time, has_hour);
}

static int find_slot(Sample *sample, Feed *feed, Str line)
{
    const Column *column = sample->expected->time;
    Instant time;
    bool has_hour = true;
    if (!column || !parse_time(field_of(sample, line, column), sample->midnight, &time, &has_hour))
        return NO_HOUR;
    time -= sample->midnight;
    if (time < 0 || time >= DAY)
        return OTHER_DAY;
    if (time % HOUR >= HOUR - 5 * MINUTE)
        feed->full |= (Slots)1 << time / HOUR;
    return has_hour ? (int)(time / HOUR) : NO_HOUR;
}

static Str find_group(Sample *sample, Str line)
{
    const Column *column = sample->expected->group;
    Str value = column ? field_of(sample, line, column) : NULL_FIELD;
    Zone county;
    if (is_null(value))
        return STR("");
    if (!groups_by_city(sample->expected) || !county_parse(value, &county))
        return value;
    sample->scratch.n = 0;
    buf_put_number(&sample->scratch, county_city(county) % 10000); /* less a carrier's 8 */
    return buf_str(&sample->scratch);
}

static void count_row(Sample *sample, Feed *feed, Str line)
{
    int slot = find_slot(sample, feed, line);
    slice_to_fill(&sample->slices, str(feed->name), find_group(sample, line))->rows[slot]++;
    feed->spread.rows[slot]++;
    sample->counted++;
    if (sample->person && sample->people.n < ENOUGH_PEOPLE)
        names_add_new(&sample->people, field_of(sample, line, sample->person));
}

/* An adapter's rows, too, lie in a folder of the raw table's name. */
static Feed *feed_of(Sample *sample, Str path)
{
    ARRAY_EACH (feed, &sample->feeds) {
        const char *folder = compose("/%s/", feed->name);
        if (*feed->name && memmem(path.s, path.n, folder, strlen(folder)))
            return feed;
    }
    return sample->feeds.item;
}

static int by_offset(const void *a, const void *b)
{
    return ORDER(((const Mark *)a)->offset, ((const Mark *)b)->offset);
}

static void find_marks(Sample *sample, uint64_t inode, const Account *account)
{
    sample->marks.n = sample->mark = 0;
    *ARRAY_PUSH(&sample->marks) = (Mark){0, sample->feeds.item};
    for (Str notes = buf_str(&account->kept), words; next_line_of(&notes, "from", &words);) {
        uint64_t file = next_count(&words), offset = next_count(&words);
        if (file == inode)
            *ARRAY_PUSH(&sample->marks) = (Mark){offset, feed_of(sample, words)};
    }
    qsort(sample->marks.item + 1, sample->marks.n - 1, sizeof(Mark), by_offset);
}

/* The line is an excerpt's. */
static void count_line(Sample *sample, Str line)
{
    const Mark *marks = sample->marks.item;
    uint64_t offset = next_count(&line);
    while (sample->mark + 1 < sample->marks.n && marks[sample->mark + 1].offset <= offset)
        sample->mark++;
    if (offset) /* not the header */
        count_row(sample, marks[sample->mark].feed, line);
}

static struct stat status_of(const char *path)
{
    struct stat status;
    if (stat(path, &status))
        die_errno("%s", path);
    return status;
}

/* Reads only around the lines that are wanted, and further if one proves to be long. */
static void count_file(Sample *sample, const char *path)
{
    enum { LEAST_REACH = 512, WORTH_SKIPPING = 4096 };
    uint64_t size = (uint64_t)status_of(path).st_size, reach = LEAST_REACH;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    Excerpt excerpt = {.stride = sample->stride};
    Buf window = {0};
    for (uint64_t place; (place = excerpt_next(&excerpt)) < size;) {
        uint64_t from = place - LESSER(reach, place - excerpt.size);
        uint64_t to = LESSER(place + reach * (excerpt.stride < WORTH_SKIPPING ? 256 : 1), size);
        char *text = buf_room(&window, to - from), *wanted = text + (place - from);
        if (pread(fd, text, to - from, (off_t)from) != (ssize_t)(to - from))
            die_errno("cannot read %s", path);
        char *before = memrchr(text, '\n', place - from), *last = memrchr(wanted, '\n', to - place);
        if ((!before && from > excerpt.size) || (!last && to < size)) {
            reach *= 2;
            continue;
        }
        char *start = before ? before + 1 : text, *end = last ? last + 1 : text + (to - from);
        excerpt.size = from + (uint64_t)(start - text);
        excerpt_add(&excerpt, (Str){start, (size_t)(end - start)});
        for (Str rest = buf_str(&excerpt.lines), line; rest.n && str_cut(&rest, '\n', &line);)
            count_line(sample, line);
        excerpt.lines.n = 0;
        reach = LEAST_REACH;
    }
    buf_free(&excerpt.lines);
    buf_free(&window);
    close(fd);
}

/* A command that stores its table itself may have left the excerpt in its tally. */
static void count_part(Sample *sample, const char *path, const Account *account)
{
    uint64_t inode = status_of(path).st_ino;
    bool has_excerpt = false;
    find_marks(sample, inode, account);
    for (Str notes = buf_str(&account->kept), words; next_line_of(&notes, "line", &words);) {
        if (next_count(&words) == inode) {
            count_line(sample, words);
            has_excerpt = true;
        }
    }
    if (!has_excerpt)
        count_file(sample, path);
}

/* A few rows with a wrong clock do not count. -1 if it has no hours. */
static int last_full_hour(const Feed *feed)
{
    uint64_t busiest = 0;
    int until = -1;
    for (int hour = 0; hour < HOURS; hour++) {
        busiest = GREATER(busiest, feed->spread.rows[hour]);
        if (feed->spread.rows[hour] * 20 > busiest)
            until = hour + (int)(feed->full >> hour & 1);
    }
    return until;
}

/* The rows reach as far as each of the larger feeds does. */
static void put_head(Buf *lines, const Sample *sample)
{
    int until = INT_MAX;
    ARRAY_EACH (feed, &sample->feeds)
        if (rows_in_slots(&feed->spread, OWN_SLOTS) * 10 > sample->counted &&
            last_full_hour(feed) >= 0)
            until = LESSER(until, last_full_hour(feed));
    buf_printf(lines, "sample\t%s\t%ju%s\n", counted_columns(sample->expected),
               (uintmax_t)sample->counted, until == INT_MAX ? "" : compose("\t%d", until));
}

static void put_counts(Buf *lines, const Table *slices)
{
    Table named = {0};
    EACH_RECORD (record, &slices->records) {
        const Spread *spread = RECORD_VALUE(Spread, record);
        Str group = record_key(record), feed = next_word(&group);
        bool is_rare = rows_in_slots(spread, ALL_SLOTS) < RARE;
        add_spread(slice_to_fill(&named, feed, is_rare ? STR("") : group), spread);
    }
    EACH_RECORD (record, &named.records) {
        buf_printf(lines, "count\t%.*s", SHOW(record_key(record)));
        for (int slot = 0; slot < SLOTS; slot++) {
            buf_putc(lines, '\t');
            buf_put_number(lines, RECORD_VALUE(Spread, record)->rows[slot]);
        }
        buf_putc(lines, '\n');
    }
    table_free(&named);
}

/* A table's only feed needs no name. */
static void list_feeds(Sample *sample, const Job *job)
{
    *ARRAY_PUSH(&sample->feeds) = (Feed){.name = ""};
    ARRAY_EACH (need, &job->needs)
        if (need->table->raw)
            *ARRAY_PUSH(&sample->feeds) = (Feed){.name = need->table->name};
    if (sample->feeds.n == 2)
        sample->feeds.n = 1;
}

static const Column *find_column(const Schema *schema, const char *name)
{
    size_t index = names_find(&schema->names, str(name));
    return index == NOT_FOUND ? NULL : &schema->columns[index];
}

bool is_sampled(const Definition *table)
{
    const Expected *expected = expected_of(table);
    return (expected->is_usual || expected->time) && table->key_length != HOUR_KEY;
}

void sample_parts(Buf *lines, const Job *job, const Definition *table, const Names *parts,
                  const Account *account)
{
    const Expected *expected = expected_of(table);
    Sample sample = {table, .expected = expected};
    if (!is_sampled(table))
        return;
    const char *zone = *setting("TIME_ZONE") ? setting("TIME_ZONE") : expected->zone;
    if (expected->time)
        instant_parse(str(job->key), &sample.midnight, NULL);
    if (expected->time && zone)
        timezone_choose(zone);
    list_feeds(&sample, job);
    if (table->schema.person.n && !expected->is_snapshot)
        sample.person = find_column(&table->schema, table->schema.person.name[0]);

    uint64_t size = 0;
    for (size_t i = 0; i < parts->n; i++)
        size += (uint64_t)status_of(parts->name[i]).st_size;
    sample.stride = excerpt_stride(size);
    for (size_t i = 0; i < parts->n; i++)
        count_part(&sample, parts->name[i], account);
    put_head(lines, &sample);
    if (sample.person && sample.people.n < ENOUGH_PEOPLE)
        buf_printf(lines, "few\t%s\n", sample.person->name);
    put_counts(lines, &sample.slices);
    names_free(&sample.people);
    ARRAY_FREE(&sample.feeds);
    ARRAY_FREE(&sample.marks);
    table_free(&sample.slices);
    buf_free(&sample.field);
    buf_free(&sample.scratch);
}
