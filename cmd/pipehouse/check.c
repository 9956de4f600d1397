#include "check.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>

#include "clashes.h"
#include "folders.h"
#include "kinds.h"
#include "models/models.h"
#include "reach.h"
#include "rules.h"
#include "system/file.h"
#include "task.h"

/* What the rules say of a table, as they are written. */
typedef struct {
    const char *place;    /* FILE:LINE of its rule, or NULL */
    Definitions same_day; /* its inputs of its own day */
    enum { UNSEEN, ON_PATH, SEEN } visit;
} Entry;

static Entry *entries; /* by the table's index */
static size_t faults;

PRINTF(2, 3) static void complain(const char *place, const char *format, ...)
{
    Buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&text, format, args);
    va_end(args);
    warning("%s: %s", source_of(place), text.s);
    buf_free(&text);
    faults++;
}

static const char *table_of(const char *word)
{
    if (matches(word, "^(ods|empty|history|whole)/"))
        word = strchr(word, '/') + 1;
    return keep(subject_of(word));
}

/* Adds the tables that a target stands for: itself, or those that its pattern matches. */
static void add_target_tables(Definitions *tables, const char *word, const char *place)
{
    char *pattern = (char *)table_of(word), *stem = strchr(pattern, '%');
    size_t before = tables->n;
    if (stem)
        *stem = '*';
    ARRAY_EACH (table, all_tables()) {
        Entry *entry = &entries[(*table)->index];
        if ((*table)->raw || fnmatch(pattern, (*table)->name, 0))
            continue;
        if (strchr(word, '%') && entry->place &&
            !str_equal(subject_of(entry->place), subject_of(place)))
            complain(place, "the table %s also has a rule at %s", (*table)->name, entry->place);
        entry->place = place;
        *ARRAY_PUSH(tables) = *table;
    }
    if (tables->n == before)
        complain(place, "there is no schema %.*s/%s.schema", SHOW(subject_of(place)),
                 table_of(word));
}

static void add_input(const Definitions *tables, const char *word, const char *place, bool same_day)
{
    const Definition *input = table_if_known(str(table_of(word)));
    if (strchr(word, '.') && !path_exists(word))
        complain(place, "there is no file %s", word);
    else if (matches(word, "\\.|/settings$|\\$") || strchr(table_of(word), '%'))
        return;
    else if (!input)
        complain(place, "there is no table %s", table_of(word));
    else if (input->raw && same_day && !matches(word, "^(ods|empty|whole)/"))
        complain(place, "a raw table is written ods/%s", word);
    else if (same_day && !matches(word, "^empty/"))
        ARRAY_EACH (table, tables)
            *ARRAY_PUSH(&entries[(*table)->index].same_day) = input;
}

static void add_call(const Definitions *tables, const char *call, const char *place)
{
    if (!matches(call, "^call +(previous|history|last|keep_last|next) *,"))
        return;
    const char *input = keep(str_trim(str(strrchr(call, ',') + 1)));
    if (matches(call, "^call +(previous|history) *,.*,"))
        complain(place, "previous and history take only the name of a table");
    if (matches(call, "^call +(last|keep_last|next)") &&
        !matches(call, ", *([1-9][0-9]*|.*\\$.*) *,"))
        complain(place, "last and next take a number of days from 1, and then a table");
    add_input(tables, input, place, matches(call, "^call +last") && !matches(input, "^ods_"));
}

/* Takes each expression out, from the innermost on, and leaves a $ in its place. Only a day can
 * tell what those stand for that are not calls for other days. */
static const char *take_calls(const Definitions *tables, const char *text, const char *place)
{
    for (const char *start = text; (start = strstr(start, "$("));) {
        Str inside = {start + 2, strcspn(start + 2, "()")};
        if (inside.s[inside.n] != ')') {
            start++;
            continue;
        }
        add_call(tables, keep(inside), place);
        text = start = compose("%.*s$%s", (int)(start - text), text, inside.s + inside.n + 1);
    }
    return text;
}

