#include "writeback.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "warehouse/process.h"
#include "warehouse/settings.h"

/* A file may be gone before its turn. Its last bytes are left, as it may still grow there. False
 * if that leaves nothing. */
static bool send_to_disk(const char *path)
{
    enum { STEP = 4 << 20 };
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return false;
    off_t size = lseek(fd, 0, SEEK_END);
    if (size >= STEP)
        sync_file_range(fd, 0, size - size % STEP, SYNC_FILE_RANGE_WRITE);
    close(fd);
    return size >= STEP;
}

static bool send_staged_tables(void)
{
    bool has_sent = false;
    glob_t tables = {0};
    glob(".tmp/job.*/out/*.tsv", GLOB_NOSORT, NULL, &tables);
    for (size_t i = 0; i < tables.gl_pathc; i++)
        has_sent |= send_to_disk(tables.gl_pathv[i]);
    globfree(&tables);
    return has_sent;
}

/* A virtual disk may hold gigabytes in a cache of its own, until any file is synced. That file is
 * no table, since only the first sync after an error hears of it. */
static void flush_disk(void)
{
    int fd = open(".tmp/holder", O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return;
    fdatasync(fd);
    close(fd);
}

pid_t writeback_start(void)
{
    enum { PAUSE_MICROSECONDS = 20000, ROUNDS_PER_FLUSH = 5 };
    pid_t process = start_process();
    if (process > 0)
        return process;
    if (chdir(setting("WAREHOUSE")))
        _exit(1);
    for (size_t rounds = 0;;) {
        if (send_staged_tables() && ++rounds % ROUNDS_PER_FLUSH == 0)
            flush_disk();
        usleep(PAUSE_MICROSECONDS);
    }
}

void writeback_stop(pid_t process)
{
    kill(process, SIGKILL);
    waitpid(process, NULL, 0);
}
