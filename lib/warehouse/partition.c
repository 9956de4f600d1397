#include "warehouse/partition.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "groups/table.h"
#include "rows/field.h"
#include "system/file.h"
#include "warehouse/alias.h"
#include "warehouse/notice.h"
#include "warehouse/settings.h"

static Table known; /* each partition under both of its names */

static Partition *find(Str name)
{
    const Record *record = table_find(&known, hash_str(name), name);
    return record ? *RECORD_VALUE(Partition *const, record) : NULL;
}

static const char *below(const char *folder, const char *name)
{
    return compose("%s%s%s", folder, *name ? "/" : "", name);
}

Partition *partition_of(const Definition *table, Str key)
{
    static Buf target;
    target.n = 0;
    buf_put(&target, str(table->name));
    buf_putc(&target, '/');
    buf_put(&target, key);
    Partition *partition = find(buf_str(&target));
    if (partition)
        return partition;

    partition = keep_zeroed(sizeof *partition);
    partition->table = table;
    partition->key = keep(key);
    partition->place = key_to_place(&table->schema.partition, key);
    partition->name = below(table->name, partition->place);
    partition->folder = below(table->folder, partition->place);
    table_add(&known, hash_str(buf_str(&target)), 0, buf_str(&target), BYTES(partition));
    table_add(&known, hash_str(str(partition->name)), 0, str(partition->name), BYTES(partition));
    return partition;
}

Partition *partition_named(Str target)
{
    Str name;
    str_cut(&target, '/', &name);
    const Definition *table = table_named(name);
    if (!target.s)
        target = STR("");
    if (table->key_length < HOUR_KEY)
        target.n = LESSER(target.n, table->key_length);
    return partition_of(table, target);
}

Partition *partition_if_known(Str name)
{
    Partition *partition = find(name);
    if (partition)
        return partition;
    Str table_name;
    Buf key = {0};
    str_cut(&name, '/', &table_name);
    const Definition *table = table_if_known(table_name);
    if (table && key_from_place(&key, &table->schema.partition, name))
        partition = partition_of(table, buf_str(&key));
    buf_free(&key);
    return partition;
}

static void load_raw(Partition *partition)
{
    Buf listing = {0};
    if (path_exists(partition->folder))
        list_data_files(&partition->files, partition->folder);
    Str aliases = partition->files.n ? read_aliases(partition) : STR("");
    buf_printf(&listing, "source\t%s\t%zu\n", partition->name, partition->files.n);
    for (size_t i = 0; i < partition->files.n; i++) {
        const char *path = partition->files.name[i];
        RawFacts facts = raw_facts(partition, aliases, path);
        buf_put(&listing, STR("raw\t"));
        put_visible(&listing, str(path + strlen(setting("ODS")) + 1));
        buf_printf(&listing, "\t%ju\n", (uintmax_t)facts.bytes);
        partition->bytes += facts.bytes;
        partition->times = XXH3_64bits_withSeed(facts.times, sizeof facts.times, partition->times);
    }
    partition->stored = partition->files.n != 0;
    partition->listing = keep(buf_str(&listing));
    buf_free(&listing);
}

bool raw_files_have_changed(const Partition *partition)
{
    Partition now = {.name = partition->name, .folder = partition->folder};
    load_raw(&now);
    names_free(&now.files);
    return now.times != partition->times || strcmp(now.listing, partition->listing) != 0;
}

static void note_bad_file(Partition *partition, Str name)
{
    const char **fault = is_data_name(name) ? &partition->damage : &partition->minor_damage;
    if (!*fault)
        *fault = compose("its file %.*s is damaged", SHOW(name));
}

static void check_sizes(Partition *partition, const char *manifest_path)
{
    struct stat status;
    bool asked = is_asked_for(partition->key);
    uint64_t written =
        asked && stat(manifest_path, &status) == 0 ? modified_at(&status) : UINT64_MAX;
    ListedFile file;
    for (Str text = partition->manifest.text; next_listed_file(&text, &file);) {
        const char *path = compose("%s/%.*s", partition->folder, SHOW(file.name));
        if (stat(path, &status) || (uint64_t)status.st_size != file.bytes)
            note_bad_file(partition, file.name);
        else if (modified_at(&status) > written)
            partition->touched = true;
    }
}

static void load_built(Partition *partition)
{
    const char *path = below(partition->folder, "_manifest");
    partition->manifest = manifest_read(path);
    partition->stored = partition->manifest.text.s != NULL;
    partition->bytes = partition->manifest.parts_bytes;
    if (partition->manifest.intact) {
        check_sizes(partition, path);
        return;
    }
    Manifest record = manifest_read(partition_state_path(partition, "record"));
    if (record.intact) {
        Names files = {0};
        partition->manifest = record;
        partition->stored = list_folder(&files, partition->folder) && files.n;
        names_free(&files);
    }
    if (partition->stored)
        partition->damage = "its manifest is damaged";
}

Partition *partition_load(Partition *partition)
{
    if (partition->loaded)
        return partition;
    partition->loaded = true;
    if (partition->table->raw)
        load_raw(partition);
    else
        load_built(partition);
    return partition;
}

