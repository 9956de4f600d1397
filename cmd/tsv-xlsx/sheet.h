/* A sheet of a workbook. Every sheet is read, checked and measured before any is written, so that
 * what does not fit is refused early. In between, its rows wait in a spool. */
#pragma once

#include <xlsxwriter.h>

#include "schema/schema.h"
#include "steps/loop.h"

typedef enum { CELL_TEXT, CELL_NUMBER, CELL_PERCENT, CELL_DATE, CELL_KINDS } CellKind;
typedef enum { CHART_NONE = -1, CHART_BAR, CHART_COLUMN, CHART_LINE } ChartKind;

typedef struct {
    int kind; /* a ChartKind */
    const char *title, *labels;
    Names series;
    size_t most_rows; /* 0 for all */
} Chart;

/* What a column's values need to be shown in full. */
typedef struct {
    size_t width;
    int places;
    bool has_time;
} Extent;

typedef struct {
    /* From the command line. */
    const char *name, *schema_file;
    size_t first_operand;
    Names columns_of[CELL_KINDS];
    Chart chart;

    /* Set by sheet_read; the arrays go by column. */
    Reader *reader;
    Schema schema;
    CellKind *kinds;
    Extent *extents;
    size_t rows;
    FILE *spool;

    lxw_worksheet *worksheet;
} Sheet;

void sheet_read(Sheet *sheet, Command *command, const Names *files);
void sheet_write(const Sheet *sheet, lxw_workbook *workbook);

void chart_check(const Sheet *sheet); /* once the kinds of its columns are known */
void chart_draw(const Sheet *sheet, lxw_workbook *workbook, size_t table_width);

/* A value as a workbook spells it, which lies in scratch and ends in NUL. */
const char *cell_text(Str value, Buf *scratch);
bool cell_holds(Str value);

/* True of a name or a title: one line of UTF-8, of 1 to `most` characters. */
bool is_caption(const char *text, size_t most);
