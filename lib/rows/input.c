#include "rows/input.h"

#include <stdlib.h>
#include <strings.h>

#include "packed/foreign.h"
#include "rows/field.h"
#include "rows/header.h"
#include "system/listing.h"

enum { HEADROOM = 4096 }; /* left before a chunk, for the start of its first line */

/* logrotate's copytruncate leaves a hole of NUL bytes. UTF-32 begins with at most three. */
enum { LEAST_HOLE = 4 };

void page_fail(Page *page, uint64_t line, const char *fault)
{
    free(page->fault);
    page->fault = str_copy(str(fault));
    page->fault_line = line;
}

/* Whatever the command was told of its inputs. */
static bool is_table_stream(const Input *input)
{
    return input->stored || source_is_table(input->source);
}

void input_open(Input *input)
{
    input->source = source_open(input->path);
    if (input->encoding && !is_table_stream(input))
        recode_open(&input->recoder, input->encoding);
}

void input_claim(Input *input, Page *page, size_t size)
{
    if (input->opening.framed) {
        page_free(page);
        *page = input->opening;
        input->opening = (Page){0};
        return;
    }
    if (!input->source)
        input_open(input);
    page->framed = false;
    page->numbers.n = page->skipped = page->titles = page->chunk.text.n = 0;
    buf_push(&page->chunk.text, HEADROOM);
    source_claim(input->source, &page->chunk, size);
}

static bool named_csv(const char *path)
{
    Str name = unpacked_name(str(path));
    return name.n >= 4 && strncasecmp(name.s + name.n - 4, ".csv", 4) == 0;
}

static void translate_cr(Str text)
{
    for (char *p = (char *)text.s; (p = memchr(p, '\r', (size_t)(text.s + text.n - p)));)
        *p = '\n';
}

/* Old Excel for the Mac ends rows with CR, and writes LF for a break inside a quoted cell. */
static bool has_cr_lines(Str top)
{
    Str rest = top, line;
    str_cut(&rest, '\n', &line);
    const char *cr = memchr(line.s, '\r', line.n);
    if (!cr || !rest.s)
        return cr != NULL;
    bool in_quotes = false, ends_row = false;
    for (size_t i = 0; i < line.n; i++) {
        in_quotes ^= line.s[i] == '"';
        ends_row |= line.s[i] == '\r' && !in_quotes;
    }
    return ends_row && in_quotes;
}

static const char *why_not_text(Str top)
{
    bool marked = str_starts(top, STR("\xff\xfe")) || str_starts(top, STR("\xfe\xff"));
    bool halves = top.n >= 4 && ((!top.s[0] && !top.s[2]) || (!top.s[1] && !top.s[3]));
    const char *refusal = foreign_format(top, STR(""));
    return !refusal && (marked || halves) ? "this is UTF-16, not UTF-8: " NAME_THE_ENCODING
                                          : refusal;
}

static Header find_header(const Input *input, Str top)
{
    const Dialect *dialect = input->dialect;
    if (is_table_stream(input))
        return (Header){.found = true, .delimiter = '\t'};
    bool by_name =
        dialect->format == FORMAT_BY_NAME || (dialect->format == FORMAT_HIVE && !dialect->lenient);
    Header header = {.found = !dialect->columns.n,
                     .csv = dialect->format == FORMAT_CSV || (by_name && named_csv(input->path)),
                     .settled = dialect->delimiter != 0};
    header.delimiter = header.csv ? ',' : '\t';
    if (header.settled)
        header.delimiter = dialect->delimiter;
    if (header.csv || dialect->optional || (by_name && header.found))
        header = header_preface(header, top, dialect);
    return dialect->optional ? header_find(header, top, dialect) : header;
}

static void set_layout(Input *input, const Header *header)
{
    const Dialect *dialect = input->dialect;
    Layout *layout = &input->layout;
    bool lines = dialect->format == FORMAT_LINES, table = is_table_stream(input);
    layout->delimiter = header->csv ? '\t' : header->delimiter; /* CSV is converted first */
    if (lines && !table)
        layout->delimiter = '\n';
    bool hive = dialect->format == FORMAT_HIVE || header->delimiter == '\1';
    layout->raw = hive && !header->csv && !table;
    layout->stored = input->stored;
    layout->csv = header->csv;
    layout->aligned = header->aligned;
    layout->trailing = header->trailing;
    layout->verbatim = lines;
    layout->wrapped = lines && table;
    layout->exact_nulls = str_ends(str(input->path), STR(TABLE_STREAM_ENDING));
    layout->has_nonrows = dialect->optional && !table && dialect->format != FORMAT_TSV;
    layout->foreign = layout->has_nonrows || header->csv || (lines && !table);
}

