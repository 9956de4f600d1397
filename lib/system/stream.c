#include "system/stream.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "system/file.h"
#include "system/guard.h"

static size_t read_once(const Stream *stream, char *bytes, size_t size)
{
    ssize_t got = read(stream->fd, bytes, size);
    if (got < 0)
        die_errno("%s", stream->name);
    return (size_t)got;
}

static void read_head(Stream *stream)
{
    size_t n = 0;
    for (size_t got = 1; got && n < sizeof stream->head; n += got)
        got = read_once(stream, stream->head + n, sizeof stream->head - n);
    stream->head_length = n;
}

void stream_adopt(Stream *stream, int fd, const char *name)
{
    struct stat status;
    if (fd < 0 || fstat(fd, &status))
        die_errno("%s", name);
    guard_file(&status);
    *stream = (Stream){.name = name, .fd = fd};
    if (S_ISFIFO(status.st_mode))
        widen_pipe(fd);
    if (S_ISREG(status.st_mode) && fd != STDIN_FILENO)
        stream->size = (uint64_t)status.st_size;
    read_head(stream);
}

void stream_open(Stream *stream, const char *path)
{
    int fd = strcmp(path, "-") == 0 ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    stream_adopt(stream, fd, path);
}

void stream_close(Stream *stream)
{
    if (stream->fd != STDIN_FILENO)
        close(stream->fd);
}

static size_t read_some(Stream *stream, char *bytes, size_t size)
{
    size_t got = 0;
    if (stream->offset < stream->head_length) {
        got = LESSER(size, stream->head_length - stream->offset);
        memcpy(bytes, stream->head + stream->offset, got);
    } else if (stream->head_length == sizeof stream->head) { /* a short head was all there is */
        got = read_once(stream, bytes, size);
    }
    stream->offset += got;
    return got;
}

size_t stream_read(Stream *stream, void *bytes, size_t size)
{
    size_t n = 0;
    for (size_t got = 1; got && n < size; n += got)
        got = read_some(stream, (char *)bytes + n, size - n);
    return n;
}

size_t stream_read_ready(Stream *stream, void *bytes, size_t size)
{
    enum { WAIT_MS = 50 };
    struct pollfd input = {.fd = stream->fd, .events = POLLIN};
    size_t n = 0, got;
    do {
        got = read_some(stream, (char *)bytes + n, size - n);
        n += got;
    } while (got && n < size && poll(&input, 1, WAIT_MS) > 0);
    return n;
}
