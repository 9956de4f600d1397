#include "delivery.h"

#include "holes.h"
#include "rows/field.h"
#include "rules.h"
#include "system/file.h"
#include "warehouse/notice.h"
#include "warehouse/settings.h"

enum { MOST_NAMED = 3, LEAST_STRAYS = 10 };

static bool is_today(const Census *census)
{
    return str_starts(str(census->partition->key), str(key_today()));
}

/* Of rows without times, nobody can tell how many are yet to come. */
static Slots slots_to_come(const Census *census)
{
    if (!is_today(census))
        return 0;
    return OWN_SLOTS & ~(((Slots)1 << GREATER(census->until, 0)) - 1);
}

static bool lacks_rows(const Census *census)
{
    const Expected *expected = expected_of(census->partition->table);
    uint64_t own = rows_in_slots(census_slice(census, WHOLE_TABLE), OWN_SLOTS);
    uint64_t rows = expected->is_of_its_day && own == 0 ? 0 : census->rows;
    return census->has_data && rows < expected->least_rows &&
           (!is_today(census) || census->rows > rows);
}

static Holes holes_of(Census *census)
{
    Holes holes = {0};
    if (expected_of(census->partition->table)->is_usual)
        find_holes(&holes, census, OWN_SLOTS & ~slots_to_come(census));
    return holes;
}

static void put_hole(Buf *text, Hole hole)
{
    Str feed = hole.feed.n ? hole.feed : NULL_FIELD, group = hole.group.n ? hole.group : NULL_FIELD;
    if (hole.slots == OWN_SLOTS)
        buf_printf(text, "\\N\t%.*s\t%.*s\n", SHOW(group), SHOW(feed));
    for (int hour = 0; hour < HOURS && hole.slots != OWN_SLOTS; hour++)
        if (hole.slots >> hour & 1)
            buf_printf(text, "%d\t%.*s\t%.*s\n", hour, SHOW(group), SHOW(feed));
}

Str list_no_holes(const Definition *table)
{
    const Expected *expected = expected_of(table);
    const char *group = expected->group ? expected->group->name : "group";
    return str(compose("hour\t%s\tfeed\n", groups_by_city(expected) ? "city_id" : group));
}

Str list_holes(const Definition *table, const char *key)
{
    static Buf text;
    Census *census = census_of(table, key);
    Holes holes = holes_of(census);
    text.n = 0;
    buf_put(&text, list_no_holes(table));
    ARRAY_EACH (hole, &holes)
        put_hole(&text, *hole);
    put_hole(&text, (Hole){.slots = slots_to_come(census)});
    ARRAY_FREE(&holes);
    return buf_str(&text);
}

/* What a reason calls the whole table. Readers of figures know its feeds better. */
static const char *source_of(const Definition *table)
{
    const char *name = NULL;
    ARRAY_EACH (input, &lineage_of(table)->inputs)
        if ((*input)->raw)
            name = name ? "any feed" : (*input)->name;
    return name ? name : table->name;
}

static const char *describe_hours(Slots slots)
{
    const char *text = "";
    int runs = 0, start = 0;
    Slots hours = slots == OWN_SLOTS ? 0 : slots & ~((Slots)1 << NO_HOUR);
    for (int hour = 0; hour < HOURS; hour++) {
        if (!(hours >> hour & 1))
            start = hour + 1;
        else if (!(hours >> (hour + 1) & 1) && ++runs <= MOST_NAMED)
            text =
                compose("%s%s from %02d:00 to %02d:00", text, *text ? " and" : "", start, hour + 1);
    }
    return runs > MOST_NAMED ? compose("%s and later", text) : text;
}

static const char *describe_hole(const Definition *table, const Hole *hole)
{
    const Expected *expected = expected_of(table);
    const char *group = "";
    if (hole->group.n)
        group = compose(" of %s %.*s", groups_by_city(expected) ? "city" : expected->group->name,
                        SHOW(hole->group));
    return compose("hardly any rows%s in %s%s", group,
                   hole->feed.n ? hole->feed.s : source_of(table), describe_hours(hole->slots));
}

static const char *describe_holes(Census *census)
{
    Holes holes = holes_of(census);
    const char *text = NULL;
    for (size_t i = 0; i < LESSER(holes.n, MOST_NAMED); i++)
        text = compose("%s%s%s", text ? text : "", text ? "; " : "",
                       describe_hole(census->partition->table, &holes.item[i]));
    if (holes.n > MOST_NAMED)
        text = compose("%s; and more", text);
    ARRAY_FREE(&holes);
    return text;
}

