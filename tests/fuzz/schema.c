/* The input is a schema, a form feed, and a field. What a column makes of the field must pass
 * that column unchanged. */
#include <assert.h>

#include "harness.h"
#include "schema/schema.h"
#include "json/paths.h"

static Schema schema;

static void read_schema(void *text)
{
    schema_read(&schema, as_file(*(Str *)text));
}

static void check_column(const Column *column, Str field)
{
    static Buf first, second;
    if (column->path) {
        JsonPaths paths;
        size_t slot;
        json_paths_init(&paths);
        json_paths_add(&paths, column->path, &slot);
    }
    if (column_check(column, &field, &first))
        return;
    Str again = field;
    assert(!column_check(column, &again, &second) && str_equal(again, field));
}

void trial(Str input)
{
    Str text;
    str_cut(&input, '\f', &text);
    /* An absolute path would have the fuzzer read this machine's files. */
    if (memmem(text.s, text.n, "@include", 8) && str_has(text, '/'))
        return;
    if (survive(read_schema, &text) || !input.s)
        return;
    for (size_t i = 0; i < schema.names.n; i++)
        check_column(&schema.columns[i], input);
}
