/* The statements that bring rows: INSERT and LOAD DATA. */
#include <strings.h>

#include "hive/paths.h"
#include "hive/statements.h"
#include "system/file.h"
#include "warehouse/publish.h"
#include "warehouse/settings.h"

#define DIRECTORY_FILE "000000_0"

typedef struct {
    const Insert *insert;
    HiveTable *table; /* NULL for a directory */
    const Str *given; /* see given_keys */
    size_t dynamic_keys;
    SqlPlan plan;
} Writing;

static Draft *draft_at(HiveTable *table, const char *place, bool overwrites)
{
    if (!has_partition(table, place))
        set_partition(table, place, NULL);
    return draft_for(partition_folder(table, place), overwrites);
}

static void add_sources(HiveTable *table)
{
    for (size_t i = 0; i < built_sources()->n; i++)
        names_add_new(&table->sources, str(built_sources()->name[i]));
}

/* ---- Into tables. */

static size_t find_listed(const Names *listed, const char *name)
{
    for (size_t i = 0; i < listed->n; i++)
        if (strcasecmp(listed->name[i], name) == 0)
            return i;
    return NOT_FOUND;
}

/* For INSERT INTO t (b, a): a query that has all the columns in order, with NULL for the others. */
static const Query *with_all_columns(const Call *call, const Insert *insert,
                                     const TableColumns *into)
{
    Str source = insert->table.source;
    From *from = keep_zeroed(sizeof *from);
    *from = (From){FROM_QUERY, source, "listed", insert->columns, .query = insert->query};
    Query *query = keep_zeroed(sizeof *query);
    *query = (Query){QUERY_SELECT, source, .from = from, .limit = NO_LIMIT};
    size_t found = 0;
    ARRAY_EACH (column, into) {
        bool is_listed = find_listed(&insert->columns, column->name) != NOT_FOUND;
        Syntax *value = is_listed ? syntax_leaf(SYNTAX_COLUMN, str(column->name), source)
                                  : syntax_leaf(SYNTAX_NULL, STR("NULL"), source);
        *ARRAY_PUSH(&query->items) = (SelectItem){.value = value};
        found += is_listed;
    }
    if (found != insert->columns.n)
        refuse(call, source, "the list names a column twice, or one that %s does not take",
               insert->table.name);
    return query;
}

static void plan_insert(const Call *call, Writing *writing)
{
    const Insert *insert = writing->insert;
    const SqlTable *table = &writing->table->sql;
    TableColumns into = {0};
    writing->given = given_keys(call, table, &insert->partition);
    for (size_t i = 0; i < table->columns.n; i++)
        if (i < data_width(table) || !writing->given[i - data_width(table)].s)
            *ARRAY_PUSH(&into) = table->columns.item[i];
    writing->dynamic_keys = into.n - data_width(table);
    const Query *query = insert->columns.n ? with_all_columns(call, insert, &into) : insert->query;
    writing->plan = plan_query(call, query, &into);
}

/* The fields are those of the dynamic keys. */
static const char *part_for(Str fields, void *context)
{
    const Writing *writing = context;
    const SqlTable *table = &writing->table->sql;
    const char *place = "";
    for (size_t i = 0; i < table->keys; i++)
        place = place_below(place, key_columns(table)[i].name,
                            writing->given[i].s ? writing->given[i] : next_word(&fields));
    place_fields(table, place); /* refuses a value that is not UTF-8 */
    if (writing->insert->if_not_exists && *place && has_partition(writing->table, place))
        return NULL;
    return draft_add_part(draft_at(writing->table, place, writing->insert->overwrite), table);
}

static void write_table(Writing *writing)
{
    add_sources(writing->table);
    if (writing->dynamic_keys) {
        route_result(spool_result(&writing->plan),
                     &(Routing){writing->dynamic_keys, part_for, writing});
        return;
    }
    const char *part = part_for(STR(""), writing);
    if (part)
        run_plan(&writing->plan, part);
}

void fill_new_table(HiveTable *table, const SqlPlan *plan)
{
    add_sources(table);
    run_plan(plan, draft_add_part(draft_for(table->folder, true), &table->sql));
}

/* ---- Into directories. */

static bool is_outside_root(const Insert *insert)
{
    return insert->local || is_file_url(insert->path);
}

