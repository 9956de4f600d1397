#include "rows/margin.h"

#include <ctype.h>
#include <fnmatch.h>

#include "rows/field.h"
#include "rows/header.h"

static bool is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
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

/* As SQL clients draw them: ----+----. */
static bool is_rule(Str line, char delimiter)
{
    for (size_t i = 0; i < line.n; i++)
        if (line.s[i] != delimiter && !is_one_of(line.s[i], "-=+|:, "))
            return false;
    return memmem(line.s, line.n, "---", 3) || memmem(line.s, line.n, "===", 3);
}

/* What SQL clients, Spark, pg_dump and tail print beside the rows, or a comment. */
static bool is_tool_message(Str line)
{
    static const char *const patterns[] = {"([0-9]* row*)",
                                           "([0-9]* 行*)",
                                           "[0-9]* row* selected*",
                                           "[0-9]* row* in set*",
                                           "Time taken: *",
                                           "only showing top [0-9]* row*",
                                           "==> * <==",
                                           "WARN*: *",
                                           "OK",
                                           "\\\\.",
                                           "#*"};
    char text[128] = {0};
    memcpy(text, line.s, LESSER(line.n, sizeof text - 1));
    for (size_t i = 0; i < COUNT(patterns); i++)
        if (fnmatch(patterns[i], text, 0) == 0)
            return true;
    return false;
}

static Margin as_header(const Layout *layout, const Dialect *dialect, Str line)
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
        return MARGIN_REMARK;
    if (named < 2 || !header_names_enough(dialect, named))
        return MARGIN_NONE;
    for (size_t i = 0; i < dialect->columns.n; i++)
        bound += layout->from[i] != NOT_FOUND;
    bool same = cells == layout->width && in_place == bound && named == bound;
    return same ? MARGIN_REMARK : MARGIN_OTHER_HEADER;
}

static bool is_known_name(const Layout *layout, const Dialect *dialect, Str cell)
{
    return header_any_column(&dialect->columns, cell) != NOT_FOUND ||
           names_find(&layout->header, cell) != NOT_FOUND;
}

/* Such as 1,234.50, -5%, ¥20 or 40笔. */
static bool is_sum(Str cell)
{
    bool digits = false;
    for (size_t i = 0; i < cell.n; i++) {
        char c = cell.s[i];
        if (!is_digit(c) && !(c & 0x80) && !is_one_of(c, digits ? ".,%) " : "-+$(. "))
            return false;
        digits |= is_digit(c);
    }
    return digits;
}

typedef enum { NO_LABEL, COMMON_WORD, SURE_LABEL } Label;

/* In lower case, and without spaces. */
static const struct {
    const char *word;
    Label label;
} LABELS[] = {
    {"grandtotal", SURE_LABEL}, {"subtotal", SURE_LABEL}, {"totals", SURE_LABEL},
    {"total", COMMON_WORD},     {"sum", COMMON_WORD},     {"合计", SURE_LABEL},
    {"总计", SURE_LABEL},       {"小计", SURE_LABEL},     {"共计", SURE_LABEL},
    {"累计", SURE_LABEL},       {"总和", SURE_LABEL},     {"汇总", SURE_LABEL},
    {"本页合计", SURE_LABEL},   {"本页小计", SURE_LABEL}, {"本日合计", SURE_LABEL},
    {"本月合计", SURE_LABEL},   {"合計", SURE_LABEL},     {"總計", SURE_LABEL},
    {"小計", SURE_LABEL},
};

/* Takes a word from the front of the text, where it may be spaced out: Sub-total, or 合　计. */
static bool take_label(Str *text, const char *word)
{
    for (; *word; word++) {
        *text = str_trim(str_after(*text, str_span(*text, '-')));
        if (text->n == 0 || tolower((unsigned char)text->s[0]) != (unsigned char)*word)
            return false;
        *text = str_after(*text, 1);
    }
    *text = str_trim(*text);
    return true;
}

/* As in "Total:" or "Total (40 rows)". */
static bool begins_remark(Str text)
{
    if (str_starts(text, STR(":")) || str_starts(text, STR("：")))
        return true;
    bool brackets = str_starts(text, STR("(")) || str_starts(text, STR("（"));
    for (size_t i = 0; brackets && i < text.n; i++)
        if (is_digit(text.s[i]))
            return true;
    return false;
}

