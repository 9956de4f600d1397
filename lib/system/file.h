/* Files and folders. Failure ends the process with a message that names the path. */
#pragma once

#include <sys/stat.h>
#include <sys/uio.h>

#include "bytes/buf.h"
#include "system/listing.h"

/* Adds the names in a folder, sorted. False if there is no such folder. */
bool list_folder(Names *names, const char *folder);
bool path_exists(const char *path);
bool is_folder(const char *path);
bool is_regular_file(const char *path);

/* With its inode and size, this tells that a file is still as it was left. */
static inline uint64_t modified_at(const struct stat *status)
{
    return (uint64_t)status->st_mtim.tv_sec * 1000000000 + (uint64_t)status->st_mtim.tv_nsec;
}

/* Appends a whole file. False if there is no such file. */
bool read_file(Buf *text, const char *path);

int create_file(const char *path);
void write_all(int fd, Str bytes, const char *name);
void write_gathered(int fd, struct iovec *pieces, size_t n, const char *name); /* uses them up */
void close_file(int fd, const char *name);
void write_file(const char *path, Str bytes);
void append_file(const char *path, Str bytes);
void copy_file(const char *from, const char *to, mode_t mode);
void make_parents(const char *path);                  /* the folders that lead to path */
void move_file(const char *from, const char *to);     /* makes those folders first */
void make_link(const char *target, const char *path); /* a symbolic one; likewise */
void remove_tree(const char *path);                   /* if it is there */

const char *spool_folder(void); /* TMPDIR, or else /tmp */

/* A file in TMPDIR that has no name, so that nothing is left however the process ends. Threads
 * may read and write it at once. */
int spool_open(void);
void spool_write(int spool, Str bytes, uint64_t offset);
void spool_read(int spool, char *bytes, size_t size, uint64_t offset);

/* Lets a pipe hold several blocks, so that its ends seldom wait. Harmless on other files. */
void widen_pipe(int fd);
