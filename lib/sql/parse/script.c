#include "sql/parse/script.h"

#include <ctype.h>
#include <stdlib.h>

#include "system/file.h"

static bool cut_prefix(Str *text, Str prefix)
{
    bool found = str_starts(*text, prefix);
    if (found)
        *text = str_after(*text, prefix.n);
    return found;
}

static Str without_spaces(Str text)
{
    while (text.n && isspace((unsigned char)text.s[0]))
        text = str_after(text, 1);
    while (text.n && isspace((unsigned char)text.s[text.n - 1]))
        text.n--;
    return text;
}

bool variable_set(Properties *variables, Str assignment)
{
    Str name;
    if (!str_has(assignment, '=') || !str_cut(&assignment, '=', &name))
        return false;
    *ARRAY_PUSH(variables) = (Property){str_copy(without_spaces(name)), str_copy(assignment)};
    return true;
}

static const char *variable_value(const Variables *variables, Str name)
{
    if (cut_prefix(&name, STR("env:")))
        return getenv(str_copy(name));
    if (cut_prefix(&name, STR("hiveconf:")))
        return property_value(&variables->settings, str_copy(name));
    if (cut_prefix(&name, STR("hivevar:")))
        return property_value(&variables->own, str_copy(name));
    const char *value = property_value(&variables->own, str_copy(name));
    return value ? value : property_value(&variables->settings, str_copy(name));
}

/* Of ${name} at the start of the text, or 0. */
static size_t variable_length(Str text)
{
    if (!str_starts(text, STR("${")) || text.n < 4 || is_digit(text.s[2]))
        return 0;
    size_t n = 2;
    while (n < text.n && (isalnum((unsigned char)text.s[n]) || str_has(STR("_.:-"), text.s[n])))
        n++;
    return n > 2 && n < text.n && text.s[n] == '}' ? n + 1 : 0;
}

/* Of a comment at the start of the text; 0 if there is none, or it is never closed. */
static size_t comment_length(Str text)
{
    if (str_starts(text, STR("/*"))) {
        const char *end = memmem(text.s + 2, text.n - 2, "*/", 2);
        return end ? (size_t)(end - text.s) + 2 : 0;
    }
    size_t n = 0;
    while (str_starts(text, STR("--")) && n < text.n && !str_has(STR("\r\n"), text.s[n]))
        n++;
    return n;
}

static Str take_bytes(SqlScript *script, size_t n)
{
    Str taken = {script->rest.s, LESSER(n, script->rest.n)};
    for (size_t i = 0; i < taken.n; i++)
        script->lines_read += taken.s[i] == '\n';
    script->rest = str_after(script->rest, taken.n);
    return taken;
}

static void put_variable(Buf *out, SqlScript *script, const Variables *variables)
{
    Str written = take_bytes(script, variable_length(script->rest));
    const char *value = variable_value(variables, (Str){written.s + 2, written.n - 3});
    if (!value)
        die_usage("%s:%zu: %.*s has no value; give it one with --hivevar or SET", script->name,
                  script->lines_read + 1, SHOW(written));
    buf_put(out, str(value));
}

/* Of a space at the start of the text, or 0. Text that is pasted from a page has odd ones. */
static size_t space_length(Str text)
{
    static const char *const ODD[] = {"\u00a0", "\u2002", "\u2003", "\u200b",
                                      "\u202f", "\u3000", "\ufeff", "\x1a"};
    for (size_t i = 0; i < COUNT(ODD); i++)
        if (str_starts(text, str(ODD[i])))
            return strlen(ODD[i]);
    return text.n && isspace((unsigned char)*text.s);
}

static void skip_spaces_and_comments(SqlScript *script)
{
    for (size_t n; (n = space_length(script->rest)) || (n = comment_length(script->rest));)
        take_bytes(script, n);
}

