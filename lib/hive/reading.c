/* The files of one table may differ: some were loaded, and parts have the columns that the table
 * had when they were written. Files that are read alike make up a shape, which lib/sql sees as a
 * table of its own. The whole table is then a view: the union of its shapes. */
#include "hive/reading.h"

#include <stdlib.h>
#include <unistd.h>

#include "hive/built.h"
#include "system/file.h"

typedef struct {
    SqlTable sql;
    const char *columns; /* as DataFile has them; NULL for loaded files */
    Slices slices;
} Shape;

typedef ARRAY(Shape *) Shapes;

static Names known; /* as DATABASE.TABLE */
static ARRAY(const SqlTable *) tables;
static Shapes all_shapes;
static Names sources;

static const SqlTable *remember(const SqlTable *table)
{
    names_add(&known, str(compose("%s.%s", table->database, table->name)));
    return *ARRAY_PUSH(&tables) = table;
}

static const char *present_columns(const SqlTable *table)
{
    return spell_columns(table->columns.item, data_width(table));
}

static Shape *shape_for(Shapes *shapes, const SqlTable *table, const char *columns)
{
    ARRAY_EACH (shape, shapes)
        if (strcmp((*shape)->columns ? (*shape)->columns : "", columns ? columns : "") == 0)
            return *shape;
    Shape *shape = keep_zeroed(sizeof *shape);
    *shape = (Shape){*table, .columns = columns};
    if (columns) {
        shape->sql.storage = (Storage){.checked = true};
        shape->sql.columns = read_columns(columns, table->name);
        for (size_t i = 0; i < table->keys; i++)
            *ARRAY_PUSH(&shape->sql.columns) = key_columns(table)[i];
    }
    return *ARRAY_PUSH(shapes) = shape;
}

/* A folder without parts is handed on whole, so that its skipped files are warned of. */
static void add_partition(Shapes *shapes, const HiveTable *table, const char *place)
{
    const SqlTable *sql = &table->sql;
    const char *folder = partition_folder(table, place);
    DataFiles files = data_files(folder);
    Names fields = place_fields(sql, place);
    bool has_parts = false;
    ARRAY_EACH (file, &files)
        has_parts |= file->is_part;
    if (files.n && !has_parts) {
        Shape *shape = shape_for(shapes, sql, NULL);
        *ARRAY_PUSH(&shape->slices) = (Slice){folder, fields};
        return;
    }
    ARRAY_EACH (file, &files) {
        bool is_unlisted = file->is_part && !file->columns; /* refused if it is to be read */
        Shape *shape = shape_for(shapes, sql, is_unlisted ? present_columns(sql) : file->columns);
        *ARRAY_PUSH(&shape->slices) = (Slice){file->path, fields};
    }
}

static Shapes shapes_of(const HiveTable *table)
{
    Shapes shapes = {0};
    Names places = stored_places(table);
    for (size_t i = 0; i < places.n; i++)
        add_partition(&shapes, table, places.name[i]);
    if (!shapes.n)
        shape_for(&shapes, &table->sql, present_columns(&table->sql));
    return shapes;
}

static FileKinds kinds_of_shapes(const Shapes *shapes, const SqlTable *table)
{
    const char *columns = shapes->item[0]->columns;
    if (shapes->n > 1 || (columns && strcmp(columns, present_columns(table)) != 0))
        return MIXED_FILES;
    return columns ? ONLY_PARTS : ONLY_LOADED;
}

FileKinds kinds_of_files(const HiveTable *table)
{
    Shapes shapes = shapes_of(table);
    return kinds_of_shapes(&shapes, &table->sql);
}

/* As in Hive, a column is found by its position, but in a table of Parquet by its name. */
static const char *old_column(const SqlTable *table, size_t i, const SqlTable *old)
{
    if (table->stored_as && strcasestr(table->stored_as, "parquet"))
        i = find_column(old, table->columns.item[i].name);
    return i < data_width(old) ? quoted_name(old->columns.item[i].name) : "NULL";
}

