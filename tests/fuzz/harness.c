#include "harness.h"

#include <assert.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "system/file.h"

static jmp_buf *landing;
static char message[1024];

PRINTF(1, 2) _Noreturn void __wrap_die(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    if (landing)
        longjmp(*landing, 1);
    fprintf(stderr, "died: %s\n", message);
    abort();
}

__attribute__((alias("__wrap_die"))) void __wrap_die_errno(const char *format, ...);
__attribute__((alias("__wrap_die"))) void __wrap_die_usage(const char *format, ...);

const char *survive(void (*function)(void *context), void *context)
{
    jmp_buf here;
    landing = &here;
    if (setjmp(here)) {
        landing = NULL;
        return message;
    }
    function(context);
    landing = NULL;
    return NULL;
}

const char *as_file(Str bytes)
{
    static int fd;
    static char *path;
    if (!path)
        path = format("/proc/self/fd/%d", fd = spool_open());
    spool_write(fd, bytes, 0);
    if (ftruncate(fd, (off_t)bytes.n))
        abort();
    return path;
}

void assert_field(Str text)
{
    assert(utf8_valid(text) && !str_has(text, '\t') && !str_has(text, '\n') &&
           !str_has(text, '\r'));
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
    char *copy = memcpy(allocate(size + BUF_SLACK, 1), bytes, size);
    copy[size] = '\n';
    trial((Str){copy, size});
    free(copy);
    return 0;
}
