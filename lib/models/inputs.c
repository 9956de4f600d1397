/* Which partitions a query reads. Its conditions may be written in any way, so they are not taken
 * apart but tried: for some sample days, on all the days around each. A rule may list more than the
 * query reads, since the run applies the conditions again. It must never list less. */
#include "expr/expr.h"
#include "expr/parser.h"
#include "models/project.h"
#include "values/instant.h"
#include "warehouse/key.h"

/* Every weekday, and the ends and starts of years and months. */
static const char *const SAMPLES[] = {SAMPLE_DAY,   "2096-12-30", "2096-12-29",
                                      "2096-08-31", "2096-08-30", "2096-03-01",
                                      "2096-01-01", "2096-01-03", "2096-02-29"};

enum {
    BEFORE = 4000, /* so many days are tried before a sample day */
    AFTER = 800,
    TRIED = BEFORE + 1 + AFTER,
    FAR = 400,  /* conditions that hold so near the end of those are taken to have no bound */
    MARGIN = 7, /* for a bound that moves in a way that has no name here */
};

/* What one sample day reads of a table. Days count from it. */
typedef struct {
    Day day;
    bool reads[TRIED]; /* from -BEFORE on */
    int first, last;   /* first > last if there are none */
} Trial;

typedef struct {
    const Definition *table;
    bool other_hours; /* not just ${HOUR} */
    Trial trials[COUNT(SAMPLES)];
    size_t n;
} Usage;

#define EACH_TRIAL(trial, usage) \
    for (const Trial *trial = (usage)->trials; trial < (usage)->trials + (usage)->n; trial++)

#define refuse(model, ...) refuse_in((model)->passage, (model)->insert.table.source, __VA_ARGS__)

/* ---- Trying conditions. */

static bool is_literal(const Term *term)
{
    const Term *bare = is_cast(term) ? term->args.item[0] : term;
    return bare->kind == SYNTAX_STRING || bare->kind == SYNTAX_NUMBER;
}

/* False if the samples cannot tell what it does on other days: it has a fixed date, or a choice. */
static bool can_be_tried(const Term *term, const char *key)
{
    bool can = true;
    ARRAY_EACH (arg, &term->args)
        can &= can_be_tried(*arg, key);
    if (term->kind == SYNTAX_COLUMN)
        return strcmp(term->text.s, key) == 0;
    if (term->kind == SYNTAX_CALL)
        return can && !is_call(term, "if") && !str_starts(term->text, STR("case"));
    return term->kind == SYNTAX_NULL || strspn(term->text.s, "0123456789") < YEAR_KEY ||
           str_starts(term->text, key_cut(SAMPLE_DAY, YEAR_KEY));
}

static Term *condition_to_try(const TableRead *read, const char *key)
{
    Terms parts = {0}, usable = {0};
    ARRAY_EACH (condition, &read->conditions) {
        Term *const *args = (*condition)->args.item;
        if (is_call(*condition, "between")) {
            add_conjuncts(&parts, CALL(">=", args[0], args[1]));
            add_conjuncts(&parts, CALL("<=", args[0], args[2]));
        } else {
            add_conjuncts(&parts, *condition);
        }
    }
    ARRAY_EACH (part, &parts)
        if (can_be_tried(*part, key))
            *ARRAY_PUSH(&usable) = *part;
    return term_all(&usable);
}

/* The literal in a condition `key = literal`, or NULL. */
static const Term *literal_for(const TableRead *read, const char *key)
{
    ARRAY_EACH (condition, &read->conditions) {
        Term *const *sides = (*condition)->args.item;
        Names columns = {0};
        term_add_names(*condition, &columns);
        if (!is_call(*condition, "=") || names_find(&columns, str(key)) == NOT_FOUND)
            continue;
        for (size_t side = 0; side < 2; side++)
            if (is_column_or_cast(sides[side]) && is_literal(sides[!side]))
                return sides[!side];
    }
    return NULL;
}

static Str spell_day(Arena *arena, const Definition *table, Day day)
{
    static Buf date;
    bool is_compact = str_ends(str(table->schema.partition.name[0]), STR("_id"));
    Str field = {arena_take(arena, DAY_KEY), 0};
    date.n = 0;
    put_date(&date, day);
    for (size_t i = 0; i < LESSER(table->key_length, DAY_KEY); i++)
        if (date.s[i] != '-' || !is_compact)
            ((char *)field.s)[field.n++] = date.s[i];
    return field;
}

static void try_days(Trial *trial, const Definition *table, const Term *condition)
{
    Expr *test = expr_condition(term_spell(condition), 1, true);
    Arena arena = {0};
    expr_bind_places(test, allocate(1, sizeof(size_t)));
    for (int start = 0; start < TRIED; start += BATCH_ROWS, arena_reset(&arena)) {
        Str fields[BATCH_ROWS];
        uint32_t rows[BATCH_ROWS], lines[BATCH_ROWS] = {0};
        bool gone[BATCH_ROWS] = {0};
        Batch batch = {&(Block){0},
                       (size_t)LESSER(BATCH_ROWS, TRIED - start),
                       1,
                       &(Vector){.fields = fields, .plain = true},
                       lines,
                       gone,
                       .arena = &arena};
        for (size_t i = 0; i < batch.n; i++)
            fields[i] = spell_day(&arena, table, trial->day - BEFORE + start + (int)i);
        size_t n = expr_select(test, &batch, rows, batch_list(&batch, rows));
        for (size_t i = 0; i < n; i++) {
            int offset = start + (int)rows[i] - BEFORE;
            trial->reads[BEFORE + offset] = true;
            trial->first = LESSER(trial->first, offset);
            trial->last = GREATER(trial->last, offset);
        }
    }
    arena_free(&arena);
}

