#include "share.h"

#include <stdlib.h>

#include "rows/options.h"
#include "system/machine.h"
#include "warehouse/lasting_memory.h"
#include "warehouse/settings.h"

Share whole_share(void)
{
    Share share = {machine_cores(), machine_memory() / 2};
    if (*setting("THREADS"))
        take_count(&(Option){"threads", .target = &share.threads}, setting("THREADS"));
    if (*setting("MEMORY"))
        take_size(&(Option){"memory", .target = &share.memory}, setting("MEMORY"));
    return share;
}

static void export_count(const char *name, size_t count)
{
    setenv(name, compose("%zu", count), 1);
}

/* The commands split the memory, and the threads as long as each has two: they seldom all have
 * work at once. */
void export_share(Share share, size_t commands)
{
    enum { OVERHEAD = 24 << 20, LEAST = 1 << 20 }; /* the shells and this program */
    size_t memory = share.memory - LESSER(share.memory, OVERHEAD);
    export_count("PIPEHOUSE_THREADS", GREATER(share.threads / commands, LESSER(share.threads, 2)));
    export_count("PIPEHOUSE_MEMORY", GREATER(memory / commands, LEAST));
}
