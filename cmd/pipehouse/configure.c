#include "configure.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "bytes/array.h"
#include "folders.h"
#include "kinds.h"
#include "system/file.h"
#include "warehouse/key.h"
#include "warehouse/settings.h"

enum { MOST_YEARS = 20 };

typedef struct {
    const char *name, *kind, *usual;
} Declared;

/* A setting as the user wrote it. */
typedef struct {
    const char *name, *value;
    const char *where;  /* "FILE:LINE: ", or "" on the command line */
    const char *folder; /* where a relative path starts */
    bool has_remark;    /* a # in the value, out of quotes, looks like the start of a comment */
} Written;

static ARRAY(Declared) declared;
static ARRAY(Written) written; /* the first of a name counts */

static Declared *find_declared(const char *name)
{
    ARRAY_EACH (each, &declared)
        if (strcmp(each->name, name) == 0)
            return each;
    return NULL;
}

static Str next_token(Str *line)
{
    *line = str_trim(*line);
    Str token = {line->s, 0};
    while (token.n < line->n && !isblank((unsigned char)token.s[token.n]))
        token.n++;
    *line = str_trim(str_after(*line, token.n));
    return token;
}

/* A line is NAME KIND DEFAULT, with - for no default. */
static void read_declarations(const char *path)
{
    Buf text = {0};
    read_file(&text, find_pipeline_file(path));
    for (Str rest = buf_str(&text), line; str_cut(&rest, '\n', &line);) {
        const char *name = keep(next_token(&line)), *kind = keep(next_token(&line));
        if (!isupper((unsigned char)*name))
            continue;
        if (!*kind || !matches(name, "^[A-Z][A-Z0-9_]*$"))
            die_usage("%s: not NAME KIND DEFAULT: \"%s\"", path, name);
        Declared *slot = find_declared(name) ? find_declared(name) : ARRAY_PUSH(&declared);
        *slot = (Declared){name, kind, str_equal(line, STR("-")) ? "" : keep(line)};
    }
    buf_free(&text);
}

/* Where " #" or "# " stands, or the length of the text. */
static size_t find_remark(Str text)
{
    for (size_t i = 0; i < text.n; i++) {
        bool begins_word = i == 0 || isblank((unsigned char)text.s[i - 1]);
        bool ends_word = i + 1 < text.n && isblank((unsigned char)text.s[i + 1]);
        if (text.s[i] == '#' && (begins_word || ends_word))
            return i;
    }
    return text.n;
}

static bool is_quoted(Str text)
{
    return text.n >= 2 && (text.s[0] == '"' || text.s[0] == '\'') && text.s[text.n - 1] == *text.s;
}

/* A comment may follow the closing quote. */
static void take_value(Written *setting, Str text)
{
    for (size_t end = 2; end <= text.n; end++) {
        Str rest = str_trim(str_after(text, end));
        if (is_quoted((Str){text.s, end}) && (rest.n == 0 || rest.s[0] == '#')) {
            setting->value = keep((Str){text.s + 1, end - 2});
            return;
        }
    }
    setting->value = keep(text);
    setting->has_remark = find_remark(text) < text.n;
}

static void read_conf(const char *warehouse)
{
    const char *path = compose("%s/pipehouse.conf", warehouse);
    Buf text = {0};
    Names seen = {0};
    size_t number = 0;
    if (path_exists(path))
        read_file(&text, path);
    for (Str rest = without_byte_order_mark(buf_str(&text)), line; str_cut(&rest, '\n', &line);) {
        Written setting = {.where = compose("%s:%zu: ", path, ++number), .folder = warehouse};
        Str value = line = str_trim(line), name;
        if (line.n == 0 || line.s[0] == '#')
            continue;
        str_cut(&value, '=', &name);
        setting.name = keep(str_trim(name));
        if (!value.s || !matches(setting.name, "^[A-Za-z0-9_]+$"))
            die_usage("%snot NAME=VALUE: \"%.*s\"", setting.where, SHOW(line));
        if (matches(setting.name, "^(WAREHOUSE|REPLACE)$"))
            die_usage("%s%s can only be given on the command line", setting.where, setting.name);
        if (!names_add_new(&seen, str(setting.name)))
            die_usage("%s%s is set twice", setting.where, setting.name);
        take_value(&setting, str_trim(value));
        *ARRAY_PUSH(&written) = setting;
    }
    names_free(&seen);
    buf_free(&text);
}

