#include "describe.h"

typedef struct {
    const char *kind, *name, *type;
    unsigned rules;
    const char *path, *about;
} Entry;

/* A text that is missing is an empty field. */
static void put_text(Rows *rows, const char *text)
{
    put_escaped(&rows->text, str(text ? text : ""));
    end_field(rows);
}

static void put_entry(Rows *rows, Entry entry)
{
    put_text(rows, entry.kind);
    put_field(rows, str(entry.name ? entry.name : "")); /* a name is spelt as a field already */
    put_text(rows, entry.type);
    put_rules(&rows->text, entry.rules);
    end_field(rows);
    put_text(rows, entry.path);
    put_text(rows, entry.about);
    end_row(rows);
}

static void put_entries(Block *block, void *context)
{
    const Schema *schema = context;
    Rows *rows = block->out;
    put_entry(rows, (Entry){"table", .about = schema->about.s});
    for (size_t i = 0; i < schema->names.n; i++) {
        const Column *column = &schema->columns[i];
        put_entry(rows, (Entry){"column", column->name, column->type_text, column->rules,
                                column->path, column->about});
    }
    for (size_t i = 0; i < schema->partition.n; i++)
        put_entry(rows, (Entry){"partition", schema->partition.name[i], .type = "text"});
    if (schema->encoding)
        put_entry(rows, (Entry){"encoding", .about = schema->encoding});
    if (schema->people)
        put_entry(rows, (Entry){.kind = "people"});
    if (schema->suppress)
        put_entry(rows, (Entry){"suppress", .about = schema->suppress});
    if (schema->latest)
        put_entry(rows, (Entry){.kind = "latest"});
}

void describe_schema(Step *step, Schema *schema)
{
    Names columns = {0};
    names_split(&columns, "kind,name,type,rules,path,about", ',');
    step_output(step, &columns);
    loop_pieces(&step->command, 1, &(Loop){.work = put_entries, .context = schema});
    names_free(&columns);
}
