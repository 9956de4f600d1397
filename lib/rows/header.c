#include "rows/header.h"

#include <ctype.h>

enum { MOST_TITLES = 20 };

static bool is_quoted(Str cell)
{
    return cell.n >= 2 && cell.s[0] == '"' && cell.s[cell.n - 1] == '"';
}

static int fold(char c)
{
    return c == ' ' || c == '-' ? '_' : tolower((unsigned char)c);
}

size_t header_column(const Names *columns, Str cell)
{
    cell = str_trim(cell);
    if (is_quoted(cell))
        cell = str_trim((Str){cell.s + 1, cell.n - 2});
    for (size_t i = 0; i < columns->n; i++) {
        const char *name = columns->name[i];
        size_t n = 0;
        while (n < cell.n && name[n] && fold(name[n]) == fold(cell.s[n]))
            n++;
        if (n == cell.n && !name[n])
            return i;
    }
    return NOT_FOUND;
}

typedef struct {
    size_t cells, filled, named, quoted, spaced;
} Survey;

static Survey survey(Str line, char delimiter, bool csv, const Names *columns)
{
    Survey seen = {0};
    bool inside_quotes = false;
    for (Str cell; str_cut(&line, delimiter, &cell);) {
        if (!inside_quotes) {
            seen.cells++;
            seen.filled += str_trim(cell).n != 0;
            seen.named += header_column(columns, cell) != NOT_FOUND;
            seen.quoted += is_quoted(str_trim(cell));
            seen.spaced += str_starts(cell, STR(" "));
        }
        for (size_t i = 0; csv && i < cell.n; i++)
            inside_quotes ^= cell.s[i] == '"';
    }
    return seen;
}

/* More than half is enough: a header with a misspelt name should be refused as a header, and not
 * be taken for a row. */
static bool names_enough(Survey seen, const Dialect *dialect)
{
    size_t needed = 0;
    for (size_t i = 0; i < dialect->columns.n; i++)
        needed += !dialect->optional[i];
    return 2 * seen.named > needed;
}

Header header_find(Header guess, Str top, const Dialect *dialect)
{
    const char given[] = {dialect->delimiter, 0};
    const char *delimiters = dialect->delimiter ? given : "\t\1,;|";
    const Names *columns = &dialect->columns;
    Header above = guess;
    for (Str rest = top, line; above.titles <= MOST_TITLES && str_cut(&rest, '\n', &line);
         above.lines++) {
        above.offset = (size_t)(line.s - top.s);
        for (const char *d = delimiters; *d; d++) {
            bool csv = guess.csv || (!dialect->delimiter && (*d == ',' || *d == ';'));
            Survey seen = survey(line, *d, csv, columns);
            if (names_enough(seen, dialect)) {
                above.found = true;
                above.delimiter = *d;
                above.csv = csv || str_has(line, '"');
                above.spaced = seen.cells > 1 && seen.spaced == seen.cells - 1;
                return above;
            }
            /* A row of data ends the search: what is above a header is not part of the table. */
            if (seen.cells == columns->n && 2 * seen.filled > columns->n) {
                if (columns->n > 1)
                    guess = (Header){.csv = csv || seen.quoted == seen.cells, .delimiter = *d};
                return guess;
            }
            if (columns->n == 1 && seen.filled) /* any separator may be part of a value */
                return guess;
        }
        above.titles += str_trim(line).n != 0;
    }
    return guess;
}
