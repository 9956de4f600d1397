/* The second pass: the rows of a spool become cells. */
#include <stdlib.h>

#include "sheet.h"
#include "system/file.h"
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
} Formats;

typedef struct {
    const Sheet *sheet;
    Formats *formats; /* by column */
    lxw_row_t row;
    size_t lines; /* that the row's tallest cell takes */
    Buf value, spelt;
} Cursor;

static lxw_format *new_format(lxw_workbook *workbook, CellKind kind, const char *pattern)
{
    lxw_format *made = workbook_add_format(workbook);
    if (!made)
        die("out of memory");
    format_set_num_format(made, pattern);
    format_set_align(made, LXW_ALIGN_VERTICAL_TOP);
    format_set_align(made, kind == CELL_TEXT ? LXW_ALIGN_LEFT : LXW_ALIGN_RIGHT);
    format_set_indent(made, kind == CELL_TEXT); /* or it would touch a number on its left */
    return made;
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

static lxw_error put_text(Cursor *cursor, lxw_col_t column, Str value, const Formats *formats)
{
    size_t lines = count_lines(value);
    cursor->lines = GREATER(cursor->lines, lines);
    return worksheet_write_string(cursor->sheet->worksheet, cursor->row, column,
                                  cell_text(value, &cursor->spelt),
                                  lines > 1 ? formats->wrapped : formats->text);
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

static lxw_error put_cell(Cursor *cursor, lxw_col_t column, Str value)
{
    CellKind kind = cursor->sheet->kinds[column];
    const Formats *formats = &cursor->formats[column];
    double number;
    if (!as_number(kind, value, &cursor->spelt, &number))
        return put_text(cursor, column, value, formats);
    return worksheet_write_number(cursor->sheet->worksheet, cursor->row, column, number,
                                  formats->number);
}

static void check(const Cursor *cursor, lxw_error error)
{
    if (error)
        die("sheet %s, row %u: %s", cursor->sheet->name, cursor->row + 1, lxw_strerror(error));
}

/* LibreOffice does not fit a row to its wrapped text when it opens the file. */
static void advance_row(Cursor *cursor)
{
    double height = (double)LESSER(cursor->lines * LINE_HEIGHT, TALLEST);
    if (cursor->lines > 1)
        check(cursor, worksheet_set_row(cursor->sheet->worksheet, cursor->row, height, NULL));
    cursor->lines = 0;
    cursor->row++;
}

/* Writes the column's heading, and returns its width. */
static size_t begin_column(Cursor *cursor, lxw_workbook *workbook, lxw_col_t column)
{
    const Sheet *sheet = cursor->sheet;
    CellKind kind = sheet->kinds[column];
    char *pattern = number_pattern(kind, sheet->extents[column]);
    Formats *formats = &cursor->formats[column];
    formats->number = new_format(workbook, kind, pattern);
    formats->text = new_format(workbook, kind, "@");
    /* Older versions of Excel show long text as #### in a cell whose format is @. */
    formats->wrapped = new_format(workbook, kind, "General");
    format_set_text_wrap(formats->wrapped);
    free(pattern);

    lxw_format *heading = new_format(workbook, kind, "@");
    format_set_bold(heading);
    format_set_text_wrap(heading);
    format_set_bg_color(heading, HEADING_FILL);
    format_set_bottom(heading, LXW_BORDER_THIN);
    Str name = field_value(str(sheet->reader->columns.name[column]), &cursor->value);
    check(cursor, put_text(cursor, column, name, &(Formats){.text = heading, .wrapped = heading}));

    size_t width = GREATER(shown_width(kind, sheet->extents[column]), characters_width(name));
    width = LESSER(GREATER(width, NARROWEST), WIDEST);
    width += MARGIN + width / 10; /* the unit is a digit, and bold or capital letters are wider */
    check(cursor, worksheet_set_column(sheet->worksheet, column, column, (double)width, NULL));
    return width;
}

static void put_rows(Cursor *cursor)
{
    FILE *spool = cursor->sheet->spool;
    char *line = NULL;
    size_t room = 0;
    rewind(spool);
    for (; cursor->row <= cursor->sheet->rows; advance_row(cursor)) {
        ssize_t length = getline(&line, &room, spool);
        if (length < 0)
            die_errno("cannot read back from %s", spool_folder());
        Str rest = {line, (size_t)length - 1}, field;
        for (lxw_col_t column = 0; str_cut(&rest, '\t', &field); column++)
            if (!is_null_or_empty(field))
                check(cursor, put_cell(cursor, column, field_value(field, &cursor->value)));
    }
    free(line);
    fclose(spool);
}

void sheet_write(const Sheet *sheet, lxw_workbook *workbook)
{
    size_t columns = sheet->reader->columns.n, width = 0;
    Cursor cursor = {.sheet = sheet, .formats = allocate(columns, sizeof(Formats))};
    for (size_t i = 0; i < columns; i++)
        width += begin_column(&cursor, workbook, (lxw_col_t)i);
    advance_row(&cursor);
    put_rows(&cursor);
    chart_draw(sheet, workbook, width);

    worksheet_freeze_panes(sheet->worksheet, 1, 0);
    worksheet_set_landscape(sheet->worksheet);
    worksheet_fit_to_pages(sheet->worksheet, 1, 0);
    /* Or Excel would flag every id, and offer to make it a number. */
    worksheet_ignore_errors(sheet->worksheet, LXW_IGNORE_NUMBER_STORED_AS_TEXT, "A1:XFD1048576");
    free(cursor.formats);
    buf_free(&cursor.value);
    buf_free(&cursor.spelt);
}
