#include <glob.h>

#include "models/models.h"
#include "models/project.h"
#include "system/file.h"
#include "warehouse/lasting_memory.h"

/* Scripts have a folder of their own, so that no .sql file counts as their helper. */
#define SCRIPTS "/.models/"

static Names written, sources;

static void write_for(const char *path, Str text, const char *source)
{
    make_parents(path);
    write_file(path, text);
    names_add(&written, str(path));
    names_add(&sources, str(source));
}

const char *source_of(const char *place)
{
    size_t found = names_find(&written, (Str){place, strcspn(place, ":")});
    return found == NOT_FOUND ? place : sources.name[found];
}

bool is_model_script(const char *path)
{
    return strstr(path, SCRIPTS) != NULL;
}

const SqlTable *declared_table(const char *name)
{
    const Statement *create = find_create(project_for(""), name);
    return create ? create->table : NULL;
}

static void write_schema(const Statement *create)
{
    const char *name = create->name.name;
    Str text = create->table->view ? STR("") : declare_table(create);
    glob_t found;
    if (glob(compose("*/%s.schema", name), 0, NULL, &found) == 0)
        refuse_in(create->passage, create->name.source,
                  "the table %s is also defined by %s. Rename it, or leave that subject out with "
                  "SUBJECTS",
                  name, found.gl_pathv[0]);
    if (text.n)
        write_for(compose("%s/%s.schema", parent_of(create->passage->file), name), text,
                  place_in(create->passage, create->name.source));
}

/* A cast has given each value its type. These types are spelt in more ways than a schema allows. */
static bool needs_checks(const Definition *table)
{
    const Schema *schema = &table->schema;
    for (const Column *c = schema->columns; c < schema->columns + schema->names.n; c++) {
        bool is_exact = c->type == TYPE_TEXT || c->type == TYPE_DECIMAL || c->type == TYPE_DATE ||
                        c->type == TYPE_BOOLEAN || c->type == TYPE_INTEGER;
        if (c->rules || !is_exact)
            return true;
    }
    return str_equal(str(source_of(table->schema_path)), str(table->schema_path));
}

/* The engine finds in a script's text whether it has changed, and which settings it uses. */
static Str script_of(const ModelPlan *sample, const Names *inputs)
{
    const char *split = find_split(sample, inputs);
    bool reads_raw = false, masks = false;
    ARRAY_EACH (read, &sample->plan.reads) {
        const Definition *table = table_named(str(read->table->name));
        reads_raw |= table->raw;
        masks |= table->raw && is_masked(table);
    }
    return str(compose("%s%s: %016jx \"$TIME_ZONE\"%s%s\nexec pipehouse --model \"$0\" \"$@\"\n",
                       split ? compose("# split: %s\n", split) : "",
                       needs_checks(sample->table) ? "" : "# rows: checked\n",
                       (uintmax_t)sample->hash, reads_raw ? " \"$ENCODING\"" : "",
                       masks ? " \"$MASK_KEY_FILE\"" : ""));
}

static const char *rules_of(const Passage *passage)
{
    return compose("%s/rules.mk", parent_of(passage->file));
}

static void write_model(const Model *model)
{
    const TableName *name = &model->insert.table;
    const Definition *table = table_if_known(str(name->name));
    const char *subject = parent_of(model->passage->file);
    if (!table || strcmp(table->subject, subject) != 0)
        refuse_in(model->passage, name->source, "%s has no CREATE TABLE %s", subject, name->name);
    if (table->raw)
        refuse_in(model->passage, name->source,
                  "a table whose name begins with ods_ is raw: files are loaded into it");
    ModelPlan sample = plan_sample(table);
    Names inputs = find_inputs(&sample);
    const char *script = compose("%s" SCRIPTS "%s.sh", subject, table->name);
    write_for(script, script_of(&sample, &inputs), place_in(model->passage, name->source));
    append_file(rules_of(model->passage),
                str(compose("\n%s%s: %s\n\t$(call build,%s)\n", table->name,
                            table->key_length ? "/%" : "", names_join(&inputs, " "), script)));
}

void write_models(void)
{
    const Project *project = project_for("");
    ARRAY_EACH (create, &project->creates) {
        write_schema(*create);
        append_file(rules_of((*create)->passage), STR(""));
    }
    ARRAY_EACH (model, &project->models)
        write_model(model);
}
