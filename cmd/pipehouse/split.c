#include "split.h"

#include <unistd.h>

#include "fingerprint.h"
#include "packed/pack_file.h"
#include "share.h"
#include "system/file.h"
#include "warehouse/key.h"
#include "warehouse/process.h"
#include "warehouse/settings.h"

static const char *period_of(const Definition *table)
{
    switch (table->key_length) {
    case YEAR_KEY:
        return "year";
    case MONTH_KEY:
        return "month";
    case DAY_KEY:
        return "day";
    default:
        return "hour";
    }
}

static void add_option(Names *words, const char *name, Str value)
{
    if (value.n)
        names_add(words, str(compose("--%s=%.*s", name, SHOW(value))));
}

/* It runs among the copies, so that its messages name them as SOURCE does. */
static void cut(const Definition *table, const char *copies, const char *pieces)
{
    const char *pipelines = setting("PIPEHOUSE_PIPELINES");
    const char *encoding = table->schema.encoding ? table->schema.encoding : setting("ENCODING");
    Str time_format = str(setting("SPLIT")), column;
    str_cut(&time_format, ':', &column);
    Names words = {0};
    names_add(&words, STR("split-by-time"));
    add_option(&words, "column", column);
    add_option(&words, "format", time_format);
    add_option(&words, "schema", str(compose("%s/%s", pipelines, table->schema_path)));
    add_option(&words, "by", str(period_of(table)));
    add_option(&words, "into", str(pieces));
    add_option(&words, "encoding", str(encoding));
    if (*setting("MASK_KEY_FILE") || has_been_masked())
        names_add(&words, STR("--conceal"));
    if (chdir(copies))
        die_errno("%s", copies);
    int status = run_program(&words, NULL, NULL);
    if (chdir(pipelines))
        die_errno("%s", pipelines);
    if (status)
        (status == 2 ? die_usage : die)("nothing was loaded from %s", setting("SOURCE"));
    names_free(&words);
}

static void pack(const char *path)
{
    if (packing_of_name(path) != PACKING_NONE)
        pack_file(path, path, packing_of_name(path), whole_share().threads);
}

void index_lzop_files(const char *folder)
{
    Names files = {0};
    list_data_files(&files, folder);
    for (size_t i = 0; i < files.n; i++) {
        const char *path = files.name[i];
        const char *fault = str_ends(str(path), STR(".lzo")) ? write_lzop_index(path) : NULL;
        if (fault)
            die("nothing was loaded from %s: %s: %s", setting("SOURCE"), path + strlen(folder) + 1,
                fault);
    }
    names_free(&files);
}

/* The name of an hour's folder has _ where its key has a slash. */
static const char *with_separator(const char *key, char separator)
{
    if (strlen(key) <= DAY_KEY)
        return key;
    return compose("%.*s%c%s", DAY_KEY, key, separator, key + DAY_KEY + 1);
}

const char *pieces_of(const char *pieces, const char *key)
{
    return compose("%s/%s", pieces, with_separator(key, '_'));
}

void split_files(const Definition *table, const char *copies, const char *pieces, Names *keys)
{
    Names files = {0}, folders = {0};
    cut(table, copies, pieces);
    list_data_files(&files, pieces);
    for (size_t i = 0; i < files.n; i++)
        pack(files.name[i]);
    index_lzop_files(pieces);
    list_folder(&folders, pieces);
    for (size_t i = 0; i < folders.n; i++)
        if (strcmp(folders.name[i], HEADERS_ALONE) != 0)
            names_add(keys, str(with_separator(folders.name[i], '/')));
    names_free(&folders);
    names_free(&files);
}
