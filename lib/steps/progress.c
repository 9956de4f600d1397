#include "steps/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "system/machine.h"

static uint64_t file_size(const char *path)
{
    struct stat status;
    return stat(path, &status) ? 0 : (uint64_t)status.st_size;
}

void progress_start(Progress *progress, const Reader *reader)
{
    *progress = (Progress){.label = getenv("PIPEHOUSE_PROGRESS"), .due = machine_seconds() + 0.5};
    for (size_t i = 0; reader && progress->label && i < reader->paths.n; i++)
        progress->total += file_size(reader->paths.name[i]);
}

void progress_update(Progress *progress, const Input *input, const Page *page)
{
    static const char full[] = "##############################";
    if (progress->total == 0)
        return;
    uint64_t done = LESSER(progress->finished + page->chunk.offset, progress->total);
    if (page->chunk.last)
        progress->finished += file_size(input->path);
    if (machine_seconds() < progress->due)
        return;
    int width = sizeof full - 1, percent = (int)(100 * done / progress->total);
    dprintf(STDERR_FILENO, "\033[K[%-*.*s] %3d%% %.40s\r", width, width * percent / 100, full,
            percent, progress->label);
    progress->due = machine_seconds() + 0.2;
    progress->shown = true;
}

void progress_end(const Progress *progress)
{
    if (progress->shown)
        dprintf(STDERR_FILENO, "\033[K");
}
