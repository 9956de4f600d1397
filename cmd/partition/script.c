#include "script.h"

#include <ctype.h>
#include <stdlib.h>

#include "bytes/file.h"
#include "bytes/hash.h"
#include "partition.h"
#include "rows/field.h"
#include "values/mask.h"

static bool expands(const char *text, const char *name)
{
    size_t n = strlen(name);
    for (const char *p = text; (p = strchr(p, '$'));) {
        p += p[1] == '{' ? 2 : 1;
        if (strncmp(p, name, n) == 0 && !isalnum((unsigned char)p[n]) && p[n] != '_')
            return true;
    }
    return false;
}

/* A file is recorded by its hash, not its path; a key, by what it makes of a word. */
static void put_setting(Buf *lines, const char *name)
{
    buf_printf(lines, "setting\t%s\t", name);
    if (*setting(name) && str_ends(str(name), STR("_KEY_FILE"))) {
        Mask mask;
        mask_open(&mask, setting(name));
        put_masked(lines, &mask, STR("pipehouse"));
    } else if (*setting(name) && str_ends(str(name), STR("_FILE"))) {
        buf_printf(lines, "%016jx", (uintmax_t)read_contents(setting(name)).hash);
    } else {
        put_visible(lines, str(setting(name)));
    }
    buf_putc(lines, '\n');
}

static void read_script(Script *script)
{
    Buf text = {0};
    if (!read_file(&text, script->path))
        die_errno("pipelines/%s", script->path);
    script->hash = hash_str(buf_str(&text));
    buf_putc(&text, '\0');

    Names names = {0};
    names_split(&names, setting("PIPEHOUSE_SETTINGS"), ' ');
    for (size_t i = 0; i < names.n; i++)
        if (*names.name[i] && expands(text.s, names.name[i]))
            put_setting(&script->settings, names.name[i]);
    const char *split = strstr(text.s, "\n# split: ");
    if (split) {
        split += strlen("\n# split: ");
        script->split = str_copy((Str){split, strcspn(split, "\n")});
    }
    script->commands = 1;
    for (const char *p = text.s; *p; p++)
        script->commands += (p[0] == ' ' && p[1] == '|' && p[2] != '|') ||
                            ((p[0] == '<' || p[0] == '>') && p[1] == '(');
    names_free(&names);
    buf_free(&text);
}

const Script *script_named(const char *path)
{
    static Buf known;
    for (size_t i = 0; i < BUF_COUNT(Script *, &known); i++)
        if (strcmp(BUF_ITEMS(Script *, &known)[i]->path, path) == 0)
            return BUF_ITEMS(Script *, &known)[i];
    Script *script = *BUF_PUSH(Script *, &known) = allocate(1, sizeof *script);
    script->path = str_copy(str(path));
    read_script(script);
    return script;
}
