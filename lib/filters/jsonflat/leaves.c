/* Threads turn documents into cells that point to branches of their batch's own tree of keys.
 * Commit, which sees them in input order, gives the branches their columns and spools the cells. */
#include "leaves.h"

#include <stdlib.h>

#include "groups/table.h"
#include "system/file.h"

typedef struct Branch {
    const struct Branch *parent; /* NULL for a document or an element itself */
    Str key;
    bool of_element;
    size_t last;   /* of the members at hand, the last that has this key */
    size_t column; /* or NOT_FOUND */
} Branch;

typedef enum { CELL_LINE, CELL_LEAF, CELL_ROW } CellKind;

/* A line's cell holds the plan's own fields, and a leaf's its field, each with its tab. A row's
 * ends a row; the next has the same leaves, less the element's. The text follows the cell. */
typedef struct {
    uint32_t kind, length;
    union {
        size_t line;
        Branch *branch; /* of a leaf, until it is committed */
        size_t column;
    };
} Cell;

typedef struct {
    Flattener flattener;
    Branch *document, *element;
    Table branches; /* by parent and key */
    JsonMembers members;
    Buf route; /* of Branch *, one for each member */
} Gatherer;

struct Leaves {
    Plan *plan;
    Gatherer *gatherers;
    Table known;            /* the column of each name */
    ARRAY(bool) of_element; /* for each of those columns */
    int spool;
    ARRAY(uint64_t) offsets; /* where each commit's cells begin, and where the last one's end */
};

static size_t open_cell(Buf *cells)
{
    buf_push(cells, sizeof(Cell));
    return cells->n;
}

static void close_cell(Buf *cells, size_t text, Cell cell)
{
    cell.length = (uint32_t)(cells->n - text);
    memcpy(cells->s + text - sizeof cell, &cell, sizeof cell);
}

static Str next_cell(Str *cells, Cell *cell)
{
    memcpy(cell, cells->s, sizeof *cell);
    Str text = {cells->s + sizeof *cell, cell->length};
    *cells = str_after(*cells, sizeof *cell + text.n);
    return text;
}

static Branch *new_branch(Block *block, const Branch *parent, Str key, bool of_element)
{
    Branch *branch = arena_take(&block->arena, sizeof *branch);
    *branch = (Branch){parent, arena_copy(&block->arena, key), of_element, 0, NOT_FOUND};
    return branch;
}

static Branch *find_branch(Gatherer *gatherer, const Branch *parent, const JsonValue *key)
{
    Block *block = gatherer->flattener.block;
    uintptr_t address = (uintptr_t)parent;
    block->scratch.n = 0;
    buf_put(&block->scratch, BYTES(address));
    json_decode(&block->scratch, json_text(key));
    Str whole = buf_str(&block->scratch);
    uint64_t hash = hash_str(whole);
    Record *record = table_find(&gatherer->branches, hash, whole);
    if (record)
        return *RECORD_VALUE(Branch *, record);
    Branch *branch =
        new_branch(block, parent, str_after(whole, sizeof address), parent->of_element);
    table_add(&gatherer->branches, hash, 0, whole, (Str){(char *)&branch, sizeof(Branch *)});
    return branch;
}

static void put_leaf(Gatherer *gatherer, Branch *branch, const JsonValue *value)
{
    const Flattener *flattener = &gatherer->flattener;
    const JsonNode *exploded = flattener->plan->paths.exploded;
    if (exploded && value->kind == JSON_ARRAY &&
        value->s == flattener->parser.values.item[exploded->slot].s)
        return;
    Buf *cells = &flattener->block->aside;
    size_t text = open_cell(cells);
    json_put_field(cells, value);
    close_cell(cells, text, (Cell){CELL_LEAF, .branch = branch});
}

static void put_leaves(Gatherer *gatherer, Branch *root, const JsonValue *value)
{
    if (value->kind != JSON_OBJECT) {
        if (value->kind != JSON_NULL)
            put_leaf(gatherer, root, value);
        return;
    }
    gatherer->members.n = 0;
    json_list_members(&gatherer->flattener.parser, value, &gatherer->members);
    const JsonMember *members = gatherer->members.item;
    size_t n = gatherer->members.n;
    Branch **route = (void *)buf_room(&gatherer->route, n * sizeof(Branch *));

    const Branch *parents[JSON_DEEPEST + 1];
    parents[0] = root;
    for (size_t i = 0; i < n; i++) {
        route[i] = find_branch(gatherer, parents[members[i].depth], &members[i].key);
        route[i]->last = i;
        parents[members[i].depth + 1] = route[i];
    }
    for (size_t i = 0, next = 1; i < n; i = next++) {
        if (route[i]->last != i) /* its key comes again: pass over all that is below it */
            while (next < n && members[next].depth > members[i].depth)
                next++;
        else if (next == n || members[next].depth <= members[i].depth)
            put_leaf(gatherer, route[i], &members[i].value);
    }
}

static void gather_row(Gatherer *gatherer)
{
    Flattener *flattener = &gatherer->flattener;
    const JsonParser *parser = &flattener->parser;
    const JsonPaths *paths = &flattener->plan->paths;
    Buf *cells = &flattener->block->aside;
    if (paths->exploded && parser->elements.n == 0) {
        flattener->block->filtered++;
        return;
    }
    size_t text = open_cell(cells);
    put_shared_fields(flattener, cells);
    close_cell(cells, text, (Cell){CELL_LINE, .line = flattener->row.line});
    put_leaves(gatherer, gatherer->document, parser->values.item + JSON_ROOT_SLOT);
    if (!paths->exploded)
        close_cell(cells, open_cell(cells), (Cell){.kind = CELL_ROW});
    for (size_t i = JSON_ROOT_SLOT; i < parser->elements.n; i += paths->element.slots) {
        put_leaves(gatherer, gatherer->element, parser->elements.item + i);
        close_cell(cells, open_cell(cells), (Cell){.kind = CELL_ROW});
    }
}