static Day day_of(const char *text)
{
    Instant midnight = 0;
    instant_parse(str(key_add_days(text, 0)), &midnight, NULL);
    return instant_day(midnight);
}

/* True if the table is read only as `key = '${DAY}'`, so that other samples would tell no more. */
static bool add_trial(Usage *usage, const ModelPlan *sample, const char *key)
{
    const char *column = usage->table->schema.partition.name[0];
    Trial *trial = &usage->trials[usage->n++];
    *trial = (Trial){day_of(key), .first = AFTER, .last = -BEFORE};
    bool is_plain = true;
    ARRAY_EACH (read, &sample->plan.reads) {
        if (strcmp(read->table->name, usage->table->name) != 0)
            continue;
        const Term *day = literal_for(read, column), *hour = literal_for(read, "hour");
        usage->other_hours |=
            !hour || strlen(key) <= DAY_KEY || !str_equal(term_field(hour), str(key + DAY_KEY + 1));
        if (day && strlen(key) >= LESSER(usage->table->key_length, DAY_KEY) &&
            str_equal(term_field(day), str(spell_key(usage->table, key)))) {
            trial->reads[BEFORE] = true;
            trial->first = LESSER(trial->first, 0);
            trial->last = GREATER(trial->last, 0);
        } else {
            try_days(trial, usage->table, condition_to_try(read, column));
            is_plain = false;
        }
    }
    return is_plain && strlen(key) <= DAY_KEY;
}

/* ---- From trials to prerequisites. */

enum { WEEK = 1 }; /* beside the lengths of keys */

static int start_of(size_t period, Day day)
{
    Date date = day_date(day);
    if (period == WEEK)
        return 1 - day_weekday(day);
    if (period >= DAY_KEY)
        return 0;
    return date_day((Date){date.year, period == MONTH_KEY ? date.month : 1, 1}) - day;
}

static int end_of(size_t period, Day day)
{
    if (period >= DAY_KEY)
        return 0;
    int into_next = start_of(period, day) + (period == MONTH_KEY ? 31 : 366);
    return into_next + start_of(period, day + into_next) - 1;
}

static bool reads_before(const Usage *usage, size_t period)
{
    EACH_TRIAL(trial, usage)
    if (trial->first < start_of(period, trial->day))
        return true;
    return false;
}

static bool reads_after(const Usage *usage, size_t period)
{
    EACH_TRIAL(trial, usage)
    if (trial->last > end_of(period, trial->day))
        return true;
    return false;
}

static bool reads_own(const Usage *usage, size_t period)
{
    EACH_TRIAL(trial, usage)
    if (trial->last >= start_of(period, trial->day))
        return true;
    return false;
}

static bool is_steady(const Usage *usage)
{
    EACH_TRIAL(trial, usage)
    if (memcmp(trial->reads, usage->trials->reads, TRIED) != 0)
        return false;
    return true;
}

/* All trials as one. */
static Trial hull_of(const Usage *usage)
{
    Trial hull = *usage->trials;
    EACH_TRIAL(trial, usage)
    {
        hull.first = LESSER(hull.first, trial->first);
        hull.last = GREATER(hull.last, trial->last);
    }
    return hull;
}

static const char *days_word(const Usage *usage, const char *first, int last)
{
    return compose("$$(call engine.days,%s,%d,%s)", first, -last, usage->table->name);
}

static const char *period_word(const Usage *usage, const char *key)
{
    const Definition *table = usage->table;
    return compose("%s%s/%s", table->raw ? "ods/" : "", table->name, key);
}

static void add_runs(Names *words, const Usage *usage)
{
    const Trial *trial = usage->trials;
    int first = trial->first;
    for (int day = trial->first; day <= trial->last; day++) {
        if (!trial->reads[BEFORE + day])
            first = day + 1;
        else if (!trial->reads[BEFORE + day + 1])
            names_add(words, str(days_word(usage, compose("%d", -first), day)));
    }
}

static const char *find_start(const Usage *usage)
{
    static const struct {
        size_t period;
        const char *name;
    } STARTS[] = {{WEEK, "week"}, {MONTH_KEY, "month"}, {YEAR_KEY, "year"}};
    for (size_t i = 0; i < COUNT(STARTS); i++) {
        bool fits = !reads_before(usage, STARTS[i].period);
        if (fits && usage->trials->first == start_of(STARTS[i].period, usage->trials->day))
            return STARTS[i].name;
    }
    return compose("%d", MARGIN - hull_of(usage).first);
}

