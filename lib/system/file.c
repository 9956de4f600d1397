#include "system/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "system/guard.h"

bool list_folder(Names *names, const char *folder)
{
    DIR *dir = opendir(folder);
    if (!dir && (errno == ENOENT || errno == ENOTDIR))
        return false;
    if (!dir)
        die_errno("%s", folder);
    for (const struct dirent *entry; errno = 0, (entry = readdir(dir));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            names_add(names, str(entry->d_name));
    if (errno)
        die_errno("%s", folder);
    closedir(dir);
    names_sort(names);
    return true;
}

bool path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_regular_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool read_file(Buf *text, const char *path)
{
    enum { STEP = 16 << 10 };
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0 && errno == ENOENT)
        return false;
    struct stat status;
    if (fd < 0 || fstat(fd, &status))
        die_errno("%s", path);
    guard_file(&status);
    for (ssize_t got; (got = read(fd, buf_room(text, STEP), STEP)); text->n += (size_t)got)
        if (got < 0)
            die_errno("%s", path);
    close(fd);
    return true;
}

static int open_to_write(const char *path, int flags, mode_t mode)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | flags, mode);
    if (fd < 0)
        die_errno("cannot create %s", path);
    return fd;
}

int create_file(const char *path)
{
    return open_to_write(path, O_TRUNC, 0666);
}

void write_gathered(int fd, struct iovec *pieces, size_t n, const char *name)
{
    while (n) {
        ssize_t done = writev(fd, pieces, (int)LESSER(n, IOV_MAX));
        if (done < 0 && errno == EPIPE) /* as quietly as if the parent had not ignored SIGPIPE */
            _exit(128 + SIGPIPE);
        if (done < 0)
            die_errno("cannot write %s", name);
        size_t left = (size_t)done;
        for (; n && left >= pieces->iov_len; n--)
            left -= pieces++->iov_len;
        if (n)
            *pieces = (struct iovec){(char *)pieces->iov_base + left, pieces->iov_len - left};
    }
}

void write_all(int fd, Str bytes, const char *name)
{
    write_gathered(fd, &(struct iovec){(char *)bytes.s, bytes.n}, bytes.n > 0, name);
}

void close_file(int fd, const char *name)
{
    if (close(fd))
        die_errno("cannot write %s", name);
}

void write_file(const char *path, Str bytes)
{
    int fd = create_file(path);
    write_all(fd, bytes, path);
    close_file(fd, path);
}

void append_file(const char *path, Str bytes)
{
    int fd = open_to_write(path, O_APPEND, 0666);
    write_all(fd, bytes, path);
    close_file(fd, path);
}

void copy_file(const char *from, const char *to, mode_t mode)
{
    int source = open(from, O_RDONLY | O_CLOEXEC);
    if (source < 0)
        die_errno("%s", from);
    int target = open_to_write(to, O_TRUNC, mode);
    for (ssize_t done; (done = sendfile(target, source, NULL, 1 << 30));)
        if (done < 0)
            die_errno("cannot copy %s to %s", from, to);
    close_file(target, to);
    close(source);
}

void make_parents(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash || slash == path)
        return;
    char *folder = str_copy((Str){path, (size_t)(slash - path)});
    int failed = mkdir(folder, 0777);
    if (failed && errno == ENOENT) {
        make_parents(folder);
        failed = mkdir(folder, 0777);
    }
    if (failed && errno != EEXIST)
        die_errno("cannot create %s", folder);
    free(folder);
}

void move_file(const char *from, const char *to)
{
    make_parents(to);
    if (rename(from, to))
        die_errno("cannot move %s to %s", from, to);
}

void make_link(const char *target, const char *path)
{
    make_parents(path);
    if (symlink(target, path))
        die_errno("cannot create %s", path);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void remove_tree(const char *path)
{
    if (path_exists(path) && nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS))
        die_errno("cannot remove %s", path);
}

const char *spool_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

int spool_open(void)
{
    int fd = open(spool_folder(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0 && errno == EOPNOTSUPP) { /* NFS, for one */
        char *path = format("%s/pipehouse.XXXXXX", spool_folder());
        if ((fd = mkostemp(path, O_CLOEXEC)) >= 0)
            unlink(path);
        free(path);
    }
    if (fd < 0)
        die_errno("cannot spill to TMPDIR %s", spool_folder());
    return fd;
}

void spool_write(int spool, Str bytes, uint64_t offset)
{
    while (bytes.n) {
        ssize_t done = pwrite(spool, bytes.s, bytes.n, (off_t)offset);
        if (done < 0)
            die_errno("cannot spill to TMPDIR %s", spool_folder());
        bytes = str_after(bytes, (size_t)done);
        offset += (uint64_t)done;
    }
}

void spool_read(int spool, char *bytes, size_t size, uint64_t offset)
{
    if (pread(spool, bytes, size, (off_t)offset) != (ssize_t)size)
        die_errno("cannot read back what was spilled to TMPDIR %s", spool_folder());
}

void widen_pipe(int fd)
{
    fcntl(fd, F_SETPIPE_SZ, 1 << 20);
}