static Label label_of(Str cell)
{
    for (size_t i = 0; i < COUNT(LABELS); i++) {
        Str rest = cell;
        if ((cell.s[0] | 0x20) != (LABELS[i].word[0] | 0x20) || !take_label(&rest, LABELS[i].word))
            continue;
        if (rest.n == 0)
            return LABELS[i].label;
        if (begins_remark(rest))
            return SURE_LABEL;
    }
    return NO_LABEL;
}

/* `rest` follows the line's first field that is not empty, which is the `place`-th. */
static Margin as_totals(const Layout *layout, Str first, size_t place, Str rest)
{
    Label label = label_of(first);
    if (label == NO_LABEL)
        return MARGIN_NONE;
    size_t sums = 0, nulls = 0;
    for (Str cell; str_cut(&rest, layout->delimiter, &cell);) {
        cell = str_trim(cell);
        if (is_sum(cell))
            sums++;
        else if (is_null(cell))
            nulls++;
        else if (str_span(cell, '-') < cell.n)
            return MARGIN_NONE;
    }
    if (place > 0 || 1 + sums + nulls < layout->width)
        return MARGIN_TOTALS;
    if (sums == 0 || (label == COMMON_WORD && first.s[0] >= 'a')) /* a program's own category */
        return MARGIN_NONE;
    /* A table stream may have been given its totals on purpose. */
    return label == SURE_LABEL && (layout->csv || layout->raw) ? MARGIN_TOTALS
                                                               : MARGIN_MAYBE_TOTALS;
}

Margin margin_of(const Layout *layout, const Dialect *dialect, Str line, bool bad)
{
    Str rest = line, first = {0};
    size_t place = 0;
    while (str_cut(&rest, layout->delimiter, &first) && (first = str_trim(first)).n == 0)
        place++;
    if (first.n == 0 || is_rule(line, layout->delimiter))
        return MARGIN_REMARK;
    if (str_starts(first, STR("sep=")) && line.n <= strlen("sep=;") + layout->width)
        return MARGIN_REMARK;
    if (bad && layout->width > 1 && !rest.s && place == 0 && is_tool_message(first))
        return MARGIN_REMARK;
    if (bad || (layout->header.n && is_known_name(layout, dialect, first))) {
        Margin header = as_header(layout, dialect, line);
        if (header != MARGIN_NONE)
            return header;
    }
    return as_totals(layout, first, place, rest);
}

static void allow_length(uint8_t *shortest, size_t length)
{
    if (!*shortest || length < *shortest)
        *shortest = (uint8_t)LESSER(length, UINT8_MAX);
}

static void allow_start(MarginStarts *starts, const char *word)
{
    enum { SLACK = 12 }; /* for spaces, a colon or a count */
    starts->longest = GREATER(starts->longest, strlen(word) + SLACK);
    allow_length(&starts->shortest[tolower((unsigned char)*word)], strlen(word));
    allow_length(&starts->shortest[toupper((unsigned char)*word)], strlen(word));
}

MarginStarts margin_starts(const Layout *layout, const Dialect *dialect)
{
    static const char *const others[] = {"sep=", "-", "+", "=", " ", "\u00a0", "\u3000"};
    MarginStarts starts = {0};
    if (!layout->has_margins)
        return starts;
    /* In a stream of one column, the header's word may well be a value. */
    if (layout->width == 1 && !(layout->header.n && (layout->csv || layout->raw)))
        return (MarginStarts){.longest = MAX_LINE, .shortest[' '] = 1, .blanks_only = true};
    for (size_t i = 0; i < COUNT(others); i++)
        allow_start(&starts, others[i]);
    for (size_t i = 0; i < COUNT(LABELS); i++)
        allow_start(&starts, LABELS[i].word);
    for (size_t i = 0; i < layout->header.n; i++)
        allow_start(&starts, layout->header.name[i]);
    for (size_t i = 0; layout->header.n && i < dialect->columns.n; i++)
        allow_start(&starts, dialect->columns.name[i]);
    return starts;
}
