#include "rows/reader.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "rows/field.h"
#include "rows/folders.h"
#include "system/file.h"
#include "system/guard.h"
#include "system/listing.h"

/* Small enough to stay in a core's own cache from reading to writing. Tests set others. */
static size_t page_size(void)
{
    const char *setting = getenv("PIPEHOUSE_BLOCK");
    size_t size = setting ? strtoul(setting, NULL, 10) : 0;
    return size ? LESSER(size, MAX_LINE) : 256 << 10;
}

/* Guards it as well. */
static bool is_file(const char *path)
{
    struct stat status;
    bool standard = strcmp(path, "-") == 0;
    if (standard ? fstat(STDIN_FILENO, &status) : stat(path, &status))
        die_errno("%s", path);
    guard_file(&status);
    return !standard && S_ISREG(status.st_mode);
}

/* With its slash. */
static Str folder_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return (Str){path, slash ? (size_t)(slash + 1 - path) : 0};
}

static bool is_stored(const char *path)
{
    Str folder = folder_of(path);
    char *manifest = format("%.*s_manifest", SHOW(folder));
    bool stored = str_starts(str(path + folder.n), STR("part-")) && path_exists(manifest);
    free(manifest);
    return stored;
}

/* A build names the encodings of single raw tables, as in "ods_a=GBK ods_b=UTF-16". */
static const char *encoding_of(const Reader *reader, const char *path)
{
    for (size_t i = 0; i < reader->encodings.n; i++) {
        Str encoding = str(reader->encodings.name[i]), table;
        str_cut(&encoding, '=', &table);
        for (Str rest = folder_of(path), name; encoding.n && str_cut(&rest, '/', &name);)
            if (str_equal(name, table))
                return encoding.s;
    }
    return reader->dialect.encoding;
}

void report_fault(const Input *input, const Page *page, uint64_t lines_before)
{
    if (page->fault_line == 0)
        die("%s: %s", input->path, page->fault);
    uint64_t line = page->fault_line == NEXT_LINE ? lines_before + 1 : page->fault_line;
    die("%s:%ju: %s", input->path, (uintmax_t)line, page->fault);
}

static void learn_columns(Reader *reader)
{
    for (size_t i = 0; i < reader->paths.n; i++) {
        Input *input = &reader->inputs[i];
        bool other_partition =
            i > 0 && input->stored && !str_equal(folder_of(input->path), folder_of(input[-1].path));
        if (reader->columns.n && !reader->dialect.stack && !other_partition)
            continue;
        bool reopened = is_file(input->path) && i > 0; /* there may be too many to keep open */
        const Names *header = &input->layout.header;
        input_peek(input, reopened ? LESSER(reader->page_size, 4096) : reader->page_size);
        if (input->opening.fault &&
            (!input->headed || input->opening.fault_line == input->opening.skipped))
            report_fault(input, &input->opening, input->opening.skipped);
        if (names_repeat(header))
            die("%s:%ju: column %s is named twice", input->path, (uintmax_t)input->opening.skipped,
                names_repeat(header));
        for (size_t k = 0; k < header->n; k++)
            names_add_new(&reader->columns, str(header->name[k]));
        if (reopened) {
            input_reset(input);
            layout_free(&input->layout, 0);
        }
    }
}

Reader *reader_open(const Names *operands, const Dialect *dialect)
{
    Reader *reader = allocate(1, sizeof *reader);
    *reader = (Reader){.dialect = *dialect, .page_size = page_size()};
    Listing listing = {0};
    for (size_t i = 0; i < GREATER(operands->n, 1); i++)
        listing_add(&listing, operands->n ? operands->name[i] : "-");
    if (listing.fault)
        die("%s", listing.fault);
    reader->paths = listing.files;
    reader->skipped = listing.skipped;
    reader->inputs = allocate(reader->paths.n, sizeof *reader->inputs);
    if (getenv("PIPEHOUSE_ENCODINGS"))
        names_split(&reader->encodings, getenv("PIPEHOUSE_ENCODINGS"), ' ');
    bool by_name = dialect->format != FORMAT_LINES && (dialect->optional || !dialect->columns.n);
    for (size_t i = 0; i < reader->paths.n; i++) {
        const char *path = reader->paths.name[i];
        reader->inputs[i] = (Input){path, &reader->dialect, by_name && is_stored(path),
                                    .encoding = encoding_of(reader, path)};
        reader->from_files |= is_file(path);
    }

    static char *line[] = {(char *)"line"};
    if (dialect->format == FORMAT_LINES)
        reader->dialect.columns = (Names){.name = line, .n = 1};
    for (size_t i = 0; i < reader->dialect.columns.n; i++)
        names_add(&reader->columns, str(reader->dialect.columns.name[i]));
    if (!reader->columns.n)
        learn_columns(reader);
    reader->blank = !reader->columns.n;
    for (size_t i = 0; dialect->partitions && i < reader->paths.n; i++)
        add_partition_keys(&reader->columns, reader->paths.name[i]);
    if (reader->columns.n > MAX_COLUMNS)
        die("the table has more than the limit of %d columns", MAX_COLUMNS);
    return reader;
}

size_t reader_column(Reader *reader, const char *name)
{
    size_t column = names_find(&reader->columns, str(name));
    if (column == NOT_FOUND && !reader->blank)
        die_usage("%s: no column %s; there are: %s", reader->paths.n ? reader->paths.name[0] : "-",
                  name, names_join(&reader->columns, ", "));
    if (column == NOT_FOUND) {
        column = reader->columns.n;
        names_add(&reader->columns, str(name));
    }
    reader_use(reader, column);
    return column;
}

size_t *reader_columns(Reader *reader, const Names *names)
{
    size_t *columns = allocate(names->n, sizeof *columns);
    for (size_t i = 0; i < names->n; i++)
        columns[i] = reader_column(reader, names->name[i]);
    return columns;
}

/* While one thread has to unpack all of a file, others begin on the next ones. */
static void start_next_files(Reader *reader)
{
    size_t end = LESSER(reader->current + 1 + reader->helpers, reader->paths.n);
    for (Input *next = reader->inputs + reader->current + 1; next < reader->inputs + end; next++) {
        if (!next->source && !next->opening.framed && is_file(next->path)) {
            input_open(next);
            source_start_early(next->source, reader->helper_memory);
        }
    }
}

Input *reader_claim(Reader *reader, Page *page)
{
    if (reader->current == reader->paths.n)
        return NULL;
    Input *input = &reader->inputs[reader->current];
    input_claim(input, page, reader->page_size);
    if (!page->chunk.last && source_is_serial(input->source))
        start_next_files(reader);
    reader->current += page->chunk.last;
    return input;
}

void reader_frame(const Reader *reader, Input *input, Page *page)
{
    if (!page->framed)
        input_frame(input, page);
    if (!input->surveyed || !input->headed || input->layout.from)
        return;
    char *fault = layout_bind(&input->layout, &reader->columns, &reader->dialect, input->path);
    if (fault && !(page->fault && page->fault_line == page->skipped)) {
        free(page->fault);
        page->fault = fault;
        page->fault_line = page->skipped;
    }
    if (fault) {
        page->text.n = 0;
        input->failed = true;
    }
}

void reader_close(Reader *reader)
{
    for (size_t i = 0; i < reader->paths.n; i++) {
        input_reset(&reader->inputs[i]);
        layout_free(&reader->inputs[i].layout, reader->columns.n);
    }
    free(reader->inputs);
    names_free(&reader->columns);
    names_free(&reader->paths);
    names_free(&reader->skipped);
    names_free(&reader->encodings);
    free(reader);
}
