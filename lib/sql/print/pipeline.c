#include "sql/print/pipeline.h"

#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "filters/filters.h"
#include "rows/dialect.h"
#include "system/file.h"
#include "warehouse/process.h"

size_t pipeline_new_file(Pipeline *pipeline)
{
    *ARRAY_PUSH(&pipeline->files) = -1;
    return pipeline->files.n;
}

char *pipeline_path(const Pipeline *pipeline, size_t file)
{
    return format("/proc/self/fd/%d", pipeline->files.item[file - 1]);
}

static int open_spool(void)
{
    int fd = spool_open();
    fcntl(fd, F_SETFD, 0); /* tsv-arrow may have to read it */
    return fd;
}

static void redirect(int from, int to)
{
    if (from < 0 || dup2(from, to) < 0)
        die_errno("cannot redirect a command");
}

_Noreturn static void become_stage(const Pipeline *pipeline, const Stage *stage, int messages)
{
    if (stage->input)
        redirect(open(pipeline_path(pipeline, stage->input), O_RDONLY), STDIN_FILENO);
    if (stage->output)
        redirect(pipeline->files.item[stage->output - 1], STDOUT_FILENO);
    if (stage->words.n == 0) {
        write_all(STDOUT_FILENO, str(format("%s\n", names_join(&stage->lines, "\n"))), "a table");
        _exit(0);
    }
    char **argv = allocate(stage->words.n + 1, sizeof *argv);
    for (size_t i = 0; i < stage->words.n; i++) {
        const Word *word = &stage->words.item[i];
        argv[i] = word->text ? (char *)word->text : pipeline_path(pipeline, word->file);
    }
    if (!stage->is_filter)
        become_program(&(Names){.name = argv, .n = stage->words.n});
    redirect(messages, STDERR_FILENO);
    exit(filter_run(argv[0], (int)stage->words.n, argv));
}

static int run_stage(Pipeline *pipeline, Stage *stage, int messages)
{
    if (stage->output)
        pipeline->files.item[stage->output - 1] = open_spool();
    pid_t child = start_process();
    if (child == 0)
        become_stage(pipeline, stage, messages);
    stage->is_done = true;
    return await_child(child, "a command");
}

size_t pipeline_keep(Pipeline *pipeline, const char *path)
{
    Stage stage = {.output = pipeline_new_file(pipeline), .origin = path};
    *ARRAY_PUSH(&stage.words) = (Word){"cat", 0};
    if (strcmp(path, "-") != 0)
        *ARRAY_PUSH(&stage.words) = (Word){path, 0};
    if (run_stage(pipeline, &stage, STDERR_FILENO))
        die("cannot copy %s to %s", strcmp(path, "-") ? path : "standard input", spool_folder());
    *ARRAY_PUSH(&pipeline->stages) = stage;
    return stage.output;
}

/* For each file, the last stage that reads it. */
static const Stage **find_last_readers(const Pipeline *pipeline)
{
    const Stage **readers = allocate(pipeline->files.n + 1, sizeof(Stage *));
    ARRAY_EACH (stage, &pipeline->stages) {
        readers[stage->input] = stage;
        ARRAY_EACH (word, &stage->words)
            readers[word->file] = stage;
    }
    return readers;
}

/* A filter knows only the copy of standard input or of a pipe. */
static void tell_line(const Pipeline *pipeline, Str line)
{
    ARRAY_EACH (stage, &pipeline->stages) {
        char *copy = stage->origin ? format("%s:", pipeline_path(pipeline, stage->output)) : NULL;
        const char *found = copy ? memmem(line.s, line.n, copy, strlen(copy)) : NULL;
        if (found) {
            fprintf(stderr, "%.*s%s:", (int)(found - line.s), line.s, stage->origin);
            line = str_after(line, (size_t)(found - line.s) + strlen(copy));
        }
    }
    fprintf(stderr, "%.*s\n", SHOW(line));
    if (memmem(line.s, line.n, NAME_THE_ENCODING, strlen(NAME_THE_ENCODING)))
        warning(
            "a table that CREATE TABLE made takes its encoding from the property serialization.encoding");
}

/* A filter's warning is "NAME: warning: WHAT: COUNT". Those with the same WHAT are added up. */
static void tell_messages(const Pipeline *pipeline, Str messages)
{
    const Str mark = STR(": warning: ");
    Names kinds = {0};
    uintmax_t *counts = allocate(messages.n / mark.n, sizeof *counts);
    for (Str line; str_cut(&messages, '\n', &line) && line.n;) {
        const char *what = memmem(line.s, line.n, mark.s, mark.n),
                   *colon = memrchr(line.s, ':', line.n);
        if (!what || colon < what + mark.n || !is_digit(line.s[line.n - 1])) {
            tell_line(pipeline, line);
            continue;
        }
        Str kind = {what + mark.n, (size_t)(colon - what) - mark.n};
        names_add_new(&kinds, kind);
        counts[names_find(&kinds, kind)] += strtoumax(colon + 1, NULL, 10);
    }
    Buf all = {0};
    for (size_t i = 0; i < kinds.n; i++)
        buf_printf(&all, "%s%s: %ju", kinds.n > 1 ? "\n  " : " ", kinds.name[i], counts[i]);
    free(counts);
    if (all.n)
        warning("warning:%s", all.s);
}

int pipeline_run(Pipeline *pipeline)
{
    const Stage **last_readers = find_last_readers(pipeline);
    int messages = spool_open(), status = 0;
    ARRAY_EACH (stage, &pipeline->stages) {
        if (stage->is_done)
            continue;
        status = run_stage(pipeline, stage, messages);
        if (status && stage->input && !stage->is_filter)
            warning("this command failed: %s", stage->words.item[stage->words.n - 1].text);
        if (status)
            break;
        for (size_t file = 1; file <= pipeline->files.n; file++)
            if (last_readers[file] == stage)
                close(pipeline->files.item[file - 1]);
    }
    free(last_readers);
    Buf text = {0};
    size_t size = (size_t)lseek(messages, 0, SEEK_END);
    spool_read(messages, buf_push(&text, size), size, 0);
    close(messages);
    tell_messages(pipeline, buf_str(&text));
    return status;
}
