#include "hive/results.h"

#include <stdlib.h>
#include <unistd.h>

#include "rows/field.h"
#include "system/file.h"
#include "warehouse/process.h"
#include "json/walk.h"

enum { MOST_WAITING = 64 << 20, MOST_PARTITIONS = 100000, FLUSH_SIZE = 256 << 10 };

typedef struct {
    FILE *file;
    char *text;
    size_t capacity;
    Str line; /* without its newline */
} Lines;

static bool next_line(Lines *lines)
{
    ssize_t length = getline(&lines->text, &lines->capacity, lines->file);
    if (length > 0) {
        lines->line = (Str){lines->text, (size_t)length - 1};
        return true;
    }
    if (ferror(lines->file) || fclose(lines->file))
        die_errno("cannot read back a result");
    free(lines->text);
    return false;
}

/* Its line is the header. */
static Lines open_lines(const char *path)
{
    Lines lines = {.file = fopen(path, "re")};
    if (!lines.file || !next_line(&lines))
        die_errno("cannot read back a result");
    return lines;
}

static const char *new_spool(void)
{
    return compose("/proc/%d/fd/%d", getpid(), spool_open()); /* other programs can open it too */
}

const char *spool_result(const SqlPlan *plan)
{
    const char *path = new_spool();
    run_plan(plan, path);
    return path;
}

/* ---- Text. */

static void flush(Buf *out, int fd, const char *name)
{
    write_all(fd, buf_str(out), name);
    out->n = 0;
}

static void put_shown(Buf *out, Str line)
{
    if (!str_has(line, '\\'))
        buf_put(out, line);
    for (Str rest = line, field; str_has(line, '\\') && str_cut(&rest, '\t', &field);) {
        put_unescaped(out, is_null(field) ? STR("NULL") : field);
        buf_put(out, rest.s ? STR("\t") : STR(""));
    }
    buf_putc(out, '\n');
}

void print_result(const char *result, bool with_header)
{
    Buf out = {0};
    Lines lines = open_lines(result);
    if (with_header)
        put_shown(&out, lines.line);
    while (next_line(&lines)) {
        put_shown(&out, lines.line);
        if (out.n >= FLUSH_SIZE)
            flush(&out, STDOUT_FILENO, "standard output");
    }
    flush(&out, STDOUT_FILENO, "standard output");
}

static Str null_text(const Storage *storage)
{
    return storage->null ? str(storage->null) : NULL_FIELD;
}

/* Each level of nesting has a separator of its own, and a map takes two. */
static void put_delimited(Buf *out, Str json, const HiveType *type, const Storage *storage,
                          int level)
{
    static Buf scratch;
    if (json_is_null(json) || !hive_is_nested(type)) {
        buf_put(out, json_is_null(json) ? null_text(storage) : json_unquoted(json, &scratch));
        return;
    }
    char separators[2];
    for (int i = 0; i < 2; i++)
        separators[i] = (char)(level + i < 2 ? storage->separators[level + i] : level + i + 2);
    size_t n = 0;
    for (JsonWalk walk = json_walk(json); json_next(&walk); n++) {
        if (n)
            buf_putc(out, separators[0]);
        if (type->kind == HIVE_MAP) {
            buf_put(out, json_unquoted(walk.key, &scratch));
            buf_putc(out, separators[1]);
        }
        const HiveType *member =
            type->kind == HIVE_STRUCT ? type->members.item[n].type : hive_item(type);
        put_delimited(out, walk.value, member, storage, level + 1 + (type->kind == HIVE_MAP));
    }
}

static void put_text_field(Buf *out, Str field, const TableColumn *column, const Storage *storage)
{
    static Buf scratch;
    size_t start = out->n;
    if (is_null(field))
        buf_put(out, null_text(storage));
    else if (hive_is_nested(column->type))
        put_delimited(out, field_value(field, &scratch), column->type, storage, 0);
    else
        put_unescaped(out, field);
    Str text = str_after(buf_str(out), start);
    if (str_has(text, storage->delimiter) || str_has(text, '\n') || str_has(text, '\r'))
        die("a value of %s holds the delimiter or a line end, which Hive's text cannot escape",
            column->name);
}

/* As OpenCSVSerde writes it: in quotes, unless it is NULL. */
static void put_csv_field(Buf *out, Str field)
{
    static Buf scratch;
    if (is_null(field))
        return;
    for (Str rest = field_value(field, &scratch), piece; str_cut(&rest, '"', &piece);) {
        buf_putc(out, '"');
        buf_put(out, piece);
        buf_putc(out, '"');
    }
}

