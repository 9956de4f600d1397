#include "goals.h"

#include "rules.h"
#include "system/file.h"
#include "warehouse/settings.h"

void add_target(Names *targets, const Definition *table, const char *key)
{
    names_add(targets, str(compose("%s%s%s", table->name, *key ? "/" : "", key)));
}

/* The tables of a subject have the same days. Hours, months and years are a table's own. */
static const Definitions *sources_of_keys(const Definition *table)
{
    const Lineage *lineage = lineage_of(table);
    bool has_peers = table->key_length == DAY_KEY && lineage->subject;
    return has_peers ? &lineage->subject->ancestry : &lineage->ancestry;
}

void add_keys_at_hand(Names *keys, const Definition *table)
{
    const Definitions *sources = sources_of_keys(table);
    ARRAY_EACH (source, sources) {
        if ((*source)->key_length < table->key_length)
            continue;
        const Names *stored = stored_keys(*source);
        for (size_t i = 0; i < stored->n; i++)
            names_add_new(keys, key_cut(stored->name[i], table->key_length));
    }
    names_sort(keys);
}

static void list_hours(Names *keys, const Definitions *tables, const char *day)
{
    ARRAY_EACH (table, tables)
        if ((*table)->key_length == HOUR_KEY)
            list_keys(keys, partition_of(*table, str(day)));
}

/* A day without any hour is a missing feed, unless its hours were built and then deleted. */
static void require_hours(Names *targets, const Definitions *sources, const Subject *subject,
                          const char *day)
{
    Names built = {0};
    if (subject)
        list_hours(&built, &subject->tables, day);
    ARRAY_EACH (source, sources)
        if (built.n == 0 && (*source)->key_length == HOUR_KEY && (*source)->raw)
            names_add(targets, str(compose("required/%s/%s", (*source)->name, day)));
    names_free(&built);
}

bool comes_now_and_then(const Definition *table)
{
    bool has_raw = false;
    ARRAY_EACH (source, sources_of_keys(table)) {
        if ((*source)->key_length >= DAY_KEY)
            return false;
        has_raw |= (*source)->raw;
    }
    return has_raw;
}

static void add_keys_asked_for(Names *keys, Names *targets, const Definition *table)
{
    const Definitions *sources = sources_of_keys(table);
    Names found = {0};
    if (comes_now_and_then(table))
        add_keys_at_hand(&found, table);
    else
        keys_add_days(&found, setting("FROM"), setting("TO"));
    for (size_t i = 0; i < found.n; i++) {
        const char *key = found.name[i];
        size_t before = keys->n;
        if (table->key_length == HOUR_KEY)
            list_hours(keys, sources, key);
        else if (is_asked_for(key))
            names_add_new(keys, key_cut(key, table->key_length));
        if (table->key_length == HOUR_KEY && keys->n == before)
            require_hours(targets, sources, lineage_of(table)->subject, key);
    }
    names_free(&found);
}

/* How far the tables of one subject look back, and the last day on which they were built. */
typedef struct {
    bool cumulative, windowed;
    bool follows; /* they rest on later days, or on another subject's cumulative table */
    const char *last_day;
} Reach;

static Reach reach_of(const Definitions *ancestry, const char *subject)
{
    Reach reach = {.last_day = setting("TO")};
    ARRAY_EACH (table, ancestry) {
        const Lineage *lineage = lineage_of(*table);
        bool is_own = strcmp((*table)->subject, subject) == 0;
        reach.windowed |= lineage->windowed;
        reach.follows |= lineage->revised || (lineage->cumulative && !is_own);
        if (!is_own || !(lineage->cumulative || lineage->windowed))
            continue;
        reach.cumulative |= lineage->cumulative;
        const Names *built = stored_keys(*table);
        if (built->n && strcmp(built->name[built->n - 1], reach.last_day) > 0)
            reach.last_day = built->name[built->n - 1];
    }
    if (reach.cumulative && *setting("FROM") && strcmp(setting("FROM"), setting("SINCE")) < 0)
        die("%s is before SINCE, where history starts", setting("FROM"));
    return reach;
}