void leaves_take(Leaves *leaves, Batch *batch)
{
    Block *block = batch->block;
    const char *explode = leaves->plan->request->explode;
    Gatherer *gatherer = &leaves->gatherers[block->worker];
    gatherer->flattener.block = block;
    gatherer->flattener.plan = leaves->plan;
    table_clear(&gatherer->branches);
    gatherer->document = new_branch(block, NULL, STR("$"), false);
    gatherer->element = explode ? new_branch(block, NULL, str(explode), true) : NULL;
    while (batch_next_row(batch, &gatherer->flattener.row))
        if (read_document(&gatherer->flattener))
            gather_row(gatherer);
}

static void put_path(Buf *path, const Branch *branch)
{
    if (branch->parent) {
        put_path(path, branch->parent);
        buf_putc(path, '.');
        json_put_key(path, branch->key);
    } else {
        buf_put(path, branch->key);
    }
}

static size_t find_column(Leaves *leaves, Block *block, const Branch *branch, uint32_t line)
{
    block->scratch.n = 0;
    put_path(&block->scratch, branch);
    Str name = buf_str(&block->scratch);
    name = str_after(name, str_starts(name, STR("$.")) ? 2 : 0);
    size_t column = leaves->known.count;
    Record *record = table_add(&leaves->known, hash_str(name), 0, name, BYTES(column));
    if (record)
        return *RECORD_VALUE(size_t, record);
    *ARRAY_PUSH(&leaves->of_element) = branch->of_element;
    bool many = leaves->plan->columns.n + leaves->known.count > MAX_COLUMNS;
    if (many || leaves->known.records.n > MAX_LINE)
        die("%s:%ju: the leaves make %s; name those you want with --take", block->origin->path,
            (uintmax_t)block_line_number(block, line),
            many ? "more than the limit of 4096 columns" : "a header past the limit of 16 MiB");
    return column;
}

void leaves_commit(Leaves *leaves, Block *block)
{
    Cell cell;
    uint32_t line = 0;
    for (Str cells = buf_str(&block->aside); cells.n;) {
        char *place = (char *)cells.s;
        next_cell(&cells, &cell);
        if (cell.kind == CELL_LINE)
            line = (uint32_t)cell.line;
        if (cell.kind != CELL_LEAF)
            continue;
        if (cell.branch->column == NOT_FOUND)
            cell.branch->column = find_column(leaves, block, cell.branch, line);
        cell.column = cell.branch->column;
        memcpy(place, &cell, sizeof cell);
    }
    uint64_t offset = leaves->offsets.item[leaves->offsets.n - 1];
    spool_write(leaves->spool, buf_str(&block->aside), offset);
    *ARRAY_PUSH(&leaves->offsets) = offset + block->aside.n;
}

static void write_rows(Block *block, void *context)
{
    const Leaves *leaves = context;
    const uint64_t *offset = leaves->offsets.item + block->index;
    size_t size = offset[1] - offset[0], width = leaves->known.count;
    spool_read(leaves->spool, buf_push(&block->scratch, size), size, offset[0]);
    Str *fields = arena_take(&block->arena, width * sizeof *fields), own = STR("");
    Rows *out = &block->out[0];
    Cell cell;
    for (Str cells = buf_str(&block->scratch); cells.n;) {
        Str text = next_cell(&cells, &cell);
        if (cell.kind == CELL_LEAF) {
            fields[cell.column] = text;
        } else if (cell.kind == CELL_LINE) {
            own = text;
            for (size_t i = 0; i < width; i++)
                fields[i] = STR("\\N\t");
        } else {
            buf_put(&out->text, own);
            for (size_t i = 0; i < width; i++) {
                buf_put(&out->text, fields[i]);
                if (leaves->of_element.item[i])
                    fields[i] = STR("\\N\t");
            }
            if (own.n + width == 0)
                put_field(out, NULL_FIELD);
            end_row(out);
            block_drain(block);
        }
    }
}

static void add_names(Names *columns, const Table *known)
{
    Buf name = {0};
    EACH_RECORD (record, &known->records) {
        name.n = 0;
        put_escaped(&name, record_key(record));
        names_add(columns, buf_str(&name));
    }
    buf_free(&name);
}

Leaves *leaves_new(Plan *plan, size_t threads)
{
    Leaves *leaves = allocate(1, sizeof *leaves);
    *leaves = (Leaves){plan, allocate_apart(threads, sizeof(Gatherer)), .spool = spool_open()};
    *ARRAY_PUSH(&leaves->offsets) = 0;
    return leaves;
}

void leaves_finish(Leaves *leaves, Step *step)
{
    Plan *plan = leaves->plan;
    size_t blocks = leaves->offsets.n - 1;
    add_names(&plan->columns, &leaves->known);
    /* Rows without any leaf are still rows, and a table cannot have them without a column. */
    if (plan->columns.n == 0 && leaves->offsets.item[blocks])
        names_add(&plan->columns, STR("$"));
    step_output(step, &plan->columns);
    loop_pieces(&step->command, blocks, &(Loop){.work = write_rows, .context = leaves});
}
