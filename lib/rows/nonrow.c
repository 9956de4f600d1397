#include "rows/nonrow.h"

#include <ctype.h>
#include <fnmatch.h>

#include "rows/field.h"
#include "rows/header.h"

/* Whether the text has only bytes of the set, and perhaps characters past ASCII. */
static bool is_made_of(Str text, const char *set, bool or_wide)
{
    for (size_t i = 0; i < text.n; i++)
        if (!(or_wide && text.s[i] & 0x80) && !str_has(str(set), text.s[i]))
            return false;
    return true;
}

Str without_marks(Str line)
{
    for (;;) {
        if (line.n && (line.s[0] == 0 || line.s[0] == '\f' || line.s[0] == '\x1a'))
            line = str_after(line, 1);
        else if (str_starts(line, BYTE_ORDER_MARK))
            line = str_after(line, BYTE_ORDER_MARK.n);
        else
            return line;
    }
}

static bool fits(Str text, const char *pattern)
{
    char start[128] = {0};
    memcpy(start, text.s, LESSER(text.n, sizeof start - 1));
    return fnmatch(pattern, start, FNM_EXTMATCH) == 0;
}

/* What SQL clients, Spark, pg_dump and tail print beside the rows, or a comment. */
static const char REMARK[] =
    "@([(][0-9]* @(row|行)*[)]|[0-9]* row* @(selected|in set)*|Time taken: *|OK|WARN*: *|"
    "only showing top [0-9]* row*|==> * <==|\\\\.|#*)";

static Nonrow as_header(const Layout *layout, const Dialect *dialect, Str line)
{
    size_t cells = 0, named = 0, in_place = 0, repeated = 0, bound = 0;
    for (Str cell; str_cut(&line, layout->delimiter, &cell); cells++) {
        bool number = cell.n && is_digit(cell.s[0]);
        size_t column = number ? NOT_FOUND : header_any_column(&dialect->columns, cell);
        named += column != NOT_FOUND;
        in_place += column != NOT_FOUND && layout->from[column] == cells;
        repeated += cells < layout->header.n && str_equal(cell, str(layout->header.name[cells]));
    }
    if (cells == layout->width && repeated == cells)
        return NONROW_REMARK;
    if (named < 2 || !header_names_enough(dialect, named))
        return NONROW_NONE;
    for (size_t i = 0; i < dialect->columns.n; i++)
        bound += layout->from[i] != NOT_FOUND;
    bool same = cells == layout->width && in_place == bound && named == bound;
    return same ? NONROW_REMARK : NONROW_OTHER_HEADER;
}

/* In lower case and without spaces. The first two are common words too. */
static const char *const LABELS[] = {"total",    "sum",  "grandtotal", "subtotal", "totals",
                                     "合计",     "总计", "小计",       "共计",     "累计",
                                     "总和",     "汇总", "本页合计",   "本页小计", "本日合计",
                                     "本月合计", "合計", "總計",       "小計"};

/* Takes a word from the front of the text, where it may be spaced out: Sub-total, or 合　计. */
static bool take_label(Str *text, const char *word)
{
    for (; *word; word++) {
        if (text->n == 0 || tolower((unsigned char)text->s[0]) != (unsigned char)*word)
            return false;
        *text = str_after(*text, 1);
        *text = str_trim(str_after(*text, word[1] ? str_span(*text, '-') : 0));
    }
    return true;
}

typedef enum { NO_LABEL, COMMON_WORD, SURE_LABEL } Label;

/* A label may go on, as in "Total:" or "Total (40 rows)". */
static Label label_of(Str cell)
{
    for (size_t i = 0; i < COUNT(LABELS); i++) {
        Str rest = cell;
        if ((cell.s[0] | 0x20) == (LABELS[i][0] | 0x20) && take_label(&rest, LABELS[i]) &&
            (!rest.n || fits(rest, "@(:|：|@([(]|（)*[0-9])*")))
            return i < 2 && !rest.n ? COMMON_WORD : SURE_LABEL;
    }
    return NO_LABEL;
}

