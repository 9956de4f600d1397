/* The second pass: the rows of a spool become cells. */
#include <stdlib.h>

#include "bytes/file.h"
#include "sheet.h"
#include "values/characters.h"
#include "values/decimal.h"
#include "values/instant.h"

enum {
    WIDEST = 60, /* longer text is wrapped */
    NARROWEST = 6,
    MARGIN = 3,
    EXACT_DIGITS = 15,
    MOST_PLACES = 30,     /* in a number format */
    EPOCH_SERIAL = 25569, /* Excel's number for 1970-01-01 */
    FIRST_SERIAL = 61,    /* 1900-03-01: Excel has a February 29 before it, and others have not */
    LINE_HEIGHT = 16,     /* in points, with room for Chinese */
    TALLEST = 409,
    HEADING_FILL = 0xe7ecf3,
};

typedef struct {
    lxw_format *number, *text, *wrapped;
} Look;

typedef struct {
    const Sheet *sheet;
    Look *looks; /* by column */
    lxw_row_t row;
    size_t lines; /* that the row's tallest cell takes */
    Buf value, spelt;
} Pen;

static lxw_format *new_format(lxw_workbook *workbook, CellKind kind, const char *pattern)
{
    lxw_format *look = workbook_add_format(workbook);
    if (!look)
        die("out of memory");
    format_set_num_format(look, pattern);
    format_set_align(look, LXW_ALIGN_VERTICAL_TOP);
    format_set_align(look, kind == CELL_TEXT ? LXW_ALIGN_LEFT : LXW_ALIGN_RIGHT);
    format_set_indent(look, kind == CELL_TEXT); /* or it would touch a number on its left */
    return look;
}

/* The caller owns the pattern. */
static char *number_pattern(CellKind kind, Extent extent)
{
    if (kind == CELL_DATE)
        return format("yyyy-mm-dd%s", extent.has_time ? " hh:mm:ss" : "");
    int places = LESSER(extent.places, MOST_PLACES) - (kind == CELL_PERCENT ? 2 : 0);
    const char *unit = kind == CELL_PERCENT ? "%" : "";
    return places > 0 ? format("0.%0*d%s", places, 0, unit) : format("0%s", unit);
}

static size_t shown_width(CellKind kind, Extent extent)
{
    if (kind == CELL_TEXT)
        return extent.width;
    if (kind == CELL_DATE)
        return strlen(extent.has_time ? "2018-05-03 08:05:00" : "2018-05-03");
    return extent.width + (size_t)extent.places + (extent.places > 0) + (kind == CELL_PERCENT);
}

static size_t count_lines(Str text)
{
    size_t lines = 0;
    for (Str line; str_cut(&text, '\n', &line); lines++)
        if (line.n > WIDEST && characters_width(line) > WIDEST)
            lines += (characters_width(line) - 1) / WIDEST;
    return lines;
}

static lxw_error put_text(Pen *pen, lxw_col_t column, Str value, const Look *look)
{
    size_t lines = count_lines(value);
    pen->lines = GREATER(pen->lines, lines);
    return worksheet_write_string(pen->sheet->worksheet, pen->row, column,
                                  cell_text(value, &pen->spelt),
                                  lines > 1 ? look->wrapped : look->text);
}

/* These are false if a cell's number cannot stand for the value. */

static bool exact_number(Str value, Buf *scratch, double *number)
{
    Decimal decimal;
    if (decimal_parse(value, &decimal) || !decimal_fits(decimal_trim(decimal), EXACT_DIGITS))
        return false;
    *number = strtod(cell_text(value, scratch), NULL);
    return true;
}

static bool date_serial(Str value, double *serial)
{
    Instant instant;
    if (instant_parse(value, &instant, NULL))
        return false;
    *serial = (double)instant / DAY + EPOCH_SERIAL;
    return *serial >= FIRST_SERIAL;
}

static bool as_number(CellKind kind, Str value, Buf *scratch, double *number)
{
    if (kind == CELL_TEXT)
        return false;
    return kind == CELL_DATE ? date_serial(value, number) : exact_number(value, scratch, number);
}

