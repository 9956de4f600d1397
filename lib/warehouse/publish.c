#include "warehouse/publish.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bytes/fail.h"

static void sync_path(const char *path)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0 || fsync(fd) || close(fd))
        die_errno("cannot sync %s", path);
}

static int sync_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)walk;
    if (kind != FTW_SL)
        sync_path(path);
    return 0;
}

/* Moves a folder to a path, or without one makes an empty folder there; likewise for its parents.
 */
static void move_in(const char *staged, const char *path)
{
    char *parent = format("%.*s", (int)(strrchr(path, '/') - path), path);
    if (access(parent, F_OK))
        move_in(NULL, parent);
    if (!staged) {
        if (mkdir(path, 0777) && errno != EEXIST)
            die_errno("cannot create %s", path);
    } else if (access(path, F_OK) ? rename(staged, path)
                                  : renameat2(AT_FDCWD, staged, AT_FDCWD, path, RENAME_EXCHANGE)) {
        die_errno("cannot swap in %s%s", path,
                  errno == EINVAL
                      ? " (its file system must have RENAME_EXCHANGE, as ext4, XFS and Btrfs do)"
                      : "");
    }
    sync_path(parent);
    free(parent);
}

void publish(const char *staged, const char *folder)
{
    if (nftw(staged, sync_entry, 16, FTW_DEPTH | FTW_PHYS))
        die_errno("cannot sync %s", staged);
    move_in(staged, folder);
}
