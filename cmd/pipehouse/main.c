/* pipehouse TARGET [SETTING=VALUE...]. It settles the settings (configure), finds the target among
 * its own and those of the pipelines (folders), and runs it in a process that it can stop
 * (supervise).
 *
 * A build goes through the modules in this order: goals (which partitions), rules (make prints
 * their jobs), graph, judge (which are due; with recipe and loss), runner, stage and draft. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "ask.h"
#include "build.h"
#include "check.h"
#include "configure.h"
#include "erase.h"
#include "folders.h"
#include "hive.h"
#include "hive/change.h"
#include "load.h"
#include "models/models.h"
#include "prune.h"
#include "status.h"
#include "supervise.h"
#include "system/file.h"
#include "task.h"
#include "verify.h"
#include "warehouse/lasting_memory.h"
#include "warehouse/lock.h"

typedef struct {
    const char *name;
    bool (*run)(void); /* false if it fails; NULL for a subject or a task */
    bool locks;
    const char *help;

    const char *script; /* of a task */
    char **settings;    /* as they were given */
} Target;

static const Target TARGETS[] = {
    {"daily", daily, true, .help = "Build DAY, and any earlier day that is not up to date."},
    {"backfill", backfill, true, .help = "Build every subject that has raw data, for FROM to TO."},
    {"load", load, true, .help = "Add the file or folder SOURCE to the raw TABLE."},
    {"prune", prune, true,
     .help = "Delete or pack what is old: see KEEP_RAW_DAYS, KEEP_DETAIL_DAYS, PACK_DAYS."},
    {"person", person, true, .help = "Print what is stored about the ids in the file PEOPLE."},
    {"erase", erase, true,
     .help = "Remove the ids in the file PEOPLE from all tables and raw files."},
    {"status", list_status, false, .help = "List what is built, stale, missing or retired."},
    {"revisions", list_revisions, false, .help = "List when and why published figures changed."},
    {"verify", verify, true, .help = "Check every stored file against its manifest."},
    {"check", check, false, .help = "Name the file and line of each fault in rules and schemas."},
    {"lineage", list_lineage, false,
     .help = "List each table with the tables that it is made from."},
    {"hive", run_hive, false, .help = "Run HiveQL, with the flags of Hive's command line."},
};

/* A file's help is a comment on that line of it. */
static void print_help_of(FILE *out, Str name, const char *path, int number)
{
    Buf text = {0};
    Str line = {0};
    if (find_pipeline_file(path))
        read_file(&text, find_pipeline_file(path));
    else
        buf_put(&text, STR("# Build the tables of its .sql files, for DAY."));
    for (Str rest = buf_str(&text); number > 0; number--)
        if (!str_cut(&rest, '\n', &line))
            line = STR("");
    line = str_starts(line, STR("#")) ? str_trim(str_after(line, 1)) : STR("");
    fprintf(out, "  %-14.*s %.*s\n", SHOW(name), SHOW(line));
    buf_free(&text);
}

static void print_help(FILE *out)
{
    Names subjects = {0}, tasks = {0};
    fprintf(out, "usage: pipehouse TARGET [SETTING=VALUE...]\n\n");
    for (size_t i = 0; i < COUNT(TARGETS); i++)
        fprintf(out, "  %-14s %s\n", TARGETS[i].name, TARGETS[i].help);
    list_subjects(&subjects);
    for (size_t i = 0; i < subjects.n; i++)
        print_help_of(out, str(subjects.name[i]), compose("%s/rules.mk", subjects.name[i]), 1);
    list_pipeline_files(&tasks, "*/tasks/*.sh");
    for (size_t i = 0; i < tasks.n; i++)
        print_help_of(out, task_name(tasks.name[i]), tasks.name[i], 2);
    fprintf(out, "\nSee pipehouse(1), and pipehouse.conf(5) for the settings.\n");
    names_free(&tasks);
    names_free(&subjects);
}

