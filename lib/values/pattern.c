#include "values/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "bytes/fail.h"

/* A repeated group takes some bytes of stack for each repeat. Pages are touched only as needed. */
enum { LEAST_STACK = 32 << 10, MOST_STACK = 4 << 20 };

typedef struct {
    pcre2_match_data *data;
    const PCRE2_SIZE *offsets;
    pcre2_match_context *context;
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
    return (Searcher){data, pcre2_get_ovector_pointer(data), context};
}

Pattern *pattern_compile(const char *text, size_t threads)
{
    int error;
    PCRE2_SIZE offset = 0;
    PCRE2_UCHAR cause[256];
    /* \C could end a group in the middle of a character. */
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
                                     PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C, &error, &offset, NULL);
    if (!code || (error = pcre2_jit_compile(code, PCRE2_JIT_COMPLETE))) {
        pcre2_get_error_message(error, cause, sizeof cause);
        die_usage("the pattern \"%s\" does not compile: %s, at byte %zu", text, cause, offset);
    }
    size_t compiled;
    pcre2_pattern_info(code, PCRE2_INFO_JITSIZE, &compiled);
    if (!compiled)
        die_usage("the pattern \"%s\" does not compile: (*NO_JIT) is not supported", text);

    Pattern *pattern = allocate(1, sizeof *pattern);
    *pattern = (Pattern){.code = code, .searchers = allocate(threads, sizeof(Searcher))};
    pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &pattern->groups);
    for (size_t i = 0; i < threads; i++)
        pattern->searchers[i] = searcher_new(code);
    return pattern;
}

bool pattern_has_group(const Pattern *pattern)
{
    return pattern->groups > 0;
}

const char *pattern_search(const Pattern *pattern, size_t worker, Str value, Match *match)
{
    const Searcher *searcher = &pattern->searchers[worker];
    const PCRE2_SIZE *at = searcher->offsets;
    int pairs = pcre2_jit_match(pattern->code, (PCRE2_SPTR)value.s, value.n, 0, 0, searcher->data,
                                searcher->context);
    *match = (Match){.found = pairs > 0};
    if (pairs > 1 && at[2] != PCRE2_UNSET)
        match->group = (Str){value.s + at[2], at[3] - at[2]};
    if (pairs >= PCRE2_ERROR_NOMATCH)
        return NULL;
    return pairs == PCRE2_ERROR_JIT_STACKLIMIT ? "takes the pattern past its limit of memory"
                                               : "takes the pattern past its limit of steps";
}
