#include "goals.h"

#include <stdlib.h>

#include "bytes/file.h"
#include "rules.h"
#include "warehouse/settings.h"

void add_target(Names *targets, const Definition *table, const char *key)
{
    names_add(targets, str(compose("%s%s%s", table->name, *key ? "/" : "", key)));
}

/* A schema of another name may be there only to be included. */
static bool is_named_as_table(const Definition *table)
{
    return table->name[3] == '_' && !table->raw;
}

static Definitions tables_of(const char *subject)
{
    Definitions tables = {0};
    ARRAY_EACH (table, all_tables())
        if (strcmp((*table)->subject, subject) == 0 && lineage_of(*table)->has_rule)
            *ARRAY_PUSH(&tables) = *table;
    return tables;
}

static Definitions ancestry_of(const Definitions *tables)
{
    Definitions ancestry = {0};
    ARRAY_EACH (table, tables)
        add_ancestry(&ancestry, *table);
    return ancestry;
}

static const Names *stored_keys(const Definition *table)
{
    static Names **known; /* by the table's index */
    if (!known)
        known = allocate(all_tables()->n, sizeof *known);
    if (!known[table->index]) {
        known[table->index] = allocate(1, sizeof(Names));
        list_keys(known[table->index], partition_of(table, STR("")));
    }
    return known[table->index];
}

/* The tables of a subject have the same days. Hours, months and years are a table's own. */
static Definitions sources_of_keys(const Definition *table)
{
    Definitions peers = {0};
    if (table->key_length == DAY_KEY)
        peers = tables_of(table->subject);
    *ARRAY_PUSH(&peers) = table;
    Definitions sources = ancestry_of(&peers);
    ARRAY_FREE(&peers);
    return sources;
}

static int compare_key(const void *key, const void *listed)
{
    return strcmp(key, *(char *const *)listed);
}

void add_keys_at_hand(Names *keys, const Definition *table)
{
    Definitions sources = sources_of_keys(table);
    ARRAY_EACH (source, &sources) {
        if ((*source)->key_length < table->key_length)
            continue;
        const Names *stored = stored_keys(*source);
        size_t sorted = keys->n;
        for (size_t i = 0; i < stored->n; i++) {
            const char *key = stored->name[i];
            if (!sorted || !bsearch(key, keys->name, sorted, sizeof key, compare_key))
                names_add(keys, (Str){key, LESSER(strlen(key), table->key_length)});
        }
        if (keys->n > sorted)
            keys_sort(keys);
    }
    ARRAY_FREE(&sources);
}

static void list_hours(Names *keys, const Definitions *tables, const char *day)
{
    ARRAY_EACH (table, tables)
        if ((*table)->key_length == HOUR_KEY)
            list_keys(keys, partition_of(*table, str(day)));
}

/* A day without any hour is a missing feed, unless its hours were built and then deleted. */
static void require_hours(Names *targets, const Definitions *sources, const char *subject,
                          const char *day)
{
    Names built = {0};
    Definitions tables = tables_of(subject);
    list_hours(&built, &tables, day);
    ARRAY_EACH (source, sources)
        if (built.n == 0 && (*source)->key_length == HOUR_KEY && (*source)->raw)
            names_add(targets, str(compose("required/%s/%s", (*source)->name, day)));
    ARRAY_FREE(&tables);
    names_free(&built);
}

/* True of profiles and the like, which have only the months that were delivered. */
static bool comes_now_and_then(const Definitions *sources)
{
    bool has_raw = false;
    ARRAY_EACH (source, sources) {
        if ((*source)->key_length >= DAY_KEY)
            return false;
        has_raw |= (*source)->raw;
    }
    return has_raw;
}

static void add_keys_asked_for(Names *keys, Names *targets, const Definition *table)
{
    Definitions sources = sources_of_keys(table);
    Names found = {0};
    if (comes_now_and_then(&sources))
        add_keys_at_hand(&found, table);
    else
        keys_add_days(&found, setting("FROM"), setting("TO"));
    for (size_t i = 0; i < found.n; i++) {
        const char *key = found.name[i];
        size_t before = keys->n;
        if (table->key_length == HOUR_KEY)
            list_hours(keys, &sources, key);
        else if (is_asked_for(key))
            names_add(keys, (Str){key, LESSER(strlen(key), table->key_length)});
        if (table->key_length == HOUR_KEY && keys->n == before)
            require_hours(targets, &sources, table->subject, key);
    }
    names_free(&found);
    ARRAY_FREE(&sources);
}

/* How far the tables of one subject look back, and the last day on which they were built. */
typedef struct {
    bool cumulative, windowed;
    bool follows; /* they rest on a cumulative table of another subject */
    const char *last_day;
} Reach;

static Reach reach_of(const Definitions *tables, const char *subject)
{
    Reach reach = {.last_day = setting("TO")};
    Definitions ancestry = ancestry_of(tables);
    ARRAY_EACH (table, &ancestry) {
        const Lineage *lineage = lineage_of(*table);
        bool is_own = strcmp((*table)->subject, subject) == 0;
        reach.windowed |= lineage->windowed;
        reach.follows |= lineage->cumulative && !is_own;
        if (!is_own || !(lineage->cumulative || lineage->windowed))
            continue;
        reach.cumulative |= lineage->cumulative;
        const Names *built = stored_keys(*table);
        if (built->n && strcmp(built->name[built->n - 1], reach.last_day) > 0)
            reach.last_day = built->name[built->n - 1];
    }
    ARRAY_FREE(&ancestry);
    if (reach.cumulative && *setting("FROM") && strcmp(setting("FROM"), setting("SINCE")) < 0)
        die("%s is before SINCE, where history starts", setting("FROM"));
    return reach;
}

