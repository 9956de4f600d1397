#include "stage.h"

#include <stdio.h>
#include <stdlib.h>

#include "adapt.h"
#include "bytes/file.h"
#include "bytes/process.h"
#include "draft.h"
#include "loss.h"
#include "recipe.h"
#include "warehouse/account.h"
#include "warehouse/script.h"
#include "warehouse/settings.h"

/* A day that was built without a feed may be built without it again. */
static bool was_built_without(const Job *job, const Partition *feed)
{
    const Manifest *manifest = last_manifest(job);
    Str words;
    if (!manifest || !job_partition(job)->stored)
        return false;
    return !has_line(manifest->text, "source", str(feed->name), &words) || !next_count(&words);
}

static void require_feeds(const Job *job)
{
    bool lacking = false;
    EACH_INPUT (input, job) {
        if (!feed_is_missing(*input))
            continue;
        bool allowed =
            setting_is("ALLOW_MISSING", "1") || job->loss || was_built_without(job, *input);
        warning("%sthere is no data in %s", allowed ? "warning: " : "", (*input)->folder);
        lacking |= !allowed;
    }
    if (lacking)
        die("not built, since a feed is missing. Deliver it and run again, or build without it with ALLOW_MISSING=1%s",
            key_against_range(job->key) < 0 ? ", or start history after this day with SINCE" : "");
}

static void say_what_is_given_up(const Job *job)
{
    if (job->loss)
        warning("FORCE=1 gives up what it had from there: %s", job->loss);
    else if (job->given_up && job->forced)
        warning("FORCE=1 gives up the days that are gone, up to %s", job->given_up->name);
    else if (job->left_out && !last_manifest(job))
        warning("warning: it starts from what is there, without the days that are gone, up to %s",
                job->left_out->name);
}

static void limit_rejects(const Job *job, const Account *account, const char *rejects)
{
    if (account->worst_share <= strtod(setting("MAX_REJECTS"), NULL))
        return;
    const char *kept = partition_state_path(job_partition(job), "rejects.tsv");
    move_file(rejects, kept);
    die("not published, since %.4g%% of the rows were rejected and MAX_REJECTS is %s:\n%s"
        "They are listed in %s. Correct the input or raise MAX_REJECTS, and run again",
        account->worst_share, setting("MAX_REJECTS"), account->examples.s, kept);
}

static void check_header(const Definition *table, const char *path)
{
    char *line = NULL;
    size_t size = 0;
    FILE *file = fopen(path, "re");
    if (!file)
        die_errno("%s", path);
    ssize_t length = getline(&line, &size, file);
    if (length < 1 || !str_equal((Str){line, (size_t)length - 1}, str(table->header)))
        die("not published: the script's columns are not those of %s.schema. Make them agree:\n  script: %.*s\n  schema: %s",
            table->name, length < 1 ? 0 : (int)length - 1, length < 1 ? "" : line, table->header);
    fclose(file);
    free(line);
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

static void check_rows(const Definition *table, const char *folder)
{
    Names words = {0};
    names_split(&words, "tsv-union --from tsv --schema", ' ');
    names_add(&words, str(table->schema_path));
    names_add(&words, str(folder));
    if (!run_program(&words, "/dev/null"))
        die("not published: the script wrote a row that does not fit %s, as said above",
            table->schema_path);
    names_free(&words);
}

static const char *staged_folder(const char *stage, const Partition *output)
{
    return compose("%s/out/%s", stage, output->table->name);
}

/* A script leaves TABLE.tsv, or its parts in a folder TABLE. Returns how many rows they have. */
static uint64_t stage_parts(const char *folder, const Job *job, const Definition *table,
                            const Account *account)
{
    const char *single = compose("%s.tsv", folder);
    if (path_exists(single) || !path_exists(folder))
        move_file(single, compose("%s/part-00000.tsv", folder));
    Names parts = {0};
    uint64_t rows = 0;
    list_data_files(&parts, folder);
    for (size_t i = 0; i < parts.n; i++) {
        check_header(table, parts.name[i]);
        rows += account_contents(account, parts.name[i]).lines - 1;
    }
    if (!script_named(job->scripts.name[0])->checks_rows)
        check_rows(table, folder);
    if (setting_is("COMPRESS", "lzo"))
        compress(&parts);
    names_free(&parts);
    return rows;
}

static void write_manifest(const char *folder, uint64_t rows, const Job *job,
                           const Account *account, bool has_rejects)
{
    Buf *text = &(Buf){0};
    buf_put(text, recipe_of(job));
    if (job->given_up)
        buf_printf(text, "without\t%s\n", job->given_up->name);
    buf_printf(text, "rows_in\t%ju\nrows_out\t%ju\nrows_rejected\t%ju\n",
               (uintmax_t)account->rows_in, (uintmax_t)rows,
               (uintmax_t)(has_rejects ? account->rejected : 0));
    buf_put(text, buf_str(&account->lines));
    if (has_rejects)
        buf_put(text, buf_str(&account->reasons));
    Names files = {0};
    list_folder(&files, folder);
    for (size_t i = 0; i < files.n; i++) {
        Contents contents = account_contents(account, compose("%s/%s", folder, files.name[i]));
        buf_printf(text, "file\t%s\t%ju\t%016jx\n", files.name[i], (uintmax_t)contents.bytes,
                   (uintmax_t)contents.hash);
    }
    manifest_seal(text);
    write_file(compose("%s/_manifest", folder), buf_str(text));
    buf_free(text);
    names_free(&files);
}

static void read_account(Account *account, const char *stage, const char *rejects,
                         const Names *adapted)
{
    const char *tally = compose("%s/tally", stage);
    const char *roots[] = {stage, drafts_folder(), setting("ODS"), setting("WAREHOUSE")};
    account_read(account, tally, rejects, &(Names){.name = (char **)roots, .n = COUNT(roots)});

    /* The adapter read them from the raw files already. */
    for (size_t i = 0; i < adapted->n; i++) {
        const char *path = compose("%s/" ADAPTED, adapted->name[i]);
        uint64_t rows = account_contents(account, path).lines - 1;
        account->rows_in -= account->rows_in > rows ? rows : 0;
    }
}

static void make_outputs(const Job *job, const char *stage, Share share)
{
    static Account account;
    static Names adapted;
    const char *rejects = compose("%s/_rejects.tsv", stage);
    bool succeeded = run_script(job, stage, share, &adapted);
    if (succeeded)
        read_account(&account, stage, rejects, &adapted);
    if (!succeeded || account.unfinished)
        die("not built, since %s failed. Remove the cause above and run again",
            job->scripts.name[0]);
    limit_rejects(job, &account, rejects);

    /* All of a family is checked before any of it is a draft. The first table has the rejects. */
    ARRAY_EACH (output, &job->outputs) {
        const char *folder = staged_folder(stage, *output);
        uint64_t rows = stage_parts(folder, job, (*output)->table, &account);
        bool is_first = *output == job_partition(job);
        if (is_first && account.rejected)
            move_file(rejects, compose("%s/_rejects.tsv", folder));
        write_manifest(folder, rows, job, &account, is_first);
    }
    ARRAY_EACH (output, &job->outputs)
        draft_submit(*output, staged_folder(stage, *output));
}

void make_drafts(const Job *job, Share share)
{
    require_feeds(job);
    if (!job->outputs.n)
        return;
    say_what_is_given_up(job);
    char *stage = format("%s/.tmp/job.XXXXXX", setting("WAREHOUSE"));
    if (!mkdtemp(stage))
        die_errno("cannot create %s", stage);
    make_outputs(job, stage, share);
    remove_tree(stage);
    free(stage);
}
