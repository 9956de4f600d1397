#include "fingerprint.h"

#include "graph.h"
#include "people.h"
#include "rules.h"
#include "system/file.h"
#include "values/mask.h"
#include "warehouse/publish.h"
#include "warehouse/script.h"
#include "warehouse/settings.h"

#define KEY "MASK_KEY_FILE"

static Names found; /* the fingerprints in manifests, with "" for none */
static bool is_new; /* the key was accepted, and .state does not have it yet */

static const char *given_fingerprint(void)
{
    Buf text = {0};
    if (*setting(KEY))
        put_fingerprint(&text, setting(KEY));
    const char *fingerprint = keep(buf_str(&text));
    buf_free(&text);
    return fingerprint;
}

static const char *state_path(void)
{
    return compose("%s/.state/key", setting("WAREHOUSE"));
}

static bool is_remembered(const char *fingerprint)
{
    Buf text = {0};
    read_file(&text, state_path());
    bool same = str_equal(buf_str(&text), str(compose("%s\n", fingerprint)));
    buf_free(&text);
    return same;
}

/* Those of deleted partitions too, since later days may go on from them. */
static void find_fingerprints(void)
{
    ARRAY_EACH (table, all_tables()) {
        if ((*table)->raw)
            continue;
        Names keys = {0};
        list_keys(&keys, partition_of(*table, STR("")));
        list_recorded_keys(&keys, partition_of(*table, STR("")));
        for (size_t i = 0; i < keys.n; i++) {
            const Partition *partition = partition_load(partition_of(*table, str(keys.name[i])));
            Str fingerprint;
            if (partition->manifest.intact &&
                has_line(partition->manifest.text, "setting", STR(KEY), &fingerprint))
                names_add_new(&found, next_word(&fingerprint));
        }
        names_free(&keys);
    }
}

static bool was_found(const char *fingerprint)
{
    return names_find(&found, str(fingerprint)) != NOT_FOUND;
}

bool has_been_masked(void)
{
    if (is_remembered(""))
        return false;
    find_fingerprints();
    return found.n > was_found("");
}

void require_key(void)
{
    const char *given = given_fingerprint();
    if (is_remembered(given))
        return;
    find_fingerprints();
    if (found.n > was_found("") && !(*given && was_found(given)))
        die("nothing was done: this warehouse was built with %s. Set " KEY " to that key, best in "
            "pipehouse.conf. If it is lost or must change, build a new WAREHOUSE from the same "
            "ODS; see pipehouse-privacy(7)",
            *given ? compose("another key than %s", setting(KEY)) : "a mask key, and none is set");
    is_new = true;
}

static bool script_uses_key(const Job *job)
{
    return job->outputs.n &&
           names_find(&script_named(job->scripts.name[0])->used, STR(KEY)) != NOT_FOUND;
}

void require_key_for(const Jobs *jobs)
{
    ARRAY_EACH (job, jobs) {
        if (may_read_people(*job) || script_uses_key(*job)) {
            require_key();
            break;
        }
    }
    /* Should the build be killed, the manifests that it has written count. */
    if (is_new && !setting_is("DRY_RUN", "1") && path_exists(state_path())) {
        write_file(state_path(), STR(""));
        sync_path(state_path());
    }
}

/* It has a column that a key masks or blanks, there or in a table that it is made from. */
static bool is_changed_by_key(const Definition *table)
{
    ARRAY_EACH (source, &lineage_of(table)->ancestry) {
        const Schema *schema = &(*source)->schema;
        for (const Column *c = schema->columns; c < schema->columns + schema->names.n; c++)
            if (c->rules & (RULE_MASKED | RULE_PRIVATE) &&
                names_find(&table->schema.names, str(c->name)) != NOT_FOUND)
                return true;
    }
    return false;
}

/* It was made without the key, from rows that have been masked since, or from rows in clear. */
static bool is_in_clear(Partition *partition)
{
    static Names seen, clear;
    if (!names_add_new(&seen, str(partition->name)))
        return names_find(&clear, str(partition->name)) != NOT_FOUND;
    Str text = partition_load(partition)->manifest.text, words;
    bool is_clear = has_line(text, "setting", STR(KEY), &words) && !next_word(&words).n;
    Partition *input;
    for (uint64_t hash; !is_clear && next_listed_input(&text, &input, &hash);)
        is_clear = is_changed_by_key(input->table) &&
                   (is_in_clear(input) || hash != input->manifest.parts_hash);
    if (is_clear)
        names_add(&clear, str(partition->name));
    return is_clear;
}

static void list_clear_partitions(Buf *list, const Definition *table)
{
    Names keys = {0};
    list_keys(&keys, partition_of(table, STR("")));
    for (size_t i = 0; i < keys.n; i++) {
        Partition *partition = partition_of(table, str(keys.name[i]));
        if (manifest_count(&partition->manifest, "rows_out") && is_in_clear(partition))
            buf_printf(list, "\n  %s", partition->name);
    }
    names_free(&keys);
}

void remember_key(void)
{
    if (!is_new)
        return;
    Buf list = {0};
    ARRAY_EACH (table, all_tables())
        if (*setting(KEY) && was_found("") && !(*table)->raw && is_changed_by_key(*table))
            list_clear_partitions(&list, *table);
    if (list.n)
        warning("warning: these partitions are still in clear, and their people count as others "
                "than the masked ones. Build their days again with backfill, or prune those whose "
                "raw data is gone:%s",
                list.s);
    write_file(state_path(), str(compose("%s\n", given_fingerprint())));
    buf_free(&list);
}
