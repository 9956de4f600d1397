/* A chart of some of a sheet's columns. */
#include <stdlib.h>

#include "sheet.h"

enum {
    TITLE_LENGTH = 255,
    MOST_SERIES = 255,
    SCREEN_WIDTH = 90, /* what leaves room for a chart beside it, in digits */
    SCREEN_ROWS = 40,
    USUAL_BARS = 16, /* more make a chart taller, up to MOST_BARS */
    MOST_BARS = 64,
    GRID_COLOUR = 0xd9d9d9,
};

static const double SCALE_X = 1.5, SCALE_Y = 1.25; /* of the library's 480 by 288 pixels */

void chart_check(const Sheet *sheet)
{
    const Chart *chart = &sheet->chart;
    if (chart->kind == CHART_NONE) {
        if (chart->title || chart->labels || chart->series.n || chart->most_rows)
            die_usage("sheet %s: --title, --labels, --series and --chart-rows need --chart",
                      sheet->name);
        return;
    }
    if (!chart->labels || !chart->series.n)
        die_usage("sheet %s: --chart needs --labels and --series", sheet->name);
    if (chart->series.n > MOST_SERIES)
        die_usage("sheet %s: a chart has at most %d series", sheet->name, MOST_SERIES);
    if (chart->title && !is_caption(chart->title, TITLE_LENGTH))
        die_usage("--title takes one line of 1 to %d characters", TITLE_LENGTH);
    reader_column(sheet->reader, chart->labels);
    for (size_t i = 0; i < chart->series.n; i++) {
        CellKind kind = sheet->kinds[reader_column(sheet->reader, chart->series.name[i])];
        if (kind != CELL_NUMBER && kind != CELL_PERCENT)
            die_usage("sheet %s: a series must be numbers; name %s in --numbers", sheet->name,
                      chart->series.name[i]);
    }
}

/* Rows of a column as a formula, in scratch. The library would leave a name such as 2018 or A1
 * without the quotes that it needs. */
static const char *range(const Sheet *sheet, const char *name, size_t first, size_t last,
                         Buf *scratch)
{
    char cells[LXW_MAX_CELL_RANGE_LENGTH];
    lxw_col_t column = (lxw_col_t)reader_column(sheet->reader, name);
    lxw_rowcol_to_range_abs(cells, (lxw_row_t)first, column, (lxw_row_t)last, column);
    scratch->n = 0;
    buf_put(scratch, STR("='"));
    for (const char *c = sheet->name; *c; c++)
        buf_put(scratch, *c == '\'' ? STR("''") : (Str){c, 1});
    buf_printf(scratch, "'!%s", cells);
    return scratch->s;
}

static void add_series(lxw_chart *drawn, const Sheet *sheet, size_t rows)
{
    const Chart *chart = &sheet->chart;
    Buf labels = {0}, values = {0};
    range(sheet, chart->labels, 1, rows, &labels);
    for (size_t i = 0; i < chart->series.n; i++) {
        const char *name = chart->series.name[i];
        lxw_chart_series *series =
            chart_add_series(drawn, labels.s, range(sheet, name, 1, rows, &values));
        if (!series)
            die("out of memory");
        chart_series_set_name(series, range(sheet, name, 0, 0, &values));
        /* Or the library would look for the name in the formula, and misread an apostrophe. */
        series->categories->sheetname = format("%s", sheet->name);
        series->values->sheetname = format("%s", sheet->name);
        series->title.range->sheetname = format("%s", sheet->name);
        if (chart->kind == CHART_LINE) /* a value between two gaps has no line */
            chart_series_set_marker_type(series, LXW_CHART_MARKER_CIRCLE);
    }
    buf_free(&labels);
    buf_free(&values);
}

void chart_draw(const Sheet *sheet, lxw_workbook *workbook, size_t table_width)
{
    static const uint8_t types[] = {[CHART_BAR] = LXW_CHART_BAR,
                                    [CHART_COLUMN] = LXW_CHART_COLUMN,
                                    [CHART_LINE] = LXW_CHART_LINE};
    const Chart *chart = &sheet->chart;
    size_t rows = chart->most_rows ? LESSER(chart->most_rows, sheet->rows) : sheet->rows;
    if (chart->kind == CHART_NONE || rows == 0)
        return;
    lxw_chart *drawn = workbook_add_chart(workbook, types[chart->kind]);
    if (!drawn)
        die("out of memory");
    add_series(drawn, sheet, rows);
    if (chart->title) /* chart_title_set_name would take =cmd() for a formula */
        drawn->title.name = format("%s", chart->title);
    chart_title_set_name_font(drawn, &(lxw_chart_font){.size = 13, .bold = true});
    chart_legend_set_position(drawn, LXW_CHART_LEGEND_BOTTOM);
    lxw_chart_axis *labels = chart_axis_get(drawn, LXW_CHART_AXIS_TYPE_X);
    lxw_chart_axis *values = chart_axis_get(drawn, LXW_CHART_AXIS_TYPE_Y);
    lxw_chart_options size = {.x_scale = SCALE_X, .y_scale = SCALE_Y};
    if (chart->kind == CHART_BAR) { /* the library's x is the horizontal axis */
        labels = drawn->y_axis;
        values = drawn->x_axis;
        chart_axis_set_reverse(labels); /* the first row at the top */
        size.y_scale *= (double)LESSER(GREATER(rows, USUAL_BARS), MOST_BARS) / USUAL_BARS;
    }
    if (sheet->kinds[reader_column(sheet->reader, chart->labels)] == CELL_DATE)
        chart_axis_set_num_format(labels, "yyyy-mm-dd"); /* or LibreOffice shows 43221 */
    chart_axis_set_label_position(labels, LXW_CHART_AXIS_LABEL_POSITION_LOW);
    chart_axis_major_gridlines_set_line(values, &(lxw_chart_line){.color = GRID_COLOUR});

    bool below = table_width > SCREEN_WIDTH && sheet->rows <= SCREEN_ROWS;
    lxw_row_t row = below ? (lxw_row_t)sheet->rows + 2 : 1;
    lxw_col_t column = below ? 0 : (lxw_col_t)(sheet->reader->columns.n + 1);
    lxw_error error = worksheet_insert_chart_opt(sheet->worksheet, row, column, drawn, &size);
    if (error)
        die("the chart of sheet %s: %s", sheet->name, lxw_strerror(error));
}
