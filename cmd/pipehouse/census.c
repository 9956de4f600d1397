#include "census.h"

Spread *slice_to_fill(Table *slices, Str feed, Str group)
{
    static const Spread none;
    static Buf name;
    name.n = 0;
    buf_put(&name, feed);
    buf_putc(&name, '\t');
    buf_put(&name, group);
    uint64_t hash = hash_str(buf_str(&name));
    Record *known = table_add(slices, hash, 0, buf_str(&name), BYTES(none));
    return RECORD_VALUE(Spread, known ? known : table_find(slices, hash, buf_str(&name)));
}

const Spread *census_slice(const Census *census, Str name)
{
    static const Spread none;
    Record *record = table_find(&census->slices, hash_str(name), name);
    return record ? RECORD_VALUE(Spread, record) : &none;
}

uint64_t rows_in_slots(const Spread *spread, Slots slots)
{
    uint64_t rows = 0;
    for (int slot = 0; slot < SLOTS; slot++)
        rows += slots >> slot & 1 ? spread->rows[slot] : 0;
    return rows;
}

void add_spread(Spread *sum, const Spread *more)
{
    for (int slot = 0; slot < SLOTS; slot++)
        sum->rows[slot] += more->rows[slot];
}

static void add_counts(Census *census, Str words)
{
    Str feed = next_word(&words), group = next_word(&words), all = STR("");
    Spread spread;
    for (int slot = 0; slot < SLOTS; slot++)
        spread.rows[slot] = (uint64_t)((double)next_count(&words) * census->weight);
    add_spread(slice_to_fill(&census->slices, all, all), &spread);
    if (feed.n)
        add_spread(slice_to_fill(&census->slices, feed, all), &spread);
    if (group.n)
        add_spread(slice_to_fill(&census->slices, all, group), &spread);
    if (feed.n && group.n)
        add_spread(slice_to_fill(&census->slices, feed, group), &spread);
    census->has_feeds |= feed.n != 0;
}

/* To erase people changes no verdict on a delivery. */
static uint64_t rows_as_built(const Manifest *manifest)
{
    return manifest_count(manifest, "rows_out") + manifest_count(manifest, "rows_erased");
}

static void read_manifest(Census *census, const Manifest *manifest)
{
    const char *columns = counted_columns(expected_of(census->partition->table));
    Str text = manifest->text, words;
    census->has_data = manifest_has_data(manifest);
    census->rows = rows_as_built(manifest);
    if (!next_line_of(&text, "sample", &words) || !str_equal(next_word(&words), str(columns))) {
        slice_to_fill(&census->slices, STR(""), STR(""))->rows[NO_HOUR] = census->rows;
        census->is_comparable = census->has_data && !*columns;
        return;
    }
    uint64_t counted = next_count(&words);
    census->weight = counted ? (double)census->rows / (double)counted : 1;
    census->until = words.n ? (int)next_count(&words) : -1;
    census->is_comparable = census->has_data;
    census->is_of_few = str_starts(text, STR("few\t"));
    while (next_line_of(&text, "count", &words))
        add_counts(census, words);
}

static void read_hours(Census *census)
{
    const Partition *day = census->partition;
    Spread *spread = slice_to_fill(&census->slices, STR(""), STR(""));
    for (int hour = 0; hour < HOURS; hour++) {
        const char *key = compose("%s/%02d", day->key, hour);
        const Manifest *manifest = &partition_load(partition_of(day->table, str(key)))->manifest;
        spread->rows[hour] = rows_as_built(manifest);
        census->rows += spread->rows[hour];
        if (manifest_has_data(manifest))
            census->until = hour + 1;
        else
            census->absent |= (Slots)1 << hour;
    }
    census->is_comparable = census->has_data = census->until > 0;
}

/* A partition that has been built since is read again. */
static Census *refresh(Census *census)
{
    Partition *partition = census->partition;
    bool is_leaf = partition_is_leaf(partition);
    const char *source = is_leaf ? partition_load(partition)->manifest.text.s : partition->key;
    if (census->source == source)
        return census;
    table_free(&census->slices);
    *census = (Census){partition, source, .weight = 1, .until = -1, .earlier = census->earlier};
    if (is_leaf)
        read_manifest(census, &partition->manifest);
    else
        read_hours(census);
    return census;
}

Census *census_of(const Definition *table, const char *key)
{
    static Table known;
    Partition *partition = partition_of(table, key_cut(key, LESSER(table->key_length, DAY_KEY)));
    Str name = str(partition->name);
    const Record *record = table_find(&known, hash_str(name), name);
    if (record)
        return refresh(*RECORD_VALUE(Census *const, record));
    Census *census = keep_zeroed(sizeof *census);
    *census = (Census){partition, .weight = 1, .until = -1};
    table_add(&known, hash_str(name), 0, name, BYTES(census));
    return refresh(census);
}

Census *census_before(Census *census)
{
    const Partition *partition = census->partition;
    if (!census->earlier)
        census->earlier = census_of(partition->table, key_add_days(partition->key, -1));
    return refresh(census->earlier);
}
