#include "stage.h"

#include <stdlib.h>

#include "adapt.h"
#include "delivery.h"
#include "draft.h"
#include "failure.h"
#include "handover.h"
#include "leave_out.h"
#include "loss.h"
#include "models/models.h"
#include "parts.h"
#include "reach.h"
#include "recipe.h"
#include "system/file.h"
#include "warehouse/account.h"
#include "warehouse/settings.h"

static const char *missing_feed(const Partition *feed)
{
    return compose(MISSING_FEED "%s", feed->table->name);
}

static void require_feeds(const Job *job)
{
    const Partition *lacking = find_lacking_feed(job);
    EACH_INPUT (input, job)
        if (feed_is_missing(*input))
            warning("%sthere is no data in %s", lacking ? "" : "warning: ", (*input)->folder);
    if (!lacking)
        return;
    note_failure(job, missing_feed(lacking), STR(""));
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
    const char *counts =
        compose("rows_in\t%ju\nrows_rejected\t%ju\n%s", (uintmax_t)account->rows_in,
                (uintmax_t)account->rejected, account->reasons.s);
    move_file(rejects, kept);
    note_failure(job, compose("%.4g%% of the rows were rejected", account->worst_share),
                 str(counts));
    die("not published, since %.4g%% of the rows were rejected and MAX_REJECTS is %s:\n%s"
        "They are listed in %s. Correct the input or raise MAX_REJECTS, and run again",
        account->worst_share, setting("MAX_REJECTS"), account->examples.s, kept);
}

static const char *staged_folder(const char *stage, const Partition *output)
{
    return compose("%s/out/%s", stage, output->table->name);
}

/* A day before a feed's first stays whole, if it was built before the feed came. */
static bool misses_feed(const Job *job, const Partition *feed)
{
    const Manifest *manifest = last_manifest(job);
    Str words;
    if (!feed_is_missing(feed))
        return false;
    if (!manifest || has_line(manifest->text, "incomplete", str(missing_feed(feed)), &words))
        return true;
    const Names *days = stored_keys(feed->table);
    return days->n && strcmp(days->name[0], feed->key) < 0;
}

/* Raw rows may be bad. A row that was good enough to be stored is expected to go on. */
static void put_remarks(Buf *text, const Job *job, const Account *account)
{
    uint64_t dropped = has_raw_input(job) ? account->rejected_stored : account->rejected;
    if (dropped)
        buf_printf(text,
                   "note\tpipehouse\twarning: stored rows are left out, and listed in "
                   "_rejects.tsv\t%ju\n",
                   (uintmax_t)dropped);
    EACH_INPUT (input, job)
        if (misses_feed(job, *input))
            buf_printf(text, "incomplete\t%s\n", missing_feed(*input));
}

static void write_manifest(const char *folder, uint64_t rows, const Job *job,
                           const Account *account, Str findings, const Partition *output)
{
    bool has_rejects = output == job_partition(job);
    Buf *text = &(Buf){0};
    buf_put(text, recipe_of(job));
    if (job->given_up)
        buf_printf(text, "without\t%s\n", job->given_up->name);
    buf_printf(text, "rows_in\t%ju\nrows_out\t%ju\nrows_rejected\t%ju\n",
               (uintmax_t)account->rows_in, (uintmax_t)rows,
               (uintmax_t)(has_rejects ? account->rejected : 0));
    buf_put(text, buf_str(&account->lines));
    put_remarks(text, job, account);
    buf_put(text, findings);
    if (has_rejects)
        buf_put(text, buf_str(&account->reasons));
    Names files = {0};
    list_folder(&files, folder);
    for (size_t i = 0; i < files.n; i++) {
        const char *path = compose("%s/%s", folder, files.name[i]);
        put_file_line(text, "file", path, account_contents(account, path));
    }
    put_erased_line(text, job, output);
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
    bool succeeded = run_script(job, share, &adapted);
    if (succeeded)
        read_account(&account, stage, rejects, &adapted);
    if (!succeeded || account.unfinished)
        die("not built, since %s failed. Remove the cause above and run again",
            source_of(job->scripts.name[0]));
    leave_out_of_rejects(rejects);
    limit_rejects(job, &account, rejects);

    /* All of a family is checked before any of it is a draft. The first table has the rejects. */
    ARRAY_EACH (output, &job->outputs) {
        const char *folder = staged_folder(stage, *output);
        Buf findings = {0};
        uint64_t rows =
            finish_parts(folder, job, (*output)->table, &account, &findings, share.threads);
        if (*output == job_partition(job) && account.rejected)
            move_file(rejects, compose("%s/_rejects.tsv", folder));
        write_manifest(folder, rows, job, &account, buf_str(&findings), *output);
        buf_free(&findings);
    }
    ARRAY_EACH (output, &job->outputs)
        draft_submit(*output, staged_folder(stage, *output));
}

void make_drafts(const Job *job, Share share)
{
    require_feeds(job);
    if (!job->outputs.n)
        return;
    if (find_unlisted_input(job))
        die("not built: %s", find_unlisted_input(job));
    say_what_is_given_up(job);
    if (!is_handed(job))
        open_stage(job);
    make_outputs(job, job_stage(job), share);
}
