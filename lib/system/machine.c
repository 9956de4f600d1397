#include "system/machine.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "system/file.h"

/* A cgroup file holds "max", -1, a number, or a quota and its period. */
static size_t read_limit(const char *path)
{
    char line[64], *end;
    size_t limit = SIZE_MAX;
    FILE *file = fopen(path, "re");
    if (!file)
        return limit;
    if (fgets(line, sizeof line, file) && is_digit(line[0])) {
        limit = strtoull(line, &end, 10);
        size_t period = strtoull(end, NULL, 10);
        if (period)
            limit = (limit + period - 1) / period;
    }
    fclose(file);
    return limit;
}

static size_t read_setting(const char *controller, Str group, const char *file)
{
    char *path = format("/sys/fs/cgroup/%s%.*s/%s", controller, SHOW(group), file);
    size_t limit = read_limit(path);
    free(path);
    return limit;
}

/* Version 1 may have several in one line, as cpu,cpuacct. */
static bool has_controller(Str controllers, const char *wanted)
{
    for (Str name; str_cut(&controllers, ',', &name);)
        if (str_equal(name, str(wanted)))
            return true;
    return false;
}

/* The tightest limit from the process's cgroup up to the root. Version 2 has the controller "".
 * Version 1 keeps the period of a quota in a file of its own. */
static size_t cgroup_limit(const char *controller, const char *file, const char *period_file)
{
    Buf groups = {0};
    size_t limit = SIZE_MAX;
    read_file(&groups, "/proc/self/cgroup");
    for (Str rest = buf_str(&groups), line, word; str_cut(&rest, '\n', &line);) {
        str_cut(&line, ':', &word);
        if (!str_cut(&line, ':', &word) || !line.s || !has_controller(word, controller))
            continue;
        for (size_t n = 0; n <= line.n; n++) {
            if (n < line.n && line.s[n] != '/')
                continue;
            Str group = {line.s, n};
            size_t here = read_setting(controller, group, file);
            size_t period = period_file ? read_setting(controller, group, period_file) : 1;
            if (here && period && here != SIZE_MAX && period != SIZE_MAX)
                limit = LESSER(limit, (here - 1) / period + 1);
        }
    }
    buf_free(&groups);
    return limit;
}

size_t machine_cores(void)
{
    cpu_set_t set;
    long cores =
        sched_getaffinity(0, sizeof set, &set) ? sysconf(_SC_NPROCESSORS_ONLN) : CPU_COUNT(&set);
    size_t v2 = cgroup_limit("", "cpu.max", NULL),
           v1 = cgroup_limit("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us");
    return LESSER((size_t)cores, LESSER(v1, v2));
}

size_t machine_memory(void)
{
    size_t memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    size_t v2 = cgroup_limit("", "memory.max", NULL),
           v1 = cgroup_limit("memory", "memory.limit_in_bytes", NULL);
    return LESSER(memory, LESSER(v1, v2));
}

double machine_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}
