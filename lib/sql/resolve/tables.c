/* The columns of a table, as terms of what its files hold. A field stays text until it is used, so
 * the rows that a condition or a join leaves out are never converted. */
#include "sql/resolve/scope.h"

/* The files' own names are kept if they can be, and no other column is given one of them. */
static void name_columns(Resolver *resolver, const SqlTable *table, Plan *scan)
{
    size_t first = is_read_as_lines(&table->storage) ? data_width(table) : 0;
    Terms columns = {0};
    for (size_t i = first; i < table->columns.n; i++) {
        const char *name = table->columns.item[i].name;
        bool is_free = names_add_new(&resolver->taken, str(name)) && is_plain_name(str(name));
        *ARRAY_PUSH(&columns) = is_free ? term_column(name, hive_type(HIVE_STRING)) : NULL;
    }
    if (is_read_as_lines(&table->storage))
        *ARRAY_PUSH(&scan->made) = new_column(&resolver->taken, "line", hive_type(HIVE_STRING));
    for (size_t i = 0; i < columns.n; i++) {
        const char *name = table->columns.item[first + i].name;
        *ARRAY_PUSH(&scan->made) = columns.item[i]
                                       ? columns.item[i]
                                       : new_column(&resolver->taken, name, hive_type(HIVE_STRING));
    }
}

static Term *from_json(const SqlTable *table, Term *line, const TableColumn *column)
{
    const char *mapped = property_value(&table->properties, format("mapping.%s", column->name));
    Str key = str(mapped ? mapped : column->name);
    HiveType *record = allocate(1, sizeof *record);
    record->kind = HIVE_STRUCT;
    hive_add_field(record, key, column->type);
    return CALL(".", term_cast(line, record), term_string(key));
}

static Term *from_pattern(const SqlTable *table, Term *line, size_t group, const HiveType *type)
{
    Term *whole = term_string(str(format("^(?:%s)$", table->storage.pattern)));
    Term *piece = CALL("regexp_extract", line, whole, term_number((int64_t)group));
    return term_cast(CALL("if", CALL("rlike", line, whole), piece, term_null()), type);
}

static Term *replaced(Term *text, const char *pattern, const char *replacement)
{
    return CALL("regexp_replace", text, term_string(str(pattern)), term_string(str(replacement)));
}

/* The array of a line's pieces. Each begins after a boundary, and ends before one that is neither
 * escaped nor in quotes. */
static Term *cut_line(const Storage *storage, Term *line)
{
    const char *escaped = storage->escape ? format("\\x%02x.|", storage->escape) : "";
    const char *quote = format("\\x%02x", storage->quote),
               *boundary = format("\\Q%s\\E", storage->boundary);
    const char *quoted =
        storage->quote ? format("%s(?:%s(?!%s).)*+%s|", quote, escaped, quote, quote) : "";
    const char *piece = format("(?s)%s((?:%s%s(?!%s).)*+)", boundary, escaped, quoted, boundary);
    return CALL("regexp_extract_all", CALL("concat", term_string(str(storage->boundary)), line),
                term_string(str(piece)));
}

static Term *from_pieces(const Storage *storage, Term *pieces, size_t i)
{
    Term *piece = CALL("[]", pieces, term_number((int64_t)i));
    char quote = storage->quote;
    if (quote)
        piece = replaced(replaced(piece, format("(?s)^\\x%02x(.*)\\x%02x$", quote, quote), "$1"),
                         format("(\\x%02x)\\1", quote), "$1");
    else
        piece = CALL("nullif", piece, term_string(storage->null ? str(storage->null) : STR("\\N")));
    return storage->escape ? replaced(piece, format("(?s)\\x%02x(.)", storage->escape), "$1")
                           : piece;
}

static Term *from_field(const Storage *storage, Term *field, const HiveType *type)
{
    if (storage->checked) {
        field->type = type;
        return field;
    }
    if (!hive_is_nested(type) || storage->format == STORED_BY_NAME ||
        storage->format == STORED_AS_CSV)
        return term_cast(field, type);
    Buf name = {0};
    put_hive_type(&name, type);
    return CALL("from_delimited", field, term_string(buf_str(&name)),
                term_string(str(storage->separators)));
}

Relation resolve_table(Resolver *resolver, const SqlTable *table, Str place)
{
    if (table->storage.format == STORED_OTHERWISE)
        refuse_at(resolver, place,
                  "table %s is Avro, RCFile or SequenceFile, which are not supported", table->name);
    Plan *scan = plan_new(PLAN_SCAN, NULL);
    scan->table = table;
    name_columns(resolver, table, scan);

    Relation relation = {.plan = scan};
    const Storage *storage = &table->storage;
    Term *pieces = storage->format == STORED_AS_PIECES
                       ? define(&resolver->taken, &relation.plan, "pieces",
                                cut_line(storage, scan->made.item[0]))
                       : NULL;
    for (size_t i = 0; i < table->columns.n; i++) {
        const TableColumn *column = &table->columns.item[i];
        size_t from_end = table->columns.n - i;
        if (storage->escape && hive_is_nested(column->type))
            refuse_at(resolver, place, "ESCAPED BY is not supported with the nested column %s",
                      column->name);
        Term *term;
        if (from_end <= table->keys)
            term = term_cast(scan->made.item[scan->made.n - from_end], column->type);
        else if (storage->format == STORED_AS_JSON)
            term = from_json(table, scan->made.item[0], column);
        else if (storage->format == STORED_AS_PATTERN)
            term = from_pattern(table, scan->made.item[0], i + 1, column->type);
        else
            term =
                from_field(storage, pieces ? from_pieces(storage, pieces, i) : scan->made.item[i],
                           column->type);
        *ARRAY_PUSH(&relation.items) = (Item){.name = column->name, .term = term};
    }
    return relation;
}