void partition_check_hashes(Partition *partition)
{
    if (partition->hashed || !partition_is_whole(partition))
        return;
    partition->hashed = true;
    ListedFile file;
    for (Str text = partition->manifest.text; next_listed_file(&text, &file);)
        if (find_file_fault(partition->folder, file))
            note_bad_file(partition, file.name);
}

const char *partition_find_stray(const Partition *partition)
{
    Names names = {0};
    const char *stray = NULL;
    list_folder(&names, partition->folder);
    for (size_t i = 0; i < names.n && !stray; i++)
        if (is_stray(&partition->manifest, str(names.name[i])))
            stray = keep(str(names.name[i]));
    names_free(&names);
    return stray;
}

void partition_require_intact(Partition *partition)
{
    partition_check_hashes(partition);
    if (partition->damage)
        die("%s: %s. Build that day again, or restore it", partition->name, partition->damage);
    const char *stray = partition_find_stray(partition);
    if (stray)
        die("%s/%s is not in the manifest. Move it away", partition->folder, stray);
}

void partition_replace(Partition *partition, const char *folder)
{
    partition->manifest = manifest_read(below(folder, "_manifest"));
    if (!partition->manifest.intact)
        die("the manifest in %s is missing or damaged", folder);
    partition->damage = partition->minor_damage = NULL;
    partition->readable = folder;
    partition->stored = partition->hashed = true;
    partition->bytes = partition->manifest.parts_bytes;
}

bool partition_is_leaf(const Partition *partition)
{
    size_t wanted = partition->table->key_length;
    if (wanted == HOUR_KEY)
        return strchr(partition->key, '/') != NULL;
    return strlen(partition->key) == wanted;
}

bool feed_is_missing(const Partition *partition)
{
    return partition->table->raw && !partition->stored && path_exists(partition->table->folder);
}

const char *partition_state_path(const Partition *partition, const char *suffix)
{
    return compose("%s/.state/%s.%s", setting("WAREHOUSE"), partition->name, suffix);
}

void partition_write_state(const Partition *partition, const char *suffix, Str text)
{
    const char *path = partition_state_path(partition, suffix);
    const char *unfinished = compose("%s.tmp", path);
    make_parents(unfinished);
    write_file(unfinished, text);
    move_file(unfinished, path);
}

void partition_remove_state(const Partition *partition, const char *suffix)
{
    const char *path = partition_state_path(partition, suffix);
    if (unlink(path) && errno != ENOENT)
        die_errno("cannot remove %s", path);
}

static void warn_of_stray(const Partition *parent, const char *name)
{
    Str key = *parent->key ? STR("2018-05-03/09") : STR("2018-05-03");
    const char *example = key_to_place(&parent->table->schema.partition, key);
    const char *last = strrchr(example, '/');
    notice("%s is not read: it is no partition of the form %s", below(parent->folder, name),
           last ? last + 1 : example);
}

void warn_of_skipped(const Partition *raw)
{
    Listing listing = {0};
    if (path_exists(raw->folder))
        listing_add(&listing, raw->folder);
    for (size_t i = 0; i < listing.skipped.n; i++)
        notice("warning: skipped %s/%s", raw->folder, listing.skipped.name[i]);
    names_free(&listing.skipped);
    names_free(&listing.files);
    free(listing.fault);
}

/* The partition that an entry of a table's or a day's folder stands for, or NULL. */
static Partition *child_of(const Partition *parent, Str entry)
{
    return partition_if_known(str(compose("%s/%.*s", parent->name, SHOW(entry))));
}

void list_keys(Names *keys, Partition *partition)
{
    bool raw = partition->table->raw;
    if (partition_is_leaf(partition)) {
        if (partition_load(partition)->stored && (raw || manifest_has_data(&partition->manifest)))
            names_add_new(keys, str(partition->key));
        else if (raw)
            warn_of_skipped(partition);
        return;
    }
    Names entries = {0};
    list_folder(&entries, partition->folder);
    for (size_t i = 0; i < entries.n; i++) {
        Partition *child = child_of(partition, str(entries.name[i]));
        if (child)
            list_keys(keys, child);
        else if (raw && is_data_name(str(entries.name[i])))
            warn_of_stray(partition, entries.name[i]);
    }
    names_free(&entries);
}

const Names *stored_keys(const Definition *table)
{
    static Names **listed; /* by the table's index */
    if (!listed)
        listed = allocate(all_tables()->n, sizeof *listed);
    if (!listed[table->index]) {
        listed[table->index] = allocate(1, sizeof(Names));
        list_keys(listed[table->index], partition_of(table, STR("")));
    }
    return listed[table->index];
}

void list_recorded_keys(Names *keys, const Partition *parent)
{
    Names entries = {0};
    list_folder(&entries, compose("%s/.state/%s", setting("WAREHOUSE"), parent->name));
    for (size_t i = 0; i < entries.n; i++) {
        Str suffix = str(entries.name[i]), entry;
        str_cut(&suffix, '.', &entry);
        const Partition *child = child_of(parent, entry);
        if (child && !partition_is_leaf(child))
            list_recorded_keys(keys, child);
        else if (child && suffix.s && str_equal(suffix, STR("record")))
            names_add_new(keys, str(child->key));
    }
    names_free(&entries);
}
