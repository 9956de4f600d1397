#include "rows/input.h"

#include <stdlib.h>
#include <strings.h>

#include "bytes/listing.h"
#include "rows/field.h"
#include "rows/header.h"

enum { HEADROOM = 4096 }; /* left before a chunk, for the start of its first line */

static void fail(Page *page, uint64_t line, const char *fault)
{
    free(page->fault);
    page->fault = str_copy(str(fault));
    page->fault_line = line;
}

void input_claim(Input *input, Page *page, size_t size)
{
    if (input->opening.framed) {
        page_free(page);
        *page = input->opening;
        input->opening = (Page){0};
        return;
    }
    if (!input->source) {
        input->source = source_open(input->path);
        if (input->dialect->encoding && !source_is_table(input->source))
            recode_open(&input->recoder, input->dialect->encoding);
    }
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

/* Settles the file's format from its top, and drops what stands above the header. */
static void survey(Input *input, Page *page)
{
    const Dialect *dialect = input->dialect;
    Str *top = &page->text;
    bool lines = dialect->format == FORMAT_LINES, table = source_is_table(input->source);
    if (str_starts(*top, STR("\xff\xfe")) || str_starts(*top, STR("\xfe\xff")) ||
        (top->n >= 4 && ((!top->s[0] && !top->s[2]) || (!top->s[1] && !top->s[3]))))
        fail(page, 1, "this is UTF-16, not UTF-8: " NAME_THE_ENCODING);
    if (str_starts(*top, STR("\ufeff")))
        *top = str_after(*top, 3);
    if ((input->cr_lines = !str_has(*top, '\n') && str_has(*top, '\r')))
        translate_cr(*top);

    bool by_name = dialect->format == FORMAT_BY_NAME || dialect->format == FORMAT_HIVE;
    Header header = {.found = !dialect->columns.n,
                     .csv = dialect->format == FORMAT_CSV || (by_name && named_csv(input->path))};
    header.delimiter = dialect->delimiter ? dialect->delimiter : header.csv ? ',' : '\t';
    if (table)
        header = (Header){.found = true, .delimiter = '\t'};
    else if (dialect->optional)
        header = header_find(header, *top, dialect);

    *top = str_after(*top, header.offset);
    page->skipped = header.lines;
    page->titles = header.titles;
    if (header.csv)
        input->csv = csv_open(&header, dialect->optional != NULL);
    input->layout.delimiter = lines && !table ? '\n' : header.csv ? '\t' : header.delimiter;
    input->layout.raw = dialect->format == FORMAT_HIVE && !header.csv && !table;
    input->layout.csv = header.csv;
    input->layout.verbatim = lines;
    input->layout.wrapped = lines && table;
    input->layout.exact_nulls = str_ends(str(input->path), STR(TABLE_STREAM_ENDING));
    input->headed = !header.found;
    input->surveyed = true;
}

/* Holds text back until there is enough to survey. */
static void gather_top(Input *input, Page *page, bool last)
{
    buf_put(&input->carry, page->text);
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
            fail(page, NEXT_LINE, "the line is longer than the limit of 16 MiB");
            return;
        }
    }
}

/* Puts what the last page left before the text, and leaves the unfinished line to the next. */
static void stitch(Input *input, Page *page, bool last)
{
    Buf *carry = &input->carry;
    Str *text = &page->text;
    if (carry->n + text->n > MAX_LINE)
        limit_lines(page, carry->n);
    if (last && !page->fault && (text->n ? text->s[text->n - 1] != '\n' : carry->n != 0))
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
    buf_put(carry, tail);
}

static void convert_csv(Input *input, Page *page, bool last)
{
    page->spare.n = 0;
    const char *fault =
        csv_convert(input->csv, page->text, last && !page->fault, &page->spare, &page->numbers);
    page->text = buf_str(&page->spare);
    if (fault)
        fail(page, csv_line(input->csv), fault);
}

static void take_header(Input *input, Page *page)
{
    for (Str line; !input->headed && page->text.n; page->skipped++) {
        str_cut(&page->text, '\n', &line);
        line.n -= str_ends(line, STR("\r"));
        if (input->csv)
            memmove(page->numbers.s, page->numbers.s + sizeof(uint64_t),
                    page->numbers.n -= sizeof(uint64_t));
        char *fault =
            (input->headed = line.n != 0) ? layout_read_header(&input->layout, line) : NULL;
        if (fault) {
            fail(page, page->skipped + 1, fault);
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
        fail(page, 0, chunk->fault);
    if (input->recoder.converter) {
        page->spare.n = 0;
        buf_push(&page->spare, HEADROOM);
        recode(&input->recoder, page->text, chunk->last, &page->spare);
        buf_swap(&page->spare, &chunk->text);
        page->text = str_after(buf_str(&chunk->text), HEADROOM);
    }
    if (!input->surveyed)
        gather_top(input, page, chunk->last);
    else if (input->cr_lines)
        translate_cr(page->text);
    if (page->fault && page->fault_line == 1)
        page->text.n = 0;
    if (input->surveyed) {
        (input->csv ? convert_csv : stitch)(input, page, chunk->last);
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
        page.skipped = skipped += page.skipped;
        page.titles = titles += page.titles;
    } while (!(input->surveyed && input->headed) && !page.chunk.last && !page.fault);
    input->opening = page;
}

void input_reset(Input *input)
{
    close_input(input);
    page_free(&input->opening);
    *input = (Input){.path = input->path, .dialect = input->dialect, .layout = input->layout};
}

void page_free(Page *page)
{
    buf_free(&page->chunk.text);
    buf_free(&page->chunk.packed.stored);
    buf_free(&page->spare);
    buf_free(&page->numbers);
    free(page->fault);
    *page = (Page){0};
}