static const char *normal_value(const Written *setting, const char *kind)
{
    const char *value = setting->value, *wanted;
    if (setting->has_remark && is_free_kind(kind))
        die_usage("%sthe # could begin a comment, or be part of the value. Put the value of %s in "
                  "quotes",
                  setting->where, setting->name);
    if (setting->has_remark)
        value = keep(str_trim((Str){value, find_remark(str(value))}));
    const char *normal = spell_setting(kind, value, setting->folder, &wanted);
    if (!normal)
        die_usage("%s%s takes %s, not \"%s\"", setting->where, setting->name, wanted, value);
    return normal;
}

static const char *given_value(const char *name, const char *kind)
{
    ARRAY_EACH (setting, &written)
        if (strcmp(setting->name, name) == 0)
            return normal_value(setting, kind);
    return "";
}

static const char *warehouse_folder(void)
{
    const char *given = given_value("WAREHOUSE", "path");
    return *given ? given : compose("%s/warehouse", setting("CALLED_FROM"));
}

void gather_settings(char **words)
{
    size_t n = 0;
    while (words[n])
        n++;
    while (n--) { /* the last of a name counts */
        Str value = str(words[n]), name;
        str_cut(&value, '=', &name);
        if (!value.s)
            die_usage("not SETTING=VALUE: \"%s\"", words[n]);
        *ARRAY_PUSH(&written) = (Written){keep(name), value.s, "", setting("CALLED_FROM"), false};
    }
    read_conf(warehouse_folder());
    choose_folders(given_value("PIPELINES", "paths"), warehouse_folder());

    Names files = {0};
    list_pipeline_files(&files, "*/settings");
    for (size_t i = 0; i < files.n; i++)
        read_declarations(files.name[i]);
    choose_subjects(given_value("SUBJECTS", "text"));
    names_free(&files);
}

void print_settings(void)
{
    ARRAY_EACH (each, &declared)
        printf("%s\t%s\t%s\n", each->name, each->kind, each->usual);
}

static void set_if_empty(const char *name, const char *value)
{
    if (!*setting(name))
        setenv(name, value, 1);
}

static void settle_days(void)
{
    const char *from = setting("FROM"), *to = setting("TO");
    if (!*from != !*to)
        die_usage("FROM and TO go together");
    if (strcmp(from, to) > 0)
        die_usage("FROM (%s) is after TO (%s)", from, to);
    if (*from && strcmp(key_add_days(from, MOST_YEARS * 1461 / 4), to) < 0)
        die_usage("FROM (%s) to TO (%s) is more than the limit of %d years", from, to, MOST_YEARS);
    if (*to)
        setenv("DAY", to, 1);
    setenv("RANGE_GIVEN", *to ? "1" : "", 1);
    setenv("DAYS_GIVEN", *setting("DAY") ? "1" : "", 1);
    set_if_empty("DAY", key_add_days(key_today(), -1));
    set_if_empty("FROM", setting("DAY"));
    set_if_empty("TO", setting("DAY"));
}

void settle_settings(void)
{
    ARRAY_EACH (each, &written) {
        const Declared *known = find_declared(each->name);
        if (!known)
            die_usage("%sthere is no setting \"%s\"; see pipehouse.conf(5)", each->where,
                      each->name);
        normal_value(each, known->kind);
    }
    const char *names = "", *paths = "";
    ARRAY_EACH (each, &declared) {
        setenv(each->name, given_value(each->name, each->kind), 1);
        set_if_empty(each->name, each->usual);
        names = compose("%s %s", names, each->name);
        if (strcmp(each->kind, "path") == 0)
            paths = compose("%s %s", paths, each->name);
    }
    setenv("PIPEHOUSE_SETTINGS", names, 1);
    setenv("PIPEHOUSE_PATHS", paths, 1);
    setenv("WAREHOUSE", warehouse_folder(), 1);
    set_if_empty("ODS", compose("%s/ods", setting("WAREHOUSE")));
    settle_days();

    struct stat key;
    const char *key_file = setting("MASK_KEY_FILE");
    if (*key_file && (stat(key_file, &key) || key.st_size == 0))
        die_usage("MASK_KEY_FILE: %s is missing or empty", key_file);
}
