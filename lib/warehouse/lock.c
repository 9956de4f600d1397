#include "warehouse/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "system/file.h"
#include "warehouse/lasting_memory.h"
#include "warehouse/notice.h"
#include "warehouse/raw_change.h"
#include "warehouse/settings.h"

static const char *in_warehouse(const char *path)
{
    return compose("%s/%s", setting("WAREHOUSE"), path);
}

void require_warehouse(void)
{
    if (!is_folder(setting("WAREHOUSE")))
        die("there is no warehouse %s", setting("WAREHOUSE"));
}

static const char *read_holder(void)
{
    Buf text = {0};
    const char *path = in_warehouse(".tmp/holder");
    bool is_known = access(path, R_OK) == 0 && read_file(&text, path) && text.n;
    const char *holder = is_known ? keep(buf_str(&text)) : "another process";
    buf_free(&text);
    return holder;
}

static int open_lock(int flags)
{
    int fd = open(in_warehouse(".state/lock"), flags, 0666);
    if (fd < 0)
        die_errno("%s", in_warehouse(".state/lock"));
    return fd;
}

static void take_lock(int fd, int kind)
{
    if (flock(fd, kind | LOCK_NB) == 0)
        return;
    if (errno == EWOULDBLOCK)
        warning("waiting for the lock of %s, which is held by %s", setting("WAREHOUSE"),
                read_holder());
    if (flock(fd, kind))
        die_errno("cannot lock %s", setting("WAREHOUSE"));
}

static void tidy(void)
{
    Names left = {0};
    raw_recover();
    list_folder(&left, in_warehouse(".tmp"));
    for (size_t i = 0; i < left.n; i++)
        remove_tree(compose("%s/%s", in_warehouse(".tmp"), left.name[i]));
    names_free(&left);
}

void lock_warehouse(const char *purpose)
{
    make_parents(in_warehouse(".state/"));
    make_parents(in_warehouse(".tmp/"));
    take_lock(open_lock(O_WRONLY | O_CREAT), LOCK_EX);
    tidy();
    remember_notices();

    char since[sizeof "YYYY-MM-DD HH:MM:SS"] = "";
    time_t now = time(NULL);
    strftime(since, sizeof since, "%F %T", localtime(&now));
    write_file(in_warehouse(".tmp/holder"),
               str(compose("process %d (%s) since %s", getppid(), purpose, since)));
}

static int shared = -1;

void share_warehouse(void)
{
    if (shared < 0 && path_exists(in_warehouse(".state/lock")))
        take_lock(shared = open_lock(O_RDONLY), LOCK_SH);
}

void stop_sharing_warehouse(void)
{
    if (shared >= 0)
        close(shared);
    shared = -1;
}

static bool was_held_by_child(void)
{
    return str_starts(str(read_holder()), str(compose("process %d ", getpid())));
}

/* If another process has the lock by now, it or the next writer does this. */
void tidy_after_writer(void)
{
    if (!was_held_by_child())
        return;
    int fd = open_lock(O_WRONLY);
    if (flock(fd, LOCK_EX | LOCK_NB) == 0)
        tidy();
    close(fd);
}
