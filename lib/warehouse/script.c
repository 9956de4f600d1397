#include "warehouse/script.h"

#include "bytes/hash.h"
#include "rows/field.h"
#include "system/file.h"
#include "values/mask.h"
#include "warehouse/definition.h"
#include "warehouse/manifest.h"
#include "warehouse/settings.h"
#include "warehouse/shell.h"

static void add_file(Script *script, const char *path);

static void add_hash(Script *script, uint64_t hash)
{
    script->hash = XXH3_64bits_withSeed(&hash, sizeof hash, script->hash);
}

static void add_below(Script *script, const char *path)
{
    Names files = {0};
    list_data_files(&files, path);
    for (size_t i = 0; i < files.n; i++)
        if (is_regular_file(files.name[i]))
            add_file(script, files.name[i]);
    names_free(&files);
}

/* True if the code takes its own folder, and does not go on with a plain name. */
static bool computes_file_names(const char *code)
{
    const char *folder = "${0%/*}";
    for (const char *p = code; (p = strstr(p, folder)); p++) {
        const char *rest = p + strlen(folder);
        if (rest[strspn(rest, "\"")] != '/' || strcspn(rest, "$*?") < strcspn(rest, " \n"))
            return true;
    }
    return false;
}

static bool is_definition(Str name)
{
    return str_ends(name, STR(".sh")) || str_ends(name, STR(".schema")) ||
           str_ends(name, STR(".columns")) || str_ends(name, STR(".mk")) ||
           str_equal(name, STR("settings")) || str_equal(name, STR("tasks"));
}

/* The files in a script's folder that it names, also as "${0%.sh}.awk". */
static void add_neighbours(Script *script, const char *folder, const char *own, const char *code)
{
    Names names = {0};
    Str stem = {own, strlen(own) - strlen("sh")};
    bool is_adapter = strcmp(folder, "feeds") == 0, any = computes_file_names(code);
    list_folder(&names, folder);
    for (size_t i = 0; i < names.n; i++) {
        Str name = str(names.name[i]);
        bool is_other_adapter = str_starts(name, STR("ods_")) && str_ends(name, STR(".sh"));
        bool is_helper = shell_mentions(code, name.s) || (is_adapter && !is_other_adapter) ||
                         (!is_definition(name) && (any || str_starts(name, stem)));
        if (is_helper && name.s[0] != '.')
            add_below(script, compose("%s/%s", folder, name.s));
    }
    names_free(&names);
}

/* The files of other folders that it names, as in common/names.sh or ../common/names.sh. */
static void add_paths(Script *script, const char *code)
{
    for (const char *slash = code; (slash = strchr(slash, '/')); slash++) {
        const char *start = slash, *end = slash;
        while (start > code && is_name_character(start[-1]))
            start--;
        while (is_name_character(*end) || *end == '/')
            end++;
        const char *path = keep((Str){start, (size_t)(end - start)});
        if (start < slash && *start != '.' && is_regular_file(path))
            add_file(script, path);
    }
}

static void add_settings(Script *script, const char *code, bool declares)
{
    for (Str rest = str(setting("PIPEHOUSE_SETTINGS")), word; str_cut(&rest, ' ', &word);) {
        const char *name = keep(word);
        bool is_key = strcmp(name, "DAY") == 0 || strcmp(name, "HOUR") == 0;
        if (*name && !is_key && (declares ? shell_mentions(code, name) : shell_expands(code, name)))
            names_add_new(&script->used, word);
    }
}

static void read_directives(Script *script, const char *text)
{
    const char *split = strstr(text, "\n# split: ");
    if (split) {
        split += strlen("\n# split: ");
        script->split = keep((Str){split, strcspn(split, "\n")});
    }
    script->checks_rows = strstr(text, "\n# rows: checked\n") != NULL;
    script->hands_over = strstr(text, "\n# hand-over: yes\n") != NULL;
    script->stands_alone = strstr(text, "\n# standing: own day\n") != NULL;
}

