#include "rows/layout.h"

#include <ctype.h>
#include <stdlib.h>

#include "rows/field.h"
#include "rows/header.h"

char *layout_read_header(Layout *layout, Str line)
{
    if (!utf8_valid(line))
        return format("the header is not UTF-8: " NAME_THE_ENCODING);
    for (Str name; str_cut(&line, layout->delimiter, &name); names_add(&layout->header, name))
        if (layout->header.n == MAX_COLUMNS)
            return format("the header has more than the limit of %d columns", MAX_COLUMNS);
    return NULL;
}

static bool next_partition(Str *path, Str *key, Str *value)
{
    while (str_cut(path, '/', value) && path->s)
        if (str_cut(value, '=', key) && value->s && key->n)
            return true;
    return false;
}

void add_partition_keys(Names *columns, const char *path)
{
    for (Str rest = str(path), key, value; next_partition(&rest, &key, &value);)
        if (names_find(columns, key) == NOT_FOUND)
            names_add(columns, key);
}

/* Hive writes %XX for characters that a folder's name should not hold. */
static char *partition_field(const char *path, const char *column)
{
    Str found = STR("__HIVE_DEFAULT_PARTITION__"), null = found;
    for (Str rest = str(path), key, value; next_partition(&rest, &key, &value);)
        if (str_equal(key, str(column)))
            found = value;
    if (str_equal(found, null))
        return str_copy(NULL_FIELD);
    Buf text = {0};
    for (size_t i = 0; i < found.n; i++) {
        char c = found.s[i];
        if (c == '%' && i + 2 < found.n && isxdigit((unsigned char)found.s[i + 1]) &&
            isxdigit((unsigned char)found.s[i + 2])) {
            c = (char)strtol((char[]){found.s[i + 1], found.s[i + 2], 0}, NULL, 16);
            i += 2;
        }
        put_escaped(&text, BYTES(c));
    }
    char *field = str_copy(buf_str(&text));
    buf_free(&text);
    return field;
}

static char *match_header(Layout *layout, const Names *table, const Dialect *dialect)
{
    if (layout->wrapped) {
        layout->from[0] = 0;
        if (layout->header.n == 1)
            return NULL;
        return format("lines of text are wanted here, so the table must have 1 column, not %zu",
                      layout->header.n);
    }
    bool strict = !dialect->stack && !dialect->optional;
    for (size_t i = 0; i < layout->header.n; i++) {
        const char *name = layout->header.name[i];
        size_t column = dialect->optional ? header_column(&dialect->columns, str(name))
                                          : names_find(table, str(name));
        if (column == NOT_FOUND && strict)
            return format(
                "column %s is not in the first input; tsv-union stacks tables that differ", name);
        if (column != NOT_FOUND && layout->from[column] != NOT_FOUND)
            return format("column %s is named twice", name);
        if (column != NOT_FOUND)
            layout->from[column] = i;
    }
    for (size_t i = 0; i < table->n; i++) {
        bool needed = dialect->optional ? i < dialect->columns.n && !dialect->optional[i] : strict;
        if (needed && layout->from[i] == NOT_FOUND)
            return format("the header lacks column %s%s", table->name[i],
                          strict ? "; tsv-union stacks tables that differ" : "");
    }
    return NULL;
}

char *layout_bind(Layout *layout, const Names *table, const Dialect *dialect, const char *path)
{
    layout->width = layout->header.n ? layout->header.n : dialect->columns.n;
    layout->from = allocate(table->n, sizeof *layout->from);
    layout->fixed = allocate(table->n, sizeof *layout->fixed);
    for (size_t i = 0; i < table->n; i++)
        layout->from[i] = !layout->header.n && i < layout->width ? i : NOT_FOUND;
    char *fault = layout->header.n ? match_header(layout, table, dialect) : NULL;

    layout->direct = layout->width == table->n && !layout->wrapped &&
                     (layout->delimiter == '\t' || layout->verbatim);
    for (size_t i = 0; i < table->n; i++) {
        layout->direct &= layout->from[i] == i;
        if (layout->from[i] == NOT_FOUND) {
            layout->fixed[i] = partition_field(dialect->partitions ? path : "", table->name[i]);
            layout->fixed_length += strlen(layout->fixed[i]);
        }
    }
    layout->skips_hollow = dialect->optional != NULL;
    layout->skips_empty = layout->width > 1 || layout->verbatim || layout->skips_hollow ||
                          (layout->raw && !dialect->transform);
    return fault;
}

void layout_free(Layout *layout, size_t columns)
{
    for (size_t i = 0; layout->fixed && i < columns; i++)
        free(layout->fixed[i]);
    free(layout->fixed);
    free(layout->from);
    names_free(&layout->header);
    *layout = (Layout){0};
}