static void put_select(Buf *out, const SqlTable *table, const SqlTable *shape)
{
    for (size_t i = 0; i < table->columns.n; i++) {
        const TableColumn *column = &table->columns.item[i];
        const char *name = quoted_name(column->name);
        buf_printf(out, i ? ", " : "SELECT ");
        if (i < data_width(table))
            buf_printf(out, "cast(%s AS %s) AS ", old_column(table, i, shape),
                       spell_type(column->type));
        buf_printf(out, "%s", name);
    }
    buf_printf(out, " FROM %s", quoted_name(shape->name));
}

static const SqlTable *readable_table(const HiveTable *table)
{
    Shapes shapes = shapes_of(table);
    ARRAY_EACH (shape, &shapes)
        *ARRAY_PUSH(&all_shapes) = *shape;
    if (kinds_of_shapes(&shapes, &table->sql) != MIXED_FILES)
        return &shapes.item[0]->sql;
    Buf text = {0};
    for (size_t i = 0; i < shapes.n; i++) {
        SqlTable *shape = &shapes.item[i]->sql;
        shape->name = compose("%s (%zu)", table->sql.name, i + 1);
        buf_printf(&text, "%s", i ? " UNION ALL " : "");
        put_select(&text, &table->sql, remember(shape));
    }
    const Statement *query = read_statement(text.s, table->sql.name);
    SqlTable *view = keep_zeroed(sizeof *view);
    *view = (SqlTable){table->sql.database, table->sql.name, .view = query->query,
                       .passage = query->passage};
    return view;
}

static const SqlTable *find_table(Catalog *catalog, const char *database, const char *name)
{
    (void)catalog;
    size_t i = names_find(&known, str(compose("%s.%s", database, name)));
    if (i != NOT_FOUND)
        return tables.item[i];
    const HiveTable *table = table_open(database, name, TO_READ);
    if (table) {
        for (i = 0; i < table->sources.n; i++)
            names_add_new(&sources, str(table->sources.name[i]));
        return remember(table->sql.view ? &table->sql : readable_table(table));
    }
    const SqlTable *built = strcmp(database, "default") == 0 ? built_table(name) : NULL;
    if (built)
        names_add_new(&sources, str(name));
    return built ? remember(built) : NULL;
}

static const Shape *as_shape(const SqlTable *table)
{
    ARRAY_EACH (shape, &all_shapes)
        if (&(*shape)->sql == table)
            return *shape;
    return NULL;
}

static Slices find_slices(Catalog *catalog, const SqlTable *table)
{
    (void)catalog;
    return as_shape(table) ? as_shape(table)->slices : built_slices(table);
}

SqlContext context_in(const char *database, const Passage *passage)
{
    static Catalog catalog = {.find = find_table, .slices = find_slices};
    return (SqlContext){&catalog, database, passage, .runs_commands = true, .spells_doubles = true};
}

SqlPlan plan_checked(const SqlContext *context, const Query *query)
{
    static Names checked;
    SqlPlan plan = sql_plan(context, query);
    ARRAY_EACH (read, &plan.reads) {
        const Shape *shape = as_shape(read->table);
        ARRAY_EACH (slice, &read->slices) {
            if (!shape)
                require_intact_slice(slice);
            else if (shape->columns && names_add_new(&checked, str(slice->path)))
                require_intact_part(slice->path);
        }
    }
    return plan;
}

void run_plan(const SqlPlan *plan, const char *path)
{
    Pipeline pipeline = {0};
    sql_write(plan, &pipeline, 0, true);
    fflush(stdout);
    int usual = dup(STDOUT_FILENO), file = create_file(path);
    if (usual < 0 || dup2(file, STDOUT_FILENO) < 0)
        die_errno("cannot write %s", path);
    if (pipeline_run(&pipeline))
        exit(1);
    dup2(usual, STDOUT_FILENO);
    close(usual);
    close_file(file, path);
}

const Names *built_sources(void)
{
    return &sources;
}

bool has_read(const char *database, const char *name)
{
    return names_find(&known, str(compose("%s.%s", database, name))) != NOT_FOUND;
}
