/* The engine of the warehouse, which only the scripts of the pipelines folder call:
 *
 *   partition build [SUBJECT]          see build.h
 *   partition status | lineage         see status.h
 *   partition prune                    see prune.h
 *   partition verify                   see verify.h
 *   partition keys TABLE[/DAY]...      the keys that any of these has data for
 *   partition days                     the days FROM to TO
 *   partition history TABLE...         the days that a cumulative build of those must look at
 *   partition people TABLE             the tables of single people that it is made from
 *   partition secret                   see warehouse/secret.h
 *   partition path TABLE/KEY           a partition's folder
 *   partition intact TABLE/KEY         the same, if it holds just what its manifest lists
 *   partition files PATH...            the data files that those stand for, each ended by NUL
 *   partition inputs PATH...           the same, to be read: with what a reader would say of them
 *   partition publish STAGED FOLDER
 *
 * A build goes through the modules in this order: goals (which partitions), rules (make prints
 * their jobs), graph, judge (which are due; with recipe and loss), runner, stage and draft. */
#include <signal.h>
#include <stdio.h>

#include "build.h"
#include "bytes/file.h"
#include "prune.h"
#include "rules.h"
#include "status.h"
#include "verify.h"
#include "warehouse/publish.h"
#include "warehouse/secret.h"
#include "warehouse/settings.h"

static Names keys;

/* Prints each key once, in order, if it lies within the bounds. */
static void print_keys(const char *least, const char *most)
{
    names_sort(&keys);
    for (size_t i = 0; i < keys.n; i++)
        if (strcmp(keys.name[i], least) >= 0 && strcmp(keys.name[i], most) <= 0)
            puts(*keys.name[i] ? keys.name[i] : "all");
}

/* From SINCE to the last day that was asked for or has been built. The words are the cumulative
 * tables, then --, then those that they are made from. */
static void print_history(char **words)
{
    const char *last = setting("TO");
    bool cumulative = true;
    if (*last && strcmp(setting("FROM"), setting("SINCE")) < 0)
        die_usage("%s is before SINCE, where history starts", setting("FROM"));
    keys_add_days(&keys, setting("FROM"), setting("TO"));
    for (; *words; words++) {
        if (strcmp(*words, "--") == 0)
            cumulative = false;
        else
            list_keys(&keys, partition_named(str(*words)));
        for (size_t i = 0; cumulative && *last && i < keys.n; i++)
            last = strcmp(keys.name[i], last) > 0 ? keys.name[i] : last;
    }
    print_keys(setting("SINCE"), *last ? last : "~");
}

static void print_people(const char *name)
{
    const Lineage *lineage = lineage_of(table_named(str(name)));
    ARRAY_EACH (table, &lineage->ancestry)
        if ((*table)->schema.people)
            puts((*table)->name);
}

static void print_intact(const char *target)
{
    Partition *partition = partition_load(partition_named(str(target)));
    if (!partition->stored)
        die("%s is not built", target);
    partition_check_hashes(partition);
    if (partition->damage)
        die("%s: %s. Build that day again, or restore it", partition->name, partition->damage);
    const char *stray = partition_find_stray(partition);
    if (stray)
        die("%s/%s is not in the manifest. Move it away", partition->folder, stray);
    puts(partition->folder);
}

static void print_files(char **paths, void (*list)(Names *files, const char *path))
{
    for (; *paths; paths++)
        list(&keys, *paths);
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
    if (is_call(argv, "build", -1)) {
        sound = build(&(Request){.subject = argv[2]});
    } else if (is_call(argv, "status", 0)) {
        print_status();
    } else if (is_call(argv, "lineage", 0)) {
        print_lineage();
    } else if (is_call(argv, "prune", 0)) {
        prune();
    } else if (is_call(argv, "verify", 0)) {
        sound = verify();
    } else if (is_call(argv, "keys", -1)) {
        for (int i = 2; i < argc; i++)
            list_keys(&keys, partition_named(str(argv[i])));
        print_keys("", "~");
    } else if (is_call(argv, "days", 0)) {
        keys_add_days(&keys, setting("FROM"), setting("TO"));
        print_keys("", "~");
    } else if (is_call(argv, "history", -1)) {
        print_history(argv + 2);
    } else if (is_call(argv, "people", 1)) {
        print_people(argv[2]);
    } else if (is_call(argv, "secret", 0)) {
        puts(secret_path());
    } else if (is_call(argv, "path", 1)) {
        puts(partition_named(str(argv[2]))->folder);
    } else if (is_call(argv, "intact", 1)) {
        print_intact(argv[2]);
    } else if (is_call(argv, "files", -1)) {
        print_files(argv + 2, list_data_files);
    } else if (is_call(argv, "inputs", -1)) {
        print_files(argv + 2, list_data_files_and_warn);
    } else if (is_call(argv, "publish", 2)) {
        publish(argv[2], argv[3]);
    } else {
        die_usage("partition is called by pipehouse(1), not by hand");
    }
    if (fclose(stdout))
        die_errno("cannot write standard output");
    return !sound;
}
