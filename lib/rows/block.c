#include "rows/block.h"

#include <stdio.h>
#include <stdlib.h>

#include "rows/nonrow.h"

/* A line as a row of its own file. */
static inline Row line_at(const Block *block, uint32_t line)
{
    const uint32_t *first = block->marks.lines.item + line;
    const uint32_t *start = block->marks.starts.item + first[0];
    return (Row){block->page.text.s, start, first[1] - first[0], line, true};
}

static bool has_nonrow(const Block *block)
{
    const Layout *layout = &block->input->layout;
    if (layout->nonrows.blanks_only && !str_has(block->page.text, ' '))
        return false;
    for (uint32_t i = 0; i < block->lines; i++) {
        Row line = line_at(block, i);
        if (may_be_nonrow(&layout->nonrows, row_field(&line, 0)) &&
            nonrow_of(layout, &block->reader->dialect, row_text(&line), false) != NONROW_NONE)
            return true;
    }
    return false;
}

void block_mark(Block *block)
{
    block->next = block->lines = block->blanks = 0;
    memset(block->oddities, 0, sizeof block->oddities);
    if (block->page.text.n == 0)
        return;
    const Layout *layout = &block->input->layout;
    scanner()->mark(&block->marks, block->page.text, layout->delimiter);
    block->lines = (uint32_t)block->marks.lines.n - 1;
    block->odd = block->marks.odd.item;
    bool clean =
        !layout->wrapped && !layout->aligned && !(layout->nonrows.longest && has_nonrow(block));
    block->clean_width = clean ? (uint32_t)layout->width : 0;
    block->quick_width = layout->direct ? block->clean_width : 0;
}

static Str without_cr(Str text)
{
    return (Str){text.s, text.n - (text.n && text.s[text.n - 1] == '\r')};
}

/* A line without its end or any marks before it. Python on Windows ends lines with CR CR LF. */
static inline Str text_of(const Layout *layout, const Row *line)
{
    Str text = without_cr(row_text(line));
    return layout->foreign ? without_cr(without_marks(text)) : text;
}

typedef struct {
    bool backslash, nul, inner_cr, doubtful;
} OddBytes;

static OddBytes pass_odd_bytes(Block *block, const Row *line)
{
    OddBytes found = {0};
    for (uint32_t end = line->start[line->width]; *block->odd < end; block->odd++) {
        char c = line->base[*block->odd];
        found.backslash |= c == '\\';
        found.nul |= c == '\0';
        found.inner_cr |= c == '\r' && *block->odd != end - 2;
        /* The odd byte may be the one that should have continued a character. */
        found.doubtful |=
            (c & 0x80) || (*block->odd > line->start[0] && (line->base[*block->odd - 1] & 0x80));
    }
    return found;
}

static char *copy_escaping(char *to, Str field, bool raw)
{
    for (size_t i = 0; i < field.n; i++) {
        char c = field.s[i];
        /* A backslash that was literal must not pair up with an escape that is made here. */
        bool pair = !raw && c == '\\' && i + 1 < field.n && field.s[i + 1] != '\t' &&
                    field.s[i + 1] != '\r';
        if (c == '\t' || c == '\r' || c == '\\')
            *to++ = '\\';
        if (pair)
            *to++ = field.s[++i];
        else if (c == '\t')
            *to++ = 't';
        else
            *to++ = c == '\r' ? 'r' : c;
    }
    return to;
}

/* Copies a line into the table's order of columns and the stream's spelling. */
static Row rewrite(Block *block, const Row *line, bool escape)
{
    const Layout *layout = &block->input->layout;
    size_t width = block->reader->columns.n, length = row_text(line).n;
    uint32_t *start =
        arena_take(&block->arena, (width + 1) * (sizeof *start + 1 + NULL_FIELD.n) +
                                      (escape ? 2 : 1) * length + layout->fixed_length);
    char *base = (char *)(start + width + 1), *to = base;
    for (size_t i = 0; i < width; i++) {
        size_t from = layout->from[i];
        Str field = from < line->width  ? row_field(line, from)
                    : from == NOT_FOUND ? str(layout->fixed[i])
                                        : NULL_FIELD;
        if (from == 0 && layout->foreign)
            field = without_marks(field);
        if (from == line->width - 1)
            field = layout->foreign ? without_cr(without_cr(field)) : without_cr(field);
        if (layout->aligned)
            field = str_trim(field);
        start[i] = (uint32_t)(to - base);
        if (escape && from != NOT_FOUND && !is_null(field))
            to = copy_escaping(to, field, layout->raw);
        else
            to = mempcpy(to, field.s, field.n);
        *to++ = '\t';
    }
    start[width] = (uint32_t)(to - base);
    return (Row){base, start, (uint32_t)width, line->line, !escape && !layout->fixed_length};
}