/* `rest` follows the line's first field that is not empty, which is the `place`-th. */
static Nonrow as_totals(const Layout *layout, Str first, size_t place, Str rest)
{
    Label label = label_of(first);
    if (label == NO_LABEL)
        return NONROW_NONE;
    size_t sums = 0, nulls = 0;
    for (Str cell; str_cut(&rest, layout->delimiter, &cell);) {
        cell = str_trim(cell);
        if (is_null(cell))
            nulls++;
        else if (is_made_of(cell, "0123456789-+$(.,%) ", true) && fits(cell, "*[0-9]*"))
            sums++; /* such as 1,234.50, -5%, ¥20 or 40笔 */
        else if (str_span(cell, '-') < cell.n)
            return NONROW_NONE;
    }
    if (place > 0 || 1 + sums + nulls < layout->width)
        return NONROW_TOTALS;
    if (sums == 0 || (label == COMMON_WORD && first.s[0] >= 'a')) /* a program's own category */
        return NONROW_NONE;
    /* A table stream may have been given its totals on purpose. */
    return label == SURE_LABEL && (layout->csv || layout->raw) ? NONROW_TOTALS
                                                               : NONROW_MAYBE_TOTALS;
}

Nonrow nonrow_of(const Layout *layout, const Dialect *dialect, Str line, bool bad)
{
    Str rest = line, first = {0};
    size_t place = 0;
    while (str_cut(&rest, layout->delimiter, &first) && (first = str_trim(first)).n == 0)
        place++;
    bool is_rule = is_made_of(line, "-=+|:,; \t\1", false) && fits(line, "*@(---|===)*");
    bool alone = bad && layout->width > 1 && !rest.s && place == 0;
    if (first.n == 0 || is_rule || (alone && fits(first, REMARK)))
        return NONROW_REMARK;
    if (str_starts(first, STR("sep=")) && line.n <= strlen("sep=;") + layout->width)
        return NONROW_REMARK;
    if (bad || (layout->header.n && (header_any_column(&dialect->columns, first) != NOT_FOUND ||
                                     names_find(&layout->header, first) != NOT_FOUND))) {
        Nonrow header = as_header(layout, dialect, line);
        if (header != NONROW_NONE)
            return header;
    }
    return as_totals(layout, first, place, rest);
}

static void allow_start(NonrowStarts *starts, const char *word)
{
    enum { SLACK = 12 }; /* for spaces, a colon or a count */
    uint32_t seconds = word[0] && word[1] ? 1U << (word[1] & 31) : UINT32_MAX;
    starts->seconds[tolower((unsigned char)*word)] |= seconds;
    starts->seconds[toupper((unsigned char)*word)] |= seconds;
    starts->longest = GREATER(starts->longest, strlen(word) + SLACK);
}

NonrowStarts nonrow_starts(const Layout *layout, const Dialect *dialect)
{
    static const char *const others[] = {"sep=", "-", "+", "=", " ", "\u00a0", "\u3000"};
    NonrowStarts starts = {0};
    if (!layout->has_nonrows)
        return starts;
    /* In a stream of one column, the header's word may well be a value. */
    if (layout->width == 1 && !(layout->header.n && (layout->csv || layout->raw)))
        return (NonrowStarts){.longest = MAX_LINE, .seconds[' '] = UINT32_MAX, .blanks_only = true};
    for (size_t i = 0; i < COUNT(others); i++)
        allow_start(&starts, others[i]);
    for (size_t i = 0; i < COUNT(LABELS); i++)
        allow_start(&starts, LABELS[i]);
    for (size_t i = 0; i < layout->header.n; i++)
        allow_start(&starts, layout->header.name[i]);
    for (size_t i = 0; layout->header.n && i < dialect->columns.n; i++)
        allow_start(&starts, dialect->columns.name[i]);
    return starts;
}
