/* An open file or pipe, read in order, whose first bytes can be looked at beforehand. */
#pragma once

#include "bytes/str.h"

typedef struct {
    const char *name;
    int fd;
    uint64_t offset; /* of the next byte to be read */
    uint64_t size;   /* of a regular file; 0 for anything that can be read only once */
    char head[16];
    size_t head_length;
} Stream;

/* Takes over the descriptor and borrows the name. */
void stream_adopt(Stream *stream, int fd, const char *name);
void stream_open(Stream *stream, const char *path); /* "-" is standard input */
void stream_close(Stream *stream);

/* Fewer bytes than asked for only at the end. */
size_t stream_read(Stream *stream, void *bytes, size_t size);

/* Also fewer when a pipe falls silent; none only at the end. */
size_t stream_read_ready(Stream *stream, void *bytes, size_t size);