static Row unwrap(Block *block, uint32_t line, Str field)
{
    Buf unescaped = {0};
    Str value = field_value(field, &unescaped);
    uint32_t *start = arena_take(&block->arena, 2 * sizeof *start + value.n + 1);
    char *base = (char *)(start + 2);
    start[0] = 0;
    start[1] = (uint32_t)value.n + 1;
    *(char *)mempcpy(base, value.s, value.n) = '\n';
    buf_free(&unescaped);
    return (Row){base, start, 1, line, false};
}

/* The line has a backslash before a tab, or before the line end at either side of it. */
static bool is_cut_at_escape(const Row *line, Str text)
{
    Str before = {line->base, line->start[0]};
    return memmem(text.s, text.n, "\\\t", 2) || str_ends(text, STR("\\")) ||
           str_ends(before, STR("\\\n"));
}

static bool is_well_formed(Block *block, const Row *line, Str text, OddBytes odd)
{
    char reason[96];
    const Layout *layout = &block->input->layout;
    size_t width = layout->width;
    const char *encoding = block->input->encoding;
    bool garbled = odd.doubtful && !utf8_valid(text);
    bool misshapen = line->width != width && !block->reader->dialect.lenient;
    bool cut = misshapen && !garbled && !layout->csv && is_cut_at_escape(line, text);
    block->oddities[CUT_AT_ESCAPE] += cut;
    if (garbled && encoding)
        snprintf(reason, sizeof reason, "not in the encoding %s", encoding);
    else if (garbled)
        snprintf(reason, sizeof reason, "not UTF-8; " NAME_THE_ENCODING);
    else if (odd.nul && layout->foreign && memmem(text.s, text.n, (char[8]){0}, 8))
        snprintf(reason, sizeof reason, "has a run of NUL bytes, where a write was lost");
    else if (misshapen)
        snprintf(reason, sizeof reason, "has %u field%s, not %zu%s", line->width,
                 line->width == 1 ? "" : "s", width,
                 cut ? ", and is cut at a backslash, as by INTO OUTFILE" : "");
    else if (layout->trailing && !str_ends(text, BYTES(layout->delimiter)))
        snprintf(reason, sizeof reason, "has a field after the last column");
    else
        return true;
    reject_line(block, line->line, NULL, reason, text);
    return false;
}

static bool is_blank(const Layout *layout, const Row *line, Str text)
{
    if (text.n == 0)
        return layout->skips_empty;
    if (layout->skips_blank && text.n == line->width - 1)
        return true;
    if (layout->verbatim || (layout->skips_blank && line->width < layout->width))
        return str_trim(text).n == 0;
    return line->width < layout->width && str_span(text, ' ') == text.n;
}

/* The lines from this one on cannot be read, so the block ends with a fault. */
static void stop_at_header(Block *block, uint32_t line)
{
    Page *page = &block->page;
    page_fail(page, page->numbers.n ? page->numbers.item[line] : NEXT_LINE,
              "a second header, with other columns than the lines above it: give the files that "
              "were joined here one by one");
    block->next = block->lines = line;
}

/* Accounts for a line if it is no row. */
static bool pass_nonrow(Block *block, const Row *line, bool bad)
{
    const Layout *layout = &block->input->layout;
    Nonrow nonrow = nonrow_of(layout, &block->reader->dialect, text_of(layout, line), bad);
    block->oddities[TOTALS_KEPT] += nonrow == NONROW_MAYBE_TOTALS && !bad;
    block->oddities[TOTALS_LEFT_OUT] += nonrow == NONROW_TOTALS;
    block->filtered += nonrow == NONROW_TOTALS || nonrow == NONROW_REMARK;
    if (nonrow == NONROW_OTHER_HEADER)
        stop_at_header(block, line->line);
    return nonrow != NONROW_NONE && nonrow != NONROW_MAYBE_TOTALS;
}

static Str first_field(const Layout *layout, Str text)
{
    Str first;
    str_cut(&text, layout->delimiter, &first);
    return first;
}

