#include "values/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "bytes/fail.h"

/* A repeated group takes some bytes of stack for each repeat. Pages are touched only as needed. */
enum { LEAST_STACK = 32 << 10, MOST_STACK = 4 << 20 };

typedef struct {
    APART pcre2_match_data *data;
    const PCRE2_SIZE *offsets;
    pcre2_match_context *context;
    int pairs; /* of offsets that the last search has set */
} Searcher;

struct Pattern {
    pcre2_code *code;
    uint32_t groups;
    Searcher *searchers;
};

static void *allocate_for_thread(PCRE2_SIZE size, void *unused)
{
    (void)unused;
    return allocate_apart(1, size);
}

static void release(void *memory, void *unused)
{
    (void)unused;
    free(memory);
}

static Searcher searcher_new(const pcre2_code *code)
{
    pcre2_general_context *apart = pcre2_general_context_create(allocate_for_thread, release, NULL);
    pcre2_match_data *data = pcre2_match_data_create_from_pattern(code, apart);
    pcre2_match_context *context = pcre2_match_context_create(apart);
    pcre2_jit_stack *stack = pcre2_jit_stack_create(LEAST_STACK, MOST_STACK, apart);
    if (!stack)
        die("out of memory");
    pcre2_jit_stack_assign(context, NULL, stack);
    pcre2_general_context_free(apart);
    return (Searcher){data, pcre2_get_ovector_pointer(data), context, 0};
}

Pattern *pattern_try(Str text, size_t threads, char **error)
{
    int status;
    PCRE2_SIZE offset = 0;
    PCRE2_UCHAR cause[256];
    /* \C could end a group in the middle of a character. */
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)text.s, text.n,
                                     PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C, &status, &offset, NULL);
    if (!code || (status = pcre2_jit_compile(code, PCRE2_JIT_COMPLETE))) {
        pcre2_get_error_message(status, cause, sizeof cause);
        *error = format("%s, at byte %zu", cause, offset);
        return NULL;
    }
    size_t compiled;
    pcre2_pattern_info(code, PCRE2_INFO_JITSIZE, &compiled);
    if (!compiled) {
        *error = format("(*NO_JIT) is not supported");
        return NULL;
    }

    Pattern *pattern = allocate(1, sizeof *pattern);
    *pattern = (Pattern){.code = code, .searchers = allocate_apart(threads, sizeof(Searcher))};
    pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &pattern->groups);
    for (size_t i = 0; i < threads; i++)
        pattern->searchers[i] = searcher_new(code);
    return pattern;
}

Pattern *pattern_compile(const char *text, size_t threads)
{
    char *error;
    Pattern *pattern = pattern_try(str(text), threads, &error);
    if (!pattern)
        die_usage("the pattern \"%s\" does not compile: %s", text, error);
    return pattern;
}

size_t pattern_groups(const Pattern *pattern)
{
    return pattern->groups;
}

Str pattern_group(const Pattern *pattern, size_t worker, Str value, size_t group)
{
    const Searcher *searcher = &pattern->searchers[worker];
    const PCRE2_SIZE *at = searcher->offsets + 2 * group;
    if ((int)group >= searcher->pairs || at[0] == PCRE2_UNSET)
        return (Str){0};
    return (Str){value.s + at[0], at[1] - at[0]};
}

const char *pattern_search(const Pattern *pattern, size_t worker, Str value, Match *match)
{
    return pattern_search_from(pattern, worker, value, 0, match);
}

const char *pattern_search_from(const Pattern *pattern, size_t worker, Str value, size_t offset,
                                Match *match)
{
    Searcher *searcher = &pattern->searchers[worker];
    int pairs = searcher->pairs = pcre2_jit_match(pattern->code, (PCRE2_SPTR)value.s, value.n,
                                                  offset, 0, searcher->data, searcher->context);
    *match = (Match){pairs > 0, pattern_group(pattern, worker, value, 1)};
    if (pairs >= PCRE2_ERROR_NOMATCH)
        return NULL;
    return pairs == PCRE2_ERROR_JIT_STACKLIMIT ? "takes the pattern past its limit of memory"
                                               : "takes the pattern past its limit of steps";
}