static void keep_code(Script *script, const char *path, const char *code)
{
    names_add(&script->programs, str(path));
    buf_printf(&script->code, "%s\n", code);
}

static void add_code(Script *script, const char *path, const char *folder, const char *name)
{
    Buf text = {0}, code = {0};
    buf_putc(&text, '\n'); /* so that the first line begins as the others do */
    read_file(&text, path);
    buf_putc(&text, '\0');
    if (strstr(text.s, "\r\n"))
        die("%s has Windows line ends, which bash cannot read. Save it with Unix line ends", path);
    if (script->files.n == 1)
        read_directives(script, text.s);
    shell_put_code(&code, text.s);
    buf_putc(&code, '\0');

    /* A script that names its subject's list of settings uses all of them. */
    bool declares = strcmp(name, "settings") == 0;
    add_settings(script, code.s, declares);
    if (!declares) {
        add_hash(script, hash_str(buf_str(&code)));
        script->commands = GREATER(script->commands, shell_count_commands(code.s));
        keep_code(script, path, code.s);
        add_neighbours(script, folder, name, code.s);
        add_paths(script, code.s);
    }
    buf_free(&code);
    buf_free(&text);
}

/* Of a program that is not for the shell, the comments count too. */
static void add_program(Script *script, const char *path)
{
    Buf text = {0};
    read_file(&text, path);
    add_hash(script, hash_str(buf_str(&text)));
    buf_putc(&text, '\0');
    add_settings(script, text.s, false);
    keep_code(script, path, text.s);
    buf_free(&text);
}

static void add_file(Script *script, const char *path)
{
    if (!names_add_new(&script->files, str(path)))
        return;

    const char *slash = strrchr(path, '/');
    const char *folder = slash ? keep((Str){path, (size_t)(slash - path)}) : ".";
    Str name = str(slash ? slash + 1 : path);
    const Definition *table = NULL;
    if (str_ends(name, STR(".schema")))
        table = table_if_known((Str){name.s, name.n - strlen(".schema")});

    if (table && strcmp(table->schema_path, path) == 0)
        add_hash(script, table->hash);
    else if (str_ends(name, STR(".sh")) || str_equal(name, STR("settings")))
        add_code(script, path, folder, name.s);
    else if (str_ends(name, STR(".awk")) || str_ends(name, STR(".py")))
        add_program(script, path);
    else
        add_hash(script, read_contents(path).hash);
}

/* A file is recorded by its hash, not its path; a key, by what it makes of a word. */
static void put_setting(Buf *lines, const char *name)
{
    const char *value = setting(name);
    bool is_file = str_ends(str(name), STR("_FILE")) ||
                   (setting_lists("PIPEHOUSE_PATHS", name) && is_regular_file(value));
    buf_printf(lines, "setting\t%s\t", name);
    if (*value && str_ends(str(name), STR("_KEY_FILE"))) {
        put_fingerprint(lines, value);
    } else if (*value && is_file) {
        buf_printf(lines, "%016jx", (uintmax_t)read_contents(value).hash);
    } else {
        put_visible(lines, str(value));
    }
    buf_putc(lines, '\n');
}

const Script *script_named(const char *path)
{
    static ARRAY(Script *) known;
    ARRAY_EACH (script, &known)
        if (strcmp((*script)->path, path) == 0)
            return *script;
    if (!is_regular_file(path))
        die("there is no script %s; pipehouse check names the rule that asks for it", path);

    Script *script = *ARRAY_PUSH(&known) = keep_zeroed(sizeof *script);
    *script = (Script){.path = keep(str(path)), .commands = 1};
    buf_printf(&script->code, "\n");
    add_file(script, path);
    for (size_t i = 0; i < script->used.n; i++)
        put_setting(&script->settings, script->used.name[i]);
    return script;
}
