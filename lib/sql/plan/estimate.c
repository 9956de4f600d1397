/* Guesses how many rows a node gives. Only the sizes of files are known, and no row is read. */
#include "expr/parser.h"
#include "sql/plan/planner.h"
#include "system/file.h"

static bool slice_is_wanted(const Plan *scan, const Slice *slice)
{
    Substitution values = {0};
    for (size_t i = 0; i < slice->fields.n; i++) {
        Term *key = scan->made.item[scan->made.n - slice->fields.n + i];
        substitute(&values, key, term_cast(term_of_field(str(slice->fields.name[i])), key->type));
    }
    bool wanted = term_is_true(term_replace(term_all(&scan->conditions), &values));
    ARRAY_FREE(&values.from);
    ARRAY_FREE(&values.to);
    return wanted;
}

static double bytes_of(const Names *files)
{
    enum { USUAL_PACKING = 4 };
    double bytes = 0;
    for (size_t i = 0; i < files->n; i++) {
        struct stat status;
        if (stat(files->name[i], &status))
            die_errno("%s", files->name[i]);
        Str name = str(files->name[i]);
        bool packed = unpacked_name(name).n < name.n || str_ends(name, STR(".parquet")) ||
                      str_ends(name, STR(".orc"));
        bytes += (double)status.st_size * (packed ? USUAL_PACKING : 1);
    }
    return bytes;
}

void choose_slices(Plan *scan, Catalog *catalog)
{
    enum { USUAL_FIELD = 8 };
    const SqlTable *table = scan->table;
    scan->rows = table->held_rows;
    Slices all = table->held ? (Slices){0} : catalog->slices(catalog, table);
    ARRAY_EACH (slice, &all) {
        if (!slice_is_wanted(scan, slice))
            continue;
        Listing listing = {0};
        listing_add(&listing, slice->path);
        if (listing.fault)
            die("%s", listing.fault);
        if (listing.files.n || listing.skipped.n)
            *ARRAY_PUSH(&scan->slices) = *slice;
        scan->rows +=
            bytes_of(&listing.files) / USUAL_FIELD / (double)GREATER(data_width(table), 1);
        names_free(&listing.files);
    }
}

double selectivity(const Term *condition)
{
    const Terms *args = &condition->args;
    if (condition->kind != SYNTAX_CALL)
        return 0.5;
    if (is_among(condition->text, "and or")) {
        bool is_or = is_call(condition, "or");
        double product = 1;
        ARRAY_EACH (arg, args)
            product *= is_or ? 1 - selectivity(*arg) : selectivity(*arg);
        return is_or ? 1 - product : product;
    }
    if (is_call(condition, "not"))
        return 1 - selectivity(args->item[0]);
    if (is_call(condition, "in"))
        return LESSER(0.1 * (double)(args->n - 1), 0.5);
    if (is_among(condition->text, "= <=> isnull like rlike"))
        return 0.1;
    if (is_call(condition, "between"))
        return 0.2;
    return is_call(condition, "!=") ? 0.9 : 0.33;
}

static double rows_of_join(const Plan *join, double left)
{
    double right = join->right->rows;
    if (join->join == SEMI_JOIN)
        return left * LESSER(0.5, right / LESSER(join->source_rows, join->right->source_rows));
    if (join->join == ANTI_JOIN)
        return left / 2;
    if (join->join == FULL_JOIN)
        return left + right;
    return join->join == MARK_JOIN ? left : GREATER(left, right);
}

static double rows_of(const Plan *plan)
{
    enum { USUAL_GROUP = 10, USUAL_ARRAY = 3 };
    double rows = plan->input ? plan->input->rows : plan->rows;
    switch (plan->kind) {
    case PLAN_VALUES:
        return (double)plan->lines.n;
    case PLAN_USE:
        return plan->shared->plan->rows;
    case PLAN_FILTER:
        return rows * selectivity(term_all(&plan->conditions));
    case PLAN_EXPLODE:
        return rows * USUAL_ARRAY;
    case PLAN_JOIN:
        return plan->join == INNER_JOIN ? plan->rows : rows_of_join(plan, rows);
    case PLAN_GROUP:
        return plan->keys.n ? rows / USUAL_GROUP : 1;
    case PLAN_SORT:
        return LESSER(rows, (double)plan->limit);
    case PLAN_UNION:
        rows = 0;
        ARRAY_EACH (branch, &plan->branches)
            rows += branch->plan->rows;
        return rows;
    default:
        return rows;
    }
}

void estimate_rows(Plan *plan)
{
    const Plan *below = plan->kind == PLAN_USE ? plan->shared->plan : plan->input;
    bool is_total = plan->kind == PLAN_GROUP && plan->keys.n == 0;
    plan->source_rows = below && !is_total ? below->source_rows : 1;
    if (plan->kind == PLAN_JOIN && plan->join < SEMI_JOIN)
        plan->source_rows = GREATER(plan->source_rows, plan->right->source_rows);
    double rows = rows_of(plan);
    plan->rows = GREATER(rows, 1);
    plan->source_rows = GREATER(plan->source_rows, plan->rows);
}
