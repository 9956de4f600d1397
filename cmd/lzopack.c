#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

#include "packed/pack_file.h"
#include "rows/command.h"
#include "system/file.h"

static bool only_index, remove_input;

static Command command = {
    .name = "lzopack",
    .synopsis = "[OPTION...] [FILE...]\n--index FILE...",
    .about = "Writes FILE.lzo and Hadoop's FILE.lzo.index, or packs standard input.",
    .shares = SHARES_THREADS,
};

static const Option options[] = {
    {"remove", NULL, "delete each FILE once it is packed", take_flag, &remove_input, 0},
    {"index", NULL, "only write FILE.index for files that are packed", take_flag, &only_index, 0},
    {0},
};

/* The new names reach the disk before the old one goes. */
static void remove_original(const char *path)
{
    char *copy = str_copy(str(path));
    int folder = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0 || fsync(folder) || unlink(path))
        die_errno("cannot remove %s", path);
    close(folder);
    free(copy);
}

static void write_index(const char *path)
{
    const char *fault = write_lzop_index(path);
    if (fault)
        die("%s: %s", path, fault);
}

static void pack(const char *path)
{
    char *packed = format("%s.lzo", path);
    pack_file(path, packed, PACKING_LZOP, command.threads);
    write_index(packed);
    if (remove_input)
        remove_original(path);
    free(packed);
}

static void pack_standard_input(void)
{
    if (only_index || remove_input)
        die_usage("--index and --remove need a FILE");
    if (isatty(STDOUT_FILENO))
        die_usage("packed data is not written to a terminal; name a FILE, or redirect the output");
    Stream input;
    stream_open(&input, "-");
    pack_stream(&input, STDOUT_FILENO, "standard output", PACKING_LZOP, command.threads);
    close_file(STDOUT_FILENO, "standard output");
}

int main(int argc, char **argv)
{
    command_parse(&command, options, argc, argv);
    const Names *files = &command.operands;
    if (only_index && remove_input)
        die_usage("--remove does not go with --index");
    for (size_t i = 0; i < files->n; i++) {
        if (strcmp(files->name[i], "-") == 0)
            die_usage("to pack standard input, name no FILE");
        if (!only_index && str_ends(str(files->name[i]), STR(".lzo")))
            die_usage("%s is packed already; --index writes its index", files->name[i]);
    }
    if (files->n == 0)
        pack_standard_input();
    for (size_t i = 0; i < files->n; i++)
        (only_index ? write_index : pack)(files->name[i]);
    command_finish(&command);
}
