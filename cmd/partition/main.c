/* The warehouse's bookkeeper, which only rules.mk and the scripts beside it call:
 *
 *   partition keys TABLE[/DAY]...      the keys that any of these has data for
 *   partition sources                  the tables that ODS has
 *   partition days                     the days FROM to TO
 *   partition history TABLE...         the days that a cumulative build of those must look at
 *   partition path TABLE/KEY           a partition's folder
 *   partition files PATH...            the data files that those stand for, each ended by NUL
 *   partition plan | status            see plan.h
 *   partition build OUTPUTS NEEDS COMMAND
 *   partition release                  see draft.h
 *   partition publish STAGED FOLDER
 *   partition verify
 */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "build.h"
#include "bytes/file.h"
#include "draft.h"
#include "plan.h"
#include "publish.h"
#include "values/instant.h"
#include "verify.h"

static Names keys;

static void add_days_asked_for(void)
{
    Instant from, to;
    Buf text = {0};
    if (instant_parse(str(setting("FROM")), &from, NULL) ||
        instant_parse(str(setting("TO")), &to, NULL))
        die_usage("FROM and TO are not set");
    for (Day day = instant_day(from); day <= instant_day(to); day++, text.n = 0) {
        put_date(&text, day);
        names_add(&keys, buf_str(&text));
    }
    buf_free(&text);
}

/* Prints each key once, in order, if it lies within the bounds. */
static void print_keys(const char *least, const char *most)
{
    names_sort(&keys);
    for (size_t i = 0; i < keys.n; i++)
        if ((i == 0 || strcmp(keys.name[i], keys.name[i - 1]) != 0) &&
            strcmp(keys.name[i], least) >= 0 && strcmp(keys.name[i], most) <= 0)
            puts(keys.name[i]);
}

/* From SINCE to the last day that was asked for or has been built. The words are the cumulative
 * tables, then --, then those that they are made from. */
static void print_history(char **words)
{
    const char *last = setting("TO");
    bool cumulative = true;
    if (*last && strcmp(setting("FROM"), setting("SINCE")) < 0)
        die_usage("%s is before SINCE, where history starts", setting("FROM"));
    if (*last)
        add_days_asked_for();
    for (; *words; words++) {
        if (strcmp(*words, "--") == 0)
            cumulative = false;
        else
            list_keys(&keys, str(*words));
        for (size_t i = 0; cumulative && *last && i < keys.n; i++)
            last = strcmp(keys.name[i], last) > 0 ? keys.name[i] : last;
    }
    print_keys(setting("SINCE"), *last ? last : "~");
}

static void print_sources(void)
{
    list_folder(&keys, setting("ODS"));
    for (size_t i = 0; i < keys.n; i++)
        if (!keys.name[i][strspn(keys.name[i], "abcdefghijklmnopqrstuvwxyz0123456789_")])
            puts(keys.name[i]);
}

static void print_files(char **paths)
{
    for (; *paths; paths++)
        list_data_files(&keys, *paths);
    for (size_t i = 0; i < keys.n; i++)
        printf("%s%c", keys.name[i], '\0');
}

static bool is_call(char **argv, const char *name, int operands)
{
    int n = 0;
    if (!argv[1] || strcmp(argv[1], name) != 0)
        return false;
    while (argv[2 + n])
        n++;
    return operands < 0 || n == operands;
}

int main(int argc, char **argv)
{
    bool sound = true;
    signal(SIGXFSZ, SIG_IGN);
    if (is_call(argv, "keys", -1)) {
        for (int i = 2; i < argc; i++)
            list_keys(&keys, str(argv[i]));
        print_keys("", "~");
    } else if (is_call(argv, "sources", 0)) {
        print_sources();
    } else if (is_call(argv, "days", 0)) {
        add_days_asked_for();
        print_keys("", "~");
    } else if (is_call(argv, "history", -1)) {
        print_history(argv + 2);
    } else if (is_call(argv, "path", 1)) {
        puts(partition_named(str(argv[2]))->folder);
    } else if (is_call(argv, "files", -1)) {
        print_files(argv + 2);
    } else if (is_call(argv, "plan", 0)) {
        print_plan();
    } else if (is_call(argv, "status", 0)) {
        print_status();
    } else if (is_call(argv, "build", 3)) {
        drafts_open();
        build(job_parse(argv[2], argv[3], argv[4]));
    } else if (is_call(argv, "release", 0)) {
        release_drafts();
    } else if (is_call(argv, "publish", 2)) {
        publish(argv[2], argv[3]);
    } else if (is_call(argv, "verify", 0)) {
        sound = verify();
    } else {
        die_usage("partition is called by pipehouse(1), not by hand");
    }
    if (fclose(stdout))
        die_errno("cannot write standard output");
    return !sound;
}
