#include "rows/header.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "bytes/buf.h"
#include "values/spelling.h"

enum { MOST_TITLES = 20, SAMPLED_ROWS = 20 };

static bool is_quoted(Str cell)
{
    return cell.n >= 2 && cell.s[0] == '"' && cell.s[cell.n - 1] == '"';
}

/* A name without the quotes of SQL dialects, or the # that numpy and others put before a header. */
static Str bare_name(Str cell)
{
    static const char *const quotes[] = {"\"\"", "``", "[]"};
    cell = str_trim(cell);
    cell = str_trim(str_after(cell, str_span(cell, '#')));
    for (size_t i = 0; cell.n >= 2 && i < COUNT(quotes); i++)
        if (cell.s[0] == quotes[i][0] && cell.s[cell.n - 1] == quotes[i][1])
            return str_trim((Str){cell.s + 1, cell.n - 2});
    return cell;
}

size_t header_column(const Names *columns, Str cell)
{
    return names_find_alike(columns, bare_name(cell));
}

size_t header_any_column(const Names *columns, Str cell)
{
    size_t column = header_column(columns, cell);
    if (column != NOT_FOUND)
        return column;
    cell = bare_name(cell);
    size_t last_part = 0;
    for (size_t i = 0; i < cell.n; i++) {
        if (cell.s[i] == '.' || str_ends((Str){cell.s, i + 1}, STR("::")))
            last_part = i + 1;
        else if (!isalnum((unsigned char)cell.s[i]) && cell.s[i] != '_' && cell.s[i] != ':')
            return NOT_FOUND;
    }
    return last_part ? header_column(columns, str_after(cell, last_part)) : NOT_FOUND;
}

typedef struct {
    size_t cells, filled, named, quoted, spaced;
} CellCounts;

/* As str_cut, but in CSV a separator between quotes is part of the cell. */
static bool cut_cell(Str *line, Header form, Str *cell)
{
    if (!line->s)
        return false;
    size_t n = 0;
    for (bool in_quotes = false; n < line->n && (in_quotes || line->s[n] != form.delimiter); n++)
        in_quotes ^= form.csv && line->s[n] == '"';
    *cell = (Str){line->s, n};
    *line = n < line->n ? str_after(*line, n + 1) : (Str){0};
    return true;
}

static CellCounts count_cells(Str line, Header form, const Names *columns)
{
    CellCounts seen = {0};
    for (Str cell; cut_cell(&line, form, &cell); seen.cells++) {
        seen.filled += str_trim(cell).n != 0;
        seen.named += header_any_column(columns, cell) != NOT_FOUND;
        seen.quoted += is_quoted(str_trim(cell));
        seen.spaced += str_starts(cell, STR(" "));
    }
    return seen;
}

/* Such as tea, T1 and -1.50. What is missing could have been any of them. */
typedef enum { WORD, CODE, NUMBER, MISSING } Shape;

static Shape shape_of(const Dialect *dialect, Str cell)
{
    cell = unwrapped(cell);
    if (cell.n == 0 || means_null(cell) || names_find(&dialect->nulls, cell) != NOT_FOUND)
        return MISSING;
    bool lettered = false;
    for (size_t i = 0; i < cell.n; i++) {
        if (is_digit(cell.s[i]))
            return lettered ? CODE : NUMBER;
        lettered |= isalpha((unsigned char)cell.s[i]) || cell.s[i] & 0x80;
    }
    return lettered ? WORD : MISSING;
}

/* A line without numbers is one of names if it names a column, or if it has a word at the head of
 * a column of numbers or codes. */
static bool is_line_of_names(Str line, Str below, Header form, const Dialect *dialect)
{
    Str rows[SAMPLED_ROWS], cell;
    for (Str rest = line; cut_cell(&rest, form, &cell);)
        if (shape_of(dialect, cell) == NUMBER)
            return false;
    CellCounts seen = count_cells(line, form, &dialect->columns);
    bool in_place = seen.cells == dialect->columns.n, names = in_place && seen.named;
    size_t n = 0;
    for (size_t i = 0; i < SAMPLED_ROWS && str_cut(&below, '\n', &rows[n]); i++)
        n += count_cells(rows[n], form, &dialect->columns).cells == seen.cells;
    for (size_t column = 0; cut_cell(&line, form, &cell); column++) {
        Shape own = shape_of(dialect, cell), plainest = MISSING;
        for (size_t i = 0; i < n && cut_cell(&rows[i], form, &cell); i++) {
            Shape shape = shape_of(dialect, cell);
            plainest = LESSER(plainest, shape);
        }
        bool free_text = in_place && dialect->free_text && dialect->free_text[column];
        names |= !free_text && own < plainest && plainest != MISSING;
    }
    return names && (in_place || seen.cells > 1) && 2 * seen.filled > seen.cells;
}

