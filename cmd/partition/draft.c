#include "draft.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "bytes/file.h"
#include "publish.h"

static int queue;

void drafts_open(void)
{
    if ((queue = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)) < 0 ||
        dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        die_errno("standard output");
    if (poll(&(struct pollfd){.fd = queue}, 1, 0) > 0)
        exit(1); /* the releaser has failed, and said why */
    drafts_are_read = true;
}

void draft_submit(const Job *job, const Partition *partition, const char *staged, double seconds)
{
    char *draft = partition_draft_path(partition);
    move_file(staged, draft);
    if (dprintf(queue, "%s/%s\t%jx\t%.2f\n", partition->table->name, partition->key,
                (uintmax_t)job->fingerprint, seconds) < 0)
        die_errno("not published");
    free(draft);
}

/* Jobs may be reading the draft, so what is moved away is a second folder of the same files. */
static void link_files(const char *from, const char *to)
{
    Names files = {0};
    list_folder(&files, from);
    for (size_t i = 0; i < files.n; i++) {
        char *old = format("%s/%s", from, files.name[i]), *new = format("%s/%s", to, files.name[i]);
        make_parents(new);
        if (link(old, new))
            die_errno("cannot create %s", new);
        free(old);
        free(new);
    }
    names_free(&files);
}

static void print_progress(const Partition *partition, const Manifest *manifest, Str seconds)
{
    uintmax_t rejected = manifest_count(manifest, "rows_rejected");
    printf("%s%-52s %11ju rows %7.*s s",
           isatty(STDOUT_FILENO) && isatty(STDERR_FILENO) ? "\033[K" : "", partition->name,
           (uintmax_t)manifest_count(manifest, "rows_out"), SHOW(seconds));
    if (rejected)
        printf("  %ju rejected", rejected);
    printf("\n");
    fflush(stdout);
}

static void release(Str words)
{
    const Partition *partition = partition_named(next_word(&words));
    char *draft = partition_draft_path(partition), *swap = format("%s.swap", draft),
         *name = format("pipehouse: %s", partition->name);
    Manifest manifest = {0};
    program_name = name;
    manifest_read(&manifest, draft);
    link_files(draft, swap);
    publish(swap, partition->folder);
    mark_built(partition, strtoull(next_word(&words).s, NULL, 16), buf_str(&manifest.text));
    print_progress(partition, &manifest, words);
    if (access(swap, F_OK) == 0)
        remove_tree(swap);
    program_name = "pipehouse";
    buf_free(&manifest.text);
    free(name);
    free(swap);
    free(draft);
}

void release_drafts(void)
{
    char *line = NULL;
    size_t size = 0;
    signal(SIGPIPE, SIG_IGN); /* a build goes on though nobody reads its progress */
    for (ssize_t length; (length = getline(&line, &size, stdin)) > 0;)
        release((Str){line, (size_t)length - 1});
    free(line);
}
