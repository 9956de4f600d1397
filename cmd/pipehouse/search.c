#include "search.h"

#include <stdlib.h>

#include "people.h"
#include "rows/block.h"
#include "warehouse/manifest.h"
#include "warehouse/settings.h"
#include "json/parse.h"

typedef struct {
    const Search *search;
    Found *found;
    ARRAY(size_t) places; /* of the person: columns, or else slots of JSON */
    bool has_odd_path;    /* one of the person's lies in an array, and has no slot */
    JsonPaths *paths;     /* NULL unless the lines are JSON */
} Searcher;

/* Their memory serves one file after another. */
static Block block = {.head = &block, .has_page = true, .is_of_page = true, .tolerant = true};
static JsonParser parser;

const Names *person_keys(void)
{
    static Names keys;
    static bool is_known;
    if (is_known)
        return &keys;
    ARRAY_EACH (table, all_tables()) {
        const Names *paths = &people_of(*table)->paths;
        for (size_t i = 0; i < paths->n; i++) {
            const char *dot = strrchr(paths->name[i], '.');
            if (dot)
                names_add_new(&keys, str(compose(dot[1] == '"' ? "%s" : "\"%s\"", dot + 1)));
        }
    }
    is_known = true;
    return &keys;
}

static Str line_text(uint32_t line)
{
    return block_reject(&block, &(BadLine){.line = line}).text;
}

/* A line that is no row: it is misshapen, or its file lacks the person's columns. */
static bool is_about_them(const Searcher *searcher, Str line)
{
    const Search *search = searcher->search;
    if (search->reading != READ_ROWS)
        return mentions(search->ids, line, search->expected);
    if (searcher->paths)
        return mentions(search->ids, line, (Expected){NOT_FOUND, person_keys(), false});
    ARRAY_EACH (column, &searcher->places)
        if (mentions(search->ids, line, (Expected){.field = block.input->layout.from[*column]}))
            return true;
    return false;
}

static bool document_is_theirs(Searcher *searcher, Str line)
{
    Buf *field = &block.scratch;
    const char *brace = memchr(line.s, '{', line.n); /* a prefix may come first */
    if (!brace || json_parse(&parser, searcher->paths, str_after(line, (size_t)(brace - line.s))))
        return is_about_them(searcher, line);
    bool names_someone = false;
    ARRAY_EACH (slot, &searcher->places) {
        const JsonValue *value = &parser.values.item[*slot];
        if (value->kind == JSON_NULL)
            continue;
        names_someone = true;
        field->n = 0;
        json_put_field(field, value);
        if (is_one_of_ids(searcher->search->ids, (Str){field->s, field->n - 1}))
            return true;
    }
    return (!names_someone || searcher->has_odd_path) && is_about_them(searcher, line);
}

/* Undoes put_visible. */
static void put_original(Buf *out, Str visible)
{
    put_unescaped(out, visible);
    size_t n = 0;
    for (Str rest = buf_str(out); rest.n; n++) {
        bool is_hex = rest.n >= 4 && str_starts(rest, STR("\\x"));
        out->s[n] = is_hex ? (char)strtol((char[]){rest.s[2], rest.s[3], 0}, NULL, 16) : *rest.s;
        rest = str_after(rest, is_hex ? 4 : 1);
    }
    out->n = n;
}

/* The table that a path goes through, or NULL. */
static const Definition *table_of_path(Str path)
{
    for (Str name; str_cut(&path, '/', &name);)
        if (table_if_known(name))
            return table_if_known(name);
    return NULL;
}

static bool reject_is_theirs(Searcher *searcher, Str line)
{
    const Ids *ids = searcher->search->ids;
    const Definition *table = table_of_path(next_word(&line));
    Buf *text = &block.scratch;
    next_word(&line); /* the line's number */
    next_word(&line); /* the reason */
    text->n = 0;
    put_original(text, next_word(&line));
    const Names *columns = table ? &people_of(table)->columns : &(Names){0};
    for (size_t i = 0; i < columns->n; i++)
        if (mentions(ids, buf_str(text),
                     (Expected){.field = names_find(&table->schema.names, str(columns->name[i]))}))
            return true;
    return mentions(ids, buf_str(text), (Expected){NOT_FOUND, person_keys(), false});
}

