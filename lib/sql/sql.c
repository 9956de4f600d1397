#include "sql/sql.h"

#include "rows/field.h"
#include "sql/plan/planner.h"
#include "sql/print/chain.h"
#include "sql/resolve/resolve.h"

static Resolver resolver_of(const SqlContext *context)
{
    Resolver resolver = {context->catalog, context->database, context->passage,
                         .runs_commands = context->runs_commands};
    names_add(&resolver.taken, STR(ANY_ROW));
    return resolver;
}

static void find_reads(SqlPlan *result, Plan *plan)
{
    if (plan->kind == PLAN_USE && is_last_use(plan->shared))
        find_reads(result, plan->shared->plan);
    PlanInputs inputs = plan_inputs(plan);
    ARRAY_EACH (input, &inputs)
        find_reads(result, **input);
    if (plan->kind != PLAN_SCAN)
        return;
    const SqlTable *table = plan->table;
    Substitution keys = {0};
    for (size_t i = 1; i <= table->keys; i++) {
        Term *column = plan->made.item[plan->made.n - i];
        substitute(&keys, column,
                   term_column(table->columns.item[table->columns.n - i].name, column->type));
    }
    TableRead read = {table, .slices = plan->slices};
    ARRAY_EACH (condition, &plan->conditions)
        *ARRAY_PUSH(&read.conditions) = term_replace(*condition, &keys);
    *ARRAY_PUSH(&result->reads) = read;
}

static void take_types(const SqlContext *context, const Query *query, Items *items)
{
    const TableColumns *into = context->into;
    if (items->n != into->n)
        refuse_in(context->passage, query->source,
                  "the table takes %zu columns, but the query has %zu", into->n, items->n);
    for (size_t i = 0; i < items->n; i++) {
        Item *item = &items->item[i];
        item->name = into->item[i].name;
        if (!same_type(item->term->type, into->item[i].type))
            item->term = term_typed(context->passage, term_cast(item->term, into->item[i].type));
        item->term = term_key(item->term);
    }
}

/* A table stream cannot have two columns of one name, so a second id is id_2. */
static const char *result_name(Names *names, const char *name)
{
    const char *unique = name;
    for (size_t n = 2; !names_add_new(names, str(unique)); n++)
        unique = format("%s_%zu", name, n);
    return unique;
}

SqlPlan sql_plan(const SqlContext *context, const Query *query)
{
    Resolver resolver = resolver_of(context);
    Relation relation = resolve_query(&resolver, query, NULL);
    if (context->into)
        take_types(context, query, &relation.items);
    SqlPlan plan = {0};
    Names names = {0}, wanted = {0};
    ARRAY_EACH (item, &relation.items) {
        bool respells = context->spells_doubles && item->term->type->kind == HIVE_DOUBLE;
        Term *column = define(&resolver.taken, &relation.plan, item->name,
                              respells ? term_key(item->term) : term_with_places(item->term));
        *ARRAY_PUSH(&plan.outputs) = column;
        const HiveType *type =
            column->type->kind == HIVE_VOID ? hive_type(HIVE_STRING) : column->type;
        *ARRAY_PUSH(&plan.columns) = (TableColumn){result_name(&names, item->name), type, NULL};
        term_add_names(column, &wanted);
    }
    plan.root = order_joins(push_conditions(relation.plan), context->catalog, &resolver.taken);
    prune_columns(plan.root, &wanted);
    plan.rows = plan.root->rows;
    find_reads(&plan, plan.root);
    return plan;
}

/* A name that no option can hold is written in a header of its own. */
void sql_write(const SqlPlan *plan, Pipeline *pipeline, size_t file, bool with_header)
{
    bool plain = true;
    ARRAY_EACH (column, &plan->columns)
        plain &= is_plain_name(str(column->name));
    Names kept = {0}, header = {0};
    Buf line = {0};
    for (size_t i = 0; i < plan->columns.n; i++) {
        const char *name = plan->columns.item[i].name;
        add_renaming(&kept, plain ? name : format("_c%zu", i), plan->outputs.item[i]->text.s);
        put_escaped(&line, str(name));
        buf_putc(&line, '\t');
    }
    Chain chain = chain_plan(pipeline, plan->root);
    keep_columns(&chain, &kept);
    if (!plain || !with_header)
        omit_header(&chain);
    if (plain || !with_header) {
        chain_write(&chain, file);
        return;
    }
    names_add(&header, (Str){line.s, line.n - 1});
    Chain first = chain_of_lines(pipeline, header);
    Stage both = {.output = file};
    *ARRAY_PUSH(&both.words) = (Word){.text = "cat"};
    *ARRAY_PUSH(&both.words) = (Word){.file = chain_save(&first)};
    *ARRAY_PUSH(&both.words) = (Word){.file = chain_save(&chain)};
    *ARRAY_PUSH(&pipeline->stages) = both;
}

Str sql_constant(const SqlContext *context, const Syntax *value, const HiveType *type)
{
    Resolver resolver = resolver_of(context);
    return term_field(term_typed(
        context->passage, syntax_cast(resolve_constant(&resolver, value), type, value->source)));
}
