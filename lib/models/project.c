#include "models/project.h"

#include <glob.h>

#include "expr/parser.h"
#include "system/file.h"
#include "warehouse/key.h"
#include "warehouse/settings.h"
#include "warehouse/shell.h"

/* x.sh may also name x.sql as "${0%.sh}.sql". */
static bool names_file(const char *script, const char *path)
{
    Buf text = {0}, code = {0};
    read_file(&text, script);
    shell_put_code(&code, keep(buf_str(&text)));
    buf_putc(&code, '\0');
    bool is_namesake = strncmp(script, path, strlen(path) - strlen("sql")) == 0;
    bool names =
        shell_mentions(code.s, strrchr(path, '/') + 1) || (is_namesake && strstr(code.s, ".sql"));
    buf_free(&code);
    buf_free(&text);
    return names;
}

/* Such a file is the script's own, to hand to some other program. */
static bool is_named_by_script(const char *path)
{
    glob_t scripts = {0};
    bool is_named = false;
    glob(compose("%s/{rules.mk,*.sh,*.py,*/*.sh}", parent_of(path)), GLOB_BRACE, NULL, &scripts);
    for (size_t i = 0; i < scripts.gl_pathc && !is_named; i++)
        is_named = names_file(scripts.gl_pathv[i], path);
    globfree(&scripts);
    return is_named;
}

/* Messages name the variables that stood where the sample day does. */
static char *with_variables(Str text)
{
    static const Property SAMPLES[] = {
        {"${DAY}", SAMPLE_DAY}, {"${DAY_ID}", "20961231"}, {"${MONTH_ID}", "209612"}};
    Buf out = {0};
    while (text.n) {
        const Property *sample = SAMPLES;
        while (sample < SAMPLES + COUNT(SAMPLES) && !str_starts(text, str(sample->value)))
            sample++;
        bool is_sample = sample < SAMPLES + COUNT(SAMPLES);
        buf_put(&out, is_sample ? str(sample->name) : BYTES(*text.s));
        text = str_after(text, is_sample ? strlen(sample->value) : 1);
    }
    buf_putc(&out, '\0');
    return out.s;
}

typedef ARRAY(SqlScript) Files;

static const Files *all_files(void)
{
    static Files files;
    glob_t found;
    if (files.n || glob("*/*.sql", 0, NULL, &found))
        return &files;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = keep(str(found.gl_pathv[i]));
        if (!str_starts(str(path), STR("feeds/")) && !is_named_by_script(path))
            *ARRAY_PUSH(&files) = script_of_file(path, path);
    }
    globfree(&found);
    return &files;
}

/* A value stays text between quotes. */
static void add_variable(Variables *variables, const char *name, const char *value)
{
    Buf text = {0};
    for (const char *c = value; *c; c++)
        buf_printf(&text, strchr("\\'\"", *c) ? "\\%c" : "%c", *c);
    *ARRAY_PUSH(&variables->own) = (Property){name, keep(buf_str(&text))};
    buf_free(&text);
}

static Variables variables_of(const Project *project)
{
    Variables variables = {0};
    const char *day = project->day;
    for (Str rest = str(setting("PIPEHOUSE_SETTINGS")), word; str_cut(&rest, ' ', &word);) {
        const char *name = keep(word);
        if (!is_among(word, "from to")) /* those differ from build to build */
            add_variable(&variables, name, setting(name));
    }
    add_variable(&variables, "DAY", day);
    add_variable(&variables, "HOUR", project->hour);
    add_variable(&variables, "DAY_ID", compose("%.4s%.2s%.2s", day, day + 5, day + 8));
    add_variable(&variables, "MONTH_ID", compose("%.4s%.2s", day, day + 5));
    return variables;
}

const char *place_in(const Passage *passage, Str source)
{
    return compose("%s:%zu", passage->file, passage_line(passage, source.s));
}

const Model *find_model(const Project *project, const char *table)
{
    ARRAY_EACH (model, &project->models)
        if (strcmp(model->insert.table.name, table) == 0)
            return model;
    return NULL;
}

const Statement *find_create(const Project *project, const char *name)
{
    ARRAY_EACH (create, &project->creates)
        if (strcmp((*create)->name.name, name) == 0)
            return *create;
    return NULL;
}

static void add_model(Project *project, const Statement *statement, const Insert *insert)
{
    const Passage *passage = statement->passage;
    if (insert->path)
        refuse_in(passage, statement->source,
                  "a directory cannot be a daily table; write a table, and export that");
    Str place = insert->table.source;
    if (!insert->overwrite || insert->if_not_exists)
        refuse_in(passage, place,
                  "this cannot be a daily table, since a day must come out the same when it is "
                  "built again; write a plain INSERT OVERWRITE");
    if (insert->columns.n)
        refuse_in(passage, place, "select all the table's columns, and do not list them here");
    const Model *other = find_model(project, insert->table.name);
    if (other)
        refuse_in(passage, place, "%s is also written at %s; join the queries with UNION ALL",
                  insert->table.name, place_in(other->passage, other->insert.table.source));
    *ARRAY_PUSH(&project->models) = (Model){passage, *insert};
}

static void add_create(Project *project, const Statement *create)
{
    if (create->query || create->other.name || create->table->temporary)
        refuse_in(create->passage, create->name.source,
                  "this cannot be a daily table: give CREATE TABLE its columns, and fill it with "
                  "INSERT OVERWRITE. For a step on the way, use WITH or a view");
    const Statement *other = find_create(project, create->name.name);
    if (other)
        refuse_in(create->passage, create->name.source, "%s is also defined at %s",
                  create->name.name, place_in(other->passage, other->name.source));
    create->table->database = "default";
    *ARRAY_PUSH(&project->creates) = create;
}

static void take_statement(Project *project, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_CREATE:
        add_create(project, statement);
        break;
    case STATEMENT_INSERT:
        ARRAY_EACH (insert, &statement->inserts)
            add_model(project, statement, insert);
        break;
    case STATEMENT_NOTHING:
    case STATEMENT_USE: /* a warehouse is one database */
    case STATEMENT_CREATE_DATABASE:
    case STATEMENT_DROP: /* as DDL has it before a CREATE */
    case STATEMENT_REPAIR:
        break;
    default:
        refuse_in(statement->passage, statement->source,
                  "this cannot be part of a daily table: a subject holds CREATE TABLE, CREATE VIEW "
                  "and INSERT OVERWRITE. pipehouse hive runs other statements");
    }
}

const Project *project_for(const char *key)
{
    static ARRAY(Project *) known;
    const char *day = key_add_days(*key ? key : SAMPLE_DAY, 0);
    const char *hour = strlen(key) > DAY_KEY ? key + DAY_KEY + 1 : "00";
    ARRAY_EACH (project, &known)
        if (strcmp((*project)->day, day) == 0 && strcmp((*project)->hour, hour) == 0)
            return *project;

    Project *project = *ARRAY_PUSH(&known) = keep_zeroed(sizeof *project);
    *project = (Project){.day = day, .hour = hour};
    ARRAY_EACH (file, all_files()) {
        SqlScript script = *file;
        script.as_written = with_variables;
        Variables variables = variables_of(project);
        for (const Statement *statement; (statement = script_next(&script, &variables));)
            take_statement(project, statement);
    }
    return project;
}
