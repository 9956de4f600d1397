#include "recipe.h"

#include "bytes/hash.h"
#include "delivery.h"
#include "expected.h"
#include "system/file.h"
#include "warehouse/script.h"
#include "warehouse/settings.h"

/* Raised when the engine stores other bytes for the same output of a script. */
enum { ROW_CHECKS = 1 };

static uint64_t add_hash(uint64_t hash, uint64_t more)
{
    return XXH3_64bits_withSeed(&more, sizeof more, hash);
}

static void put_hash(Buf *text, const char *kind, const char *name, uint64_t hash)
{
    buf_printf(text, "%s\t%s\t%016jx\n", kind, name, (uintmax_t)hash);
}

static void put_method(Buf *text, const Job *job)
{
    uint64_t hash = ROW_CHECKS;
    buf_printf(text, "format\t%d\nsetting\tCOMPRESS\t%s\n", MANIFEST_FORMAT, setting("COMPRESS"));
    ARRAY_EACH (output, &job->outputs)
        hash = add_hash(hash, (*output)->table->hash);
    ARRAY_EACH (output, &job->outputs)
        if (expected_of((*output)->table)->hash)
            hash = add_hash(hash, expected_of((*output)->table)->hash);
    ARRAY_EACH (need, &job->needs)
        hash = add_hash(hash, need->table->hash);
    for (size_t i = 0; i < job->scripts.n; i++) {
        const Script *script = script_named(job->scripts.name[i]);
        hash = add_hash(hash, script->hash);
        buf_put(text, buf_str(&script->settings));
    }
    if (*setting("TIME_ZONE")) /* the filters read it, not the scripts */
        buf_printf(text, "setting\tTIME_ZONE\t%s\n", setting("TIME_ZONE"));
    if (*job_encodings(job))
        buf_printf(text, "setting\t@encoding\t%s\n", job_encodings(job));
    put_hash(text, "pipeline", job->command, hash);
    ARRAY_EACH (need, &job->needs) {
        if (need->table->adapter) {
            const Script *adapter = script_named(need->table->adapter);
            buf_put(text, buf_str(&adapter->settings));
            put_hash(text, "adapter", adapter->path, adapter->hash);
        }
    }
}

Str recipe_of(const Job *job)
{
    static Buf text;
    text.n = 0;
    put_method(&text, job);
    EACH_INPUT (input, job) {
        if ((*input)->table->raw)
            buf_put(&text, str((*input)->listing));
        else
            put_hash(&text, "input", (*input)->name, (*input)->manifest.parts_hash);
    }
    ARRAY_EACH (need, &job->needs)
        if (need->kind == NEED_HOLES)
            put_hash(&text, "holes", need->table->name,
                     hash_str(list_holes(need->table, job->key)));
    buf_putc(&text, '\n');
    return buf_str(&text);
}

bool has_same_method(const Job *job, const Manifest *manifest)
{
    Buf method = {0};
    put_method(&method, job);
    bool same = str_starts(manifest->text, buf_str(&method));
    buf_free(&method);
    return same;
}

static uint64_t raw_times(const Job *job)
{
    uint64_t times = 0;
    EACH_INPUT (input, job)
        if ((*input)->times)
            times = add_hash(times, (*input)->times);
    return times;
}

uint64_t recipe_hash(const Job *job)
{
    return add_hash(hash_str(recipe_of(job)), raw_times(job));
}

/* The times of raw files differ between copies of a warehouse, so they stay out of the manifest.
 * A stamp names its manifest, so one that a crash left behind is never believed. NULL if the job
 * reads no raw file. */
static const char *stamp_of(const Job *job, const Partition *output)
{
    uint64_t times = raw_times(job);
    if (!times)
        return NULL;
    return compose("%016jx %016jx\n", (uintmax_t)times,
                   (uintmax_t)manifest_hash(&output->manifest));
}

static bool stamp_holds(const Job *job, const Partition *output)
{
    static Buf stored;
    const char *wanted = stamp_of(job, output);
    if (!wanted)
        return true;
    const char *path = partition_state_path(output, "stamp");
    stored.n = 0;
    return read_file(&stored, path) && str_equal(buf_str(&stored), str(wanted));
}

static const char *describe_change(Str line)
{
    Str kind = next_word(&line), name = next_word(&line);
    if (str_equal(kind, STR("source")) || str_equal(kind, STR("raw")))
        return "its raw files changed";
    return compose("%.*s %.*s changed", SHOW(kind), SHOW(name));
}

static const char *compare_recipe(Str wanted, Str stored)
{
    if (str_starts(stored, wanted))
        return NULL;
    Str line, old;
    do {
        line = old = STR("");
        str_cut(&wanted, '\n', &line);
        str_cut(&stored, '\n', &old);
    } while (line.n && str_equal(line, old));
    return describe_change(line.n && !str_starts(old, STR("adapter")) ? line : old);
}

static const char *find_change_of(const Job *job, const Partition *output, Str recipe)
{
    if (output->damage || output->minor_damage)
        return output->damage ? output->damage : output->minor_damage;
    if (!output->manifest.text.n)
        return "it is not built";
    const char *change = compare_recipe(recipe, output->manifest.text);
    if (!change && !stamp_holds(job, output))
        return "its raw files changed";
    return change;
}

const char *find_change(const Job *job)
{
    if (!job->outputs.n)
        return "its raw data is looked for";
    Str recipe = recipe_of(job);
    ARRAY_EACH (output, &job->outputs) {
        const char *change = find_change_of(job, *output, recipe);
        if (change)
            return change;
    }
    return NULL;
}

void note_published(const Job *job, const Partition *output)
{
    const char *stamp = stamp_of(job, output);
    partition_write_state(output, "record", output->manifest.text);
    if (stamp)
        partition_write_state(output, "stamp", str(stamp));
}