bool next_odd_row(Block *block, Row *row)
{
    while (block->next < block->lines) {
        const Layout *layout = &block->input->layout;
        Row line = line_at(block, block->next++);
        OddBytes odd = pass_odd_bytes(block, &line);
        Str text = text_of(layout, &line);
        if (layout->wrapped && is_null(text))
            text.n = 0;
        if (is_blank(layout, &line, text)) {
            block->blanks++;
            continue;
        }
        if (!is_well_formed(block, &line, text, odd))
            continue;
        if (layout->nonrows.longest && may_be_nonrow(&layout->nonrows, first_field(layout, text)) &&
            pass_nonrow(block, &line, false))
            continue;
        if (layout->wrapped) {
            *row = unwrap(block, line.line, text);
            return true;
        }
        bool tabs = layout->delimiter != '\t' && str_has(text, '\t');
        bool escape = !layout->verbatim && (odd.inner_cr || tabs || (odd.backslash && layout->raw));
        *row =
            layout->direct && !escape && line.width == layout->width && text.n == row_text(&line).n
                ? line
                : rewrite(block, &line, escape);
        row->plain &= !odd.backslash && !odd.nul;
        return true;
    }
    return false;
}

static size_t next_clean_lines(Block *block, Row *rows, size_t most)
{
    /* A copy stays in registers while rows are stored. */
    Block own;
    own.next = block->next, own.lines = block->lines, own.odd = block->odd;
    own.marks = block->marks, own.page.text = block->page.text;
    uint32_t width = block->clean_width;
    /* While pages are empty, another thread may still be setting the layout. */
    bool trailing = block->page.text.n && block->input->layout.trailing;
    size_t n = 0;
    while (n < most && next_clean_line(&own, width, &rows[n]) &&
           !(trailing && row_field(&rows[n], width - 1).n))
        n++;
    block->next += (uint32_t)n;
    return n;
}

size_t next_rows(Block *block, Row *rows, size_t most, bool *in_place)
{
    size_t n = next_clean_lines(block, rows, most);
    *in_place = n == most || (n && !block->quick_width);
    while (!*in_place && n < most && next_odd_row(block, &rows[n])) {
        n++;
        if (block->quick_width)
            n += next_clean_lines(block, rows + n, most - n);
        else if (next_clean_line(block, block->clean_width, &(Row){0}))
            return block->next--, n;
    }
    return n;
}

Str join_fields(Block *block, const Row *row, const size_t *columns, size_t n)
{
    Buf *key = &block->scratch;
    size_t start = key->n;
    for (size_t i = 0; i < n; i++) {
        if (i > 0)
            buf_putc(key, '\t');
        if (row->plain)
            buf_put(key, row_field(row, columns[i]));
        else
            put_canonical(key, row_field(row, columns[i]));
    }
    Str joined = arena_copy(&block->arena, str_after(buf_str(key), start));
    key->n = start;
    return joined;
}

/* Accounts for a line of the page that has failed as a row, if it was never meant as one. */
static bool pass_bad_line(Block *block, uint32_t line)
{
    Row whole = line_at(block, line);
    const Layout *layout = &block->input->layout;
    if (layout->verbatim && is_blank(layout, &whole, text_of(layout, &whole))) {
        block->blanks++;
        return true;
    }
    return layout->has_nonrows && pass_nonrow(block, &whole, true);
}

void reject_line(Block *block, uint32_t line, const char *column, const char *reason, Str value)
{
    if (block->has_page && pass_bad_line(block, line))
        return;
    Arena *arena = &block->complaints;
    uint64_t order = block->bad.n;
    size_t size = (column ? strlen(column) : 0) + strlen(reason) + sizeof "column : ";
    char *text = arena_take(arena, size);
    if (column)
        snprintf(text, size, "column %s: %s", column, reason);
    else
        snprintf(text, size, "%s", reason);
    *ARRAY_PUSH(&block->bad) = (BadLine){line, str(text), arena_copy(arena, value), .order = order};
    if (!block->tolerant)
        block->head->next = block->head->lines;
}

void reject_row(Block *block, const Row *row, size_t column, const char *reason)
{
    Buf value = {0};
    reject_line(block, row->line, block->reader->columns.name[column], reason,
                row_value(row, column, &value));
    buf_free(&value);
}

static int by_line(const void *left, const void *right)
{
    const BadLine *a = left, *b = right;
    return a->line != b->line ? ORDER(a->line, b->line) : ORDER(a->order, b->order);
}

void sort_bad_lines(Block *block)
{
    if (block->bad.n)
        qsort(block->bad.item, block->bad.n, sizeof(BadLine), by_line);
}

uint64_t block_line_number(const Block *block, uint32_t line)
{
    const Page *page = block->is_of_page ? &block->head->page : &(Page){0};
    return page->numbers.n ? page->numbers.item[line]
                           : block->origin->lines + page->skipped + line + 1;
}

Reject block_reject(const Block *block, const BadLine *bad)
{
    Reject reject = {block->origin->path, block_line_number(block, bad->line), bad->reason,
                     bad->value, bad->text.s ? bad->text : bad->value};
    if (block->is_of_page) {
        Row line = line_at(block->head, bad->line);
        reject.text = text_of(&block->origin->layout, &line);
    }
    return reject;
}