static void write_text(const char *result, const TableColumns *columns, const Storage *storage,
                       const char *path)
{
    Buf out = {0};
    int fd = create_file(path);
    for (Lines lines = open_lines(result); next_line(&lines);) {
        ARRAY_EACH (column, columns) {
            if (storage->format == STORED_AS_CSV)
                put_csv_field(&out, next_word(&lines.line));
            else
                put_text_field(&out, next_word(&lines.line), column, storage);
            buf_putc(&out, column == ARRAY_LAST(columns) ? '\n' : storage->delimiter);
        }
        if (out.n >= FLUSH_SIZE)
            flush(&out, fd, path);
    }
    flush(&out, fd, path);
    close_file(fd, path);
}

/* ---- Parquet and ORC. */

const char *schema_type(const HiveType *type)
{
    if (hive_is_integer(type))
        return "integer";
    if (type->kind == HIVE_DECIMAL)
        return type->precision ? compose("decimal(%d)", type->scale) : "double";
    if (type->kind == HIVE_DOUBLE || type->kind == HIVE_BOOLEAN || type->kind == HIVE_DATE)
        return HIVE_KIND_NAMES[type->kind];
    return type->kind == HIVE_TIMESTAMP ? "time" : "text";
}

static const char *on_one_line(const char *text)
{
    char *line = str_copy(str(text));
    for (char *end = line; (end = strpbrk(end, "\r\n"));)
        *end = ' ';
    return line;
}

const char *name_unfit_for_schema(const TableColumn *columns, size_t n)
{
    for (size_t i = 0; i < n; i++)
        if (strpbrk(columns[i].name, " \t\n\r#@=,"))
            return columns[i].name;
    return NULL;
}

void write_schema(const char *path, const TableColumn *columns, size_t n, const char *about)
{
    const char *unfit = name_unfit_for_schema(columns, n);
    if (unfit)
        die_usage("the column \"%s\" must be renamed first: it has a space or one of #@=,", unfit);
    Buf text = {0};
    if (about)
        buf_printf(&text, "@about %s\n", on_one_line(about));
    for (const TableColumn *column = columns; column < columns + n; column++) {
        buf_printf(&text, "%s %s -- %s\n", column->name, schema_type(column->type),
                   on_one_line(column->comment ? column->comment : ""));
    }
    write_file(path, buf_str(&text));
    buf_free(&text);
}

void write_directory_file(const char *result, const TableColumns *columns, const SqlTable *format,
                          const char *path)
{
    if (format->storage.format == STORED_AS_TEXT || format->storage.format == STORED_AS_CSV) {
        write_text(result, columns, &format->storage, path);
        return;
    }
    if (format->storage.format != STORED_BY_NAME || !format->stored_as)
        die_usage("a DIRECTORY can be only delimited text without ESCAPED BY, CSV, Parquet or ORC");
    const char *schema = new_spool();
    write_schema(schema, columns->item, columns->n, NULL);
    Names words = {0};
    names_split(&words, "tsv-arrow --to", ' ');
    names_add(&words, strcasestr(format->stored_as, "parquet") ? STR("parquet") : STR("orc"));
    names_add(&words, str(compose("--schema=%s", schema)));
    if (run_program(&words, result, path))
        exit(1);
}

/* ---- Partitions. */

typedef struct {
    const char *path;
    Buf waiting;
} Route;

typedef ARRAY(Route) Routes;

/* Cuts the last fields off the line, and returns them. */
static Str cut_keys(Str *line, size_t keys)
{
    Str whole = *line;
    while (keys--)
        line->n = (size_t)((const char *)memrchr(line->s, '\t', line->n) - line->s);
    return str_after(whole, line->n + 1);
}

static void flush_routes(Routes *routes)
{
    ARRAY_EACH (route, routes) {
        if (route->path && route->waiting.n)
            append_file(route->path, buf_str(&route->waiting));
        buf_free(&route->waiting);
        route->waiting = (Buf){0};
    }
}

static Route new_route(const Routing *routing, Str key, const char *header)
{
    if (str_has(key, '\0'))
        die("a partition's value cannot hold a NUL byte");
    Route route = {.path = routing->file_for(key, routing->context)};
    buf_put(&route.waiting, str(header));
    return route;
}

void route_result(const char *result, const Routing *routing)
{
    Lines lines = open_lines(result);
    cut_keys(&lines.line, routing->keys);
    const char *header = compose("%.*s\n", SHOW(lines.line));
    Names keys = {0};
    Routes routes = {0};
    for (size_t waiting = 0; next_line(&lines);) {
        Str key = cut_keys(&lines.line, routing->keys);
        size_t i = names_find(&keys, key);
        if (i >= routes.n) {
            if ((i = routes.n) == MOST_PARTITIONS)
                die("the statement writes more than the limit of %d partitions", MOST_PARTITIONS);
            names_add(&keys, key);
            *ARRAY_PUSH(&routes) = new_route(routing, key, header);
        }
        buf_put(&routes.item[i].waiting, lines.line);
        buf_putc(&routes.item[i].waiting, '\n');
        if ((waiting += lines.line.n + 1) > MOST_WAITING) {
            flush_routes(&routes);
            waiting = 0;
        }
    }
    flush_routes(&routes);
}
