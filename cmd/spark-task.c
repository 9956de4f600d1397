/* What a Spark task pipes its partition through: it lays the input out as files in TMPDIR, runs a
 * pipeline script on them, and prints all that the script left. job.py is the other end.
 *
 *   spark-task TABLE [HEADER...] -- SCRIPT [ARGUMENT...]
 *
 * TABLE is what the script prints, or empty if it fills a folder. With HEADERs, the script has an
 * input for each, and a line that arrives is the number of an input, a tab and a row. Without, it
 * has one file: a line "NUMBER, SIZE, PATH" arrives, then the file's bytes.
 *
 * Each line that is printed follows a label and a tab. The label is NUMBER.table.NAME,
 * NUMBER.rejects.COMMAND, NUMBER.tally.COMMAND or NUMBER.failure.SCRIPT. A script's failure is
 * output like any other, since trying bad data again would not help. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "rows/field.h"
#include "system/file.h"
#include "values/decimal.h"
#include "warehouse/lasting_memory.h"
#include "warehouse/process.h"
#include "warehouse/script.h"

static uint64_t piece;

static FILE *open_file(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    if (!file)
        die_errno("%s", path);
    return file;
}

static void finish_file(FILE *file, const char *name)
{
    if (ferror(file) | fclose(file))
        die_errno("%s", name);
}

/* With its newline. It lasts until the next call. */
static bool next_line(FILE *file, Str *line)
{
    static char *text;
    static size_t size;
    ssize_t length = getline(&text, &size, file);
    *line = (Str){text, length < 0 ? 0 : (size_t)length};
    return length > 0;
}

static uint64_t next_number(Str *line)
{
    Str word;
    uint64_t number;
    if (!str_cut(line, '\t', &word) || !line->s || !whole_parse(word, &number))
        die("this input is not from the driver");
    return number;
}

/* The file gets the path that it has below the warehouse, which rejects and messages then show. */
static void receive_file(Names *operands)
{
    static char block[256 << 10];
    Str line;
    Buf name = {0};
    next_line(stdin, &line);
    piece = next_number(&line);
    uint64_t size = next_number(&line), received = 0;
    put_unescaped(&name, (Str){line.s, line.n - 1});
    names_add(operands, buf_str(&name));
    buf_free(&name);

    const char *path = operands->name[operands->n - 1];
    make_parents(path);
    int fd = create_file(path);
    for (size_t n; (n = fread(block, 1, sizeof block, stdin)); received += n)
        write_all(fd, (Str){block, LESSER(n, size - LESSER(size, received))}, path);
    if (received != size && received != size + 1) /* Spark ends every line, the last one too */
        die("%s changed while it was read", path);
    close_file(fd, path);
}

static void receive_rows(Names *operands, char **headers, size_t count)
{
    FILE **inputs = keep_zeroed(count * sizeof(FILE *));
    for (size_t i = 0; i < count; i++) {
        const char *path = compose("input-%zu.tsv", i + 1);
        names_add(operands, str(path));
        inputs[i] = open_file(path, "we");
        fprintf(inputs[i], "%s\n", headers[i]);
    }
    for (Str line; next_line(stdin, &line);) {
        uint64_t input = next_number(&line);
        if (input >= count)
            die("this input is not from the driver");
        fwrite(line.s, 1, line.n, inputs[input]);
    }
    for (size_t i = 0; i < count; i++)
        finish_file(inputs[i], "cannot write to TMPDIR");
}

/* The name ends at its first dot. */
static void send_file(const char *kind, const char *name, const char *path)
{
    FILE *file = open_file(path, "re");
    const char *label =
        compose("%ju.%s.%.*s\t", (uintmax_t)piece, kind, (int)strcspn(name, "."), name);
    for (Str line; next_line(file, &line);) {
        fputs(label, stdout);
        fwrite(line.s, 1, line.n, stdout);
        if (line.s[line.n - 1] != '\n')
            putchar('\n');
    }
    finish_file(file, path);
}

static void send_folder(const char *kind, const char *folder)
{
    Names names = {0};
    list_folder(&names, folder);
    for (size_t i = 0; i < names.n; i++) {
        const char *path = compose("%s/%s", folder, names.name[i]);
        send_file(str_ends(str(path), STR(".rejects")) ? "rejects" : kind, names.name[i], path);
    }
    names_free(&names);
}

/* Our commands and libraries were unpacked beside this program. Returns the pipelines folder. */
static const char *use_unpacked_programs(void)
{
    char *home = realpath("/proc/self/exe", NULL);
    if (!home)
        die_errno("/proc/self/exe");
    *strrchr(home, '/') = '\0';
    const char *path = compose("%s/bin:%s", home, getenv("PATH") ? getenv("PATH") : "/bin");
    const char *libraries = compose("%s/lib", home);
    const char *pipelines = compose("%s/pipelines", home);
    const char *prelude = compose("%s/" SCRIPT_PRELUDE, pipelines);
    setenv("PATH", path, 1);
    setenv("BASH_ENV", prelude, 1);
    setenv("LD_LIBRARY_PATH", libraries, 1);
    free(home);
    return pipelines;
}

static bool run_quietly(const Names *words, const char *output, const char *messages)
{
    int own = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0), fd = create_file(messages);
    dup2(fd, STDERR_FILENO);
    bool succeeded = run_program(words, NULL, output) == 0;
    if (!succeeded)
        warning("a Spark task failed");
    dup2(own, STDERR_FILENO);
    return succeeded;
}

static void work(const char *table, char **headers, char **command)
{
    static Names words;
    const char *pipelines = use_unpacked_programs();
    const char *script = compose("%s/%s", pipelines, command[0]);
    const char *output = *table ? compose(".out/%s.tsv", table) : NULL;
    names_add(&words, STR("bash"));
    names_add(&words, str(script));
    for (char **argument = command + 1; *argument; argument++)
        names_add(&words, str(*argument));
    if (!output)
        names_add(&words, STR(".out"));
    if (headers == command - 1)
        receive_file(&words);
    else
        receive_rows(&words, headers, (size_t)(command - 1 - headers));
    finish_file(stdin, "standard input");

    make_parents(".out/");
    make_parents(".tally/");
    setenv("PIPEHOUSE_TALLY", ".tally", 1);
    if (run_quietly(&words, output, ".messages")) {
        send_folder("table", ".out");
        send_folder("tally", ".tally");
    } else {
        send_file("failure", strrchr(script, '/') + 1, ".messages");
    }
    finish_file(stdout, "standard output");
}

int main(int argc, char **argv)
{
    int dashes = 2, status;
    program_name = "pipehouse";
    while (dashes < argc && strcmp(argv[dashes], "--") != 0)
        dashes++;
    if (dashes + 1 >= argc)
        die_usage("spark-task is called by Spark's tasks, not by hand");

    /* A child does the work, so that the folder goes even if the executor dies under it. */
    char *scratch = format("%s/pipehouse.XXXXXX", spool_folder());
    if (!mkdtemp(scratch))
        die_errno("cannot create %s", scratch);
    pid_t child = fork();
    if (child == 0 && chdir(scratch) == 0) {
        free(scratch);
        work(argv[1], argv + 2, argv + dashes + 1);
        return 0;
    }
    if (child <= 0 || waitpid(child, &status, 0) < 0)
        die_errno("cannot work in %s", scratch);
    remove_tree(scratch);
    free(scratch);
    return status != 0;
}
