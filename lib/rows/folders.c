#include "rows/folders.h"

#include <stdlib.h>

#include "rows/field.h"
#include "system/listing.h"
#include "values/url.h"

#define NULL_NAME STR("__HIVE_DEFAULT_PARTITION__")

static bool next_partition(Str *path, Str *key, Str *value)
{
    while (str_cut(path, '/', value) && path->s)
        if (str_cut(value, '=', key) && value->s && key->n)
            return true;
    return false;
}

/* Hive writes %XX for characters that a folder's name should not hold. */
static char *folder_field(const char *path, Str text)
{
    Buf value = {0}, field = {0};
    put_url_decoded(&value, text, false);
    if (!utf8_valid(buf_str(&value)) || str_has(buf_str(&value), '\0'))
        die("%s: a folder's key or value is not UTF-8 text", path);
    put_escaped(&field, buf_str(&value));
    char *copy = str_copy(buf_str(&field));
    buf_free(&value);
    buf_free(&field);
    return copy;
}

void add_partition_keys(Names *columns, const char *path)
{
    for (Str rest = str(path), key, value; next_partition(&rest, &key, &value);) {
        char *name = folder_field(path, key);
        names_add_new(columns, str(name));
        free(name);
    }
}

char *partition_field(const char *path, const char *column)
{
    Str found = NULL_NAME;
    for (Str rest = str(path), key, value; next_partition(&rest, &key, &value);) {
        char *name = folder_field(path, key);
        if (strcmp(name, column) == 0)
            found = value;
        free(name);
    }
    return str_equal(found, NULL_NAME) ? str_copy(NULL_FIELD) : folder_field(path, found);
}

/* As Hive escapes a folder's name. More is escaped if readers would skip the name. */
static void put_name(Buf *path, Str value)
{
    bool skipped = !is_data_name(value);
    for (size_t i = 0; i < value.n; i++) {
        unsigned char c = (unsigned char)value.s[i];
        bool causes_skip = skipped && (c == '.' || c == '~' || c == '$' || (c == '_' && i == 0));
        if (c < ' ' || causes_skip || strchr("\"#%'*/:=?\\\x7f{[]^", c))
            buf_printf(path, "%%%02X", c);
        else
            buf_putc(path, (char)c);
    }
}

char *path_for(const char *pattern, Str field)
{
    const char *mark = NULL;
    for (const char *p = pattern; (p = strstr(p, "{}")); p++)
        mark = p;
    if (!mark)
        die_usage("the pattern for output files needs {} where the value goes: \"%s\"", pattern);

    Buf path = {0}, scratch = {0};
    buf_put(&path, (Str){pattern, (size_t)(mark - pattern)});
    if (is_null(field))
        buf_put(&path, NULL_NAME);
    else if (field.n)
        put_name(&path, field_value(field, &scratch));
    else if (!str_ends(buf_str(&path), STR("=")))
        buf_put(&path, STR("%empty"));
    buf_put(&path, str(mark + 2));
    char *whole = str_copy(str_equal(buf_str(&path), STR("-")) ? STR("./-") : buf_str(&path));
    buf_free(&path);
    buf_free(&scratch);
    return whole;
}
