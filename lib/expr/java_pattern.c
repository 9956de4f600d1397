#include "expr/java_pattern.h"

#include <stdlib.h>
#include <strings.h>

#include "values/pattern.h"

enum { DEEPEST_CLASS = 20 };

typedef struct {
    const char *next, *end; /* a NUL follows the end */
    const char *fault;
} Cursor;

static bool skip(Cursor *in, const char *text)
{
    bool there = strncmp(in->next, text, strlen(text)) == 0;
    in->next += there ? strlen(text) : 0;
    return there;
}

static void copy(Buf *out, Cursor *in, size_t n)
{
    n = LESSER(n, (size_t)(in->end - in->next));
    buf_put(out, (Str){in->next, n});
    in->next += n;
}

static unsigned take_number(Cursor *in, size_t digits, int base)
{
    char text[5] = {0};
    memcpy(text, in->next, digits);
    in->next += digits;
    return (unsigned)strtoul(text, NULL, base);
}

static bool take_utf16_unit(Cursor *in, unsigned *unit)
{
    if (strncmp(in->next, "\\u", 2) != 0 || strspn(in->next + 2, "0123456789abcdefABCDEF") < 4)
        return false;
    in->next += 2;
    *unit = take_number(in, 4, 16);
    return true;
}

/* \uXXXX, a pair of those, or \0 and up to three octal digits. */
static bool take_numbered(Cursor *in, unsigned *code)
{
    if (skip(in, "\\0")) {
        size_t most = *in->next <= '3' ? 3 : 2;
        *code = take_number(in, LESSER(strspn(in->next, "01234567"), most), 8);
        return true;
    }
    if (!take_utf16_unit(in, code))
        return false;
    Cursor ahead = *in;
    unsigned low;
    if (*code >> 10 == 0xd800 >> 10 && take_utf16_unit(&ahead, &low) && low >> 10 == 0xdc00 >> 10) {
        *code = 0x10000 + ((*code & 0x3ff) << 10) + (low & 0x3ff);
        *in = ahead;
    }
    return true;
}

/* Java's \p{Alpha} and its like hold only ASCII, as PCRE2's [:alpha:] does. */
static const char *ascii_class(Str name)
{
    static const char *const names[] = {"alnum", "alpha", "ascii", "blank", "cntrl",
                                        "digit", "graph", "lower", "print", "punct",
                                        "space", "upper", "xdigit"};
    for (size_t i = 0; i < COUNT(names); i++)
        if (name.n == strlen(names[i]) && strncasecmp(name.s, names[i], name.n) == 0)
            return names[i];
    return NULL;
}

/* \p{NAME} or \P{NAME}. Java's IsHan is the script alone; PCRE2's Han has its punctuation too. */
static void put_property(Buf *out, Cursor *in, bool in_class)
{
    char letter = in->next[1];
    in->next += strlen("\\p{");
    const char *ascii = ascii_class((Str){in->next, strcspn(in->next, "}")});
    bool prefixed = skip(in, "Is") || skip(in, "gc=") || skip(in, "general_category=");
    Str name = {in->next, strcspn(in->next, "}")};
    in->next += name.n;
    if (!skip(in, "}"))
        in->fault = "has a \\p{ that is never closed";
    if (ascii) {
        /* PCRE2 10.42 forgets what [:^alpha:] holds past ASCII when another such set follows. */
        bool others = letter == 'P';
        buf_printf(out, in_class ? "%s[:%s%s:]" : "[%s[:%s%s:]]", others ? "\\P{ASCII}" : "",
                   others ? "^" : "", ascii);
        return;
    }
    bool script = prefixed && pattern_knows_script(name);
    buf_printf(out, "\\%c{%s%.*s}", letter, script ? "sc=" : "", SHOW(name));
}