/* Settles the file's format from its top, and drops what stands above the header. */
static void survey(Input *input, Page *page)
{
    Str *top = &page->text;
    if (str_span(*top, 0) >= LEAST_HOLE)
        *top = str_after(*top, str_span(*top, 0));
    const char *fault = why_not_text(*top);
    if (fault) {
        page_fail(page, 1, fault);
        top->n = 0;
    }
    *top = without_byte_order_mark(*top);
    input->cr_lines = has_cr_lines(*top);
    if (input->cr_lines)
        translate_cr(*top);

    Header header = find_header(input, *top);
    *top = str_after(*top, header.offset);
    if (header.unknown_line) {
        char *refusal = header_refusal(input->dialect, NULL);
        page_fail(page, header.unknown_line, refusal);
        free(refusal);
        top->n = 0;
    }
    page->skipped = header.lines;
    page->titles = header.titles;
    if (header.csv)
        input->csv = csv_open(&header, input->dialect);
    set_layout(input, &header);
    input->headed = !header.found;
    input->surveyed = true;
}

/* Holds text back until there is enough to survey. */
static void gather_top(Input *input, Page *page, bool last)
{
    buf_put(&input->carry, page->text);
    size_t hole = str_span(buf_str(&input->carry), 0);
    if (hole > LEAST_HOLE)
        buf_drop(&input->carry, hole - LEAST_HOLE);
    bool a_line = str_has(page->text, '\n') && input->carry.n >= 4;
    page->text.n = 0;
    if (last || page->fault || input->carry.n >= HEADER_REACH ||
        (a_line && !input->dialect->optional)) {
        buf_swap(&input->carry, &page->chunk.text);
        input->carry.n = 0;
        page->text = buf_str(&page->chunk.text);
        survey(input, page);
    }
}

/* Ends the text before its first line that is too long. */
static void limit_lines(Page *page, size_t carried)
{
    for (Str rest = page->text, line; str_cut(&rest, '\n', &line); carried = 0) {
        if (carried + line.n - str_ends(line, STR("\r")) > MAX_LINE) {
            page->text.n = (size_t)(line.s - page->text.s);
            page_fail(page, NEXT_LINE, "the line is longer than the limit of 16 MiB");
            return;
        }
    }
}

/* DOS ends a file with Ctrl-Z, and a block copy with NUL bytes. */
static Str without_end_marks(Str text)
{
    while (text.n && (text.s[text.n - 1] == 0 || text.s[text.n - 1] == '\x1a'))
        text.n--;
    return text;
}

/* Puts what the last page left before the text, and leaves the unfinished line to the next. */
static void keep_whole_lines(Input *input, Page *page, bool last)
{
    Buf *carry = &input->carry;
    Str *text = &page->text;
    if (last)
        *text = without_end_marks(*text);
    if (last && text->n == 0)
        carry->n = without_end_marks(buf_str(carry)).n;
    if (carry->n + text->n > MAX_LINE)
        limit_lines(page, carry->n);
    bool line_is_open = text->n ? text->s[text->n - 1] != '\n' : carry->n != 0;
    if (last && line_is_open && !page->fault)
        ((char *)text->s)[text->n++] = '\n'; /* into the slack */

    const char *newline = memrchr(text->s, '\n', text->n);
    Str tail = str_after(*text, newline ? (size_t)(newline + 1 - text->s) : 0);
    text->n -= tail.n;
    if (newline && carry->n > (size_t)(text->s - page->chunk.text.s)) {
        buf_put(carry, *text);
        buf_swap(carry, &page->spare);
        *text = buf_str(&page->spare);
    } else if (newline && carry->n) {
        *text = (Str){memcpy((char *)text->s - carry->n, carry->s, carry->n), carry->n + text->n};
    }
    if (newline)
        carry->n = 0;
    if (carry->n == 0 && input->layout.foreign) /* a hole may be longer than any line */
        tail = str_after(tail, str_span(tail, 0));
    buf_put(carry, tail);
}

