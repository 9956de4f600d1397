#include "run.h"

#include <stdlib.h>
#include <unistd.h>

#include "adapt.h"
#include "bytes/file.h"
#include "bytes/process.h"
#include "warehouse/script.h"
#include "warehouse/settings.h"

static void add_owned(Names *words, char *word)
{
    names_add(words, str(word));
    free(word);
}

static char *write_header(const Definition *table, const char *stage)
{
    char *path = format("%s/%s.tsv", stage, table->name),
         *names = names_join(&table->schema.names, "\t"), *header = format("%s\n", names);
    write_file(path, str(header));
    free(header);
    free(names);
    return path;
}

static void export_count(const char *name, size_t count)
{
    char *text = format("%zu", count);
    setenv(name, text, 1);
    free(text);
}

/* The commands of a pipeline split the job's memory, and its threads as long as each has two:
 * they seldom all have work at once. */
static void export_share(Share share, size_t commands)
{
    enum { OVERHEAD = 24 << 20, LEAST = 1 << 20 }; /* the shells and this program */
    size_t memory = share.memory - LESSER(share.memory, OVERHEAD);
    export_count("PIPEHOUSE_THREADS", GREATER(share.threads / commands, LESSER(share.threads, 2)));
    export_count("PIPEHOUSE_MEMORY", GREATER(memory / commands, LEAST));
}

/* The DAY of a month or a year is its first. */
static void export_key(const char *key)
{
    char *day = *key ? key_add_days(key, 0) : format("%s", "");
    setenv("DAY", day, 1);
    setenv("HOUR", strlen(key) > DAY_KEY ? key + DAY_KEY + 1 : "", 1);
    free(day);
}

static char *input_path(const Partition *input, const char *stage, Share share, Names *adapted)
{
    if (!input->table->raw)
        return format("%s", input->readable);
    if (!input->stored)
        return format("/dev/null");
    const Script *adapter = adapter_of(input->table->name);
    if (!adapter)
        return format("%s", input->folder);
    export_share(share, adapter->commands + 1);
    char *folder = adapt(input, stage);
    names_add(adapted, str(folder));
    return folder;
}

/* Spark's driver runs the script in pieces, and leaves each table as a folder of parts. */
static void add_submission(Names *words, const Job *job, const char *stage, const char *split)
{
    names_split(words, "python3 engine/spark/submit.py", ' ');
    names_add(words, str(stage));
    names_add(words, str(split));
    names_add(words, str(job->outputs.n == 1 ? job_partition(job)->table->name : ""));
    names_add(words, str(job->command));
}

bool run_script(const Job *job, const char *stage, Share share, Names *adapted)
{
    const Script *script = script_named(job->scripts.name[0]);
    const char *table = job_partition(job)->table->name;
    char *out = format("%s/out/", stage), *tally = format("%s/tally/", stage), *output = NULL;
    char *prelude = realpath(SCRIPT_PRELUDE, NULL);
    if (!prelude)
        die_errno(SCRIPT_PRELUDE);
    make_parents(out);
    make_parents(tally);
    export_key(job->key);
    setenv("BASH_ENV", prelude, 1);
    setenv("PIPEHOUSE_TALLY", tally, 1);
    if (isatty(STDERR_FILENO))
        setenv("PIPEHOUSE_PROGRESS", table, 1);

    Names inputs = {0}, words = {0};
    ARRAY_EACH (need, &job->needs) {
        ARRAY_EACH (input, &need->inputs)
            add_owned(&inputs, input_path(*input, stage, share, adapted));
        if (need->inputs.n == 0)
            add_owned(&inputs, write_header(need->table, stage));
    }
    /* An adapter's rows are on this machine alone. */
    if (script->split && setting_is("ENGINE", "spark") && !adapted->n) {
        add_submission(&words, job, stage, script->split);
    } else {
        names_add(&words, STR("bash"));
        names_split(&words, job->command, ' ');
        if (job->outputs.n == 1)
            output = format("%s%s.tsv", out, table);
        else
            names_add(&words, (Str){out, strlen(out) - 1});
    }
    for (size_t i = 0; i < inputs.n; i++)
        names_add(&words, str(inputs.name[i]));
    export_share(share, script->commands);
    bool succeeded = run_program(&words, output);

    unsetenv("PIPEHOUSE_TALLY");
    export_share(share, 1); /* for the commands that check and pack the tables */
    names_free(&words);
    names_free(&inputs);
    free(output);
    free(prelude);
    free(tally);
    free(out);
    return succeeded;
}