static void put_escape(Buf *out, Cursor *in, bool in_class)
{
    char letter = in->next[1];
    unsigned code;
    if (take_numbered(in, &code)) {
        buf_printf(out, "\\x{%x}", code);
    } else if (letter == 'p' || letter == 'P') {
        if (in->next[2] == '{')
            put_property(out, in, in_class);
        else
            copy(out, in, strlen("\\pL"));
    } else if (letter == 'Q') {
        const char *end = strstr(in->next, "\\E");
        copy(out, in, end ? (size_t)(end + 2 - in->next) : SIZE_MAX);
    } else {
        copy(out, in, letter == 'c' ? 3 : 2);
    }
    /* No range begins with a set, so in [\w-.] the hyphen is itself. */
    if (in_class && letter && strchr("dDhHpPsSvVwW", letter) && skip(in, "-"))
        buf_put(out, STR("\\-"));
}

/* The length of the [:alpha:] that the text begins with, or 0. */
static size_t posix_length(const char *text)
{
    if (strncmp(text, "[:", 2) != 0)
        return 0;
    size_t n = 2 + strspn(text + 2, "^abcdefghijklmnopqrstuvwxyz");
    return strncmp(text + n, ":]", 2) == 0 ? n + 2 : 0;
}

static bool at_operator(const Cursor *in)
{
    return strncmp(in->next, "&&", 2) == 0 || (*in->next == '[' && !posix_length(in->next));
}

/* Characters, ranges and sets, up to a bracket or &&. A ] that comes first is itself. */
static void put_members(Buf *out, Cursor *in)
{
    if (*in->next == '^')
        buf_putc(out, '\\');
    do {
        if (*in->next == '\\')
            put_escape(out, in, true);
        else
            copy(out, in, GREATER(posix_length(in->next), 1));
    } while (in->next < in->end && *in->next != ']' && !at_operator(in));
}

/* What follows a [. PCRE2 has no classes within classes, so [a-z&&[^m]] becomes
 * (?:(?=[a-z])(?>[^m])). */
static void put_class(Buf *out, Cursor *in, int depth)
{
    bool negated = skip(in, "^");
    Buf tests = {0}, choices = {0};
    size_t parts = 0;
    if (depth == DEEPEST_CLASS)
        in->fault = "has classes nested deeper than the limit of 20 levels";
    for (; !in->fault && !(parts && skip(in, "]")); parts++) {
        if (in->next == in->end) {
            in->fault = "has a [ that is never closed: write a bracket as \\[";
        } else if (negated && at_operator(in)) {
            in->fault = "has [ or && within [^...], which versions of Java read differently";
        } else if (skip(in, "&&")) {
            if (!choices.n || *in->next == ']')
                in->fault = "has && without a class on each side: write & once";
            buf_printf(&tests, "(?=%.*s)", SHOW(buf_str(&choices)));
            choices.n = 0;
        } else {
            if (choices.n)
                buf_putc(&choices, '|');
            if (!posix_length(in->next) && skip(in, "[")) {
                put_class(&choices, in, depth + 1);
            } else {
                buf_put(&choices, negated ? STR("[^") : STR("["));
                put_members(&choices, in);
                buf_putc(&choices, ']');
            }
        }
    }
    if (parts == 1)
        buf_put(out, buf_str(&choices));
    else
        buf_printf(out, "(?:%.*s(?>%.*s))", SHOW(buf_str(&tests)), SHOW(buf_str(&choices)));
    buf_free(&tests);
    buf_free(&choices);
}

/* PCRE2 always folds case as Java does under u. Its U is another flag than Java's. */
static void put_flags(Buf *out, Cursor *in)
{
    buf_put(out, STR("(?"));
    for (; *in->next && strchr("imsuxU-", *in->next); in->next++) {
        if (*in->next == 'U')
            in->fault = "has the flag U, which is not supported: write \\p{L} for any letter";
        if (*in->next != 'u')
            buf_putc(out, *in->next);
    }
}

const char *put_java_pattern(Buf *out, Str pattern)
{
    char *text = str_copy(pattern);
    Cursor in = {text, text + pattern.n, NULL};
    buf_put(out, STR("(*ANYCRLF)")); /* for . and $, a CR ends a line too */
    while (in.next < in.end && !in.fault) {
        if (*in.next == '\\')
            put_escape(out, &in, false);
        else if (skip(&in, "["))
            put_class(out, &in, 0);
        else if (skip(&in, "(?"))
            put_flags(out, &in);
        else
            copy(out, &in, 1);
    }
    free(text);
    return in.fault;
}
