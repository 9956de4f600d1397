#include "load.h"

#include <stdio.h>
#include <stdlib.h>

#include "closed.h"
#include "split.h"
#include "system/file.h"
#include "warehouse/lock.h"
#include "warehouse/partition.h"
#include "warehouse/raw_change.h"
#include "warehouse/settings.h"

typedef struct {
    const Definition *table;
    Names names;        /* of SOURCE's data files */
    const char *copies; /* a folder that has them */
    const char *pieces; /* with SPLIT: a folder that has KEY/NAME */
    bool replaces;
    Buf report; /* printed once it is done */
} Load;

static const char *in_partition(const Partition *partition, const char *marks, const char *name)
{
    return compose("%s/%s%s%s", partition->folder, marks, *marks ? "/" : "", name);
}

static const char *name_in(const Partition *partition, size_t i)
{
    return partition->files.name[i] + strlen(partition->folder) + 1;
}

static void copy_source(Load *load, const char *source)
{
    Names files = {0};
    bool is_one = !is_folder(source);
    const char *root = is_one ? parent_of(source) : source;
    if (!is_one || is_data_name(str(strrchr(source, '/') + 1)))
        list_data_files_and_warn(&files, source);
    if (files.n == 0)
        die("%s has no data file: pipehouse-table(5) lists the names that are not read", source);
    for (size_t i = 0; i < files.n; i++) {
        const char *name = files.name[i] + strlen(root) + 1;
        const char *copy = compose("%s/%s", load->copies, name);
        make_parents(copy);
        copy_file(files.name[i], copy, 0666);
        names_add(&load->names, str(name));
    }
    names_free(&files);
}

static void add_file(const Load *load, const Partition *partition, const char *folder,
                     const char *name)
{
    const char *file = compose("%s/%s", folder, name), *index = compose("%s.index", file);
    raw_add(file, in_partition(partition, "", name));
    if (path_exists(index))
        raw_add(index, in_partition(partition, "", compose("%s.index", name)));
    if (load->pieces)
        raw_add_empty(in_partition(partition, PIECE_MARKS, name));
    if (load->replaces)
        raw_add_empty(in_partition(partition, REPLACEMENT_MARKS, name));
}

static bool is_piece(const Partition *partition, const char *name)
{
    return path_exists(in_partition(partition, PIECE_MARKS, name)) &&
           path_exists(in_partition(partition, "", name));
}

static void drop_piece(const Partition *partition, const char *name)
{
    raw_drop(in_partition(partition, "", name));
    raw_drop(in_partition(partition, "", compose("%s.index", name)));
    raw_drop(in_partition(partition, PIECE_MARKS, name));
}

static bool is_named_as_part(const char *name)
{
    return str_starts(str(name), STR("part-"));
}

/* A job that is run again may write fewer parts, or name them anew. But a folder may also be used
 * for one delivery after another, so only the user can tell. */
static void warn_of_old_parts(const Load *load, const Partition *partition)
{
    Names others = {0};
    bool looks_repeated = false;
    for (size_t i = 0; i < partition->files.n; i++) {
        const char *name = name_in(partition, i);
        bool is_loaded = names_find(&load->names, str(name)) != NOT_FOUND;
        looks_repeated |= is_loaded;
        looks_repeated |= is_named_as_part(name) && is_named_as_part(load->names.name[0]);
        if (!is_loaded)
            names_add(&others, str(name));
    }
    if (looks_repeated && others.n && is_folder(setting("SOURCE"))) {
        char *list = names_join(&others, ", ");
        warning("warning: %s has files that are not in this folder, and their rows still count. "
                "If the folder replaces them, load it again with REPLACE=1. They are: %s",
                partition->name, list);
        free(list);
    }
    names_free(&others);
}

/* `folder` has some of the names. */
static void fill(const Load *load, const Partition *partition, const char *folder)
{
    if (load->replaces)
        raw_drop_below(partition->folder);
    for (size_t i = 0; i < load->names.n; i++) {
        const char *name = load->names.name[i];
        if (is_piece(partition, name))
            drop_piece(partition, name);
        if (path_exists(compose("%s/%s", folder, name)))
            add_file(load, partition, folder, name);
    }
}

static void load_whole(Load *load, Partition *partition)
{
    index_lzop_files(load->copies);
    if (!load->replaces)
        warn_of_old_parts(load, partition_load(partition));
    fill(load, partition, load->copies);
    buf_printf(&load->report, "%zu file(s) loaded into %s\n", load->names.n, partition->folder);
}

static bool same_contents(const char *path, const char *other)
{
    Contents first = read_contents(path), second = read_contents(other);
    return first.bytes == second.bytes && first.hash == second.hash;
}