static bool is_subject(const char *name)
{
    Names subjects = {0};
    list_subjects(&subjects);
    bool found = names_find(&subjects, str(name)) != NOT_FOUND;
    names_free(&subjects);
    return found;
}

static Target find_target(const char *name)
{
    for (size_t i = 0; i < COUNT(TARGETS); i++)
        if (strcmp(TARGETS[i].name, name) == 0)
            return TARGETS[i];
    const char *script = find_task(name);
    if (script)
        return (Target){name, .locks = task_locks(script), .script = script};
    if (!is_subject(name))
        die_usage("there is no target \"%s\"; see pipehouse help", name);
    return (Target){name, .locks = true};
}

static int finish(bool succeeded)
{
    if (fclose(stdout))
        die_errno("cannot write standard output");
    return !succeeded;
}

static int run_target(const void *context, const char *scratch)
{
    const Target *target = context;
    enter_pipelines(scratch);
    if (target->script)
        run_task(target->script, target->settings, scratch);
    if (target->run)
        return finish(target->run());
    return finish(build(&(Request){.subject = target->name}));
}

/* Scripts run in the pipelines folder, and see nothing of the make or the build that called. */
static void set_environment(void)
{
    static const char *const unwanted[] = {
        "MAKEFLAGS",       "MFLAGS",           "MAKELEVEL",         "MAKEFILES",         "CDPATH",
        "PIPEHOUSE_TALLY", "PIPEHOUSE_MEMORY", "PIPEHOUSE_THREADS", "PIPEHOUSE_PROGRESS"};
    static const char *const folders[] = {"TMPDIR", "TZDIR"};
    const char *home = installed_at(), *path = getenv("PATH"), *here = working_folder();
    setenv("PIPEHOUSE_HOME", home, 1);
    setenv("PIPEHOUSE_VERSION", PIPEHOUSE_VERSION, 1);
    setenv("CALLED_FROM", here, 1);
    setenv("PATH", compose("%s/bin:%s/libexec:%s", home, home, path ? path : "/usr/bin:/bin"), 1);
    setenv("LC_ALL", "C", 1);
    for (size_t i = 0; i < COUNT(unwanted); i++)
        unsetenv(unwanted[i]);
    for (size_t i = 0; i < COUNT(folders); i++) {
        const char *folder = getenv(folders[i]);
        if (folder && *folder && *folder != '/')
            setenv(folders[i], compose("%s/%s", here, folder), 1);
    }
}

static bool is_one_of(const char *word, const char *words)
{
    return strstr(compose(" %s ", words), compose(" %s ", word)) != NULL;
}

int main(int argc, char **argv)
{
    const char *name = argc > 1 ? argv[1] : "";
    char **settings = argv + LESSER(argc, 2);
    let_allocations_last();
    signal(SIGXFSZ, SIG_IGN);
    if (strcmp(name, "--version") == 0)
        return finish(puts("pipehouse (pipehouse) " PIPEHOUSE_VERSION) > 0);
    if (strcmp(name, "ask") == 0)
        return finish(ask(settings));
    if (strcmp(name, "--model") == 0)
        return run_model(settings);
    bool is_hive = strcmp(name, "hive") == 0;
    if (is_hive)
        settings = take_hive_flags(argc - 1, argv + 1);

    set_environment();
    gather_settings(settings);
    if (!*name) {
        print_help(stderr);
        return 2;
    }
    if (is_one_of(name, "help -h --help")) {
        print_help(stdout);
        return finish(true);
    }
    if (strcmp(name, "--settings") == 0) {
        print_settings();
        return finish(true);
    }
    Target target = find_target(name);
    target.settings = settings;
    settle_settings();
    return supervise(&(Work){.run = run_target,
                             .context = &target,
                             .tidy = is_hive ? finish_abandoned_changes : tidy_after_writer,
                             .needs_scratch = target.script || pipelines_need_copy(),
                             .holds_lock = target.locks});
}
