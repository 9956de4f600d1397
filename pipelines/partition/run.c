#include "run.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bytes/file.h"
#include "script.h"

bool run_program(const Names *words, const char *output)
{
    char **argv =
        memcpy(allocate(words->n + 1, sizeof *argv), words->name, words->n * sizeof *argv);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (output)
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output, O_WRONLY | O_CREAT, 0666);
    /* A shell does not wait for its <(...) and >(...), nor hear that they failed. We do. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if ((errno = posix_spawnp(NULL, argv[0], &actions, NULL, argv, environ)))
        die_errno("cannot run %s", argv[0]);
    posix_spawn_file_actions_destroy(&actions);
    free(argv);

    bool succeeded = true;
    for (int status; wait(&status) > 0;)
        succeeded &= status == 0;
    return succeeded;
}

static void add_history(Names *words, Partition *partition)
{
    while (partition) {
        names_add(words, str(partition->folder));
        Str text = buf_str(&partition_manifest(partition)->text), line;
        const Definition *table = partition->table;
        for (partition = NULL; !partition && next_line_of(&text, "history", &line);) {
            Str name = next_word(&line), own;
            next_word(&line);
            if (str_cut(&name, '/', &own) && str_equal(own, str(table->name))) {
                char *target = format("%s/%.*s", table->name, SHOW(line));
                partition = partition_named(str(target));
                free(target);
            }
        }
    }
}

static void add_empty(Names *words, const Definition *table, const char *stage)
{
    char *path = format("%s/%s.tsv", stage, table->name),
         *names = names_join(&table->schema.names, "\t");
    char *header = format("%s\n", names);
    write_file(path, str(header));
    names_add(words, str(path));
    free(header);
    free(names);
    free(path);
}

static void export_count(const char *name, size_t count)
{
    char *text = format("%zu", count);
    setenv(name, text, 1);
    free(text);
}

/* The commands of a pipeline split the job's memory, and its threads as long as each has two:
 * they seldom all have work at once. */
static void share_resources(const Script *script)
{
    enum { OVERHEAD = 24 << 20, LEAST = 1 << 20 }; /* make, the shells and this program */
    size_t threads = strtoull(setting("JOB_THREADS"), NULL, 10),
           memory = strtoull(setting("JOB_MEMORY"), NULL, 10);
    export_count("PIPEHOUSE_THREADS", GREATER(threads / script->commands, LESSER(threads, 2)));
    export_count("PIPEHOUSE_MEMORY",
                 GREATER((memory - LESSER(memory, OVERHEAD)) / script->commands, LEAST));
}

bool run_script(const Job *job, const char *stage)
{
    char *out = format("%s/out/", stage), *tally = format("%s/tally/", stage);
    char *output =
        job->output_count == 1 ? format("%s%s.tsv", out, job->outputs[0]->table->name) : NULL;
    make_parents(out);
    make_parents(tally);

    Names words = {0};
    names_add(&words, STR("bash"));
    names_split(&words, job->words[2], ' ');
    if (!output)
        names_add(&words, (Str){out, strlen(out) - 1});
    for (const Need *need = job->needs; need < job->needs + job->need_count; need++) {
        if (need->kind == NEED_HISTORY)
            add_history(&words, need->partition);
        else if (need->kind == NEED_EMPTY)
            add_empty(&words, need->partition->table, stage);
        else
            names_add(&words,
                      str(need->kind == NEED_RAW && !need->files.n ? "/dev/null"
                                                                   : need->partition->folder));
    }
    share_resources(script_named(job->command.name[0]));
    setenv("PIPEHOUSE_TALLY", tally, 1);
    if (isatty(STDERR_FILENO))
        setenv("PIPEHOUSE_PROGRESS", job->outputs[0]->table->name, 1);
    bool succeeded = run_program(&words, output);
    unsetenv("PIPEHOUSE_TALLY");
    names_free(&words);
    free(output);
    free(tally);
    free(out);
    return succeeded;
}
