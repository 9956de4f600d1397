#include "loss.h"

#include "graph.h"
#include "load.h"
#include "recipe.h"
#include "system/file.h"
#include "warehouse/settings.h"

bool can_be_read(const Partition *partition)
{
    const Job *job = partition->job;
    return partition_is_whole(partition) || (job && (job->state == DUE || job->state == DELETED));
}

const char *describe_lost(const Partition *partition)
{
    if (partition->damage)
        return compose("%s cannot be read: %s", partition->name, partition->damage);
    if (partition->job && partition->job->loss && !was_built(partition))
        return partition->job->loss;
    return compose("%s is gone", partition->name);
}

const Manifest *last_manifest(const Job *job)
{
    ARRAY_EACH (output, &job->outputs)
        if ((*output)->manifest.text.n)
            return &(*output)->manifest;
    return NULL;
}

bool has_raw_input(const Job *job)
{
    ARRAY_EACH (need, &job->needs)
        if (need->table->raw)
            return true;
    return false;
}

bool has_raw_data(const Job *job)
{
    EACH_INPUT (input, job)
        if ((*input)->table->raw && (*input)->stored)
            return true;
    return false;
}

/* Whether one of the first `count` raw files that `files` lists is still there, packed or not. */
static bool has_any_raw_file(const Partition *source, Str files, uint64_t count)
{
    Names present = {0};
    bool found = false;
    for (Str text = str(source->listing), words; next_line_of(&text, "raw", &words);)
        names_add(&present, unpacked_name(next_word(&words)));
    for (Str words; !found && count && next_line_of(&files, "raw", &words); count--)
        found = names_find(&present, unpacked_name(next_word(&words))) != NOT_FOUND;
    names_free(&present);
    return found;
}

static bool was_replaced_on_purpose(const Partition *source)
{
    for (size_t i = 0; i < source->files.n; i++) {
        const char *name = source->files.name[i] + strlen(source->folder);
        if (path_exists(compose("%s/" REPLACEMENT_MARKS "%s", source->folder, name)))
            return true;
    }
    return false;
}

/* To delete some of a day's files corrects the day. To delete all of them only makes room, and a
 * straggler must not then replace the whole day. `files` begins at the source's lines. */
static const char *find_raw_loss(const Partition *source, Str files, uint64_t count)
{
    if (count && !source->stored)
        return compose("%s has no raw data left", source->name);
    if (count == 0 || has_any_raw_file(source, files, count) || was_replaced_on_purpose(source))
        return NULL;
    uint64_t bytes = 0;
    for (Str words; count && next_line_of(&files, "raw", &words); count--) {
        next_word(&words);
        bytes += next_count(&words);
    }
    if (bytes == 0)
        return NULL;
    return compose("other raw files came after its own were deleted from %s; "
                   "FORCE=1 builds it from those alone",
                   source->name);
}

static const char *find_listed_loss(const Manifest *manifest)
{
    for (Str text = manifest->text, words; next_line_of(&text, "source", &words);) {
        Partition *source = partition_if_known(next_word(&words));
        const char *loss =
            source ? find_raw_loss(partition_load(source), text, next_count(&words)) : NULL;
        if (loss)
            return loss;
    }
    Partition *input;
    uint64_t hash;
    for (Str text = manifest->text; next_listed_input(&text, &input, &hash);)
        if (!can_be_read(partition_load(input)))
            return describe_lost(input);
    return NULL;
}

/* Nothing says which feeds it was made from, so it must have them all. */
static const char *find_unlisted_loss(const Job *job)
{
    bool has_data = has_raw_data(job);
    EACH_INPUT (input, job)
        if (feed_is_missing(*input) || ((*input)->table->raw && !has_data))
            return compose("%s has no raw data left", (*input)->name);
    return NULL;
}

static bool is_relied_on(const Job *job)
{
    ARRAY_EACH (output, &job->outputs)
        if ((*output)->stored || (*output)->relied_on)
            return true;
    return false;
}

const char *find_loss(const Job *job)
{
    const Manifest *manifest = last_manifest(job);
    if (is_relied_on(job))
        return manifest ? find_listed_loss(manifest) : find_unlisted_loss(job);
    /* Nothing is left that was made from it, so the day may be delivered anew. Until then it is
     * gone, and later days may not pass over it unawares. */
    if (manifest && !is_asked_for(job->key) && !has_raw_data(job))
        return find_listed_loss(manifest);
    return NULL;
}

/* Whether the manifest lists each of the raw files, with its present size. */
static bool lists_raw_files(const Manifest *manifest, const Partition *source)
{
    Names listed = {0};
    bool all = true;
    for (Str text = manifest->text, words; next_line_of(&text, "raw", &words);)
        names_add(&listed, words);
    for (Str text = str(source->listing), words; all && next_line_of(&text, "raw", &words);)
        all = names_find(&listed, words) != NOT_FOUND;
    names_free(&listed);
    return all;
}

const Partition *find_late_delivery(const Job *job)
{
    const Manifest *manifest = last_manifest(job);
    EACH_INPUT (input, job)
        if (manifest && (*input)->table->raw && !lists_raw_files(manifest, *input))
            return *input;
    return NULL;
}

/* With another script or setting, inputs are bound to differ. Nor is a new calendar or profile a
 * correction of the day, and nor is a later day. */
const Partition *find_late_correction(const Job *job)
{
    const Manifest *manifest = last_manifest(job);
    EACH_INPUT (each, job) {
        const Partition *input = *each;
        Str words;
        if (!manifest || !input->manifest.intact || input->table->key_length < DAY_KEY ||
            each_need->kind == NEED_NEXT)
            continue;
        bool is_listed = has_line(manifest->text, "input", str(input->name), &words);
        if (!is_listed || next_hash(&words) != input->manifest.parts_hash)
            return has_same_method(job, manifest) ? input : NULL;
    }
    return NULL;
}

const Partition *find_missed_change(const Job *job)
{
    const Partition *late = find_late_delivery(job);
    return late ? late : find_late_correction(job);
}
