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

void shell_put_code(Buf *code, const char *script)
{
    Buf open = {0};
    for (const char *p = script; *p;) {
        char closer = last_of(&open, ')'), before = last_of(code, '\n');
        bool in_commands = closer == ')';
        size_t length = 1;
        if (in_commands && *p == '\n') {
            end_line(code);
        } else if (in_commands && *p == '#' && isspace((unsigned char)before)) {
            length = strcspn(p, "\n");
        } else {
            if (in_commands && strncmp(p, "<<", 2) == 0)
                length = p[2] == '<' ? 3 : strlen(p);
            else if (*p == '\\' && p[1] && closer != '\'')
                length = 2;
            else
                follow_nesting(&open, before, *p);
            buf_put(code, (Str){p, length});
        }
        p += length;
    }
    end_line(code);
    buf_free(&open);
}

static bool is_variable_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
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

bool shell_expands(const char *code, const char *variable)
{
    for (const char *p = code; (p = strstr(p, variable)); p++) {
        Str before = {code, (size_t)(p - code)};
        if ((before.n && is_variable_character(p[-1])) ||
            is_variable_character(p[strlen(variable)]))
            continue;
        if (str_ends(before, STR("$")) || str_ends(before, STR("${")) ||
            str_ends(before, STR("${#")) || ends_in_arithmetic(before))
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
