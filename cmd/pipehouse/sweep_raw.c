/* The new files of a raw partition go in as one change to ODS. Each has an alias by then, so builds
 * take it for the file that it replaces. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "adapt.h"
#include "cut.h"
#include "packed/pack_file.h"
#include "people.h"
#include "run.h"
#include "sweep.h"
#include "system/file.h"
#include "warehouse/alias.h"
#include "warehouse/raw_change.h"

enum { MOST_FIELDS_TRIED = 32 };

typedef struct {
    const char *path;
    struct stat status; /* before it was read */
    Found found;
} RawFile;

typedef ARRAY(RawFile) RawFiles;

static const char *copy_of(const Sweep *sweep, const RawFile *file, const char *copies)
{
    return compose("%s/%s%s", copies, sweep->name, file->path + strlen(sweep->path));
}

static uint64_t count_rows(const RawFiles *files)
{
    uint64_t rows = 0;
    ARRAY_EACH (file, files)
        rows += file->found.rows;
    return rows;
}

/* A feed takes no lock. What it added to the old file would be lost with that. */
static bool is_being_written(const RawFile *file)
{
    struct stat now;
    int fd = open(file->path, O_RDONLY | O_CLOEXEC);
    signal(SIGIO, SIG_IGN);
    bool is_open = fcntl(fd, F_SETLEASE, F_RDLCK) && errno == EAGAIN;
    close(fd);
    return is_open || stat(file->path, &now) || now.st_ino != file->status.st_ino ||
           now.st_size != file->status.st_size || modified_at(&now) != modified_at(&file->status);
}

/* An index is made anew. A checksum would no longer hold. */
static void replace_companions(const char *path, const char *copy)
{
    static const char *const checksums[] = {"crc", "md5", "sha1", "sha256", "sha512"};
    for (size_t i = 0; i < COUNT(checksums); i++)
        raw_drop(compose("%s.%s", path, checksums[i]));
    raw_drop(compose("%s/.%s.crc", parent_of(path), strrchr(path, '/') + 1));
    const char *index = compose("%s.index", path), *new_index = compose("%s.index", copy);
    if (path_exists(index) && !write_lzop_index(copy))
        raw_add(new_index, index);
}

static void replace_files(const Sweep *sweep, RawFiles *files)
{
    const char *scratch = raw_begin();
    ARRAY_EACH (file, files)
        if (file->found.rows)
            cut_lines(&file->found, file->path, copy_of(sweep, file, scratch), CUT_OUT);
    Buf aliases = {0};
    ARRAY_EACH (file, files) {
        if (file->found.rows && is_being_written(file)) {
            leave_file(sweep, file->path, "it has these people, and is being written");
            file->found.rows = 0;
        }
        if (!file->found.rows)
            continue;
        const char *copy = copy_of(sweep, file, scratch);
        copy_rights(file->path, copy, S_IRWXO);
        if (utimensat(AT_FDCWD, copy,
                      (struct timespec[]){file->status.st_atim, file->status.st_mtim}, 0))
            die_errno("%s", copy);
        if (sweep->partition)
            put_alias(&aliases, sweep->partition, file->path, copy);
        raw_add(copy, file->path);
        replace_companions(file->path, copy);
    }
    if (aliases.n)
        add_aliases(sweep->partition, buf_str(&aliases));
    raw_commit();
    buf_free(&aliases);
}

/* The rows that the adapter makes of a folder. */
static const char *adapt_folder(const Sweep *sweep, const char *folder, const char *stage)
{
    Partition raw = *sweep->partition;
    const char *encoding = raw.table->schema.encoding;
    raw.folder = folder;
    enter_stage(stage, raw.key, encoding ? compose("%s=%s", raw.table->name, encoding) : "");
    const char *rows = compose("%s/" ADAPTED, adapt(&raw, stage));
    unsetenv("PIPEHOUSE_TALLY");
    return rows;
}

static void find_mentions(const Sweep *sweep, RawFiles *files, Expected expected)
{
    ARRAY_EACH (file, files) {
        found_free(&file->found);
        file->found = search_file(&(Search){sweep->ids, READ_TEXT, sweep->table, expected, false},
                                  file->path);
        struct stat status;
        if (file->found.fault || file->found.is_columnar || lstat(file->path, &status) ||
            S_ISLNK(status.st_mode))
            file->found.rows = 0;
    }
}