static bool is_goal(const Definition *table, const char *key, Reach reach, bool every_day)
{
    size_t n = LESSER(strlen(key), DAY_KEY);
    if (reach.cumulative && strncmp(key, setting("SINCE"), n) < 0)
        return false;
    if (every_day)
        return true;
    if (reach.cumulative)
        return strncmp(key, reach.last_day, n) <= 0;
    bool may_change =
        key_against_range(key) > 0 || (reach.follows && strncmp(key, setting("SINCE"), n) >= 0);
    return may_change && partition_load(partition_of(table, str(key)))->stored;
}

static void add_tables(Names *targets, const Definitions *tables, const char *subject,
                       bool every_day)
{
    Reach reach = reach_of(tables, subject);
    ARRAY_EACH (table, tables) {
        Names keys = {0}, others = {0};
        add_keys_asked_for(&keys, targets, *table);
        if (every_day || reach.cumulative || reach.windowed || reach.follows)
            add_keys_at_hand(&others, *table);
        for (size_t i = 0; i < others.n; i++)
            if (is_goal(*table, others.name[i], reach, every_day))
                names_add(&keys, str(others.name[i]));
        keys_sort(&keys);
        for (size_t i = 0; i < keys.n; i++)
            add_target(targets, *table, keys.name[i]);
        names_free(&others);
        names_free(&keys);
    }
}

static void add_subject(Names *targets, const Subject *subject, const Request *request)
{
    if (!request->every_table)
        names_add(targets, str(compose("$(%s.goals)", subject->name)));
    if (!subject->default_goals && !request->every_table)
        return;
    ARRAY_EACH (table, all_tables())
        if (subject->default_goals && strcmp((*table)->subject, subject->name) == 0 &&
            is_named_as_table(*table) && !lineage_of(*table)->has_rule)
            die("no rule makes %s; pipehouse check names the file and line", (*table)->name);
    Definitions tables = tables_of(subject->name);
    add_tables(targets, &tables, subject->name, request->every_day);
    ARRAY_FREE(&tables);
}

static bool is_in_ods(const char *table)
{
    return path_exists(compose("%s/%s", setting("ODS"), table));
}

/* What a subject has to be built from. */
typedef struct {
    Names feeds; /* its daily and hourly raw tables */
    bool fed;    /* ODS has one of them, or it has none */
    bool has_raw, built;
} Supply;

static Supply supply_of(const Subject *subject)
{
    Supply supply = {0};
    Definitions tables = tables_of(subject->name), ancestry = ancestry_of(&tables);
    for (size_t i = 0; i < subject->sources.n; i++)
        names_add(&supply.feeds, str(subject->sources.name[i]));
    ARRAY_EACH (table, &ancestry) {
        if ((*table)->raw && (*table)->key_length >= DAY_KEY && !subject->sources.n)
            names_add(&supply.feeds, str((*table)->name));
        supply.has_raw |= (*table)->raw && is_in_ods((*table)->name);
    }
    ARRAY_EACH (table, &tables)
        supply.built |= path_exists((*table)->folder);
    supply.fed = supply.feeds.n == 0;
    for (size_t i = 0; i < supply.feeds.n; i++)
        supply.fed |= is_in_ods(supply.feeds.name[i]);
    ARRAY_FREE(&ancestry);
    ARRAY_FREE(&tables);
    return supply;
}

/* Raw tables are passed over: in `make load daily TABLE=...` the setting is for load. */
static bool add_named_tables(Names *targets)
{
    bool any = false;
    for (Str rest = str(setting("TABLE")), name; rest.n && str_cut(&rest, ',', &name);) {
        const Definition *table = table_named(name);
        if (table->raw)
            continue;
        if (!lineage_of(table)->has_rule)
            die("no rule makes %s; pipehouse check names the file and line", table->name);
        add_tables(targets, &(Definitions){.item = &table, .n = 1}, table->subject, false);
        any = true;
    }
    return any;
}

void add_goals(Names *targets, const Request *request)
{
    if (!request->looks && add_named_tables(targets))
        return;
    bool has_raw = false;
    ARRAY_EACH (subject, all_subjects()) {
        if (request->subject && strcmp(subject->name, request->subject) != 0)
            continue;
        if (*subject->lacking && request->subject)
            die_usage("%s needs the setting %s", subject->name, subject->lacking);
        if (*subject->lacking)
            continue;
        Supply supply = supply_of(subject);
        if (supply.fed || (supply.built && (request->looks || request->subject)))
            add_subject(targets, subject, request);
        else if (request->subject)
            die("there is no raw data for %s (%s) in %s. Add some with the target load",
                subject->name, names_join(&supply.feeds, " "), setting("ODS"));
        has_raw |= supply.fed && supply.has_raw;
        names_free(&supply.feeds);
    }
    if (!has_raw && !request->subject && !request->looks)
        die("there is no raw data in %s. Add some with the target load", setting("ODS"));
}
