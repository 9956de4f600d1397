#include "settled.h"

#include <fcntl.h>
#include <unistd.h>

#include "bytes/hash.h"
#include "draft.h"
#include "system/file.h"
#include "warehouse/definition.h"
#include "warehouse/key.h"
#include "warehouse/manifest.h"
#include "warehouse/settings.h"

/* A list has texts that end with NUL: a folder's whole path, and then paths from there. A folder's
 * own time tells that nothing was added to it, so it is not read again. */
static Buf list;
static uint64_t times;

static uint64_t add_text(uint64_t hash, Str text)
{
    return XXH3_64bits_withSeed(text.s, text.n, hash);
}

static uint64_t add_times(uint64_t hash, int folder, const char *path, struct stat *status)
{
    if (fstatat(folder, path, status, 0))
        *status = (struct stat){0};
    const int64_t facts[] = {(int64_t)status->st_ino, status->st_size, status->st_ctim.tv_sec,
                             status->st_ctim.tv_nsec};
    return add_text(hash, BYTES(facts));
}

static uint64_t add_pipelines(uint64_t hash, const char *path)
{
    Names names = {0};
    hash = add_text(hash, str(path));
    if (!list_folder(&names, path))
        return hash ^ read_contents(path).hash;
    for (size_t i = 0; i < names.n; i++)
        hash = add_pipelines(hash, compose("%s/%s", path, names.name[i]));
    names_free(&names);
    return hash;
}

static uint64_t hash_request(void)
{
    static uint64_t hash;
    struct stat status;
    if (hash)
        return hash;
    hash = add_times(hash_str(str(key_today())), AT_FDCWD, "/proc/self/exe", &status);
    for (Str rest = str(setting("PIPEHOUSE_SETTINGS")), name; str_cut(&rest, ' ', &name);) {
        const char *value = setting(keep(name));
        hash = add_text(hash, str(value));
        if (is_regular_file(value))
            hash = add_times(hash, AT_FDCWD, value, &status);
    }
    return hash = add_pipelines(hash, ".");
}

/* The first `skip` bytes of the path are the folder that the list has named. */
static void survey_below(const char *path, size_t skip)
{
    struct stat status;
    Names names = {0};
    buf_printf(&list, "%s%c", path + skip, '\0');
    times = add_times(times, AT_FDCWD, path, &status);
    if (S_ISDIR(status.st_mode))
        list_folder(&names, path);
    for (size_t i = 0; i < names.n; i++)
        survey_below(compose("%s/%s", path, names.name[i]), skip);
    names_free(&names);
}

static void survey(const Definition *table)
{
    buf_printf(&list, "%s%c", table->folder, '\0');
    survey_below(compose("%s/.", table->folder), strlen(table->folder) + 1);
}

void survey_raw_files(void)
{
    ARRAY_EACH (table, all_tables())
        if ((*table)->raw)
            survey(*table);
}

static const char *settled_path(void)
{
    return compose("%s/.state/settled", setting("WAREHOUSE"));
}

static const char *seal(uint64_t hash)
{
    return compose("%016jx", (uintmax_t)(hash ^ hash_request()));
}

void note_settled(void)
{
    const char *unfinished = compose("%s/.tmp/settled", setting("WAREHOUSE"));
    remove_tree(drafts_folder()); /* to unlink a draft changes the times of the stored file */
    ARRAY_EACH (table, all_tables())
        if (!(*table)->raw)
            survey(*table);
    write_file(unfinished, str(compose("%s\n", seal(times))));
    append_file(unfinished, buf_str(&list));
    move_file(unfinished, settled_path());
}

bool is_settled(void)
{
    Buf text = {0};
    struct stat status;
    uint64_t hash = 0;
    int folder = -1;
    hash_request(); /* before a build can change what it rests on */
    read_file(&text, settled_path());
    Str rest = buf_str(&text), wanted;
    str_cut(&rest, '\n', &wanted);
    for (Str path; str_cut(&rest, '\0', &path) && rest.s;) {
        if (*path.s != '/') {
            hash = add_times(hash, folder, path.s, &status);
            continue;
        }
        if (folder >= 0)
            close(folder);
        folder = open(path.s, O_PATH | O_CLOEXEC);
    }
    if (folder >= 0)
        close(folder);
    bool holds = str_equal(wanted, str(seal(hash)));
    buf_free(&text);
    return holds;
}
