#include "values/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "values/short.h"

/* A repeated group takes some bytes of stack for each repeat. Pages are touched only as needed. */
enum { LEAST_STACK = 32 << 10, MOST_STACK = 4 << 20 };

typedef struct {
    APART pcre2_match_data *data;
    const PCRE2_SIZE *offsets;
    pcre2_match_context *context;
    pcre2_jit_stack *stack;
    int pairs; /* of offsets that the last search has set */
} Searcher;

/* A pattern such as ^/shop/([^/]+) is matched here, in less time than a call of PCRE2 takes. */
typedef struct {
    Buf prefix;
    bool in_class[256];
    Stops stops;       /* the bytes that are not, */
    size_t stop_count; /* if there is room for so many */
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
    return (Searcher){data, pcre2_get_ovector_pointer(data), context, stack, 0};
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
    buf_put(&shortcut->prefix, prefix);
    Buf value = {0};
    for (size_t byte = 0; byte < COUNT(shortcut->in_class); byte++) {
        Match match;
        char ascii = (char)byte;
        value.n = 0;
        buf_put(&value, prefix);
        buf_put(&value, byte < 0x80 ? BYTES(ascii) : STR("é"));
        pattern_search_from(pattern, 0, buf_str(&value), 0, &match);
        shortcut->in_class[byte] = match.found;
        for (size_t i = shortcut->stop_count; !match.found && i < sizeof shortcut->stops; i++)
            shortcut->stops.byte[i] = (unsigned char)byte;
        shortcut->stop_count += !match.found;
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
        pcre2_code_free(code);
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

void pattern_free(Pattern *pattern)
{
    if (!pattern)
        return;
    pcre2_match_data_free(pattern->searchers->data);
    pcre2_match_context_free(pattern->searchers->context);
    pcre2_jit_stack_free(pattern->searchers->stack);
    pcre2_code_free(pattern->code);
    if (pattern->shortcut)
        buf_free(&pattern->shortcut->prefix);
    free(pattern->shortcut);
    free(pattern->searchers);
    free(pattern);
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

bool pattern_is_simple(const Pattern *pattern)
{
    return pattern->shortcut;
}

static size_t span_of_class(const Shortcut *shortcut, Str text)
{
    size_t n = 0;
    while (n < text.n && shortcut->in_class[(unsigned char)text.s[n]])
        n++;
    return n;
}

size_t pattern_capture_all(const Pattern *pattern, Str *values, size_t n, uint32_t *unmatched)
{
    const Shortcut *shortcut = pattern->shortcut;
    const Str prefix = buf_str(&shortcut->prefix);
    const Stops stops = shortcut->stops;
    bool has_few_stops = shortcut->stop_count - 1 < sizeof stops;
    size_t count = 0;
    for (uint32_t i = 0; i < n; i++) {
        Str value = values[i], rest = str_after(value, LESSER(prefix.n, value.n));
        bool fits =
            (value.s[0] != '\\') &
            (prefix.n <= SHORT_TEXT ? same_with_slack(value.s, prefix) : str_starts(value, prefix));
        rest.n = has_few_stops ? span_before(stops, rest) : span_of_class(shortcut, rest);
        values[i] = rest;
        unmatched[count] = i;
        count += !(fits & (rest.n > 0));
    }
    return count;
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