static void check_rule(Str rule, const char *place, const char *recipe)
{
    Definitions tables = {0};
    Str targets, word;
    const char *script = strchr(strstr(recipe, "build"), ',') + 1;
    script += strspn(script, " ");
    script = keep((Str){script, strcspn(script, " ,)")});
    if (is_model_script(script))
        place = source_of(script);
    str_cut(&rule, ':', &targets);
    while (str_cut(&targets, ' ', &word))
        if (word.n)
            add_target_tables(&tables, keep(word), place);
    for (Str inputs = str(take_calls(&tables, keep(rule), place)); str_cut(&inputs, ' ', &word);)
        if (word.n)
            add_input(&tables, keep(word), place, true);
    if (!strchr(script, '$') && !path_exists(script))
        complain(place, "there is no script %s", script);
    ARRAY_FREE(&tables);
}

/* make -p prints a rule, then "#  recipe to execute (from 'FILE', line N):", then the recipe. */
static void check_rules(void)
{
    FILE *database = popen("make -rRsp -f engine/rules.mk wanted", "re");
    const char *rule = "", *place = NULL;
    char *line = NULL;
    size_t size = 0;
    if (!database)
        die_errno("cannot run make");
    while (getline(&line, &size, database) > 0) {
        line[strcspn(line, "\n")] = '\0';
        if (str_starts(str(line), STR("#  recipe to execute (from '"))) {
            const char *file = strchr(line, '\'') + 1;
            long above = strtol(strrchr(line, ' '), NULL, 10) - 1;
            place = compose("%.*s:%ld", (int)strcspn(file, "'"), file, above);
        } else if (*line == '\t' && place && matches(line, "\\$\\(call +build,")) {
            check_rule(str(rule), place, line);
            place = NULL;
        } else if (*line && *line != '#' && *line != '\t') {
            rule = keep(str(line));
        }
    }
    free(line);
    if (pclose(database))
        die("the rules could not be read");
}

static void find_cycles(const Definition *table, const char *path)
{
    Entry *entry = &entries[table->index];
    if (entry->visit == ON_PATH)
        complain(entry->place, "the rules form a cycle: %s%s",
                 strstr(path, compose(" %s ", table->name)) + 1, table->name);
    if (entry->visit != UNSEEN)
        return;
    entry->visit = ON_PATH;
    ARRAY_EACH (input, &entry->same_day)
        find_cycles(*input, compose("%s%s needs ", path, table->name));
    entry->visit = SEEN;
}

static void check_names(void)
{
    Names rules = {0}, adapters = {0};
    list_pipeline_files(&rules, "*/rules.mk");
    for (size_t i = 0; i < rules.n; i++) {
        const char *name = keep(subject_of(rules.name[i])), *task = find_task(name);
        if (task)
            complain(compose("%s:1", rules.name[i]), "the target %s is also %s. Rename the folder",
                     name, task);
    }
    list_pipeline_files(&adapters, "feeds/ods_*.sh");
    for (size_t i = 0; i < adapters.n; i++)
        if (!table_if_known(task_name(adapters.name[i])))
            complain(compose("%s:1", adapters.name[i]), "there is no such raw table");
    names_free(&adapters);
    names_free(&rules);
}

/* What shows only when make is asked for a partition. */
static void check_jobs(void)
{
    ARRAY_EACH (table, all_tables()) {
        const char *place = entries[(*table)->index].place;
        const char *fault = place ? find_rule_fault(*table) : NULL;
        if (fault)
            complain(place, "%s", fault);
    }
    ARRAY_EACH (job, sample_jobs()) {
        const char *fault = find_unlisted_input(*job);
        if (fault)
            warning("%s", fault);
        faults += fault != NULL;
    }
}

bool check(void)
{
    refuse_clashes();
    entries = allocate(all_tables()->n, sizeof *entries);
    check_rules();
    ARRAY_EACH (table, all_tables()) {
        if (is_named_as_table(*table) && !entries[(*table)->index].place)
            complain(compose("%s:1", (*table)->schema_path), "no rule makes %s", (*table)->name);
        find_cycles(*table, " ");
    }
    if (!faults)
        check_jobs();
    check_names();
    if (!faults)
        printf("%zu tables checked, no faults\n", all_tables()->n);
    return !faults;
}