/* It reads earlier periods, and no later ones. */
static void add_past(Names *words, const Usage *usage, const Definition *output, size_t period)
{
    const Definition *table = usage->table;
    Trial hull = hull_of(usage);
    if (period < DAY_KEY || hull.first < FAR - BEFORE) {
        names_add(words,
                  str(compose("$$(call %s,%s)", period < DAY_KEY ? "history" : "engine.earlier",
                              table->name)));
        if (reads_own(usage, period))
            names_add(words,
                      str(period < DAY_KEY ? period_word(usage, "%") : days_word(usage, "0", 0)));
    } else if (table == output && table->key_length == DAY_KEY && hull.first == -1) {
        names_add(words, str(compose("$$(call previous,%s)", table->name)));
    } else if (is_steady(usage)) {
        add_runs(words, usage);
    } else {
        names_add(words, str(days_word(usage, find_start(usage), hull.last < 0 ? -1 : 0)));
    }
}

static const char *own_period_word(const Usage *usage, const Definition *output)
{
    const Definition *table = usage->table;
    if (table->key_length < HOUR_KEY || output->key_length < DAY_KEY || !usage->other_hours)
        return period_word(usage, "%");
    if (table->adapter) /* it would join the hours */
        return days_word(usage, "0", 0);
    return period_word(usage, output->key_length == HOUR_KEY ? "$$(call engine.day,$$*)" : "%");
}

static const char *future_word(const Usage *usage, const Model *model)
{
    const Definition *table = usage->table;
    Trial hull = hull_of(usage);
    if (hull.first < FAR - BEFORE && hull.last > AFTER - FAR)
        return compose("$$(call engine.whole,%s)", table->name);
    if (!reads_before(usage, MONTH_KEY) && !reads_after(usage, MONTH_KEY))
        return period_word(usage, "$$(call month,$$*)");
    if (!reads_before(usage, YEAR_KEY) && !reads_after(usage, YEAR_KEY))
        return period_word(usage, "$$(call year,$$*)");
    refuse(model,
           "this cannot be a daily table, since it reads later days of %s; add a condition such "
           "as %s <= '${DAY}'",
           table->name, table->schema.partition.name[0]);
}

static void add_words(Names *words, const Usage *usage, const ModelPlan *sample)
{
    const Definition *table = usage->table, *output = sample->table;
    size_t period = LESSER(table->key_length, output->key_length);
    Trial hull = hull_of(usage);
    if (hull.first > hull.last)
        refuse(sample->model, "no partition of %s can meet the conditions; its %s is written as %s",
               table->name, table->schema.partition.name[0], spell_key(table, "2021-06-30"));
    if (table == output && reads_own(usage, period))
        refuse(sample->model,
               "this cannot be a daily table, since it reads what it writes; read only earlier "
               "days of %s, as with %s = date_sub('${DAY}', 1)",
               table->name, table->schema.partition.name[0]);
    if (reads_after(usage, period))
        names_add(words, str(future_word(usage, sample->model)));
    else if (reads_before(usage, period))
        add_past(words, usage, output, period);
    else
        names_add(words, str(own_period_word(usage, output)));
}

/* The samples differ in their hours too, so that a fixed hour is not taken for ${HOUR}. */
static const char *sample_key(const Definition *output, size_t number)
{
    return keep(key_cut(compose("%s/1%zu", SAMPLES[number], number), output->key_length));
}

static void add_table(Names *words, const Definition *table, const ModelPlan *sample)
{
    const Definition *output = sample->table;
    if (table == output && !table->key_length)
        refuse(sample->model, "this cannot be a daily table, since it reads what it writes; give "
                              "it a partition for each day, and read the day before");
    if (!table->key_length) {
        names_add(words, str(compose("%s%s", table->raw ? "ods/" : "", table->name)));
    } else if (!output->key_length) {
        names_add(words, str(compose("$$(call engine.whole,%s)", table->name)));
    } else {
        static Usage usage;
        usage = (Usage){.table = table};
        bool is_known = add_trial(&usage, sample, sample_key(output, 0));
        for (size_t i = 1; i < COUNT(SAMPLES) && !is_known; i++) {
            ModelPlan other = plan_model(output, sample_key(output, i), &(Run){0});
            add_trial(&usage, &other, sample_key(output, i));
        }
        add_words(words, &usage, sample);
    }
}

ModelPlan plan_sample(const Definition *table)
{
    ModelPlan sample = plan_model(table, sample_key(table, 0), &(Run){0});
    if (!table->key_length && plan_model(table, "", &(Run){.day = SAMPLES[1]}).hash != sample.hash)
        refuse(sample.model,
               "%s has no partitions, so it has no ${DAY}; add PARTITIONED BY (dt STRING)",
               table->name);
    return sample;
}

Names find_inputs(const ModelPlan *sample)
{
    Names words = {0}, tables = {0};
    ARRAY_EACH (read, &sample->plan.reads)
        names_add_new(&tables, str(read->table->name));
    for (size_t i = 0; i < tables.n; i++)
        add_table(&words, table_named(str(tables.name[i])), sample);
    names_free(&tables);
    return words;
}
