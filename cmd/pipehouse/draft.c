#include "draft.h"

#include <stdio.h>
#include <unistd.h>

#include "closed.h"
#include "failure.h"
#include "recipe.h"
#include "revisions.h"
#include "run.h"
#include "system/file.h"
#include "warehouse/notice.h"
#include "warehouse/publish.h"
#include "warehouse/settings.h"

const char *drafts_folder(void)
{
    return compose("%s/.tmp/drafts", setting("WAREHOUSE"));
}

const char *draft_path(const Partition *partition)
{
    return compose("%s/%.3s/%s", drafts_folder(), partition->name, partition->name);
}

void draft_adopt(Partition *partition)
{
    partition_replace(partition, draft_path(partition));
}

static void link_file(const char *from, const char *to, Str name)
{
    const char *old = compose("%s/%.*s", from, SHOW(name));
    const char *new = compose("%s/%.*s", to, SHOW(name));
    make_parents(new);
    if (link(old, new))
        die_errno("cannot create %s", new);
}

static void link_listed_files(const Partition *partition, const char *from, const char *to)
{
    link_file(from, to, STR("_manifest"));
    ListedFile file;
    for (Str text = partition->manifest.text; next_listed_file(&text, &file);)
        if (!partition->minor_damage || is_data_name(file.name))
            link_file(from, to, file.name);
}

/* A job that is run only for a deleted table leaves its other tables as they are. Their counts may
 * have people in them who have been erased since. */
void draft_submit(Partition *partition, const char *staged)
{
    const char *draft = draft_path(partition);
    bool stays = partition->job->state == DELETED;
    remove_tree(draft);
    if (stays)
        partition_check_hashes(partition);
    if (stays && partition_is_whole(partition) && !partition->minor_damage)
        link_listed_files(partition, partition->folder, draft);
    else
        move_file(staged, draft);
}

static void print_progress(const Job *job, const Partition *partition)
{
    const Manifest *manifest = &partition->manifest;
    uintmax_t rejected = manifest_count(manifest, "rows_rejected");
    bool over_bar = isatty(STDOUT_FILENO) && isatty(STDERR_FILENO);
    printf("%s%-52s %11ju rows %7.2f s", over_bar ? "\033[K" : "", partition->name,
           (uintmax_t)manifest_count(manifest, "rows_out"), job->seconds);
    if (rejected)
        printf("  %ju rejected", rejected);
    if (job->change)
        printf("  (%s)", job->change);
    printf("\n");
    fflush(stdout);

    Str text = manifest->text, what;
    for (uint64_t count; partition == job_partition(job) && next_warning(&text, &what, &count);)
        if (is_asked_for(job->key) || is_news(compose("%s %.*s", partition->name, SHOW(what))))
            warning("%.*s: %ju", SHOW(what), (uintmax_t)count);
}

/* Jobs may be reading the draft, so what is moved away is a second folder of the same files. */
static const char *swap_path(const Partition *partition)
{
    return compose("%s.swap", partition->readable);
}

static void prepare_swap(const Partition *partition, Names *to_sync)
{
    link_listed_files(partition, partition->readable, swap_path(partition));
    close_partition(partition->table, swap_path(partition));
    list_tree(to_sync, swap_path(partition));
}

static void swap(const Partition *partition, Names *to_sync)
{
    note_revision(partition->job, partition);
    swap_in(swap_path(partition), partition->folder);
    names_add_new(to_sync, str(parent_of(partition->folder)));
}

/* Its stage goes here too, since that may wait for the disk. */
static void end_swaps(const Job *job)
{
    ARRAY_EACH (output, &job->outputs) {
        program_name = compose("pipehouse: %s", (*output)->name);
        note_published(job, *output);
        print_progress(job, *output);
        remove_tree(swap_path(*output));
    }
    forget_failure(job);
    remove_tree(job_stage(job));
}

static void take_step(const Jobs *jobs, void (*step)(const Partition *partition, Names *to_sync))
{
    Names to_sync = {0};
    ARRAY_EACH (job, jobs) {
        ARRAY_EACH (output, &(*job)->outputs) {
            program_name = compose("pipehouse: %s", (*output)->name);
            step(*output, &to_sync);
        }
    }
    program_name = "pipehouse";
    sync_paths(&to_sync);
    names_free(&to_sync);
}

/* All wait for the disk together: it takes little longer for many than for one. */
void publish_drafts(const Jobs *jobs)
{
    take_step(jobs, prepare_swap);
    take_step(jobs, swap);
    ARRAY_EACH (job, jobs)
        end_swaps(*job);
}

bool open_input(Partition *partition)
{
    if (partition->table->raw || partition->readable)
        return true;
    partition_check_hashes(partition);
    if (!partition_is_whole(partition))
        return false;
    const char *stray = partition_find_stray(partition);
    if (stray) {
        warning("warning: %s/%s is not in the manifest, and is not read", partition->folder, stray);
        partition->readable = draft_path(partition);
        link_listed_files(partition, partition->folder, partition->readable);
    } else {
        partition->readable = partition->folder;
    }
    return true;
}
