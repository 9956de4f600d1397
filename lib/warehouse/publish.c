#include "warehouse/publish.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#include "system/file.h"
#include "warehouse/lasting_memory.h"

void sync_path(const char *path)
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

/* The folder that a path lies in, which is made and synced if need be. */
static const char *make_parent(const char *path)
{
    const char *parent = parent_of(path);
    if (path_exists(parent))
        return parent;
    const char *grandparent = make_parent(parent);
    if (mkdir(parent, 0777) && errno != EEXIST)
        die_errno("cannot create %s", parent);
    sync_path(grandparent);
    return parent;
}

static void swap_in(const char *staged, const char *folder)
{
    int failed = renameat2(AT_FDCWD, staged, AT_FDCWD, folder, RENAME_EXCHANGE);
    if (failed && errno == ENOENT)
        failed = rename(staged, folder);
    if (failed && errno == EINVAL)
        die_errno("cannot swap in %s (its file system must have RENAME_EXCHANGE, as ext4, XFS and "
                  "Btrfs do)",
                  folder);
    if (failed)
        die_errno("cannot swap in %s", folder);
}

void sync_tree(const char *path)
{
    if (nftw(path, sync_entry, 16, FTW_DEPTH | FTW_PHYS))
        die_errno("cannot sync %s", path);
}

void publish(const char *staged, const char *folder)
{
    sync_tree(staged);
    const char *parent = make_parent(folder);
    swap_in(staged, folder);
    sync_path(parent);
}

void publish_text(const char *path, Str text)
{
    const char *unfinished = compose("%s.tmp", path);
    make_parent(path);
    write_file(unfinished, text);
    publish(unfinished, path);
    remove_tree(unfinished);
}
