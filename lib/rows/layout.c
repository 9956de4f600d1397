#include "rows/layout.h"

#include <stdlib.h>

#include "rows/field.h"
#include "rows/folders.h"
#include "rows/header.h"
#include "rows/nonrow.h"

char *layout_read_header(Layout *layout, Str line)
{
    if (!utf8_valid(line))
        return format("the header is not UTF-8: " NAME_THE_ENCODING);
    for (Str name; str_cut(&line, layout->delimiter, &name);) {
        if (layout->header.n == MAX_COLUMNS)
            return format("the header has more than the limit of %d columns", MAX_COLUMNS);
        names_add(&layout->header, name);
    }
    return NULL;
}

void layout_name_blanks(Layout *layout)
{
    for (size_t i = 0; i < layout->header.n; i++) {
        if (!*layout->header.name[i]) {
            free(layout->header.name[i]);
            layout->header.name[i] = format("_c%zu", i);
        }
    }
    names_reindex(&layout->header);
}

/* Finds the columns that the header names only as table.column. Beside plain names, shop.name is
 * more likely another column than an optional `name`. */
static char *match_qualified(Layout *layout, const Dialect *dialect)
{
    const Names *columns = &dialect->columns, *header = &layout->header;
    bool any_plain = false;
    for (size_t i = 0; i < columns->n; i++)
        any_plain |= layout->from[i] != NOT_FOUND;
    for (size_t i = 0; i < header->n; i++) {
        size_t column = header_any_column(columns, str(header->name[i]));
        if (column == NOT_FOUND || (any_plain && dialect->optional[column]))
            continue;
        size_t rival = layout->from[column];
        if (rival == NOT_FOUND)
            layout->from[column] = i;
        else if (header_column(columns, str(header->name[rival])) == NOT_FOUND)
            return format("column %s is named twice, as %s and %s", columns->name[column],
                          header->name[rival], header->name[i]);
    }
    return NULL;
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
    bool strict = !dialect->stack && !dialect->optional && !layout->stored;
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
    char *fault = dialect->optional ? match_qualified(layout, dialect) : NULL;
    if (fault)
        return fault;
    for (size_t i = 0; i < table->n; i++) {
        bool needed = dialect->optional ? i < dialect->columns.n && !dialect->optional[i] : strict;
        if (!needed || layout->stored || layout->from[i] != NOT_FOUND)
            continue;
        return strict ? format("the header lacks column %s; tsv-union stacks tables that differ",
                               table->name[i])
                      : header_refusal(dialect, table->name[i]);
    }
    return NULL;
}

char *layout_bind(Layout *layout, const Names *table, const Dialect *dialect, const char *path)
{
    layout->width = layout->header.n ? layout->header.n : dialect->columns.n + layout->trailing;
    layout->from = allocate(table->n, sizeof *layout->from);
    layout->fixed = allocate(table->n, sizeof *layout->fixed);
    for (size_t i = 0; i < table->n; i++)
        layout->from[i] = !layout->header.n && i < dialect->columns.n ? i : NOT_FOUND;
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
    layout->nonrows = nonrow_starts(layout, dialect);
    /* Hive and Sqoop write no header; Excel and pandas do. */
    layout->empty_nulls = layout->csv || (layout->raw && layout->header.n);
    layout->skips_blank = dialect->optional != NULL;
    layout->skips_empty = layout->width > 1 || layout->verbatim || layout->skips_blank ||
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
