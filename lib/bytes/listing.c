#include "bytes/listing.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <strings.h>

#include "bytes/file.h"

/* The first kind that fits a name counts. Patterns are those of fnmatch(3), in either case. */
static const struct {
    const char *reason; /* NULL for what never holds rows, and so is not worth a word */
    const char *const *patterns;
} NOT_DATA[] = {
    /* Marks, checksums and indexes: of Hadoop and Spark, of this warehouse, and of desktops. */
    {NULL, (const char *const[]){"_SUCCESS",
                                 "_*metadata*",
                                 "_committed_*",
                                 "_started_*",
                                 "_orc_acid_version",
                                 "*_$folder$",
                                 "*.crc",
                                 "*.index",
                                 "*.md5",
                                 "*.sha1",
                                 "*.sha256",
                                 "_manifest",
                                 "_rejects.tsv",
                                 "_columns.schema",
                                 ".pieces",
                                 ".DS_Store",
                                 "._*",
                                 "__MACOSX",
                                 "Thumbs.db",
                                 "desktop.ini",
                                 "*:Zone.Identifier",
                                 ".keep",
                                 ".gitkeep",
                                 NULL}},
    /* hdfs dfs, Flume, Flink, browsers, rclone, WinSCP and download managers. */
    {"unfinished",
     (const char *const[]){"*._COPYING_", "_temporary", "*.tmp", "*.temp", "*.inprogress",
                           "*.inprogress.*", "*.in-progress", "*.part", "*.partial", "*.filepart",
                           "*.crdownload", "*.opdownload", "*.download", "*.downloading",
                           "*.uploading", "*.crswap", "*.aria2", NULL}},
    {"an editor's copy", (const char *const[]){"*~", "~$*", "#*#", "*.swp", NULL}},
    /* rsync's unfinished files are among these. */
    {"hidden", (const char *const[]){".*", "_*", NULL}},
};

static size_t kind_of(const char *name)
{
    for (size_t i = 0; i < COUNT(NOT_DATA); i++)
        for (const char *const *pattern = NOT_DATA[i].patterns; *pattern; pattern++)
            if (fnmatch(*pattern, name, FNM_CASEFOLD) == 0)
                return i;
    return NOT_FOUND;
}

bool is_data_name(Str name)
{
    char *copy = str_copy(name);
    size_t kind = kind_of(copy);
    free(copy);
    return kind == NOT_FOUND;
}

static Str without_ending(Str name, const char *const *endings)
{
    for (; *endings; endings++) {
        size_t n = strlen(*endings);
        if (name.n > n && strncasecmp(name.s + name.n - n, *endings, n) == 0)
            return (Str){name.s, name.n - n};
    }
    return name;
}

Str unpacked_name(Str name)
{
    return without_ending(name, (const char *const[]){".gz", ".lzo", ".zst", ".zstd", NULL});
}

/* What a file shares with its packed forms, and with the copies that sed and patch keep. */
static Str stem(const char *name)
{
    return unpacked_name(without_ending(str(name), (const char *const[]){".bak", ".orig", NULL}));
}

static int by_stem(const void *a, const void *b)
{
    const char *first = *(char *const *)a, *second = *(char *const *)b;
    int order = str_compare(stem(first), stem(second));
    return order ? order : strcmp(first, second);
}

static void find_twins(Listing *listing, const char *folder, Names *names)
{
    if (names->n > 1)
        qsort(names->name, names->n, sizeof *names->name, by_stem);
    for (size_t i = 1; i < names->n && !listing->fault; i++)
        if (str_equal(stem(names->name[i - 1]), stem(names->name[i])))
            listing->fault = format("%s: %s and %s look like one file in two forms, whose rows "
                                    "would count twice: remove one, or rename it if they differ",
                                    folder, names->name[i - 1], names->name[i]);
}

/* A transactional Hive table has a folder for each range of writes: base_LAST for all up to LAST,
 * delta_FIRST_LAST, and delete_delta_FIRST_LAST. More may follow the numbers. */
typedef struct {
    uint64_t first, last;
    bool base, deletes;
    bool one_statement; /* of a write that may have others */
} Writes;

static bool take_write(const char **text, uint64_t *number)
{
    enum { PADDED_TO = 7 };
    char *end;
    if (**text != '_' || strspn(*text + 1, "0123456789") < PADDED_TO)
        return false;
    *number = strtoull(*text + 1, &end, 10);
    *text = end;
    return true;
}

