#include "warehouse/publish.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <pthread.h>
#include <stdatomic.h>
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

typedef struct {
    const Names *paths;
    atomic_size_t next;
} Syncing;

static void *sync_next_paths(void *argument)
{
    Syncing *syncing = argument;
    for (size_t i; (i = syncing->next++) < syncing->paths->n;)
        sync_path(syncing->paths->name[i]);
    return NULL;
}

/* Syncs that wait at the same time share a flush of the disk. */
void sync_paths(const Names *paths)
{
    enum { MOST_THREADS = 16, PATHS_PER_THREAD = 4 };
    pthread_t threads[MOST_THREADS];
    Syncing syncing = {paths, 0};
    size_t n = LESSER(paths->n / PATHS_PER_THREAD, MOST_THREADS);
    for (size_t i = 0; i < n; i++)
        if ((errno = pthread_create(&threads[i], NULL, sync_next_paths, &syncing)))
            die_errno("cannot start a thread");
    sync_next_paths(&syncing);
    for (size_t i = 0; i < n; i++)
        pthread_join(threads[i], NULL);
}

void list_tree(Names *paths, const char *path)
{
    char *roots[] = {(char *)path, NULL};
    FTS *tree = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!tree)
        die_errno("cannot read %s", path);
    for (const FTSENT *entry; (entry = fts_read(tree));) {
        if ((errno = entry->fts_errno))
            die_errno("cannot read %s", entry->fts_path);
        if (entry->fts_info == FTS_F || entry->fts_info == FTS_DP)
            names_add(paths, str(entry->fts_path));
    }
    fts_close(tree);
}

void sync_tree(const char *path)
{
    Names paths = {0};
    list_tree(&paths, path);
    sync_paths(&paths);
    names_free(&paths);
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

void swap_in(const char *staged, const char *folder)
{
    make_parent(folder);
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

void publish(const char *staged, const char *folder)
{
    sync_tree(staged);
    swap_in(staged, folder);
    sync_path(parent_of(folder));
}

void publish_text(const char *path, Str text)
{
    const char *unfinished = compose("%s.tmp", path);
    make_parent(path);
    write_file(unfinished, text);
    publish(unfinished, path);
    remove_tree(unfinished);
}
