/* Whether a query gives the same rows if it is run on pieces of its input. */
#include "models/project.h"
#include "warehouse/lasting_memory.h"

static bool has(const Names *columns, const Term *term)
{
    return term->kind == SYNTAX_COLUMN && names_find(columns, term->text) != NOT_FOUND;
}

static bool has_any(const Names *columns, const Terms *terms)
{
    ARRAY_EACH (term, terms)
        if (has(columns, *term))
            return true;
    return false;
}

static bool goes_row_by_row(const Plan *plan)
{
    if (plan->kind == PLAN_FILTER || plan->kind == PLAN_MAP || plan->kind == PLAN_EXPLODE)
        return goes_row_by_row(plan->input);
    return plan->kind == PLAN_SCAN;
}

/* True if the plan never brings together rows that differ in that column of its tables. It adds
 * the plan's own columns that hold the value. */
static bool keeps_apart(const Plan *plan, const TableColumn *by, Names *holders);

static bool scan_keeps_apart(const Plan *scan, const TableColumn *by, Names *holders)
{
    const SqlTable *table = scan->table;
    for (size_t i = 0; i < data_width(table); i++) {
        const TableColumn *column = &table->columns.item[i];
        if (strcmp(column->name, by->name) == 0 && same_type(column->type, by->type))
            names_add(holders, scan->made.item[i]->text);
    }
    return holders->n && !table_named(str(table->name))->raw;
}

static bool map_keeps_apart(const Plan *map, const TableColumn *by, Names *holders)
{
    bool keeps = keeps_apart(map->input, by, holders);
    ARRAY_EACH (definition, &map->definitions)
        if (has(holders, definition->value))
            names_add(holders, definition->column->text);
    return keeps;
}

static bool use_keeps_apart(const Plan *use, const TableColumn *by, Names *holders)
{
    Names shared = {0};
    bool keeps = keeps_apart(use->shared->plan, by, use->made.n ? &shared : holders);
    for (size_t i = 0; i < use->made.n; i++)
        if (has(&shared, use->taken.item[i]))
            names_add(holders, use->made.item[i]->text);
    names_free(&shared);
    return keeps;
}

/* A side that may be filled with NULLs holds the value no longer. */
static bool join_keeps_apart(const Plan *join, const TableColumn *by, Names *holders)
{
    Names left = {0}, right = {0};
    bool is_keyed = false;
    if (keeps_apart(join->input, by, &left) && keeps_apart(join->right, by, &right))
        for (size_t i = 0; i < join->keys.n; i++)
            is_keyed |= has(&left, join->keys.item[i]) && has(&right, join->right_keys.item[i]);
    for (size_t i = 0; i < left.n && join->join != FULL_JOIN && join->join != RIGHT_JOIN; i++)
        names_add(holders, str(left.name[i]));
    for (size_t i = 0; i < right.n && join->join == INNER_JOIN; i++)
        names_add(holders, str(right.name[i]));
    names_free(&left);
    names_free(&right);
    return is_keyed;
}

static bool union_keeps_apart(const Plan *plan, const TableColumn *by, Names *holders)
{
    size_t *votes = keep_zeroed(plan->made.n * sizeof *votes);
    bool keeps = true;
    ARRAY_EACH (branch, &plan->branches) {
        Names own = {0};
        keeps &= keeps_apart(branch->plan, by, &own);
        for (size_t i = 0; i < plan->made.n; i++)
            if (has(&own, branch->columns.item[i]) && ++votes[i] == plan->branches.n)
                names_add(holders, plan->made.item[i]->text);
        names_free(&own);
    }
    return keeps;
}

static bool keeps_apart(const Plan *plan, const TableColumn *by, Names *holders)
{
    switch (plan->kind) {
    case PLAN_SCAN:
        return scan_keeps_apart(plan, by, holders);
    case PLAN_USE:
        return use_keeps_apart(plan, by, holders);
    case PLAN_JOIN:
        return join_keeps_apart(plan, by, holders);
    case PLAN_UNION:
        return union_keeps_apart(plan, by, holders);
    case PLAN_MAP:
        return map_keeps_apart(plan, by, holders);
    case PLAN_GROUP:
    case PLAN_WINDOW:
        return keeps_apart(plan->input, by, holders) && has_any(holders, &plan->keys);
    case PLAN_FILTER:
    case PLAN_EXPLODE:
        return keeps_apart(plan->input, by, holders);
    default:
        return false;
    }
}

/* A key of a raw table is checked across its files. */
static bool splits_by_files(const ModelPlan *sample, const Definition *input, const Names *words)
{
    for (size_t i = 0; input->raw && i < input->schema.names.n; i++)
        if (input->schema.columns[i].rules & RULE_KEY)
            return false;
    return goes_row_by_row(sample->plan.root) && words->n == 1 &&
           str_ends(str(words->name[0]), STR("/%")) &&
           input->key_length == sample->table->key_length;
}

const char *find_split(const ModelPlan *sample, const Names *prerequisites)
{
    if (sample->plan.reads.n == 0)
        return NULL;
    const SqlTable *table = sample->plan.reads.item[0].table;
    if (splits_by_files(sample, table_named(str(table->name)), prerequisites))
        return "files";
    for (size_t i = 0; i < data_width(table); i++) {
        const TableColumn *column = &table->columns.item[i];
        Names holders = {0};
        bool has_one_spelling = column->type->kind != HIVE_DOUBLE && !hive_is_nested(column->type);
        bool keeps = has_one_spelling && keeps_apart(sample->plan.root, column, &holders);
        names_free(&holders);
        if (keeps)
            return compose("by %s", column->name);
    }
    return NULL;
}