static uint64_t hash_adapted_without(const Sweep *sweep, const RawFiles *files)
{
    const char *stage = compose("%s/trial", sweep->work);
    remove_tree(stage);
    ARRAY_EACH (file, files) {
        if (file->found.rows)
            cut_lines(&file->found, file->path, copy_of(sweep, file, stage), CUT_OUT);
        else
            make_link(file->path, copy_of(sweep, file, stage));
    }
    return read_contents(adapt_folder(sweep, compose("%s/%s", stage, sweep->name), stage)).hash;
}

/* Only the adapter knows what its files mean. So lines that have the ids are cut out on trial, and
 * the cut is right if the adapter then gives just the rows of all other people. */
static bool find_right_cut(const Sweep *sweep, RawFiles *files, uint64_t rows, uint64_t wanted)
{
    const Expected loosely[] = {{NOT_FOUND, person_keys(), false},
                                {NOT_FOUND, person_keys(), true}};
    for (size_t i = 0; i < COUNT(loosely) + MOST_FIELDS_TRIED; i++) {
        bool is_loose = i < COUNT(loosely);
        find_mentions(sweep, files,
                      is_loose ? loosely[i] : (Expected){.field = i - COUNT(loosely)});
        uint64_t lines = count_rows(files);
        if (!lines && !rows)
            return true;
        if (lines && (is_loose || lines >= rows) && hash_adapted_without(sweep, files) == wanted)
            return true;
    }
    return false;
}

static void sweep_adapted(const Sweep *sweep, RawFiles *files)
{
    const char *adapted = adapt_folder(sweep, sweep->path, sweep->work);
    Found found = sweep_file(sweep, adapted, READ_ROWS);
    if (sweep->action == SHOW_ROWS) {
        sweep->outcome->rows += found.rows;
    } else {
        uint64_t wanted = cut_lines(&found, adapted, "/dev/null", CUT_OUT).hash;
        if (!find_right_cut(sweep, files, found.rows, wanted)) {
            ARRAY_EACH (file, files) {
                leave_file(sweep, file->path,
                           "it may have these people, and cannot be rewritten: without the lines "
                           "that name them, its adapter does not give the other people's rows");
                file->found.rows = 0;
            }
        }
    }
    found_free(&found);
}

/* A file that no build reads may be a delivery on its way. Adds the others to the files. */
static void add_file(const Sweep *sweep, RawFiles *files, const char *path, const Names *read)
{
    const Definition *table = sweep->table;
    bool is_described = table && names_person(table);
    bool is_plain = is_described && !table->adapter;
    bool is_read = names_find(read, str(path)) != NOT_FOUND;
    RawFile file = {.path = path};
    if (stat(path, &file.status))
        die_errno("%s", path);
    if (!is_read && !is_passed_over(path) && !is_data_name(str(strrchr(path, '/') + 1)))
        return;
    if (!is_read || !is_described) {
        sweep_unwritable(sweep, path, is_plain ? READ_ROWS : READ_TEXT,
                         is_described ? "no build reads it, and it may be unfinished" : NO_PERSON);
        return;
    }
    if (is_plain)
        file.found = sweep_rewritable(sweep, path, READ_ROWS);
    *ARRAY_PUSH(files) = file;
}

void sweep_raw(const Sweep *sweep)
{
    RawFiles files = {0};
    Names all = {0}, read = {0};
    bool is_adapted = sweep->table && sweep->table->adapter;
    list_all_files(&all, sweep->path);
    if (sweep->partition || (!is_adapted && is_data_name(str(strrchr(sweep->path, '/') + 1))))
        list_data_files(&read, sweep->path);
    for (size_t i = 0; i < all.n; i++)
        add_file(sweep, &files, all.name[i], &read);
    if (is_adapted && sweep->partition && files.n)
        sweep_adapted(sweep, &files);
    if (count_rows(&files) && sweep->action == REMOVE_ROWS)
        replace_files(sweep, &files);
    sweep->outcome->rows += count_rows(&files);
    ARRAY_EACH (file, &files)
        found_free(&file->found);
    ARRAY_FREE(&files);
    names_free(&read);
    names_free(&all);
}
