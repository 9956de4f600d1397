#include "sweep.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "system/file.h"

void leave_file(const Sweep *sweep, const char *path, const char *reason)
{
    warning("%s: %s", path, reason);
    sweep->outcome->left++;
}

Found sweep_file(const Sweep *sweep, const char *path, Reading reading)
{
    const Definition *table = reading == READ_REJECTS ? NULL : sweep->table;
    Search search = {sweep->ids,
                     reading,
                     table,
                     {NOT_FOUND, person_keys(), false},
                     .keeps_text = sweep->action == SHOW_ROWS};
    Found found =
        access(path, R_OK) ? (Found){.fault = strerror(errno)} : search_file(&search, path);
    if (found.rows && search.keeps_text) {
        bool is_below = str_starts(str(path), str(sweep->path));
        printf("==> %s%s <==\n", sweep->name, is_below ? path + strlen(sweep->path) : "");
        fwrite(found.text.s, 1, found.text.n, stdout);
        putchar('\n');
    }
    if (found.fault) {
        leave_file(sweep, path, compose("it cannot be searched: %s", found.fault));
        found.rows = 0;
    }
    return found;
}

static void refuse(const Sweep *sweep, const char *path, Found *found, const char *reason)
{
    if (!found->rows || !reason || sweep->action == SHOW_ROWS)
        return;
    leave_file(sweep, path, compose("it has these people, and cannot be rewritten: %s", reason));
    found->rows = 0;
}

Found sweep_rewritable(const Sweep *sweep, const char *path, Reading reading)
{
    struct stat status;
    Found found = sweep_file(sweep, path, reading);
    if (found.is_columnar)
        refuse(sweep, path, &found, "it is Parquet or ORC");
    if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode))
        refuse(sweep, path, &found, "it is a symbolic link");
    return found;
}

void sweep_unwritable(const Sweep *sweep, const char *path, Reading reading, const char *reason)
{
    Found found = sweep_file(sweep, path, reading);
    refuse(sweep, path, &found, reason);
    sweep->outcome->rows += found.rows;
    found_free(&found);
}