static bool row_is_theirs(Searcher *searcher, const Row *row)
{
    if (searcher->search->reading == READ_REJECTS)
        return reject_is_theirs(searcher, row_text(row));
    if (searcher->search->reading == READ_TEXT)
        return is_about_them(searcher, row_text(row));
    if (searcher->paths)
        return document_is_theirs(searcher, row_text(row));
    bool has_column = false;
    ARRAY_EACH (column, &searcher->places) {
        has_column |= block.input->layout.from[*column] != NOT_FOUND;
        if (!row_is_null(row, *column) &&
            is_one_of_ids(searcher->search->ids, row_field(row, *column)))
            return true;
    }
    return !has_column && is_about_them(searcher, line_text(row->line));
}

static void take(Searcher *searcher, uint32_t line, Str shown)
{
    Found *found = searcher->found;
    uint64_t number = block_line_number(&block, line);
    *ARRAY_PUSH(&found->lines) = number;
    if (block.input->layout.csv) {
        Buf *record = &block.scratch;
        record->n = 0;
        put_unescaped(record, line_text(line));
        for (size_t i = 0; i < record->n; i++)
            if (record->s[i] == '\n')
                *ARRAY_PUSH(&found->lines) = ++number;
    }
    found->rows++;
    if (searcher->search->keeps_text) {
        buf_put(&found->text, shown);
        buf_putc(&found->text, '\n');
    }
}

static void search_block(Searcher *searcher)
{
    block_mark(&block);
    for (Row row; next_row(&block, &row);)
        if (row_is_theirs(searcher, &row))
            take(searcher, row.line, row_text(&row));
    ARRAY_EACH (bad, &block.bad)
        if (is_about_them(searcher, line_text(bad->line)))
            take(searcher, bad->line, line_text(bad->line));
    block.bad.n = 0;
    arena_reset(&block.arena);
    arena_reset(&block.complaints);
}

static void search_pages(Searcher *searcher, Reader *reader)
{
    Page *page = &block.page;
    Found *found = searcher->found;
    block.reader = reader;
    while (!page->fault && (block.origin = block.input = reader_claim(reader, page))) {
        source_fill(block.input->source, &page->chunk);
        found->is_columnar = source_is_table(block.input->source) &&
                             !str_ends(str(block.input->path), STR(TABLE_STREAM_ENDING));
        found->encoding = block.input->recoder.converter ? block.input->encoding : NULL;
        reader_frame(reader, block.input, page);
        found->cr_lines = block.input->cr_lines;
        search_block(searcher);
        block.input->lines += page->skipped + block.lines;
    }
    found->fault = page->fault ? keep(str(page->fault)) : NULL;
    page_free(page);
}

static Dialect prepare(Searcher *searcher)
{
    const Definition *table = searcher->search->table;
    Dialect dialect = {.format = FORMAT_LINES};
    if (table && table->raw)
        dialect.encoding = table->schema.encoding ? table->schema.encoding : setting("ENCODING");
    if (dialect.encoding && !*dialect.encoding)
        dialect.encoding = NULL;
    if (!table || searcher->search->reading != READ_ROWS)
        return dialect;

    const People *people = people_of(table);
    if (people->paths.n) {
        searcher->paths = keep_zeroed(sizeof *searcher->paths);
        json_paths_init(searcher->paths);
        for (size_t i = 0, slot; i < people->paths.n; i++) {
            if (*people->paths.name[i] == '$' &&
                !json_paths_add(searcher->paths, people->paths.name[i], &slot))
                *ARRAY_PUSH(&searcher->places) = slot;
            else
                searcher->has_odd_path = true;
        }
        return dialect;
    }
    for (size_t i = 0; i < people->columns.n; i++)
        *ARRAY_PUSH(&searcher->places) =
            names_find(&table->schema.names, str(people->columns.name[i]));
    dialect.format = table->raw ? FORMAT_HIVE : FORMAT_TSV;
    schema_dialect(&table->schema, &dialect);
    return dialect;
}

static int compare_lines(const void *a, const void *b)
{
    return ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

Found search_file(const Search *search, const char *path)
{
    Found found = {0};
    Searcher searcher = {.search = search, .found = &found};
    Dialect dialect = prepare(&searcher);
    if (search->keeps_text && dialect.columns.n)
        buf_printf(&found.text, "%s\n", search->table->header);
    Reader *reader = reader_open(&(Names){.name = (char **)&path, .n = 1}, &dialect);
    search_pages(&searcher, reader);
    reader_close(reader);
    ARRAY_FREE(&searcher.places);
    if (found.lines.n)
        qsort(found.lines.item, found.lines.n, sizeof(uint64_t), compare_lines);
    return found;
}

void found_free(Found *found)
{
    ARRAY_FREE(&found->lines);
    buf_free(&found->text);
}