/* It has just these pieces already, so its tables need not be built again. */
static bool is_current(const Load *load, const Partition *partition, const char *folder)
{
    for (size_t i = 0; i < load->names.n; i++) {
        const char *name = load->names.name[i], *piece = compose("%s/%s", folder, name);
        bool has_rows = path_exists(piece), is_there = is_piece(partition, name);
        if (!has_rows)
            piece = compose("%s/" HEADERS_ALONE "/%s", load->pieces, name);
        if (is_there ? !same_contents(piece, in_partition(partition, "", name)) : has_rows)
            return false;
    }
    return true;
}

static size_t count_pieces(const Load *load, const Partition *partition)
{
    size_t count = 0;
    for (size_t i = 0; i < load->names.n; i++)
        count += is_piece(partition, load->names.name[i]);
    return count;
}

/* A partition that is left without files would count as cleared away, and its tables would be
 * kept. So it gets its pieces back, without rows. */
static void remove_rows(Load *load, const Partition *partition)
{
    bool is_emptied = count_pieces(load, partition) == partition->files.n;
    for (size_t i = 0; i < load->names.n; i++) {
        const char *name = load->names.name[i];
        if (!is_piece(partition, name))
            continue;
        drop_piece(partition, name);
        if (is_emptied)
            add_file(load, partition, compose("%s/" HEADERS_ALONE, load->pieces), name);
    }
    buf_printf(&load->report, "earlier rows removed from %s\n", partition->folder);
}

static void load_pieces_of(Load *load, Partition *partition)
{
    const char *folder = pieces_of(load->pieces, partition_load(partition)->key);
    bool has_rows = path_exists(folder);
    if (!has_rows && !count_pieces(load, partition))
        return;
    if (!load->replaces)
        warn_of_old_parts(load, partition);
    if (!(load->replaces && has_rows) && is_current(load, partition, folder)) {
        buf_printf(&load->report, "no change in %s\n", partition->folder);
    } else if (has_rows) {
        fill(load, partition, folder);
        buf_printf(&load->report, "rows loaded into %s\n", partition->folder);
    } else {
        remove_rows(load, partition);
    }
}

static void load_pieces(Load *load)
{
    Names keys = {0};
    split_files(load->table, load->copies, load->pieces, &keys);
    list_keys(&keys, partition_of(load->table, STR(""))); /* some may have earlier pieces */
    names_sort(&keys);
    for (size_t i = 0; i < keys.n; i++)
        load_pieces_of(load, partition_of(load->table, str(keys.name[i])));
    if (load->report.n == 0)
        warning("warning: %s has no rows", setting("SOURCE"));
    names_free(&keys);
}

static const Definition *check_request(void)
{
    const char *name = setting("TABLE"), *source = setting("SOURCE");
    if (!*name || !*source)
        die_usage("load needs TABLE and SOURCE");
    if (!str_starts(str(name), STR("ods_")) || strchr(name, '/'))
        die_usage("load fills raw tables, whose names begin with ods_, not %s", name);
    if (*setting("RANGE_GIVEN"))
        die_usage("load takes one DAY, or SPLIT, not FROM and TO");
    if (!is_regular_file(source) && !is_folder(source))
        die("there is no file or folder %s", source);

    const Definition *table = table_named(str(name));
    bool splits = *setting("SPLIT"), has_hour = *setting("HOUR");
    if (splits && (*setting("DAYS_GIVEN") || has_hour))
        die_usage("with SPLIT, each row says where it belongs: give no DAY or HOUR");
    if (splits && table->key_length == 0)
        die_usage("%s is not kept by time: give no SPLIT", name);
    if (!splits && table->key_length == HOUR_KEY && !has_hour)
        die_usage("%s is kept by the hour: give HOUR", name);
    if (table->key_length != HOUR_KEY && has_hour)
        die_usage("%s is not kept by the hour: give no HOUR", name);
    return table;
}

bool load(void)
{
    Load load = {.table = check_request(), .replaces = setting_is("REPLACE", "1")};
    lock_warehouse("load");
    close_raw_table(load.table);
    const char *scratch = raw_begin();
    load.copies = compose("%s/copies", scratch);
    copy_source(&load, setting("SOURCE"));
    if (*setting("SPLIT")) {
        load.pieces = compose("%s/pieces", scratch);
        load_pieces(&load);
    } else {
        const char *key = compose("%s/%s", setting("DAY"), setting("HOUR"));
        load_whole(&load, partition_of(load.table, key_cut(key, load.table->key_length)));
    }
    raw_commit();
    printf("%.*s", SHOW(buf_str(&load.report)));
    buf_free(&load.report);
    names_free(&load.names);
    return true;
}