static void recode_page(Input *input, Page *page)
{
    bool is_marked = !input->surveyed && !input->carry.n && str_starts(page->text, BYTE_ORDER_MARK);
    page->spare.n = 0;
    buf_push(&page->spare, HEADROOM);
    recode(&input->recoder, page->text, page->chunk.last, &page->spare);
    buf_swap(&page->spare, &page->chunk.text);
    page->text = str_after(buf_str(&page->chunk.text), HEADROOM);
    if (is_marked && !str_starts(page->text, BYTE_ORDER_MARK)) {
        page_fail(
            page, 1,
            "this begins with the byte order mark of UTF-8, but another encoding is named for it");
        page->text.n = 0;
    }
}

static void convert_csv(Input *input, Page *page, bool last)
{
    page->records.n = 0;
    const char *fault =
        csv_convert(input->csv, page->text, last && !page->fault, &page->records, &page->numbers);
    page->text = buf_str(&page->records);
    if (fault)
        page_fail(page, csv_line(input->csv), fault);
    else if (page->fault && page->fault_line == NEXT_LINE)
        page->fault_line = csv_line(input->csv);
}

static void take_header(Input *input, Page *page)
{
    for (Str line; input->passed < input->dialect->skip && page->text.n; page->skipped++) {
        str_cut(&page->text, '\n', &line);
        if (input->csv)
            ARRAY_DROP(&page->numbers, 1);
        input->passed++;
    }
    for (Str line; !input->headed && page->text.n; page->skipped++) {
        str_cut(&page->text, '\n', &line);
        while (str_ends(line, STR("\r")))
            line.n--;
        if (input->csv)
            ARRAY_DROP(&page->numbers, 1);
        input->headed = str_span(line, ' ') < line.n;
        char *fault = input->headed ? layout_read_header(&input->layout, line) : NULL;
        if (!input->dialect->optional)
            layout_name_blanks(&input->layout);
        if (fault) {
            page_fail(page, page->skipped + 1, fault);
            page->text.n = 0;
            free(fault);
        }
    }
}

static void close_input(Input *input)
{
    if (input->source)
        source_close(input->source);
    if (input->recoder.converter)
        recode_close(&input->recoder);
    if (input->csv)
        csv_close(input->csv);
    buf_free(&input->carry);
    input->source = NULL;
    input->recoder.converter = NULL;
    input->csv = NULL;
}

void input_frame(Input *input, Page *page)
{
    Chunk *chunk = &page->chunk;
    page->framed = true;
    page->text = input->failed ? STR("") : str_after(buf_str(&chunk->text), HEADROOM);
    if (input->failed)
        return;
    if (chunk->fault)
        page_fail(page, 0, chunk->fault);
    if (input->recoder.converter)
        recode_page(input, page);
    if (!input->surveyed)
        gather_top(input, page, chunk->last);
    else if (input->cr_lines)
        translate_cr(page->text);
    if (input->surveyed) {
        keep_whole_lines(input, page, chunk->last);
        if (input->csv)
            convert_csv(input, page, chunk->last);
        take_header(input, page);
    }
    input->failed = page->fault != NULL;
    if (chunk->last)
        close_input(input);
}

void input_peek(Input *input, size_t size)
{
    Page page = {0};
    uint64_t skipped = 0, titles = 0;
    do {
        input_claim(input, &page, size);
        source_fill(input->source, &page.chunk);
        input_frame(input, &page);
        skipped += page.skipped;
        titles += page.titles;
    } while (!(input->surveyed && input->headed) && !page.chunk.last && !page.fault);
    page.skipped = skipped;
    page.titles = titles;
    input->opening = page;
}

void input_reset(Input *input)
{
    close_input(input);
    page_free(&input->opening);
    *input = (Input){input->path, input->dialect, input->stored, input->encoding,
                     .layout = input->layout};
}

void page_free(Page *page)
{
    chunk_free(&page->chunk);
    buf_free(&page->spare);
    buf_free(&page->records);
    ARRAY_FREE(&page->numbers);
    free(page->fault);
    *page = (Page){0};
}