/* What follows these words is not SQL: it may have an apostrophe, or a star after a slash. */
static bool is_command(Str text)
{
    size_t n = 0;
    while (n < text.n && isalpha((unsigned char)text.s[n]))
        n++;
    return is_among((Str){text.s, n}, "set dfs add source");
}

/* A comment need not be UTF-8, so only its line ends are kept. A command has none within a word. */
static bool take_gap(Buf *out, SqlScript *script, bool within_word)
{
    size_t n = GREATER(space_length(script->rest), within_word ? 0 : comment_length(script->rest));
    Str gap = take_bytes(script, n);
    for (size_t i = 0; i < gap.n; i++)
        if (i == 0 || gap.s[i] == '\n')
            buf_putc(out, isspace((unsigned char)gap.s[i]) ? gap.s[i] : ' ');
    return n > 0;
}

static const Passage *cut_statement(SqlScript *script, const Variables *variables)
{
    skip_spaces_and_comments(script);
    Passage *passage = allocate(1, sizeof *passage);
    *passage = (Passage){
        .file = script->name, .line = script->lines_read + 1, .as_written = script->as_written};
    Buf text = {0};
    bool command = is_command(script->rest);
    char quote = 0;
    while (script->rest.n && (quote || *script->rest.s != ';')) {
        char next = *script->rest.s, last = text.n ? text.s[text.n - 1] : ' ';
        if (variable_length(script->rest)) {
            put_variable(&text, script, variables);
        } else if (quote || !take_gap(&text, script, command && !isspace((unsigned char)last))) {
            buf_put(&text, take_bytes(script, next == '\\' && quote && quote != '`' ? 2 : 1));
            if (next == quote)
                quote = 0;
            else if (!quote && str_has(STR("'\"`"), next) &&
                     !(command && isalnum((unsigned char)last)))
                quote = next;
        }
        if (text.n > MOST_STATEMENT_BYTES)
            die_usage("%s:%zu: the statement is longer than the limit of 4 MiB", passage->file,
                      passage->line);
    }
    take_bytes(script, 1);
    *buf_room(&text, 1) = '\0';
    passage->text = buf_str(&text);
    if (str_has(passage->text, '\0') || !utf8_valid(passage->text))
        die_usage("%s:%zu: the statement is not UTF-8 text; save the file as UTF-8", passage->file,
                  passage->line);
    if (quote && command)
        refuse_in(passage, passage->text, "a %c is never closed", quote);
    return passage;
}

static void print_variable(FILE *out, const Variables *variables, Str name)
{
    const char *value = variable_value(variables, name);
    if (name.n && *name.s != '-')
        fprintf(out, "%.*s%s%s\n", SHOW(name), value ? "=" : " is undefined", value ? value : "");
}

static void run_set(Variables *variables, Str assignment)
{
    if (!str_has(assignment, '=') && variables->output)
        print_variable(variables->output, variables, assignment);
    Properties *list =
        cut_prefix(&assignment, STR("hivevar:")) ? &variables->own : &variables->settings;
    cut_prefix(&assignment, STR("hiveconf:"));
    Str name;
    str_cut(&assignment, '=', &name);
    if (assignment.s)
        *ARRAY_PUSH(list) =
            (Property){str_copy(without_spaces(name)), str_copy(without_spaces(assignment))};
}

Statement *script_next(SqlScript *script, Variables *variables)
{
    let_allocations_last();
    while (script->rest.n) {
        const Passage *passage = cut_statement(script, variables);
        Token first = token_at(passage, passage->text.s);
        if (is_word(first.source, "SET"))
            run_set(variables, without_spaces(str(first.source.s + first.source.n)));
        else if (first.kind != TOKEN_END)
            return parse_statement(passage);
    }
    return NULL;
}

SqlScript script_of_file(const char *path, const char *name)
{
    Buf text = {0};
    if (!read_file(&text, path))
        die("%s: no such file", name);
    return (SqlScript){name, .rest = buf_str(&text)};
}