/* Whether the text's first line is a row and one more separator. */
static bool has_spare_separator(Str text, Header form, const Names *columns)
{
    Str line;
    str_cut(&text, '\n', &line);
    line.n -= str_ends(line, STR("\r"));
    return str_ends(line, BYTES(form.delimiter)) &&
           count_cells(line, form, columns).cells == columns->n + 1;
}

/* More than half is enough: a header with a misspelt name should be refused as a header, and not
 * be taken for a row. */
bool header_names_enough(const Dialect *dialect, size_t named)
{
    size_t needed = 0;
    for (size_t i = 0; i < dialect->columns.n; i++)
        needed += !dialect->optional[i];
    return 2 * named > needed;
}

char *header_refusal(const Dialect *dialect, const char *lacking)
{
    char *wanted = names_join(&dialect->columns, ", ");
    char *refusal =
        format("the header %s%s; name the columns %s",
               lacking ? "lacks column " : "has unknown names", lacking ? lacking : "", wanted);
    free(wanted);
    return refusal;
}

Header header_preface(Header guess, Str top, const Dialect *dialect)
{
    Str rest = top, line;
    str_cut(&rest, '\n', &line);
    line.n -= str_ends(line, STR("\r"));
    if (is_quoted(line))
        line = (Str){line.s + 1, line.n - 2};
    bool separator = line.n == strlen("sep=;") && strncasecmp(line.s, "sep=", 4) == 0 &&
                     (line.s[4] == '\t' || (ispunct((unsigned char)line.s[4]) && line.s[4] != '"'));
    if (!separator && !(guess.csv && str_starts(line, STR("#TYPE "))))
        return guess;
    if (separator && !dialect->delimiter) {
        guess.delimiter = line.s[4];
        guess.settled = guess.csv = true;
    }
    guess.offset = rest.s ? top.n - rest.n : top.n;
    guess.lines = guess.titles = 1;
    return guess;
}

Header header_find(Header guess, Str top, const Dialect *dialect)
{
    const char given[] = {guess.delimiter, 0};
    const char *delimiters = guess.settled ? given : "\t\1,;|";
    const Names *columns = &dialect->columns;
    Header above = guess;
    for (Str rest = str_after(top, guess.offset), line;
         above.titles <= MOST_TITLES && str_cut(&rest, '\n', &line); above.lines++) {
        above.offset = (size_t)(line.s - top.s);
        for (const char *d = delimiters; *d; d++) {
            bool csv = guess.csv || (!guess.settled && (*d == ',' || *d == ';'));
            Header form = {.csv = csv, .delimiter = *d};
            CellCounts seen = count_cells(line, form, columns);
            if (header_names_enough(dialect, seen.named)) {
                above.found = true;
                above.delimiter = *d;
                above.csv = csv || str_has(line, '"');
                above.spaced = seen.cells > 1 && seen.spaced == seen.cells - 1;
                above.aligned = *d == '|' && (seen.spaced || str_starts(line, STR("|")));
                return above;
            }
            if (!guess.unknown_line && is_line_of_names(line, rest, form, dialect))
                guess.unknown_line = above.lines + 1;
            /* A row of data ends the search: what is above a header is not part of the table. */
            bool trailing = columns->n > 1 && has_spare_separator(line, form, columns) &&
                            (!rest.n || has_spare_separator(rest, form, columns));
            if (seen.cells == columns->n + trailing && 2 * seen.filled > columns->n) {
                if (columns->n > 1) {
                    guess.csv = csv || seen.quoted == seen.cells;
                    guess.delimiter = *d;
                    guess.trailing = trailing;
                }
                return guess;
            }
            if (columns->n == 1 && seen.filled) /* any separator may be part of a value */
                return guess;
        }
        above.titles += str_trim(line).n != 0;
    }
    return guess;
}
