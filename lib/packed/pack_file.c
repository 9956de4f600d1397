#include "packed/pack_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "packed/lzop.h"
#include "packed/packer.h"
#include "system/file.h"

typedef struct {
    const char *name;
    int fd;
    char *draft; /* what a file is called until it is whole */
} Output;

static void put(void *context, Str bytes)
{
    const Output *output = context;
    write_all(output->fd, bytes, output->name);
}

void pack_stream(Stream *input, int output, const char *name, Packing packing, size_t threads)
{
    char text[128 << 10];
    Output sink = {name, .fd = output};
    Packer *packer = packer_open(packing, threads, put, &sink);
    for (size_t n; (n = stream_read(input, text, sizeof text));)
        packer_put(packer, (Str){text, n});
    packer_close(packer);
}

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

void pack_file(const char *from, const char *to, Packing packing, size_t threads)
{
    char *index = format("%s.index", to);
    Stream input;
    stream_open(&input, from);
    Output output = draft(to, &input);
    pack_stream(&input, output.fd, to, packing, threads);
    publish(&output, index);
    stream_close(&input);
    free(index);
}

const char *write_lzop_index(const char *path)
{
    char *index = format("%s.index", path);
    Buf offsets = {0};
    Stream input;
    stream_open(&input, path);
    const char *fault = lzop_index(&input, &offsets);
    if (!fault) {
        Output output = draft(index, &input);
        put(&output, buf_str(&offsets));
        publish(&output, NULL);
    }
    stream_close(&input);
    buf_free(&offsets);
    free(index);
    return fault;
}
