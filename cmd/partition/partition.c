#include "partition.h"

#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#include "bytes/file.h"
#include "groups/table.h"
#include "values/instant.h"

enum { YEAR_LENGTH = 4, MONTH_LENGTH = 7, DAY_LENGTH = 10 };

bool drafts_are_read;

const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

static uint64_t hash_schema(const Schema *schema)
{
    Buf text = {0};
    for (const Column *c = schema->columns; c < schema->columns + schema->names.n; c++)
        buf_printf(&text, "%s %s %u %s\n", c->name, c->type_text, c->rules, c->path ? c->path : "");
    uint64_t hash = hash_str(buf_str(&text));
    buf_free(&text);
    return hash;
}

/* The object of that name, which is zeroed if it is new. */
static void *intern(Table *known, Str name, size_t size)
{
    const Record *record = table_find(known, hash_str(name), name);
    void *object = record ? *RECORD_VALUE(void *const, record) : allocate(1, size);
    table_add(known, hash_str(name), 0, name, BYTES(object));
    return object;
}

static const Definition *table_named(Str name)
{
    static Table known;
    Definition *table = intern(&known, name, sizeof *table);
    if (table->name)
        return table;
    table->name = str_copy(name);
    char *pattern = format("*/%s.schema", table->name);
    glob_t found;
    if (name.n < 4 || strpbrk(table->name, "*?[\\/") || glob(pattern, 0, NULL, &found))
        die_usage("there is no table %s", table->name);
    schema_read(&table->schema, found.gl_pathv[0]);
    globfree(&found);
    free(pattern);
    table->hash = hash_schema(&table->schema);
    table->raw = str_starts(name, STR("ods_"));
    table->folder = table->raw
                        ? format("%s/%s", setting("ODS"), table->name)
                        : format("%s/%.3s/%s", setting("WAREHOUSE"), table->name, table->name);
    return table;
}

static size_t date_length(const char *column)
{
    return strcmp(column, "year") == 0       ? YEAR_LENGTH
           : strcmp(column, "month_id") == 0 ? MONTH_LENGTH
                                             : DAY_LENGTH;
}

/* day_id and month_id are written without dashes. */
static bool is_compact(const char *column)
{
    return str_ends(str(column), STR("_id"));
}

static char *spell_place(const Names *columns, Str key)
{
    Buf place = {0};
    Str part;
    for (size_t i = 0; i < columns->n && key.n && str_cut(&key, '/', &part); i++) {
        buf_printf(&place, "%s%s=", i ? "/" : "", columns->name[i]);
        for (size_t k = 0; k < LESSER(part.n, date_length(columns->name[i])); k++)
            if (part.s[k] != '-' || !is_compact(columns->name[i]))
                buf_putc(&place, part.s[k]);
    }
    char *text = str_copy(buf_str(&place));
    buf_free(&place);
    return text;
}

Partition *partition_named(Str target)
{
    static Table known;
    Partition *partition = intern(&known, target, sizeof *partition);
    if (partition->table)
        return partition;
    Str name;
    str_cut(&target, '/', &name);
    const Definition *table = partition->table = table_named(name);
    partition->key = str_copy(target.s ? target : STR(""));
    partition->place = spell_place(&table->schema.partition, target);
    const char *slash = *partition->place ? "/" : "";
    partition->name = format("%s%s%s", table->name, slash, partition->place);
    if (drafts_are_read && access(partition->folder = partition_draft_path(partition), F_OK) == 0)
        return partition;
    free(partition->folder);
    partition->folder = format("%s%s%s", table->folder, slash, partition->place);
    return partition;
}

const Manifest *partition_manifest(Partition *partition)
{
    if (!partition->manifest_read)
        manifest_read(&partition->manifest, partition->folder);
    partition->manifest_read = true;
    return &partition->manifest;
}

char *partition_state_path(const Partition *partition, const char *suffix)
{
    return format("%s/.state/%s.%s", setting("WAREHOUSE"), partition->name, suffix);
}

char *partition_draft_path(const Partition *partition)
{
    return format("%s/" DRAFTS "/%.3s/%s", setting("WAREHOUSE"), partition->name, partition->name);
}

/* Appends the part of a key that a folder's name spells. Nothing but digits and dashes gets
 * through, so a key is safe in a makefile. */
static bool read_place(Buf *key, const char *column, Str folder)
{
    Str name;
    if (!str_cut(&folder, '=', &name) || !folder.s || !str_equal(name, str(column)))
        return false;
    if (strcmp(column, "hour") == 0) {
        buf_printf(key, "/%.*s", SHOW(folder));
        return folder.n && folder.n <= 2 && is_digit(folder.s[0]) &&
               is_digit(folder.s[folder.n - 1]);
    }
    for (size_t i = 0; i < folder.n; i++) {
        if (is_compact(column) && (i == 4 || i == 6))
            buf_putc(key, '-');
        buf_putc(key, folder.s[i]);
    }
    if (key->n != date_length(column))
        return false;
    Instant midnight;
    char *day = format("%.*s%s", SHOW(buf_str(key)), &"0000-01-01"[key->n]);
    bool valid = day[4] == '-' && !instant_parse(str(day), &midnight, NULL) &&
                 !day[strspn(day, "0123456789-")];
    free(day);
    return valid;
}

static bool has_data(Partition *partition)
{
    if (!partition->table->raw)
        return manifest_has_data(partition_manifest(partition));
    Names files = {0};
    bool found = list_folder(&files, partition->folder);
    names_free(&files);
    if (found)
        list_data_files(&files, partition->folder);
    found = files.n != 0;
    names_free(&files);
    return found;
}

void list_keys(Names *keys, Str target)
{
    Partition *partition = partition_named(target);
    const Names *columns = &partition->table->schema.partition;
    size_t depth = !*partition->key ? 0 : strchr(partition->key, '/') ? 2 : 1;
    if (depth >= columns->n) {
        if (has_data(partition))
            names_add(keys, depth ? str(partition->key) : STR("all"));
        return;
    }
    Names folders = {0};
    Buf key = {0};
    list_folder(&folders, partition->folder);
    for (size_t i = 0; i < folders.n; i++, key.n = 0) {
        if (read_place(&key, columns->name[depth], str(folders.name[i]))) {
            char *below = format("%.*s%s%.*s", SHOW(target), depth ? "" : "/", SHOW(buf_str(&key)));
            list_keys(keys, str(below));
            free(below);
        } else if (partition->table->raw && is_data_name(str(folders.name[i]))) {
            warning("%s/%s is not read: it is no partition of the form %s=%s", partition->folder,
                    folders.name[i], columns->name[depth],
                    depth                                         ? "09"
                    : !is_compact(columns->name[0])               ? "2018-05-03"
                    : date_length(columns->name[0]) == DAY_LENGTH ? "20180503"
                                                                  : "201805");
        }
    }
    buf_free(&key);
    names_free(&folders);
}

int key_against_range(const char *key)
{
    size_t n = LESSER(strlen(key), DAY_LENGTH);
    return strncmp(key, setting("FROM"), n) < 0 ? -1 : strncmp(key, setting("TO"), n) > 0;
}
