#include "bytes/scan.h"

#include <pthread.h>
#include <stdlib.h>

static const Scanner *chosen;

static void choose(void)
{
    const Scanner *usable[3] = {&scan_portable};
    size_t n = 1;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        usable[n++] = &scan_avx2;
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi2"))
        usable[n++] = &scan_avx512;
#elif defined(__AARCH64EL__)
    usable[n++] = &scan_neon;
#endif
    const char *wanted = getenv("PIPEHOUSE_SCAN");
    chosen = usable[n - 1];
    for (size_t i = 0; wanted && i < n; i++)
        if (strcmp(wanted, usable[i]->name) == 0)
            chosen = usable[i];
}

const Scanner *scanner(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose);
    return chosen;
}