static bool read_writes(const char *name, Writes *writes)
{
    *writes = (Writes){.base = str_starts(str(name), STR("base_")),
                       .deletes = str_starts(str(name), STR("delete_delta_"))};
    if (!writes->base && !writes->deletes && !str_starts(str(name), STR("delta_")))
        return false;
    const char *rest = strchr(name + (writes->deletes ? strlen("delete_") : 0), '_');
    if ((!writes->base && !take_write(&rest, &writes->first)) || !take_write(&rest, &writes->last))
        return false;
    writes->one_statement = rest[0] == '_' && is_digit(rest[1]);
    return !*rest || *rest == '_';
}

static bool replaces(Writes newer, Writes older)
{
    if (newer.first > older.first || newer.last < older.last)
        return false;
    if (newer.base)
        return !older.base || newer.last > older.last;
    if (older.base || newer.deletes != older.deletes)
        return false;
    return newer.first < older.first || newer.last > older.last ||
           (older.one_statement && !newer.one_statement);
}

/* `deltas` are the folder's entries that hold writes. Hive takes any other for older than they. */
static bool is_replaced(const char *name, const Names *deltas)
{
    Writes own, other;
    bool is_delta = read_writes(name, &own);
    for (size_t i = 0; i < deltas->n; i++)
        if (read_writes(deltas->name[i], &other) && (is_delta ? replaces(other, own) : other.base))
            return true;
    return false;
}

static void skip(Listing *listing, const char *shown, const char *reason)
{
    char *entry = format("%s (%s)", shown, reason);
    names_add(&listing->skipped, str(entry));
    free(entry);
}

static char *path_below(const char *folder, const char *name)
{
    return format("%s%s%s", folder, str_ends(str(folder), STR("/")) ? "" : "/", name);
}

static void find_deltas(Names *deltas, const char *folder, const Names *names)
{
    Writes writes;
    for (size_t i = 0; i < names->n; i++) {
        if (!read_writes(names->name[i], &writes) || kind_of(names->name[i]) != NOT_FOUND)
            continue;
        char *path = path_below(folder, names->name[i]);
        if (is_folder(path))
            names_add(deltas, str(names->name[i]));
        free(path);
    }
}

/* Skipped files are named from `root` on, which is the length of the operand. */
static void add_below(Listing *listing, const char *path, size_t root)
{
    Names names = {0}, deltas = {0}, read = {0};
    if (strcmp(path, "-") == 0 || !list_folder(&names, path)) {
        names_add(&listing->files, str(path));
        return;
    }
    find_deltas(&deltas, path, &names);
    for (size_t i = 0; i < names.n; i++) {
        const char *name = names.name[i];
        char *below = path_below(path, name);
        const char *shown = below + root + (below[root] == '/');
        size_t kind = kind_of(name);
        if (kind != NOT_FOUND) {
            if (NOT_DATA[kind].reason)
                skip(listing, shown, NOT_DATA[kind].reason);
        } else if (is_replaced(name, &deltas)) {
            skip(listing, shown, "replaced by Hive's compactor");
        } else {
            if (!listing->fault && str_starts(str(name), STR("delete_delta_")) && deltas.n)
                listing->fault = format("%s: rows that a transactional Hive table has deleted "
                                        "would be read: copy it with CREATE EXTERNAL TABLE and "
                                        "INSERT, and read the copy",
                                        below);
            if (!strchr(name, '=')) /* key=a and key=a.gz are two partitions */
                names_add(&read, str(name));
            add_below(listing, below, root);
        }
        free(below);
    }
    find_twins(listing, path, &read);
    names_free(&read);
    names_free(&deltas);
    names_free(&names);
}

void listing_add(Listing *listing, const char *path)
{
    add_below(listing, path, strlen(path));
}

void listing_free(Listing *listing)
{
    names_free(&listing->files);
    names_free(&listing->skipped);
    free(listing->fault);
    *listing = (Listing){0};
}

static void list(Names *files, const char *path, bool aloud)
{
    Listing listing = {.files = *files};
    listing_add(&listing, path);
    if (aloud && listing.fault)
        die("%s", listing.fault);
    for (size_t i = 0; aloud && i < listing.skipped.n; i++)
        warning("warning: skipped %s/%s", path, listing.skipped.name[i]);
    *files = listing.files;
    listing.files = (Names){0};
    listing_free(&listing);
}

void list_data_files(Names *files, const char *path)
{
    list(files, path, false);
}

void list_data_files_aloud(Names *files, const char *path)
{
    list(files, path, true);
}