static lxw_error put_cell(Pen *pen, lxw_col_t column, Str value)
{
    CellKind kind = pen->sheet->kinds[column];
    const Look *look = &pen->looks[column];
    double number;
    if (!as_number(kind, value, &pen->spelt, &number))
        return put_text(pen, column, value, look);
    return worksheet_write_number(pen->sheet->worksheet, pen->row, column, number, look->number);
}

static void check(const Pen *pen, lxw_error error)
{
    if (error)
        die("sheet %s, row %u: %s", pen->sheet->name, pen->row + 1, lxw_strerror(error));
}

/* LibreOffice does not fit a row to its wrapped text when it opens the file. */
static void advance_row(Pen *pen)
{
    double height = (double)LESSER(pen->lines * LINE_HEIGHT, TALLEST);
    if (pen->lines > 1)
        check(pen, worksheet_set_row(pen->sheet->worksheet, pen->row, height, NULL));
    pen->lines = 0;
    pen->row++;
}

/* Writes the column's heading, and returns its width. */
static size_t begin_column(Pen *pen, lxw_workbook *workbook, lxw_col_t column)
{
    const Sheet *sheet = pen->sheet;
    CellKind kind = sheet->kinds[column];
    char *pattern = number_pattern(kind, sheet->extents[column]);
    Look *look = &pen->looks[column];
    look->number = new_format(workbook, kind, pattern);
    look->text = new_format(workbook, kind, "@");
    /* Older versions of Excel show long text as #### in a cell whose format is @. */
    look->wrapped = new_format(workbook, kind, "General");
    format_set_text_wrap(look->wrapped);
    free(pattern);

    lxw_format *heading = new_format(workbook, kind, "@");
    format_set_bold(heading);
    format_set_text_wrap(heading);
    format_set_bg_color(heading, HEADING_FILL);
    format_set_bottom(heading, LXW_BORDER_THIN);
    Str name = field_value(str(sheet->reader->columns.name[column]), &pen->value);
    check(pen, put_text(pen, column, name, &(Look){.text = heading, .wrapped = heading}));

    size_t width = GREATER(shown_width(kind, sheet->extents[column]), characters_width(name));
    width = LESSER(GREATER(width, NARROWEST), WIDEST);
    width += MARGIN + width / 10; /* the unit is a digit, and bold or capital letters are wider */
    check(pen, worksheet_set_column(sheet->worksheet, column, column, (double)width, NULL));
    return width;
}

static void put_rows(Pen *pen)
{
    FILE *spool = pen->sheet->spool;
    char *line = NULL;
    size_t room = 0;
    rewind(spool);
    for (; pen->row <= pen->sheet->rows; advance_row(pen)) {
        ssize_t length = getline(&line, &room, spool);
        if (length < 0)
            die_errno("cannot read back from %s", spool_folder());
        Str rest = {line, (size_t)length - 1}, field;
        for (lxw_col_t column = 0; str_cut(&rest, '\t', &field); column++)
            if (!is_null_or_empty(field))
                check(pen, put_cell(pen, column, field_value(field, &pen->value)));
    }
    free(line);
    fclose(spool);
}

void sheet_write(const Sheet *sheet, lxw_workbook *workbook)
{
    size_t columns = sheet->reader->columns.n, width = 0;
    Pen pen = {.sheet = sheet, .looks = allocate(columns, sizeof(Look))};
    for (size_t i = 0; i < columns; i++)
        width += begin_column(&pen, workbook, (lxw_col_t)i);
    advance_row(&pen);
    put_rows(&pen);
    chart_draw(sheet, workbook, width);

    worksheet_freeze_panes(sheet->worksheet, 1, 0);
    worksheet_set_landscape(sheet->worksheet);
    worksheet_fit_to_pages(sheet->worksheet, 1, 0);
    /* Or Excel would flag every id, and offer to make it a number. */
    worksheet_ignore_errors(sheet->worksheet, LXW_IGNORE_NUMBER_STORED_AS_TEXT, "A1:XFD1048576");
    free(pen.looks);
    buf_free(&pen.value);
    buf_free(&pen.spelt);
}
