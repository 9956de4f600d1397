/* The filter that does the work of each kind of node. */
#include "sql/print/chain.h"

static char *list_of(const Terms *columns)
{
    Names names = {0};
    ARRAY_EACH (column, columns)
        names_add(&names, (*column)->text);
    return names_join(&names, ",");
}

static char *spell_order(const SortKeys *order)
{
    Names keys = {0};
    ARRAY_EACH (key, order)
        names_add(&keys, str(format("%s%s%s", key->value->text.s,
                                    hive_is_number(key->value->type) ? ":num" : "",
                                    key->descending ? ":desc" : "")));
    return names_join(&keys, ",");
}

static void add_test(Chain *chain, const char *option, const Term *condition)
{
    make_lenient(chain);
    add_option(chain, option, term_spell(condition));
}

static size_t save_plan(Pipeline *pipeline, Plan *plan)
{
    Chain chain = chain_plan(pipeline, plan);
    keep_columns(&chain, &plan->wanted);
    return chain_save(&chain);
}

static Chain chain_values(Pipeline *pipeline, const Plan *plan)
{
    Names header = {0}, lines = {0};
    ARRAY_EACH (column, &plan->made)
        names_add(&header, (*column)->text);
    names_add(&lines, str(names_join(&header, "\t")));
    for (size_t i = 0; i < plan->lines.n; i++)
        names_add(&lines, str(plan->lines.name[i]));
    Chain chain = chain_of_lines(pipeline, lines);
    chain.columns = header;
    return chain;
}

static Chain chain_use(Pipeline *pipeline, const Plan *use)
{
    Shared *shared = use->shared;
    if (!shared->file)
        shared->file = save_plan(pipeline, shared->plan);
    Chain chain = chain_of_file(pipeline, shared->file);
    chain.columns = shared->plan->wanted;
    Names kept = {0};
    for (size_t i = 0; i < use->made.n; i++)
        if (term_mentions(use->made.item[i], &use->wanted))
            add_renaming(&kept, use->made.item[i]->text.s, use->taken.item[i]->text.s);
    if (use->made.n)
        keep_columns(&chain, &kept);
    return chain;
}

static Chain chain_union(Pipeline *pipeline, const Plan *plan)
{
    Chain all = {.pipeline = pipeline};
    ARRAY_EACH (branch, &plan->branches) {
        Names kept = {0};
        for (size_t i = 0; i < plan->made.n; i++)
            if (term_mentions(plan->made.item[i], &plan->wanted))
                add_renaming(&kept, plan->made.item[i]->text.s, branch->columns.item[i]->text.s);
        Chain chain = chain_plan(pipeline, branch->plan);
        keep_columns(&chain, &kept);
        *ARRAY_PUSH(&all.files) = (Word){.file = chain_save(&chain)};
    }
    return all;
}

static Chain chain_transform(Pipeline *pipeline, const Plan *plan)
{
    Chain rows = chain_plan(pipeline, plan->input);
    Names kept = {0};
    for (size_t i = 0; i < plan->taken.n; i++)
        add_renaming(&kept, format("_c%zu", i), plan->taken.item[i]->text.s);
    keep_columns(&rows, &kept);
    omit_header(&rows);
    Stage command = {.input = chain_save(&rows), .output = pipeline_new_file(pipeline)};
    const char *words[] = {"bash", "-c", plan->command};
    for (size_t i = 0; i < COUNT(words); i++)
        *ARRAY_PUSH(&command.words) = (Word){.text = words[i]};
    *ARRAY_PUSH(&pipeline->stages) = command;

    Chain chain = chain_of_file(pipeline, command.output);
    add_filter(&chain, "tsv-union");
    make_lenient(&chain);
    add_option(&chain, "--input-columns", list_of(&plan->made));
    return chain;
}

static const char *join_option(const Plan *join)
{
    static const char *const OPTIONS[][2] = {[LEFT_JOIN] = {"--left", "--right"},
                                             [FULL_JOIN] = {"--full", "--full"},
                                             [SEMI_JOIN] = {"--semi", "--right-semi"},
                                             [ANTI_JOIN] = {"--anti", "--right-anti"},
                                             [MARK_JOIN] = {NULL, NULL}};
    return OPTIONS[join->join][join->holds_left];
}

static void add_join_keys(Chain *chain, const Plan *join)
{
    const Terms *passing = join->holds_left ? &join->right_keys : &join->keys;
    const Terms *held = join->holds_left ? &join->keys : &join->right_keys;
    Names pairs = {0};
    bool has_text = false;
    for (size_t i = 0; i < held->n; i++) {
        add_renaming(&pairs, passing->item[i]->text.s, held->item[i]->text.s);
        has_text |= held->item[i]->type->kind == HIVE_STRING;
    }
    if (pairs.n)
        add_option(chain, "--key", names_join(&pairs, ","));
    else
        add_word(chain, "--cross");
    if (has_text)
        add_word(chain, "--match-empty");
    if (pairs.n && join->nulls_match)
        add_word(chain, "--match-null");
}

