#include "run.h"

#include <stdlib.h>
#include <unistd.h>

#include "bytes/file.h"
#include "bytes/process.h"
#include "script.h"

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

/* Spark's driver runs the script in pieces, and leaves each table as a folder of parts. */
static void add_submission(Names *words, const Job *job, const char *stage, const char *split)
{
    names_split(words, "python3 engine/spark/submit.py", ' ');
    names_add(words, str(stage));
    names_add(words, str(split));
    names_add(words, str(job->output_count == 1 ? job->outputs[0]->table->name : ""));
    names_add(words, str(job->words[2]));
}

bool run_script(const Job *job, const char *stage)
{
    char *out = format("%s/out/", stage), *tally = format("%s/tally/", stage);
    char *output = NULL;
    make_parents(out);
    make_parents(tally);

    Names words = {0};
    const Script *script = script_named(job->command.name[0]);
    if (script->split && strcmp(setting("ENGINE"), "spark") == 0) {
        add_submission(&words, job, stage, script->split);
    } else {
        names_add(&words, STR("bash"));
        names_split(&words, job->words[2], ' ');
        if (job->output_count == 1)
            output = format("%s%s.tsv", out, job->outputs[0]->table->name);
        else
            names_add(&words, (Str){out, strlen(out) - 1});
    }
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
    share_resources(script);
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