/* Of the table or of one feed, a third or more belongs to another day. */
static const char *describe_strays(const Census *census)
{
    const char *text = NULL;
    EACH_RECORD (record, &census->slices.records) {
        const Spread *spread = RECORD_VALUE(Spread, record);
        Str group = record_key(record), feed = next_word(&group);
        uint64_t strays = spread->rows[OTHER_DAY];
        if (!group.n && (double)strays >= LEAST_STRAYS * census->weight &&
            2 * strays >= rows_in_slots(spread, OWN_SLOTS))
            text = compose("rows of another day%s%.*s", feed.n ? " in " : "", SHOW(feed));
    }
    return text;
}

/* The clock stays out of manifests, so .state says which rows were there before their day ended. */
static Str early_mark(const Partition *partition)
{
    return str(compose("%016jx\n", (uintmax_t)partition->manifest.parts_hash));
}

static bool was_left_unfinished(Census *census)
{
    static Buf mark;
    const Partition *partition = census->partition;
    mark.n = 0;
    if (is_today(census) || census->until < 0 || census->until == HOURS ||
        !read_file(&mark, partition_state_path(partition, "early")) ||
        !str_equal(buf_str(&mark), early_mark(partition)))
        return false;
    return usual_share(census, ((Slots)1 << HOURS) - ((Slots)2 << census->until)) > 0.02;
}

static const char *judge_census(Census *census)
{
    const Definition *table = census->partition->table;
    const Expected *expected = expected_of(table);
    const char *strays = expected->is_of_its_day ? describe_strays(census) : NULL;
    if (strays)
        return strays;
    if (lacks_rows(census) && census->rows >= expected->least_rows)
        return "rows of another day";
    if (lacks_rows(census) && census->rows)
        return compose("fewer than %ju rows in %s", (uintmax_t)expected->least_rows, table->name);
    if (lacks_rows(census))
        return "no data";
    const char *holes = describe_holes(census);
    if (!holes && was_left_unfinished(census))
        return compose("no rows came in %s after %02d:00", source_of(table), census->until);
    return holes;
}

/* An entry is [TABLE/]KEY[..KEY]. A month's key stands for no day. */
static bool is_accepted(const Partition *partition)
{
    Str key = key_cut(partition->key, DAY_KEY);
    for (Str rest = str(setting("ACCEPT_DAYS")), entry; rest.n && str_cut(&rest, ',', &entry);) {
        Str name;
        entry = str_trim(entry);
        if (str_has(entry, '/') && str_cut(&entry, '/', &name) &&
            table_named(name) != partition->table)
            continue;
        Str first, last = entry;
        str_cut(&last, '.', &first);
        last = last.s ? str_after(last, 1) : first;
        if (first.n == key.n && str_compare(first, key) <= 0 && str_compare(key, last) <= 0)
            return true;
    }
    return false;
}

/* All hours of a day share its verdict. */
static const char *judge_partition(const Partition *partition)
{
    Str text = partition->manifest.text, reason;
    if (!text.n || is_accepted(partition))
        return NULL;
    if (next_line_of(&text, "incomplete", &reason))
        return keep(reason);
    if (!expected_of(partition->table)->hash)
        return NULL;
    Census *census = census_of(partition->table, partition->key);
    if (!census->verdict) {
        const char *verdict = judge_census(census);
        census->verdict = verdict ? verdict : "";
    }
    return *census->verdict ? census->verdict : NULL;
}

const char *find_shortfall(const Job *job)
{
    const char *reason = NULL;
    ARRAY_EACH (output, &job->outputs)
        reason = reason ? reason : judge_partition(*output);
    return reason;
}

const char *find_last_full_hour(const Job *job)
{
    ARRAY_EACH (output, &job->outputs) {
        const Definition *table = (*output)->table;
        int until = expected_of(table)->time ? census_of(table, job->key)->until : -1;
        if (until >= 0)
            return compose("%02d:00", until);
    }
    return NULL;
}

static void review(const Partition *partition)
{
    const char *reason = partition->stored ? judge_partition(partition) : NULL;
    const Partition *day = partition_of(partition->table, key_cut(partition->key, DAY_KEY));
    if (reason && !str_starts(str(reason), STR(MISSING_FEED))) /* the job has said that */
        notice("warning: %s is incomplete: %s. Deliver it again, or add %s to ACCEPT_DAYS",
               day->name, reason, day->key);
    if (partition->stored && expected_of(partition->table)->time &&
        strcmp(partition->key, key_today()) == 0)
        partition_write_state(partition, "early", early_mark(partition));
}

void review_deliveries(const Jobs *jobs)
{
    ARRAY_EACH (job, jobs)
        ARRAY_EACH (output, &(*job)->outputs)
            if ((*job)->state == UP_TO_DATE)
                review(*output);
}
