#include "plan.h"

static void add_piece(Plan *plan, Str name, Piece piece)
{
    Piece *before = ARRAY_LAST(&plan->pieces);
    names_add(&plan->columns, name);
    if (before && before->origin == FROM_INPUT && piece.origin == FROM_INPUT && !before->check &&
        !piece.check && before->last + 1 == piece.first)
        before->last = piece.last;
    else
        *ARRAY_PUSH(&plan->pieces) = piece;
}

static void add_path(Plan *plan, Str name, const char *path, const Column *check)
{
    Piece piece = {*path == '@' ? FROM_ELEMENT : FROM_DOCUMENT, .check = check};
    const char *fault = json_paths_add(&plan->paths, path, &piece.first);
    if (fault)
        die_usage("column %.*s: %s: \"%s\"", SHOW(name), fault, path);
    plan->checks_elements |= check && piece.origin == FROM_ELEMENT;
    add_piece(plan, name, piece);
}

static void add_mapped(Plan *plan, Reader *reader, const Column *column)
{
    const Request *request = plan->request;
    const Column *check = column_is_free(column) ? NULL : column;
    Str name = str(column->name);
    if (column->path) {
        add_path(plan, name, column->path, check);
    } else if (request->prefix && str_equal(name, str(request->prefix))) {
        add_piece(plan, name, (Piece){FROM_PREFIX, .check = check});
    } else if (request->field) {
        size_t kept = reader_column(reader, column->name);
        add_piece(plan, name, (Piece){FROM_INPUT, kept, kept, check});
    } else {
        die_usage("column %s of the map has no path, and is not the --prefix", column->name);
    }
}

static void add_taken(Plan *plan, const char *take)
{
    Str path = str(take), name;
    str_cut(&path, '=', &name);
    if (!path.s || name.n == 0)
        die_usage("--take takes NAME=PATH, not \"%s\"", take);
    add_path(plan, name, path.s, NULL);
}

static void add_unmapped(Plan *plan, const Reader *reader)
{
    for (size_t i = 0; i < reader->columns.n; i++)
        if (i != plan->field)
            add_piece(plan, str(reader->columns.name[i]), (Piece){FROM_INPUT, i, i, NULL});
    if (plan->request->prefix)
        add_piece(plan, str(plan->request->prefix), (Piece){.origin = FROM_PREFIX});
}

void plan_make(Plan *plan, const Request *request, Reader *reader, const char *map)
{
    *plan = (Plan){request, .field = request->field ? reader_column(reader, request->field) : 0};
    json_paths_init(&plan->paths);
    const char *fault =
        request->explode ? json_paths_explode(&plan->paths, request->explode) : NULL;
    if (fault)
        die_usage("--explode: %s: \"%s\"", fault, request->explode);
    if (map)
        schema_read(&plan->map, map);

    bool map_is_whole = false;
    for (size_t i = 0; i < plan->map.names.n; i++)
        map_is_whole |= !plan->map.columns[i].path;
    if (!map_is_whole)
        add_unmapped(plan, reader);
    for (size_t i = 0; i < plan->map.names.n; i++)
        add_mapped(plan, reader, &plan->map.columns[i]);
    for (size_t i = 0; i < request->takes.n; i++)
        add_taken(plan, request->takes.name[i]);
}
