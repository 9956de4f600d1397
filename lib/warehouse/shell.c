#include "warehouse/shell.h"

#include <ctype.h>

static char last_of(const Buf *text, char if_empty)
{
    if (text->n == 0)
        return if_empty;
    return text->s[text->n - 1];
}

/* `open` has the closing character of each quote or bracket that is open, innermost last. */
static void follow_nesting(Buf *open, char before, char c)
{
    char closer = last_of(open, '\0');
    if (c == closer)
        open->n--;
    else if (closer == '\'')
        return;
    else if (c == '{' && before == '$')
        buf_putc(open, '}');
    else if (c == '(' && (before == '$' || closer != '"'))
        buf_putc(open, ')');
    else if (closer != '"' && (c == '"' || c == '\''))
        buf_putc(open, c);
}

static void end_line(Buf *code)
{
    while (isblank((unsigned char)last_of(code, '\n')))
        code->n--;
    if (last_of(code, '\n') != '\n')
        buf_putc(code, '\n');
}

/* Whether the code leaves a (( open. A name in there needs no $. */
static bool ends_in_arithmetic(Str code)
{
    size_t depth = 0;
    for (size_t i = 0; i < code.n; i++) {
        if (code.s[i] == '(' && (depth || str_starts(str_after(code, i), STR("(("))))
            depth++;
        else if (code.s[i] == ')' && depth)
            depth--;
    }
    return depth > 0;
}

/* True at a here-document, where any line may be data, and where follow_nesting would lose its way:
 * at a backquote, and at a case within brackets. */
static bool is_hard_to_follow(const char *p, const Buf *open, const Buf *code)
{
    char closer = last_of(open, '\0');
    bool in_commands = closer == '\0' || closer == ')';
    if (in_commands && strncmp(p, "<<", 2) == 0)
        return p[2] != '<' && !ends_in_arithmetic(buf_str(code));
    return (*p == '`' && closer != '\'') || (closer == ')' && strncmp(p, "case ", 5) == 0);
}

/* The length of what opens and closes nothing: an escaped character, $'...' or <<<. Else 0. */
static size_t literal_length(const char *p, char closer)
{
    if (closer == '\'')
        return 0;
    if (p[0] == '\\' && p[1])
        return 2;
    if (strncmp(p, "<<<", 3) == 0)
        return 3;
    if (closer == '"' || strncmp(p, "$'", 2) != 0)
        return 0;
    size_t n = 2;
    while (p[n] && p[n] != '\'')
        n += p[n] == '\\' && p[n + 1] ? 2 : 1;
    return p[n] ? n + 1 : n;
}

void shell_put_code(Buf *code, const char *script)
{
    Buf open = {0};
    char before = '\n'; /* or a backslash, after something literal */
    const char *p = script;
    while (*p && !is_hard_to_follow(p, &open, code)) {
        char closer = last_of(&open, ')');
        size_t literal = literal_length(p, closer), length = GREATER(literal, 1);
        if (closer == ')' && *p == '\n') {
            end_line(code);
        } else if (closer == ')' && *p == '#' && strchr(" \t\n;&|", before)) {
            length = strcspn(p, "\n");
        } else {
            if (!literal)
                follow_nesting(&open, before, *p);
            buf_put(code, (Str){p, length});
        }
        before = *p;
        if (literal)
            before = '\\';
        p += length;
    }
    buf_put(code, str(p));
    end_line(code);
    buf_free(&open);
}

static bool is_variable_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static bool follows_a_lookup(Str before)
{
    static const char *const lookups[] = {
        "$",         "${",        "${#",      "printenv ",      "ENVIRON[\"",   "environ[\"",
        "environ['", "getenv(\"", "getenv('", "environ.get(\"", "environ.get('"};
    for (size_t i = 0; i < COUNT(lookups); i++)
        if (str_ends(before, str(lookups[i])))
            return true;
    return false;
}

bool shell_expands(const char *code, const char *variable)
{
    for (const char *p = code; (p = strstr(p, variable)); p++) {
        Str before = {code, (size_t)(p - code)};
        if ((before.n && is_variable_character(p[-1])) ||
            is_variable_character(p[strlen(variable)]))
            continue;
        if (follows_a_lookup(before) || ends_in_arithmetic(before))
            return true;
    }
    return false;
}

bool is_name_character(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '-' || c == '.' || (unsigned char)c > 127;
}

bool shell_mentions(const char *code, const char *name)
{
    for (const char *p = code; (p = strstr(p, name)); p++)
        if ((p == code || !is_name_character(p[-1])) && !is_name_character(p[strlen(name)]))
            return true;
    return false;
}

size_t shell_count_commands(const char *code)
{
    size_t commands = 1;
    for (const char *p = code; *p; p++) {
        bool is_pipe = p[0] == ' ' && p[1] == '|' && p[2] != '|';
        bool is_substitution = (p[0] == '<' || p[0] == '>') && p[1] == '(';
        commands += is_pipe || is_substitution;
    }
    return commands;
}
