#include "values/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "bytes/buf.h"

/* A repeated group takes some bytes of stack for each repeat. Pages are touched only as needed. */
enum { LEAST_STACK = 32 << 10, MOST_STACK = 4 << 20 };

typedef struct {
    APART pcre2_match_data *data;
    const PCRE2_SIZE *offsets;
    pcre2_match_context *context;
    int pairs; /* of offsets that the last search has set */
} Searcher;

/* A pattern such as ^/shop/([^/]+) is matched here, in less time than a call of PCRE2 takes. */
typedef struct {
    Str prefix;
    bool in_class[256];
} Shortcut;

struct Pattern {
    Shortcut *shortcut; /* or NULL */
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

/* The plain text that a pattern begins with, if its form is ^TEXT([CLASS]+) and the class is
 * written in ASCII without escapes. Otherwise its s is NULL. */
static Str prefix_before_class(Str text)
{
    if (!str_starts(text, STR("^")) || !str_ends(text, STR("]+)")))
        return (Str){0};
    Str prefix = {text.s + 1, 0};
    while (!strchr("\\^$.[]|()?*+{", prefix.s[prefix.n]))
        prefix.n++;
    Str rest = str_after(text, 1 + prefix.n);
    if (!str_starts(rest, STR("([")))
        return (Str){0};
    for (size_t i = strlen("(["); i < rest.n - strlen("]+)"); i++)
        if (rest.s[i] & 0x80 || strchr("\\[]", rest.s[i]))
            return (Str){0};
    return prefix;
}

/* PCRE2 is asked what the class holds. One character past ASCII stands for all of them. */
static Shortcut *make_shortcut(const Pattern *pattern, Str prefix)
{
    Shortcut *shortcut = allocate(1, sizeof *shortcut);
    shortcut->prefix = (Str){str_copy(prefix), prefix.n};
    Buf value = {0};
    for (size_t byte = 0; byte < COUNT(shortcut->in_class); byte++) {
        Match match;
        char ascii = (char)byte;
        value.n = 0;
        buf_put(&value, prefix);
        buf_put(&value, byte < 0x80 ? BYTES(ascii) : STR("é"));
        pattern_search(pattern, 0, buf_str(&value), &match);
        shortcut->in_class[byte] = match.found;
    }
    buf_free(&value);
    return shortcut;
}

Pattern *pattern_try(Str text, size_t threads, char **error, size_t *offset)
{
    int status;
    PCRE2_UCHAR cause[256];
    /* \C could end a group in the middle of a character. */
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)text.s, text.n,
                                     PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C, &status, offset, NULL);
    if (!code || (status = pcre2_jit_compile(code, PCRE2_JIT_COMPLETE))) {
        pcre2_get_error_message(status, cause, sizeof cause);
        *error = format("%s", cause);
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
    Str prefix = prefix_before_class(text);
    if (prefix.s)
        pattern->shortcut = make_shortcut(pattern, prefix);
    return pattern;
}

Pattern *pattern_compile(const char *text, size_t threads)
{
    char *error;
    size_t offset = 0;
    Pattern *pattern = pattern_try(str(text), threads, &error, &offset);
    if (!pattern)
        die_usage("the pattern \"%s\" does not compile: %s, at byte %zu", text, error, offset);
    return pattern;
}

size_t pattern_groups(const Pattern *pattern)
{
    return pattern->groups;
}

bool pattern_knows_script(Str name)
{
    char *text = format("\\p{sc=%.*s}", SHOW(name));
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0, &(int){0}, &(size_t){0}, NULL);
    bool known = code != NULL;
    pcre2_code_free(code);
    free(text);
    return known;
}

Str pattern_group(const Pattern *pattern, size_t worker, Str value, size_t group)
{
    const Searcher *searcher = &pattern->searchers[worker];
    const PCRE2_SIZE *at = searcher->offsets + 2 * group;
    if ((int)group >= searcher->pairs || at[0] == PCRE2_UNSET)
        return (Str){0};
    return (Str){value.s + at[0], at[1] - at[0]};
}

/* The length of the group, or 0 if there is no match. */
static size_t take_shortcut(const Shortcut *shortcut, Str value)
{
    size_t start = shortcut->prefix.n, end = start;
    if (value.n < start || !same_bytes(value.s, shortcut->prefix.s, start))
        return 0;
    const unsigned char *bytes = (const unsigned char *)value.s;
    /* Eight bytes at a time, without a guess at where the group ends. */
    for (; end + 8 <= value.n; end += 8) {
        unsigned inside = 0;
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++)
            inside |= (unsigned)shortcut->in_class[bytes[end + i]] << i;
        if (inside != 0xff)
            return end + (size_t)__builtin_ctz(~inside) - start;
    }
    while (end < value.n && shortcut->in_class[bytes[end]])
        end++;
    return end - start;
}

const char *pattern_search(const Pattern *pattern, size_t worker, Str value, Match *match)
{
    const Shortcut *shortcut = pattern->shortcut;
    if (!shortcut)
        return pattern_search_from(pattern, worker, value, 0, match);
    size_t length = take_shortcut(shortcut, value);
    *match = (Match){length > 0, {length ? value.s + shortcut->prefix.n : NULL, length}};
    return NULL;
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