/* Hive would empty the folder. Outside the root, only an earlier result is ever replaced. */
static void require_own_folder(const char *folder)
{
    Names names = {0};
    if (is_within(without_links(folder), without_links(setting("WAREHOUSE"))) &&
        !is_changeable(folder))
        die("cannot write %s, which is in the warehouse", folder);
    if (!list_folder(&names, folder) && path_exists(folder))
        die("%s is not a folder", folder);
    for (size_t i = 0; i < names.n; i++)
        if (strcmp(names.name[i], DIRECTORY_FILE) != 0 && *names.name[i] != '.')
            die("cannot overwrite %s: it holds %s, and no statement deletes outside HIVE_ROOT",
                folder, names.name[i]);
}

static const char *write_directory(const Writing *writing)
{
    const Insert *insert = writing->insert;
    const char *folder = path_of(insert->path, insert->local), *file;
    if (is_outside_root(insert)) {
        file = compose("%s/." DIRECTORY_FILE ".tmp", folder);
    } else {
        require_removable(folder);
        file = compose("%s/" DIRECTORY_FILE, change_stage(without_links(folder)));
    }
    const char *result = spool_result(&writing->plan);
    make_parents(file);
    remove_tree(unfinished_file = file);
    write_directory_file(result, &writing->plan.columns, insert->format, file);
    unfinished_file = NULL;
    return file;
}

static void lock_target(const Call *call, Writing *writing)
{
    const Insert *insert = writing->insert;
    if (!insert->path) {
        writing->table = named_table(call, insert->table, TO_WRITE);
        return;
    }
    if (!insert->overwrite)
        refuse(call, call->statement->source, "a DIRECTORY takes only INSERT OVERWRITE");
    claim(path_of(insert->path, insert->local), TO_WRITE);
    if (is_outside_root(insert))
        require_own_folder(path_of(insert->path, insert->local));
}

/* All are planned before any runs, so that all locks are held by then. */
void run_inserts(const Call *call)
{
    ARRAY(Writing) writings = {0};
    Names saved = {0}, local_files = {0};
    ARRAY_EACH (insert, &call->statement->inserts)
        *ARRAY_PUSH(&writings) = (Writing){.insert = insert};
    ARRAY_EACH (writing, &writings)
        lock_target(call, writing);
    ARRAY_EACH (writing, &writings) {
        if (writing->table)
            plan_insert(call, writing);
        else
            writing->plan = plan_query(call, writing->insert->query, NULL);
    }
    ARRAY_EACH (writing, &writings) {
        if (writing->table)
            write_table(writing);
        else if (is_outside_root(writing->insert))
            names_add_new(&local_files, str(write_directory(writing)));
        else
            write_directory(writing);
    }
    ARRAY_EACH (writing, &writings)
        if (writing->table && names_add_new(&saved, str(writing->table->record)))
            table_save(writing->table);
    for (size_t i = 0; i < local_files.n; i++) {
        sync_path(local_files.name[i]);
        move_file(local_files.name[i],
                  compose("%s/" DIRECTORY_FILE, parent_of(local_files.name[i])));
    }
}

/* ---- LOAD DATA. */

static Names files_to_load(const Call *call, const Insert *load)
{
    const char *path = path_of(load->path, load->local);
    Names files = {0}, found = paths_matching(path);
    for (size_t i = 0; i < found.n; i++)
        if (path_exists(path) || is_data_name(str(basename(found.name[i]))))
            list_data_files_and_warn(&files, found.name[i]);
    if (!files.n)
        refuse(call, call->statement->source, "there are no files at %s", path);
    return files;
}

/* As in Hive, a local file is copied, and any other is moved. */
void run_load(const Call *call)
{
    const Insert *load = call->statement->inserts.item;
    HiveTable *table = named_table(call, load->table, TO_WRITE);
    const char *place = whole_place(call, &table->sql, &load->partition);
    const char *folder = partition_folder(table, place);
    bool moves = !is_outside_root(load);
    if (moves)
        claim(path_of(load->path, false), TO_WRITE);
    Names files = files_to_load(call, load);
    Draft *draft = draft_at(table, place, load->overwrite);
    for (size_t i = 0; i < files.n; i++) {
        const char *file = files.name[i];
        bool is_there = moves && is_within(file, folder);
        if (!is_there || load->overwrite)
            draft_add_file(draft, file, moves && is_changeable(file));
        if (moves && !is_there && is_changeable(file))
            change_remove(without_links(file));
    }
    table_save(table);
}
