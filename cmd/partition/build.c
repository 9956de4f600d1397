#include "build.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "account.h"
#include "bytes/file.h"
#include "bytes/machine.h"
#include "bytes/process.h"
#include "draft.h"
#include "publish.h"
#include "run.h"

typedef struct {
    char *folder;
    uint64_t rows;
} Staged;

static void require_feeds(const Job *job)
{
    bool allowed = strcmp(setting("ALLOW_MISSING"), "1") == 0 || job->purged, lacking = false;
    for (size_t i = 0; i < job->need_count; i++) {
        if (need_is_missing(&job->needs[i])) {
            warning("%sthere is no data in %s", allowed ? "warning: " : "",
                    job->needs[i].partition->folder);
            lacking = true;
        }
    }
    if (lacking && !allowed)
        die("not built, since a feed is missing. Deliver it and run again, or build without it with ALLOW_MISSING=1%s",
            key_against_range(job->key) < 0 ? ", or start history after this day with SINCE" : "");
}

static void limit_rejects(const Job *job, const Account *account, const char *rejects)
{
    if (account->worst_share <= strtod(setting("MAX_REJECTS"), NULL))
        return;
    char *kept = partition_state_path(job->outputs[0], "rejects.tsv");
    move_file(rejects, kept);
    die("not published, since %.4g%% of the rows were rejected and MAX_REJECTS is %s:\n%s"
        "They are listed in %s. Correct the input or raise MAX_REJECTS, and run again",
        account->worst_share, setting("MAX_REJECTS"), account->examples.s, kept);
}

static void check_header(const Definition *table, const char *path)
{
    char *wanted = names_join(&table->schema.names, "\t"), *line = NULL;
    size_t size = 0;
    FILE *file = fopen(path, "re");
    if (!file)
        die_errno("%s", path);
    ssize_t length = getline(&line, &size, file);
    if (length < 1 || !str_equal((Str){line, (size_t)length - 1}, str(wanted)))
        die("not published: the script's columns are not those of %s.schema. Make them agree:\n  script: %.*s\n  schema: %s",
            table->name, length < 1 ? 0 : (int)length - 1, length < 1 ? "" : line, wanted);
    fclose(file);
    free(line);
    free(wanted);
}

static void compress(const Names *parts)
{
    Names words = {0};
    names_split(&words, "lzopack --remove --", ' ');
    for (size_t i = 0; i < parts->n; i++)
        names_add(&words, str(parts->name[i]));
    if (!run_program(&words, NULL))
        die("not published: it could not be compressed. Remove the cause above and run again");
    names_free(&words);
}

/* A script leaves TABLE.tsv, or its parts in a folder TABLE. */
static void stage_parts(Staged *staged, const Definition *table, const Account *account)
{
    char *single = format("%s.tsv", staged->folder),
         *part = format("%s/part-00000.tsv", staged->folder);
    if (access(single, F_OK) == 0 || access(staged->folder, F_OK) != 0)
        move_file(single, part);
    Names parts = {0};
    list_data_files(&parts, staged->folder);
    for (size_t i = 0; i < parts.n; i++) {
        check_header(table, parts.name[i]);
        staged->rows += account_contents(account, parts.name[i]).lines - 1;
    }
    if (strcmp(setting("COMPRESS"), "lzo") == 0)
        compress(&parts);
    names_free(&parts);
    free(part);
    free(single);
}

static void write_manifest(const Staged *staged, const Job *job, const Account *account,
                           bool has_rejects)
{
    Buf *text = &(Buf){0};
    buf_put(text, buf_str(&job->recipe));
    buf_printf(text, "rows_in\t%ju\nrows_out\t%ju\nrows_rejected\t%ju\n",
               (uintmax_t)account->rows_in, (uintmax_t)staged->rows,
               (uintmax_t)(has_rejects ? account->rejected : 0));
    buf_put(text, buf_str(&account->lines));
    if (has_rejects)
        buf_put(text, buf_str(&account->reasons));
    Names files = {0};
    list_folder(&files, staged->folder);
    for (size_t i = 0; i < files.n; i++) {
        char *path = format("%s/%s", staged->folder, files.name[i]);
        Contents contents = account_contents(account, path);
        buf_printf(text, "file\t%s\t%ju\t%016jx\n", files.name[i], (uintmax_t)contents.bytes,
                   (uintmax_t)contents.hash);
        free(path);
    }
    manifest_seal(text);
    char *path = format("%s/_manifest", staged->folder);
    write_file(path, buf_str(text));
    buf_free(text);
    free(path);
    names_free(&files);
}

static void make_outputs(const Job *job, const char *stage)
{
    static Account account;
    double start = machine_seconds();
    bool succeeded = run_script(job, stage);
    char *tally = format("%s/tally", stage), *rejects = format("%s/_rejects.tsv", stage);
    if (succeeded)
        account_read(&account, tally, rejects);
    if (!succeeded || account.unfinished)
        die("not built, since %s failed. Remove the cause above and run again",
            job->command.name[0]);
    limit_rejects(job, &account, rejects);

    /* All of a family is checked before any of it is published. The first table has the rejects. */
    Staged *staged = allocate(job->output_count, sizeof *staged);
    for (size_t i = 0; i < job->output_count; i++) {
        staged[i].folder = format("%s/out/%s", stage, job->outputs[i]->table->name);
        stage_parts(&staged[i], job->outputs[i]->table, &account);
        char *listed = format("%s/_rejects.tsv", staged[i].folder);
        if (i == 0 && account.rejected)
            move_file(rejects, listed);
        write_manifest(&staged[i], job, &account, i == 0);
        free(listed);
    }
    for (size_t i = 0; i < job->output_count; i++) {
        draft_submit(job, job->outputs[i], staged[i].folder, machine_seconds() - start);
        free(staged[i].folder);
    }
    free(staged);
    free(rejects);
    free(tally);
}

void build(Job *job)
{
    const char *name = job_partition(job)->name;
    program_name = format("pipehouse: %s", name);
    job_assess(job);
    if (!job_is_due(job))
        return;
    char *stage = format("%s/.tmp/job.XXXXXX", setting("WAREHOUSE"));
    if (!mkdtemp(stage))
        die_errno("cannot create %s", stage);

    /* A job that fails leaves its stage, and so its name, for the build's last words. */
    char *label = format("%s/name", stage);
    write_file(label, str(name));
    require_feeds(job);
    if (job->output_count)
        make_outputs(job, stage);
    remove_tree(stage);
    free(label);
    free(stage);
}
