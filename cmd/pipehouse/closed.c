#include "closed.h"

#include <errno.h>
#include <ftw.h>

#include "people.h"
#include "system/file.h"
#include "warehouse/notice.h"
#include "warehouse/settings.h"

static bool is_open(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_mode & S_IRWXO;
}

static void close_path(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && status.st_mode & S_IRWXO &&
        chmod(path, status.st_mode & ~(mode_t)(S_IFMT | S_IRWXO)))
        notice("warning: %s is open to every account, and cannot be closed: %s", path,
               strerror(errno));
}

static int close_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)walk;
    if (kind != FTW_SL)
        close_path(path);
    return 0;
}

static int close_rejects(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    return strcmp(path + walk->base, "_rejects.tsv") ? 0 : close_entry(path, status, kind, walk);
}

/* The folder itself comes last, so it is open until all is done. */
static void close_built(const Definition *table, const char *folder)
{
    nftw(compose("%s/.", folder), people_of(table)->is_personal ? close_entry : close_rejects, 16,
         FTW_DEPTH | FTW_PHYS);
}

void close_partition(const Definition *table, const char *folder)
{
    close_built(table, folder);
    if (people_of(table)->is_personal && table->key_length) {
        make_parents(compose("%s/", table->folder));
        close_path(table->folder);
    }
}

void close_raw_table(const Definition *table)
{
    umask(umask(0) | S_IRWXO);
    close_path(table->folder);
}

void close_warehouse(void)
{
    const char *state = compose("%s/.state", setting("WAREHOUSE"));
    bool is_first_time = is_open(state);
    close_path(compose("%s/.tmp", setting("WAREHOUSE")));
    ARRAY_EACH (each, all_tables()) {
        const Definition *table = *each;
        if (table->raw)
            close_path(table->folder);
        else if (is_open(table->folder) && (is_first_time || people_of(table)->is_personal))
            close_built(table, table->folder);
    }
    close_path(state);
}
