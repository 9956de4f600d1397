#include "bytes/source.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "bytes/foreign.h"

typedef enum { PLAIN, LZOP, GZIP, ZSTD, COLUMNAR, FOREIGN } Packing;

struct Source {
    Stream stream;
    Packing packing;
    bool is_file;
    const char *refusal; /* of a FOREIGN format */
    Lzop lzop;
    z_stream gzip;
    ZSTD_DStream *zstd;
    bool inside; /* a member of gzip or a frame of zstd has begun and not ended */
    Buf input;
    Str packed; /* what is left of that input */
    pid_t tsv_arrow;
};

/* pzstd begins with a frame that is to be skipped. */
static bool is_zstd(Str head)
{
    uint32_t magic = head.n < 4 ? 0 : __builtin_bswap32(load_be32(head.s));
    return magic == ZSTD_MAGICNUMBER ||
           (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

/* Text may well begin with ORC or PAR1; these formats also end with their names. */
static bool is_columnar(const Stream *stream, Str head)
{
    char tail[4];
    Str magic = str_starts(head, STR("PAR1")) ? STR("PAR1") : STR("ORC");
    if (!str_starts(head, magic) || stream->size <= 2 * sizeof tail)
        return false;
    ssize_t got = pread(stream->fd, tail, sizeof tail, (off_t)(stream->size - sizeof tail));
    return got == sizeof tail && str_starts(BYTES(tail), magic) && tail[3] != '\n';
}

/* Puts the output of the tsv-arrow that lies beside this program in the file's place. */
static void start_tsv_arrow(Source *source)
{
    const char *name = source->stream.name;
    char *self = realpath("/proc/self/exe", NULL);
    int ends[2];
    if (!self || pipe2(ends, O_CLOEXEC))
        die_errno("%s: cannot start tsv-arrow", name);
    char *program = format("%.*s/tsv-arrow", (int)(strrchr(self, '/') - self), self);
    char *words[] = {program, (char *)"--", (char *)name, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    if ((errno = posix_spawn(&source->tsv_arrow, program, &actions, NULL, words, environ)))
        die_errno("%s: Parquet and ORC are read through %s", name, program);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    free(program);
    free(self);
    stream_close(&source->stream);
    stream_adopt(&source->stream, ends[0], name);
}

static const char *end_tsv_arrow(Source *source)
{
    int status = 0;
    if (source->tsv_arrow)
        waitpid(source->tsv_arrow, &status, 0);
    source->tsv_arrow = 0;
    return status ? "tsv-arrow could not read this Parquet or ORC file" : NULL;
}

Source *source_open(const char *path)
{
    Source *source = allocate(1, sizeof *source);
    stream_open(&source->stream, path);
    source->is_file = source->stream.size != 0;
    Str head = {source->stream.head, source->stream.head_length};
    if (head.n && str_starts(LZOP_MAGIC, (Str){head.s, LESSER(head.n, LZOP_MAGIC.n)})) {
        source->packing = LZOP;
    } else if (str_starts(head, STR("\x1f\x8b"))) {
        source->packing = GZIP;
        if (inflateInit2(&source->gzip, MAX_WBITS + 16) != Z_OK)
            die("out of memory");
    } else if (is_zstd(head)) {
        source->packing = ZSTD;
        if (!(source->zstd = ZSTD_createDStream()))
            die("out of memory");
    } else if (is_columnar(&source->stream, head)) {
        source->packing = COLUMNAR;
        start_tsv_arrow(source);
    } else if ((source->refusal = foreign_format(head, str(path)))) {
        source->packing = FOREIGN;
    }
    return source;
}

/* Each of these two unpacks what it can into the room, and returns what is wrong or NULL. */
static const char *step_gzip(Source *source, Buf *text, size_t room)
{
    z_stream *gzip = &source->gzip;
    gzip->next_in = (Bytef *)source->packed.s;
    gzip->avail_in = (uInt)source->packed.n;
    gzip->next_out = (Bytef *)buf_room(text, room);
    gzip->avail_out = (uInt)room;
    int result = inflate(gzip, Z_NO_FLUSH);
    source->packed = (Str){(const char *)gzip->next_in, gzip->avail_in};
    text->n += room - gzip->avail_out;
    source->inside = result != Z_STREAM_END;
    if (result == Z_STREAM_END)
        inflateReset(gzip); /* another member may follow */
    else if (result != Z_OK)
        return result == Z_BUF_ERROR ? "gzip data is cut short" : "gzip data is damaged";
    return NULL;
}

static const char *step_zstd(Source *source, Buf *text, size_t room)
{
    ZSTD_inBuffer in = {source->packed.s, source->packed.n, 0};
    ZSTD_outBuffer out = {buf_room(text, room), room, 0};
    size_t result = ZSTD_decompressStream(source->zstd, &out, &in);
    source->packed = str_after(source->packed, in.pos);
    text->n += out.pos;
    source->inside = result != 0;
    if (ZSTD_getErrorCode(result) == ZSTD_error_frameParameter_windowTooLarge)
        return "zstd data has a window over the limit of 128 MiB: unpack it with zstd -d --long=31";
    if (ZSTD_isError(result))
        return "zstd data is damaged";
    return source->inside && in.size == 0 && out.pos == 0 ? "zstd data is cut short" : NULL;
}

static void unpack_chunk(Source *source, Chunk *chunk, size_t size)
{
    enum { STEP = 64 << 10 };
    Str *packed = &source->packed;
    for (size_t end = chunk->text.n + size; chunk->text.n < end && !chunk->fault;) {
        if (packed->n == 0) {
            char *input = buf_room(&source->input, STEP);
            *packed = (Str){input, stream_read(&source->stream, input, STEP)};
        }
        chunk->last = packed->n == 0 && !source->inside;
        if (chunk->last)
            break;
        if (!source->inside && packed->s[0] == 0) /* tapes and block copies pad with zeros */
            *packed = str_after(*packed, str_span(*packed, 0));
        else if (source->packing == GZIP)
            chunk->fault = step_gzip(source, &chunk->text, end - chunk->text.n);
        else
            chunk->fault = step_zstd(source, &chunk->text, end - chunk->text.n);
    }
}

void source_claim(Source *source, Chunk *chunk, size_t size)
{
    Stream *stream = &source->stream;
    chunk->offset = stream->offset;
    chunk->unread = chunk->packed.length = 0;
    chunk->fault = source->refusal;
    chunk->last = false;
    if (source->packing == LZOP) {
        chunk->fault = lzop_next(&source->lzop, stream, &chunk->packed);
        chunk->last = chunk->packed.length == 0;
    } else if (source->packing == GZIP || source->packing == ZSTD) {
        unpack_chunk(source, chunk, size);
    } else if (source->packing == PLAIN && source->is_file) {
        chunk->unread = LESSER(size, stream->size - stream->offset);
        stream->offset += chunk->unread;
        chunk->last = stream->offset == stream->size;
    } else if (source->packing != FOREIGN) {
        size_t got = stream_read_ready(stream, buf_room(&chunk->text, size), size);
        chunk->text.n += got;
        chunk->last = got == 0;
        if (chunk->last)
            chunk->fault = end_tsv_arrow(source);
    }
    chunk->last |= chunk->fault != NULL;
}

void source_fill(const Source *source, Chunk *chunk)
{
    if (chunk->packed.length && !chunk->fault)
        chunk->fault = lzop_unpack(&chunk->packed, &chunk->text);
    if (chunk->unread) {
        ssize_t got = pread(source->stream.fd, buf_room(&chunk->text, chunk->unread), chunk->unread,
                            (off_t)chunk->offset);
        if (got < 0)
            die_errno("%s", source->stream.name);
        chunk->text.n += (size_t)got;
        if ((size_t)got < chunk->unread)
            chunk->fault = "the file shrank while it was read";
    }
}

void source_close(Source *source)
{
    stream_close(&source->stream);
    end_tsv_arrow(source);
    if (source->packing == GZIP)
        inflateEnd(&source->gzip);
    ZSTD_freeDStream(source->zstd);
    buf_free(&source->input);
    free(source);
}

bool source_is_table(const Source *source)
{
    return source->packing == COLUMNAR ||
           str_ends(str(source->stream.name), STR(TABLE_STREAM_ENDING));
}
