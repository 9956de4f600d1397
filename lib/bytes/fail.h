/* Messages on standard error, the ways to stop, and allocation that cannot fail. */
#pragma once

#include <stddef.h>

#define PRINTF(pattern, first) __attribute__((format(printf, pattern, first)))

/* What one thread writes often gets cache lines of its own, or the others would pay for it. */
#define APART _Alignas(128)

/* What messages begin with. command_parse sets it. */
extern const char *program_name;

/* A file that is of no use unless finished, or NULL. The ways to stop remove it. */
extern const char *unfinished_file;

PRINTF(1, 2) void warning(const char *format, ...);

/* Any thread may stop the process; only the first to try is heard. */
PRINTF(1, 2) _Noreturn void die(const char *format, ...);       /* bad data: status 1 */
PRINTF(1, 2) _Noreturn void die_errno(const char *format, ...); /* failed I/O: status 1 */
PRINTF(1, 2) _Noreturn void die_usage(const char *format, ...); /* misuse: status 2 */

/* The caller owns what these return. */
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);       /* zeroed */
__attribute__((returns_nonnull)) void *allocate_apart(size_t count, size_t size); /* see APART */
__attribute__((returns_nonnull)) void *reallocate(void *old, size_t count, size_t size);
__attribute__((returns_nonnull)) PRINTF(1, 2) char *format(const char *format, ...);

/* From now on a leak checker passes over all that this thread allocates. */
void let_allocations_last(void);

/* Zeroed, and never freed. It stays within reach, so a leak checker passes over all that it holds.
 */
__attribute__((returns_nonnull)) void *allocate_lasting(size_t size);

/* Points to a thread's own object of that type, for this one place in the code. */
#define THREAD_OWN(type)                                       \
    __extension__({                                            \
        static _Thread_local __typeof__(type) *thread_own;     \
        if (!thread_own)                                       \
            thread_own = allocate_lasting(sizeof *thread_own); \
        thread_own;                                            \
    })
