#include "draft.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "bytes/file.h"
#include "recipe.h"
#include "warehouse/publish.h"
#include "warehouse/settings.h"

char *drafts_folder(void)
{
    return format("%s/.tmp/drafts", setting("WAREHOUSE"));
}

static char *draft_path(const Partition *partition)
{
    char *drafts = drafts_folder(),
         *path = format("%s/%.3s/%s", drafts, partition->name, partition->name);
    free(drafts);
    return path;
}

void draft_submit(const Partition *partition, const char *staged)
{
    char *draft = draft_path(partition);
    if (access(draft, F_OK) == 0)
        remove_tree(draft);
    move_file(staged, draft);
    free(draft);
}

void draft_adopt(Partition *partition)
{
    partition_replace(partition, draft_path(partition));
}

static void link_file(const char *from, const char *to, Str name)
{
    char *old = format("%s/%.*s", from, SHOW(name)), *new = format("%s/%.*s", to, SHOW(name));
    make_parents(new);
    if (link(old, new))
        die_errno("cannot create %s", new);
    free(old);
    free(new);
}

static void link_listed_files(const Partition *partition, const char *from, const char *to)
{
    link_file(from, to, STR("_manifest"));
    for (Str text = partition->manifest.text, words; next_line_of(&text, "file", &words);) {
        Str name = next_word(&words);
        if (!partition->minor_damage || is_data_name(name))
            link_file(from, to, name);
    }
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
        warning("%.*s: %ju", SHOW(what), (uintmax_t)count);
}

/* Jobs may be reading the draft, so what is moved away is a second folder of the same files. */
static void publish_draft(const Job *job, const Partition *partition)
{
    char *swap = format("%s.swap", partition->readable),
         *name = format("pipehouse: %s", partition->name);
    program_name = name;
    link_listed_files(partition, partition->readable, swap);
    publish(swap, partition->folder);
    note_published(job, partition);
    print_progress(job, partition);
    if (access(swap, F_OK) == 0)
        remove_tree(swap);
    program_name = "pipehouse";
    free(name);
    free(swap);
}

void publish_drafts(const Job *job)
{
    ARRAY_EACH (output, &job->outputs)
        publish_draft(job, *output);
}

bool open_input(Partition *partition)
{
    if (partition->table->raw || partition->readable)
        return true;
    partition_check_hashes(partition);
    if (!partition_is_whole(partition))
        return false;
    char *stray = partition_find_stray(partition);
    if (stray) {
        warning("warning: %s/%s is not in the manifest, and is not read", partition->folder, stray);
        partition->readable = draft_path(partition);
        link_listed_files(partition, partition->folder, partition->readable);
    } else {
        partition->readable = str_copy(str(partition->folder));
    }
    free(stray);
    return true;
}
