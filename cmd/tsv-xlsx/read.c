/* The first pass: a sheet's rows are checked, measured and put in its spool. */
#include <stdlib.h>

#include "sheet.h"
#include "system/file.h"
#include "values/characters.h"
#include "values/decimal.h"
#include "values/instant.h"

_Static_assert(MAX_COLUMNS <= LXW_COL_MAX, "the reader refuses more columns than a sheet holds");

static CellKind kind_of_type(Type type)
{
    if (type == TYPE_INTEGER || type == TYPE_DECIMAL || type == TYPE_DOUBLE)
        return CELL_NUMBER;
    return type == TYPE_DATE || type == TYPE_TIME ? CELL_DATE : CELL_TEXT;
}

static void take_schema(Sheet *sheet)
{
    Schema *schema = &sheet->schema;
    schema_read(schema, sheet->schema_file);
    for (size_t i = 0; i < schema->names.n; i++) {
        size_t column = names_find(&sheet->reader->columns, str(schema->names.name[i]));
        if (column != NOT_FOUND)
            sheet->kinds[column] = kind_of_type(schema->columns[i].type);
    }
}

static void settle_kinds(Sheet *sheet)
{
    sheet->kinds = allocate(MAX_COLUMNS, sizeof(CellKind)); /* a blank table grows as it is asked */
    if (sheet->schema_file)
        take_schema(sheet);
    for (CellKind kind = 0; kind < CELL_KINDS; kind++)
        for (size_t i = 0; i < sheet->columns_of[kind].n; i++)
            sheet->kinds[reader_column(sheet->reader, sheet->columns_of[kind].name[i])] = kind;
}

/* These widen an extent to take in a value, and return what is wrong with the value, or NULL. */

static const char *measure_text(Extent *extent, Str value)
{
    if (!cell_holds(value))
        return "is longer than the 32,767 characters that a cell holds";
    for (Str line; str_cut(&value, '\n', &line);) {
        size_t width = characters_width(line);
        extent->width = GREATER(extent->width, width);
    }
    return NULL;
}

static const char *measure_number(Extent *extent, Str value)
{
    Decimal number;
    const char *fault = decimal_parse(value, &number);
    if (fault)
        return fault;
    size_t fraction = (size_t)number.scale + str_has(value, '.');
    extent->width = GREATER(extent->width, value.n - fraction); /* the places are added later */
    extent->places = GREATER(extent->places, number.scale);
    return NULL;
}

static const char *measure_date(Extent *extent, Str value)
{
    bool has_time = false;
    const char *fault = instant_parse(value, &(Instant){0}, &has_time);
    extent->has_time |= has_time;
    return fault;
}

static const char *measure(Extent *extent, CellKind kind, Str value)
{
    if (kind == CELL_TEXT)
        return measure_text(extent, value);
    return kind == CELL_DATE ? measure_date(extent, value) : measure_number(extent, value);
}

static bool measure_row(const Sheet *sheet, Extent *extents, Block *block, const Row *row)
{
    for (size_t i = 0; i < row->width; i++) {
        if (is_null_or_empty(row_field(row, i)))
            continue;
        Str value = row_value(row, i, &block->scratch);
        const char *fault = measure(&extents[i], sheet->kinds[i], value);
        if (fault) {
            reject_row(block, row, i, fault);
            return false;
        }
    }
    return true;
}

/* What a block has for its commit. The rows themselves follow it in the block's aside. */
typedef struct {
    size_t rows;
    Extent *extents;
} Findings;

static void check_rows(Block *block, void *context)
{
    const Sheet *sheet = context;
    size_t size = sheet->reader->columns.n * sizeof(Extent);
    Findings found = {.extents = memset(arena_take(&block->arena, size), 0, size)};
    buf_push(&block->aside, sizeof found);
    for (Row row; next_row(block, &row);) {
        if (!measure_row(sheet, found.extents, block, &row))
            continue;
        buf_put(&block->aside, row_text(&row));
        buf_putc(&block->aside, '\n');
        found.rows++;
    }
    memcpy(block->aside.s, &found, sizeof found);
}

static void spool_rows(Block *block, void *context)
{
    Sheet *sheet = context;
    Findings found;
    memcpy(&found, block->aside.s, sizeof found);
    sheet->rows += found.rows;
    if (sheet->rows >= LXW_ROW_MAX)
        die("sheet %s has more than the 1,048,575 rows that fit below a header", sheet->name);
    for (size_t i = 0; i < sheet->reader->columns.n; i++) {
        Extent *extent = &sheet->extents[i];
        extent->width = GREATER(extent->width, found.extents[i].width);
        extent->places = GREATER(extent->places, found.extents[i].places);
        extent->has_time |= found.extents[i].has_time;
    }
    Str lines = str_after(buf_str(&block->aside), sizeof found);
    if (fwrite(lines.s, 1, lines.n, sheet->spool) < lines.n || fflush(sheet->spool))
        die_errno("cannot write in %s", spool_folder());
}

void sheet_read(Sheet *sheet, Command *command, const Names *files)
{
    sheet->reader = reader_open(files, &command->dialect);
    settle_kinds(sheet);
    chart_check(sheet);
    const Names *columns = &sheet->reader->columns;
    for (size_t i = 0; i < columns->n; i++)
        if (!cell_holds(str(columns->name[i])))
            die("the name of column %zu of sheet %s is longer than a cell holds", i + 1,
                sheet->name);
    sheet->extents = allocate(columns->n, sizeof(Extent));
    sheet->spool = fdopen(spool_open(), "w+");
    if (!sheet->spool)
        die_errno("cannot write in %s", spool_folder());
    loop_rows(command, sheet->reader, &(Loop){check_rows, spool_rows, sheet});
}
