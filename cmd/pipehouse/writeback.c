#include "writeback.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "warehouse/process.h"
#include "warehouse/settings.h"

/* A file may be gone before its turn. Its last bytes are left, as it may still grow there. Returns
 * how many are not. */
static off_t send_to_disk(const char *path)
{
    enum { STEP = 4 << 20 };
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return 0;
    off_t size = lseek(fd, 0, SEEK_END) / STEP * STEP;
    if (size)
        sync_file_range(fd, 0, size, SYNC_FILE_RANGE_WRITE);
    close(fd);
    return size;
}

static off_t send_staged_tables(void)
{
    off_t size = 0;
    glob_t tables = {0};
    glob(".tmp/job.*/out/*.tsv", GLOB_NOSORT, NULL, &tables);
    for (size_t i = 0; i < tables.gl_pathc; i++)
        size += send_to_disk(tables.gl_pathv[i]);
    globfree(&tables);
    return size;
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
    enum { PAUSE_MICROSECONDS = 25000 };
    pid_t process = start_process();
    if (process > 0)
        return process;
    if (chdir(setting("WAREHOUSE")))
        _exit(1);
    for (off_t before = 0, size;; before = size) {
        size = send_staged_tables();
        if (size != before)
            flush_disk();
        usleep(PAUSE_MICROSECONDS);
    }
}

void writeback_stop(pid_t process)
{
    kill(process, SIGKILL);
    waitpid(process, NULL, 0);
}