static Chain chain_join(Pipeline *pipeline, const Plan *join)
{
    Plan *held = join->holds_left ? join->input : join->right;
    size_t file = save_plan(pipeline, held);
    Chain chain = chain_plan(pipeline, join->holds_left ? join->right : join->input);
    add_filter(&chain, "join-dim");
    add_word(&chain, "--dim");
    *ARRAY_PUSH(&chain.words) = (Word){.file = file};
    add_join_keys(&chain, join);
    if (join_option(join))
        add_word(&chain, join_option(join));
    if (join->join == MARK_JOIN)
        add_option(&chain, "--mark", join->made.item[0]->text.s);
    if (join->join < SEMI_JOIN)
        add_option(&chain, "--duplicates", "all");
    if (join->conditions.n)
        add_test(&chain, "--test", term_all(&join->conditions));
    if (join->join >= SEMI_JOIN && !join->holds_left)
        return chain;

    Names taken = {0};
    for (size_t i = 0; i < held->wanted.n; i++)
        if (names_find(&join->wanted, str(held->wanted.name[i])) != NOT_FOUND)
            names_add(&taken, str(held->wanted.name[i]));
    if (taken.n == 0)
        names_add(&taken, str(held->wanted.n ? held->wanted.name[0]
                                             : format("%s %zu=%s", ANY_ROW, file, ANY_ROW)));
    add_option(&chain, "--take", names_join(&taken, ","));
    return chain;
}

static void add_measures(Chain *chain, const Plan *plan)
{
    bool rounds = false;
    ARRAY_EACH (measure, &plan->measures) {
        add_option(chain, measure->option,
                   format("%s%s%s%s%s", measure->column->text.s, measure->inputs.n ? "=" : "",
                          list_of(&measure->inputs), measure->detail ? ":" : "",
                          measure->detail ? measure->detail : ""));
        if (measure->condition)
            add_test(chain, "--if", measure->condition);
        if (measure->fallback)
            add_option(chain, "--else", measure->fallback->text.s);
        for (size_t i = 0; i < measure->more.n; i++)
            add_word(chain, measure->more.name[i]);
        rounds |= measure->is_rounded;
    }
    if (rounds)
        add_option(chain, "--scale", "auto");
}

static void add_group(Chain *chain, const Plan *plan)
{
    add_filter(chain, "groupcount");
    if (plan->keys.n)
        add_option(chain, "--by", list_of(&plan->keys));
    add_measures(chain, plan);
    if (plan->measures.n == 0 && plan->keys.n)
        add_word(chain, "--keys-only");
    else if (plan->measures.n == 0)
        add_option(chain, "--count", ANY_ROW);
    ARRAY_EACH (key, &plan->keys)
        names_add(&chain->columns, (*key)->text);
    ARRAY_EACH (measure, &plan->measures)
        names_add(&chain->columns, measure->column->text);
}

static void add_window(Chain *chain, const Plan *plan)
{
    if (plan->measures.n == 0)
        return;
    add_filter(chain, "tsv-window");
    if (plan->keys.n)
        add_option(chain, "--by", list_of(&plan->keys));
    if (plan->order.n)
        add_option(chain, "--order", spell_order(&plan->order));
    if (plan->limit != NO_LIMIT)
        add_option(chain, "--top", format("%jd", (intmax_t)plan->limit));
    add_measures(chain, plan);
}

static void add_sort(Chain *chain, const Plan *plan)
{
    if (plan->order.n == 0 && plan->limit == NO_LIMIT)
        return;
    Names columns = chain->columns;
    add_filter(chain, "tsv-sort");
    chain->columns = columns;
    if (plan->order.n)
        add_option(chain, "--by", spell_order(&plan->order));
    if (plan->limit != NO_LIMIT)
        add_option(chain, "--limit", format("%jd", (intmax_t)plan->limit));
}

static void add_explode(Chain *chain, const Plan *plan)
{
    add_filter(chain, "tsv-explode");
    make_lenient(chain);
    add_option(chain, plan->option,
               format("%s=%s", list_of(&plan->made), term_spell(plan->generator)));
    if (plan->position)
        add_option(chain, "--position", plan->position->text.s);
    if (plan->join == LEFT_JOIN)
        add_word(chain, "--outer");
}

static Chain chain_above_input(Pipeline *pipeline, const Plan *plan)
{
    Chain chain = chain_plan(pipeline, plan->input);
    ARRAY_EACH (definition, &plan->definitions)
        add_calculation(&chain, definition->column->text.s, definition->value);
    if (plan->kind == PLAN_FILTER) {
        add_filter(&chain, "tsv-where");
        ARRAY_EACH (condition, &plan->conditions)
            add_test(&chain, "--test", *condition);
    }
    if (plan->kind == PLAN_EXPLODE)
        add_explode(&chain, plan);
    if (plan->kind == PLAN_GROUP)
        add_group(&chain, plan);
    if (plan->kind == PLAN_WINDOW)
        add_window(&chain, plan);
    if (plan->kind == PLAN_SORT)
        add_sort(&chain, plan);
    return chain;
}

Chain chain_plan(Pipeline *pipeline, Plan *plan)
{
    switch (plan->kind) {
    case PLAN_SCAN:
        return read_table(pipeline, plan);
    case PLAN_VALUES:
        return chain_values(pipeline, plan);
    case PLAN_USE:
        return chain_use(pipeline, plan);
    case PLAN_UNION:
        return chain_union(pipeline, plan);
    case PLAN_TRANSFORM:
        return chain_transform(pipeline, plan);
    case PLAN_JOIN:
        return chain_join(pipeline, plan);
    default:
        return chain_above_input(pipeline, plan);
    }
}
