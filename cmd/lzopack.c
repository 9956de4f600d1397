#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bytes/file.h"
#include "bytes/lzop.h"
#include "rows/loop.h"

enum { BLOCKS_PER_THREAD = 12 }; /* read at a time */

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

typedef struct {
    const char *name;
    int fd;
    char *draft; /* what a file is called until it is whole */
    uint64_t size;
} Output;

static void put(Output *output, Str bytes)
{
    write_all(output->fd, bytes, output->name);
    output->size += bytes.n;
}

/* Readers of a folder pass over *.tmp. The file is as private as the one that it is made from. */
static Output draft(const char *path, const Stream *origin)
{
    struct stat status;
    Output output = {.name = path, .draft = format("%s.XXXXXX.tmp", path)};
    if ((output.fd = mkostemps(output.draft, sizeof ".tmp" - 1, O_CLOEXEC)) < 0)
        die_errno("cannot create %s", path);
    unfinished_file = output.draft;
    if (fstat(origin->fd, &status) || fchmod(output.fd, status.st_mode & 0666))
        die_errno("cannot create %s", path);
    return output;
}

/* `outdated`, if not NULL, is the index of the old contents. It is removed first. */
static void publish(Output *output, const char *outdated)
{
    if (fsync(output->fd))
        die_errno("cannot write %s", output->name);
    close_file(output->fd, output->name);
    if (outdated && unlink(outdated) && errno != ENOENT)
        die_errno("cannot remove %s", outdated);
    if (rename(output->draft, output->name))
        die_errno("cannot create %s", output->name);
    unfinished_file = NULL;
    free(output->draft);
}

static void write_index(const char *path, Buf *offsets, const Stream *origin)
{
    Output output = draft(path, origin);
    put(&output, buf_str(offsets));
    publish(&output, NULL);
    buf_free(offsets);
}

typedef struct {
    Str text;
    Output *output;
    Buf offsets;
} Packing;

static void pack_block(Block *block, void *context)
{
    const Packing *packing = context;
    Str rest = str_after(packing->text, block->index * LZOP_BLOCK);
    lzop_put_block(&block->aside, (Str){rest.s, LESSER(rest.n, LZOP_BLOCK)});
}

static void write_block(Block *block, void *context)
{
    Packing *packing = context;
    buf_put_be64(&packing->offsets, packing->output->size);
    put(packing->output, buf_str(&block->aside));
}

/* Returns the index, for the caller to own. */
static Buf pack(Stream *input, Output *output)
{
    Packing packing = {.output = output};
    Buf bytes = {0};
    lzop_put_header(&bytes);
    put(output, buf_str(&bytes));
    bytes.n = 0;
    size_t batch = command.threads * BLOCKS_PER_THREAD * LZOP_BLOCK;
    char *room = buf_room(&bytes, batch);
    do {
        packing.text = (Str){room, stream_read(input, room, batch)};
        loop_pieces(&command, (packing.text.n + LZOP_BLOCK - 1) / LZOP_BLOCK,
                    &(Loop){pack_block, write_block, &packing});
    } while (packing.text.n == batch);
    lzop_put_end(&bytes);
    put(output, buf_str(&bytes));
    buf_free(&bytes);
    return packing.offsets;
}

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

static void pack_file(Stream *input)
{
    char *path = format("%s.lzo", input->name), *index = format("%s.index", path);
    Output output = draft(path, input);
    Buf offsets = pack(input, &output);
    publish(&output, index);
    write_index(index, &offsets, input);
    if (remove_input)
        remove_original(input->name);
    free(index);
    free(path);
}

static void index_file(Stream *input)
{
    Str head = {input->head, LESSER(input->head_length, LZOP_MAGIC.n)};
    if (!str_starts(LZOP_MAGIC, head))
        die("%s: this is not an lzop file", input->name);
    Lzop lzop = {0};
    LzopBlock block = {0};
    Buf offsets = {0};
    const char *fault;
    while (!(fault = lzop_next(&lzop, input, &block)) && block.length)
        buf_put_be64(&offsets, block.offset);
    if (fault)
        die("%s: %s", input->name, fault);
    char *index = format("%s.index", input->name);
    write_index(index, &offsets, input);
    free(index);
    buf_free(&block.stored);
}

static void pack_standard_input(void)
{
    if (only_index || remove_input)
        die_usage("--index and --remove need a FILE");
    if (isatty(STDOUT_FILENO))
        die_usage("packed data is not written to a terminal; name a FILE, or redirect the output");
    Stream input;
    Output output = {.name = "standard output", .fd = STDOUT_FILENO};
    stream_open(&input, "-");
    Buf offsets = pack(&input, &output);
    buf_free(&offsets);
    close_file(output.fd, output.name);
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
    for (size_t i = 0; i < files->n; i++) {
        Stream input;
        stream_open(&input, files->name[i]);
        if (only_index)
            index_file(&input);
        else
            pack_file(&input);
        stream_close(&input);
    }
    command_finish(&command);
}
