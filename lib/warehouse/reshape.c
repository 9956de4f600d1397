#include "warehouse/reshape.h"

#include "rows/reader.h"
#include "system/file.h"
#include "warehouse/lasting_memory.h"
#include "warehouse/process.h"

bool has_present_columns(const Definition *table, const char *folder)
{
    Names paths = {0};
    names_add(&paths, str(folder));
    Reader *reader = reader_open(&paths, &(Dialect){.format = FORMAT_TSV});
    bool same = names_equal(&reader->columns, &table->schema.names);
    reader_close(reader);
    names_free(&paths);
    return same;
}

void write_loose_schema(const char *path, const Schema *schema, unsigned needed)
{
    Buf text = {0};
    for (const Column *c = schema->columns; c < schema->columns + schema->names.n; c++)
        buf_printf(&text, "%s text%s\n", c->name, c->rules & needed ? "" : " optional");
    write_file(path, buf_str(&text));
    buf_free(&text);
}

void reshape(const Definition *table, const char *folder, const char *copy)
{
    const char *schema = compose("%s/_columns.schema", copy);
    make_parents(schema);
    write_loose_schema(schema, &table->schema, 0);
    Names words = {0};
    names_split(&words, "tsv-union --from tsv --schema", ' ');
    names_add(&words, str(schema));
    names_add(&words, str(folder));
    if (run_program(&words, NULL, compose("%s/part-00000.tsv", copy)))
        die("%s cannot be read with the columns of %s", folder, table->schema_path);
    names_free(&words);
}
