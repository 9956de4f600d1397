#include "bytes/fail.h"

#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

const char *program_name = "pipehouse";
const char *unfinished_file;

/* One write, so that the messages of a pipeline's commands do not mix. */
PRINTF(1, 0) static void say(const char *format, va_list args, const char *cause)
{
    char text[8192];
    vsnprintf(text, sizeof text, format, args);
    dprintf(STDERR_FILENO, "%s: %s%s%s\n", program_name, text, *cause ? ": " : "", cause);
}

PRINTF(2, 0)
_Noreturn static void stop(int status, const char *format, va_list args, const char *cause)
{
    static pthread_mutex_t first = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&first);
    say(format, args, cause);
    if (unfinished_file)
        unlink(unfinished_file);
    _exit(status);
}

void warning(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    say(format, args, "");
    va_end(args);
}

void die(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    stop(1, format, args, "");
}

void die_errno(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    stop(1, format, args, strerror(errno));
}

void die_usage(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    stop(2, format, args, "");
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        die("out of memory");
    return memory;
}

void *allocate_apart(size_t count, size_t size)
{
    const size_t line = _Alignof(struct { APART char c; });
    size_t bytes = (count * size / line + 1) * line;
    void *memory = aligned_alloc(line, bytes);
    if (!memory)
        die("out of memory");
    return memset(memory, 0, bytes);
}

void *reallocate(void *old, size_t count, size_t size)
{
    void *memory = reallocarray(old, count ? count : 1, size);
    if (!memory)
        die("out of memory");
    return memory;
}

char *format(const char *format, ...)
{
    char *text;
    va_list args;
    va_start(args, format);
    int length = vasprintf(&text, format, args);
    va_end(args);
    if (length < 0)
        die("out of memory");
    return text;
}

void let_allocations_last(void)
{
#ifdef __SANITIZE_ADDRESS__
    __lsan_disable();
#endif
}

void *allocate_lasting(size_t size)
{
    static void *_Atomic newest;
    max_align_t *link = allocate(1, sizeof *link + size);
    *(void **)link = atomic_exchange(&newest, link);
    return link + 1;
}
