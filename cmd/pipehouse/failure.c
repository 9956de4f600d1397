#include "failure.h"

#include "loss.h"
#include "recipe.h"
#include "warehouse/settings.h"

static const char *attempt_line(const Job *job)
{
    return compose("attempt\t%016jx\n", (uintmax_t)recipe_hash(job));
}

void note_failure(const Job *job, const char *cause, Str more_lines)
{
    const char *text = compose("%scause\t%s\n%.*s", attempt_line(job), cause, SHOW(more_lines));
    partition_write_state(job_partition(job), "failure", str(text));
}

void forget_failure(const Job *job)
{
    partition_remove_state(job_partition(job), "failure");
    partition_remove_state(job_partition(job), "rejects.tsv");
}

Manifest last_failure(const Job *job)
{
    if (job->state != DUE)
        return (Manifest){0};
    Manifest failure = manifest_read(partition_state_path(job_partition(job), "failure"));
    bool holds = failure.text.n && str_starts(failure.text, str(attempt_line(job)));
    return holds ? failure : (Manifest){0};
}

const char *failure_cause(const Job *job)
{
    Str text = last_failure(job).text, cause;
    return next_line_of(&text, "cause", &cause) ? keep(cause) : NULL;
}

/* A day that was built without a feed may be built without it again. */
static bool was_built_without(const Job *job, const Partition *feed)
{
    const Manifest *manifest = last_manifest(job);
    Str words;
    if (!manifest || !job_partition(job)->stored)
        return false;
    return !has_line(manifest->text, "source", str(feed->name), &words) || !next_count(&words);
}

const Partition *find_lacking_feed(const Job *job)
{
    if (setting_is("ALLOW_MISSING", "1") || job->loss)
        return NULL;
    EACH_INPUT (input, job)
        if (feed_is_missing(*input) && !was_built_without(job, *input))
            return *input;
    return NULL;
}

bool is_hopeless(const Job *job)
{
    return job->is_aside && (find_lacking_feed(job) || failure_cause(job));
}
