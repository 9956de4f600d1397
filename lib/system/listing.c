#include "system/listing.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <strings.h>

#include "system/deltas.h"
#include "system/file.h"

static const char UNFINISHED[] = "unfinished";

/* The first kind that fits a name counts. Patterns are those of fnmatch(3), in either case. */
static const struct {
    const char *reason;      /* NULL for what never holds rows, and so needs no warning */
    const char *patterns[8]; /* up to the first NULL */
} NOT_DATA[] = {
    /* Marks of Hadoop and Spark. */
    {NULL, {"_SUCCESS", "_committed_*", "_started_*", "*_$folder$"}},
    {NULL, {"_*metadata*", "_orc_acid_version"}},
    /* Checksums and indexes. */
    {NULL, {"*.crc", "*.index", "*.md5", "*.sha1", "*.sha256", "*.sha512"}},
    /* This warehouse's own files. */
    {NULL, {"_manifest", "_rejects.tsv", "_columns.schema", ".pieces", ".replaced"}},
    /* What macOS, Windows and git users leave in folders. */
    {NULL, {".DS_Store", "._*", "__MACOSX", "Thumbs.db", "desktop.ini", "*:Zone.Identifier"}},
    {NULL, {".keep", ".gitkeep"}},
    /* Hadoop, Flume and Flink. */
    {UNFINISHED, {"*._COPYING_", "_temporary", "*.tmp", "*.temp", "*.pending"}},
    {UNFINISHED, {"*.inprogress", "*.inprogress.*", "*.in-progress"}},
    /* rclone, WinSCP, gsutil and other programs that copy files. */
    {UNFINISHED, {"*.partial", "*.filepart", "*.gstmp", "*.copying", "*.writing", "*.uploading"}},
    /* Browsers and download managers. */
    {UNFINISHED, {"*.part", "*.crdownload", "*.opdownload", "*.download", "*.crswap"}},
    {UNFINISHED, {"*.downloading", "*.incomplete", "*.aria2", "*.xltd", "*.!qB"}},
    {"an editor's copy", {"*~", "~$*", "#*#", "*.swp", "*.swo"}},
    /* rsync's unfinished files are among these. */
    {"hidden", {".*", "_*"}},
};

static size_t kind_of(const char *name)
{
    for (size_t i = 0; i < COUNT(NOT_DATA); i++)
        for (size_t k = 0; k < COUNT(NOT_DATA[i].patterns) && NOT_DATA[i].patterns[k]; k++)
            if (fnmatch(NOT_DATA[i].patterns[k], name, FNM_CASEFOLD) == 0)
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
    return without_ending(
        name, (const char *const[]){".gz", ".gzip", ".lzo", ".lzop", ".zst", ".zstd", NULL});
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
    for (size_t i = 0; i < names->n; i++) {
        if (!is_delta_name(names->name[i]) || kind_of(names->name[i]) != NOT_FOUND)
            continue;
        char *path = path_below(folder, names->name[i]);
        if (is_folder(path))
            names_add(deltas, str(names->name[i]));
        free(path);
    }
}

/* aria2 downloads a file under its final name, and keeps NAME.aria2 beside it until the end. */
static bool has_control_file(const char *path)
{
    char *control = format("%s.aria2", path);
    bool found = path_exists(control);
    free(control);
    return found;
}

/* Whether an entry of a folder is left unread. If the user should hear of it, *reason says why. */
static bool is_skipped(const char *path, const char *name, const Names *compacted,
                       const char **reason)
{
    size_t kind = kind_of(name);
    if (kind != NOT_FOUND)
        *reason = NOT_DATA[kind].reason;
    else if (names_find(compacted, str(name)) != NOT_FOUND)
        *reason = "replaced by Hive's compactor";
    else if (has_control_file(path))
        *reason = UNFINISHED;
    else
        return false;
    return true;
}

bool is_passed_over(const char *path)
{
    const char *reason = NULL;
    return is_skipped(path, strrchr(path, '/') + 1, &(Names){0}, &reason) && reason;
}

/* Skipped files are named from `root` on, which is the length of the operand. */
static void add_below(Listing *listing, const char *path, size_t root)
{
    Names names = {0}, deltas = {0}, compacted = {0}, read = {0};
    if (strcmp(path, "-") == 0 || !list_folder(&names, path)) {
        names_add(&listing->files, str(path));
        return;
    }
    find_deltas(&deltas, path, &names);
    find_compacted(&compacted, &names, &deltas);
    for (size_t i = 0; i < names.n; i++) {
        const char *name = names.name[i], *reason = NULL;
        char *below = path_below(path, name);
        if (!is_skipped(below, name, &compacted, &reason)) {
            if (!listing->fault && str_starts(str(name), STR("delete_delta_")) && deltas.n)
                listing->fault = format("%s: rows that a transactional Hive table has deleted "
                                        "would be read: copy it with CREATE EXTERNAL TABLE and "
                                        "INSERT, and read the copy",
                                        below);
            if (!strchr(name, '=')) /* key=a and key=a.gz are two partitions */
                names_add(&read, str(name));
            add_below(listing, below, root);
        } else if (reason) {
            skip(listing, below + root + (below[root] == '/'), reason);
        }
        free(below);
    }
    find_twins(listing, path, &read);
    names_free(&read);
    names_free(&compacted);
    names_free(&deltas);
    names_free(&names);
}

void listing_add(Listing *listing, const char *path)
{
    add_below(listing, path, strlen(path));
}

void list_data_files(Names *files, const char *path)
{
    Listing listing = {.files = *files};
    listing_add(&listing, path);
    *files = listing.files;
    names_free(&listing.skipped);
    free(listing.fault);
}

void list_data_files_and_warn(Names *files, const char *path)
{
    Listing listing = {.files = *files};
    listing_add(&listing, path);
    if (listing.fault)
        die("%s", listing.fault);
    for (size_t i = 0; i < listing.skipped.n; i++)
        warning("warning: skipped %s/%s", path, listing.skipped.name[i]);
    *files = listing.files;
    names_free(&listing.skipped);
}
