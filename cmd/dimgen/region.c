#include "region.h"

#include "bytes/array.h"
#include "groups/table.h"
#include "schema/schema.h"
#include "steps/loop.h"
#include "values/decimal.h"

static const char RAW_COLUMNS[] = "id,areaname,parentid,shortname,lng,lat,rank,position,sort";
static const bool OPTIONAL[] = {false, false, false, false, true, true, false, true, true};

static const char *const LEVEL_COLUMNS[RANKS] = {
    [NATION] = "id",
    [PROVINCE] = "province_id,province,province_short_name",
    [CITY] = "city_id,city,city_short_name",
    [COUNTY] = "county_id,county,county_short_name",
    [TOWN] = "area_id,area,area_short_name",
};

/* A line of input. A parent may come after its child, so all are held until the end. */
typedef struct Area {
    Reject line; /* has a reason from the start only if its rank cannot be told */
    Rank rank;   /* RANKS for any below a town */
    Str id, parent_id;
    Str fields; /* id, name and short name */
    bool placed;
    const struct Area *parent; /* of a placed area below a province */
} Area;

/* The areas with one id that have some way up to a province. */
typedef struct {
    Rank least;
    const Area *first;
} Claim;

static struct {
    size_t id, areaname, parentid, shortname, rank; /* columns */
    ARRAY(Area) areas;
    Arena text;
    Table claims;
} tree;

static Str keep(Str text)
{
    return arena_copy(&tree.text, text);
}

static Area *add_line(const Block *block, const BadLine *bad)
{
    Reject line = block_reject(block, bad);
    Area *area = ARRAY_PUSH(&tree.areas);
    *area =
        (Area){.line = {line.file, line.line, keep(line.reason), keep(line.value), keep(line.text)},
               .rank = RANKS};
    return area;
}

/* Takes over the block's rejects, to list them in their place among those found later. */
static void adopt_rejects(Block *block)
{
    for (size_t i = 0; i < block->bad.n; i++)
        add_line(block, &block->bad.item[i]);
    block->bad.n = 0;
}

static void read_past_rejects(Block *block, void *context)
{
    (void)context;
    block->tolerant = true;
}

/* A field as a schema's id has it, so that 110000.0 finds 110000. False if the row is rejected. */
static bool keep_code(Block *block, const Row *row, size_t column, Str *code)
{
    *code = row_field(row, column);
    const char *fault = column_check(&(Column){.type = TYPE_ID}, code, &block->scratch);
    if (fault)
        reject_row(block, row, column, fault);
    *code = keep(*code);
    return !fault;
}

static void gather(Block *block, void *context)
{
    (void)context;
    for (Row row; next_row(block, &row);) {
        uint64_t rank;
        Str id, parent_id, rank_text;
        if (!keep_code(block, &row, tree.rank, &rank_text) ||
            !keep_code(block, &row, tree.id, &id) ||
            !keep_code(block, &row, tree.parentid, &parent_id))
            continue;
        if (!whole_parse(rank_text, &rank)) {
            reject_row(block, &row, tree.rank, "is not a whole number");
            continue;
        }
        adopt_rejects(block);
        Area *area = add_line(block, &(BadLine){row.line, .reason = STR(""), STR("")});
        area->rank = (Rank)LESSER(rank, RANKS);
        area->id = id;
        area->parent_id = parent_id;
        Str names = row_key(block, &row, (size_t[]){tree.areaname, tree.shortname}, 2);
        block->scratch.n = 0;
        put_canonical(&block->scratch, id);
        buf_putc(&block->scratch, '\t');
        buf_put(&block->scratch, names);
        area->fields = keep(buf_str(&block->scratch));
    }
    adopt_rejects(block);
}

static const Claim *find_claim(Str id)
{
    Record *record = table_find(&tree.claims, hash_str(id), id);
    return record ? RECORD_VALUE(const Claim, record) : NULL;
}

static bool can_hold(Rank parent, Rank child)
{
    return parent >= PROVINCE && parent < child;
}

/* An id goes to its first row among those that are otherwise valid. */
static void claim_id(Area *area)
{
    const Claim *above = find_claim(area->parent_id);
    if (is_null_or_empty(area->id) ||
        (area->rank > PROVINCE && !(above && can_hold(above->least, area->rank))))
        return;
    Claim claim = {area->rank, area};
    Record *known = table_add(&tree.claims, hash_str(area->id), 0, area->id, BYTES(claim));
    if (known && area < RECORD_VALUE(Claim, known)->first)
        RECORD_VALUE(Claim, known)->first = area;
}

static void place(Area *area)
{
    const Claim *own = find_claim(area->id), *above = find_claim(area->parent_id);
    if (area->rank > PROVINCE && above && above->first->placed &&
        can_hold(above->first->rank, area->rank))
        area->parent = above->first;
    area->placed = own && own->first == area && (area->rank <= PROVINCE || area->parent);
}

/* Parents before their children. As ranks only fall on the way up, no cycle is ever followed. */
static void rank_by_rank(void (*visit)(Area *area))
{
    for (Rank rank = NATION; rank < RANKS; rank++)
        ARRAY_EACH (area, &tree.areas)
            if (area->rank == rank)
                visit(area);
}

static Reject reject_of(const Area *area)
{
    Reject reject = area->line;
    reject.value = area->id;
    if (is_null_or_empty(area->id)) {
        reject.reason = STR("column id: is NULL or empty");
    } else if (area->rank > PROVINCE && !area->parent) {
        reject.reason =
            STR("column parentid: does not lead up, rank by falling rank, to a province");
        reject.value = area->parent_id;
    } else {
        reject.reason = STR("column id: repeats an earlier row's");
    }
    return reject;
}

static void put_area(Rows *rows, const Area *area)
{
    const Area *by_rank[RANKS] = {0};
    put_field(rows, area->id);
    for (const Area *above = area; above; above = above->parent)
        by_rank[above->rank] = above;
    for (Rank rank = PROVINCE; rank <= area->rank; rank++)
        put_field(rows, by_rank[rank] ? by_rank[rank]->fields : STR("\\N\t\\N\t\\N"));
    end_row(rows);
}

static Reader *open_areas(Command *command)
{
    command->dialect.format = FORMAT_HIVE;
    if (!command->dialect.columns.n) {
        names_split(&command->dialect.columns, RAW_COLUMNS, ',');
        command->dialect.optional = OPTIONAL;
    }
    Reader *reader = command_input(command);
    tree.id = reader_column(reader, "id");
    tree.areaname = reader_column(reader, "areaname");
    tree.parentid = reader_column(reader, "parentid");
    tree.shortname = reader_column(reader, "shortname");
    tree.rank = reader_column(reader, "rank");
    return reader;
}

void write_regions(Command *command, Rank level)
{
    Names columns = {0};
    for (Rank rank = NATION; rank <= level; rank++)
        names_split(&columns, LEVEL_COLUMNS[rank], ',');
    Reader *reader = open_areas(command);
    Writer *writer = command_output(command, "-", &columns);
    loop_rows(command, reader, &(Loop){.work = read_past_rejects, .commit = gather});
    rank_by_rank(claim_id);
    rank_by_rank(place);

    Rows rows = {0};
    ARRAY_EACH (area, &tree.areas) {
        if (area->line.reason.n) {
            tally_reject(&command->tally, &area->line);
        } else if (area->rank != level) {
            command->tally.filtered++;
        } else if (area->placed) {
            put_area(&rows, area);
        } else {
            Reject reject = reject_of(area);
            tally_reject(&command->tally, &reject);
        }
    }
    writer_put(writer, &rows);
    buf_free(&rows.text);
    names_free(&columns);
}