static bool is_goal(const Definition *table, const char *key, Reach reach, const Request *request)
{
    size_t n = LESSER(strlen(key), DAY_KEY);
    if (reach.cumulative && strncmp(key, setting("SINCE"), n) < 0)
        return false;
    if (request->every_day)
        return true;
    if (request->catches_up && key_against_range(key) < 0)
        return strncmp(key, setting("SINCE"), n) >= 0;
    if (reach.cumulative)
        return strncmp(key, reach.last_day, n) <= 0;
    bool may_change = (reach.windowed && key_against_range(key) > 0) ||
                      (reach.follows && strncmp(key, setting("SINCE"), n) >= 0);
    return may_change && partition_load(partition_of(table, str(key)))->stored;
}

static void add_tables(Names *targets, const Definitions *tables, Reach reach,
                       const Request *request)
{
    ARRAY_EACH (table, tables) {
        Names keys = {0}, others = {0};
        add_keys_asked_for(&keys, targets, *table);
        if (request->every_day || request->catches_up || reach.cumulative || reach.windowed ||
            reach.follows)
            add_keys_at_hand(&others, *table);
        for (size_t i = 0; i < others.n; i++)
            if (is_goal(*table, others.name[i], reach, request))
                names_add_new(&keys, str(others.name[i]));
        names_sort(&keys);
        for (size_t i = 0; i < keys.n; i++)
            add_target(targets, *table, keys.name[i]);
        names_free(&others);
        names_free(&keys);
    }
}

static void require_rule(const Definition *table)
{
    const char *fault = find_rule_fault(table);
    if (fault)
        die("%s; pipehouse check names the file and line", fault);
}

static void add_subject(Names *targets, const Subject *subject, const Request *request)
{
    if (!request->every_table)
        names_add(targets, str(compose("$(%s.goals)", subject->name)));
    if (!subject->default_goals && !request->every_table)
        return;
    ARRAY_EACH (table, all_tables())
        if (subject->default_goals && strcmp((*table)->subject, subject->name) == 0 &&
            is_named_as_table(*table))
            require_rule(*table);
    add_tables(targets, &subject->tables, reach_of(&subject->ancestry, subject->name), request);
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
    for (size_t i = 0; i < subject->sources.n; i++)
        names_add(&supply.feeds, str(subject->sources.name[i]));
    ARRAY_EACH (table, &subject->ancestry) {
        if ((*table)->raw && (*table)->key_length >= DAY_KEY && !subject->sources.n)
            names_add(&supply.feeds, str((*table)->name));
        supply.has_raw |= (*table)->raw && is_in_ods((*table)->name);
    }
    ARRAY_EACH (table, &subject->tables)
        supply.built |= path_exists((*table)->folder);
    supply.fed = supply.feeds.n == 0;
    for (size_t i = 0; i < supply.feeds.n; i++)
        supply.fed |= is_in_ods(supply.feeds.name[i]);
    return supply;
}

static void add_table(Names *targets, const Definition *table, const Request *request)
{
    require_rule(table);
    Reach reach = reach_of(&lineage_of(table)->ancestry, table->subject);
    add_tables(targets, &(Definitions){.item = &table, .n = 1}, reach, request);
}

/* Raw tables are passed over: in `make load daily TABLE=...` the setting is for load. */
static bool add_named_tables(Names *targets, const Request *request)
{
    bool any = false;
    for (Str rest = str(setting("TABLE")), name; rest.n && str_cut(&rest, ',', &name);) {
        if (!table_named(name)->raw) {
            add_table(targets, table_named(name), request);
            any = true;
        }
    }
    return any;
}

void add_goals(Names *targets, const Request *request)
{
    for (char **name = request->tables; name && *name; name++)
        add_table(targets, table_named(str(*name)), request);
    if (request->tables || (!request->looks && add_named_tables(targets, request)))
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
