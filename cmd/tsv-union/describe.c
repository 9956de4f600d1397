#include "describe.h"

static void put_entry(Rows *rows, const char *kind, const Column *column)
{
    const char *words[] = {kind, column->name, column->type_text};
    for (size_t i = 0; i < COUNT(words); i++)
        put_field(rows, str(words[i]));
    put_rules(&rows->text, column->rules);
    end_field(rows);
    put_escaped(&rows->text, str(column->path ? column->path : ""));
    end_field(rows);
    put_escaped(&rows->text, str(column->about));
    end_field(rows);
    end_row(rows);
}

void describe_schema(Command *command, const Schema *schema)
{
    Names columns = {0};
    Rows rows = {0};
    char none[] = "", text[] = "text";
    put_entry(&rows, "table",
              &(Column){.name = none,
                        .type_text = none,
                        .about = schema->about.n ? schema->about.s : none});
    for (size_t i = 0; i < schema->names.n; i++)
        put_entry(&rows, "column", &schema->columns[i]);
    for (size_t i = 0; i < schema->partition.n; i++)
        put_entry(&rows, "partition",
                  &(Column){.name = schema->partition.name[i], .type_text = text, .about = none});
    if (schema->people)
        put_entry(&rows, "people", &(Column){.name = none, .type_text = none, .about = none});
    if (schema->suppress)
        put_entry(&rows, "suppress",
                  &(Column){.name = none, .type_text = none, .about = schema->suppress});
    if (schema->latest)
        put_entry(&rows, "latest", &(Column){.name = none, .type_text = none, .about = none});
    names_split(&columns, "kind,name,type,rules,path,about", ',');
    writer_put(command_output(command, "-", &columns), &rows);
    names_free(&columns);
    buf_free(&rows.text);
}
