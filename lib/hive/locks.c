/* A name stands for one byte of the file `lock`, by its hash. */
#include "hive/locks.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "bytes/hash.h"
#include "hive/paths.h"
#include "system/file.h"

static Names written; /* a second, shared lock would replace the first */

static int lock_file(void)
{
    static int fd = -1;
    if (fd >= 0)
        return fd;
    const char *path = in_store("lock");
    make_parents(path);
    if ((fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666)) < 0 &&
        (fd = open(path, O_RDONLY | O_CLOEXEC)) < 0)
        die_errno("%s", path);
    return fd;
}

static struct flock byte_of(const char *name, short type)
{
    return (struct flock){.l_type = type, .l_start = (off_t)(hash_str(str(name)) >> 2), .l_len = 1};
}

static bool set_lock(int command, const char *name, short type)
{
    struct flock byte = byte_of(name, type);
    return fcntl(lock_file(), command, &byte) == 0;
}

void lock_name(const char *name, Access access)
{
    short type = access == TO_WRITE ? F_WRLCK : F_RDLCK;
    if (names_find(&written, str(name)) != NOT_FOUND)
        return;
    if (access == TO_WRITE)
        names_add(&written, str(name));
    if (set_lock(access == TO_LOOK ? F_SETLKW : F_SETLK, name, type))
        return;
    if (errno == EBADF)
        die("you may not change the tables in %s", in_store(""));
    if (errno != EAGAIN && errno != EACCES)
        die_errno("cannot lock %s", name);
    unlock_all();
    set_lock(F_SETLKW, name, type);
    _exit(TRY_AGAIN);
}

void unlock_all(void)
{
    fcntl(lock_file(), F_SETLK, &(struct flock){.l_type = F_UNLCK});
    names_free(&written);
}

bool hold_name(const char *name)
{
    return set_lock(F_SETLKW, name, F_WRLCK);
}

void release_name(const char *name)
{
    set_lock(F_SETLK, name, F_UNLCK);
}

bool is_held_by_another(const char *name)
{
    struct flock byte = byte_of(name, F_WRLCK);
    if (fcntl(lock_file(), F_GETLK, &byte))
        die_errno("cannot lock %s", in_store("lock"));
    return byte.l_type != F_UNLCK;
}
