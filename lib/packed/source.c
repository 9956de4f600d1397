#include "packed/source.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "packed/foreign.h"

/* What was unpacked before the first claim. */
typedef struct {
    pthread_t thread;
    atomic_bool is_wanted; /* the thread has begun, and has not been told to stop */
    size_t most, claimed;
    Buf text;
    const char *fault; /* it follows the text */
} Backlog;

struct Source {
    Stream stream;
    Packing packing;
    bool is_columnar, is_serial;
    const char *refusal; /* of a foreign format */
    Lzop lzop;
    Unpacker *unpacker;
    Backlog backlog;
    pid_t tsv_arrow;
};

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
    Str head = {source->stream.head, source->stream.head_length};
    source->packing = packing_of_head(head);
    source->is_columnar = is_columnar(&source->stream, head);
    if (source->packing == PACKING_GZIP || source->packing == PACKING_ZSTD)
        source->unpacker = unpacker_open(&source->stream, source->packing);
    else if (source->is_columnar)
        start_tsv_arrow(source);
    else if (source->packing == PACKING_NONE)
        source->refusal = foreign_format(head, str(path));
    return source;
}

static void *fill_backlog(void *argument)
{
    enum { STEP = 256 << 10 };
    Source *source = argument;
    Backlog *backlog = &source->backlog;
    while (backlog->is_wanted && backlog->text.n + STEP <= backlog->most && !backlog->fault &&
           !unpacker_has_ended(source->unpacker))
        backlog->fault = unpacker_read(source->unpacker, &backlog->text, STEP);
    return NULL;
}

void source_start_early(Source *source, size_t most)
{
    if (!source->unpacker)
        return;
    source->backlog.most = most;
    source->backlog.is_wanted = true;
    if ((errno = pthread_create(&source->backlog.thread, NULL, fill_backlog, source)))
        die_errno("cannot start a thread");
}

static void stop_filling(Backlog *backlog)
{
    if (atomic_exchange(&backlog->is_wanted, false))
        pthread_join(backlog->thread, NULL);
}

static void claim_unpacked(Source *source, Chunk *chunk, size_t size)
{
    Backlog *backlog = &source->backlog;
    source->is_serial = true;
    if (backlog->claimed < backlog->text.n) {
        chunk->fill = FILL_BACKLOG;
        chunk->span = str_after(buf_str(&backlog->text), backlog->claimed);
        chunk->span.n = LESSER(chunk->span.n, size);
        backlog->claimed += chunk->span.n;
    } else if (backlog->fault) {
        chunk->fault = backlog->fault;
    } else if (unpacker_take_frame(source->unpacker, &chunk->frame)) {
        chunk->fill = FILL_FRAME;
        source->is_serial = false;
    } else {
        chunk->fault = unpacker_read(source->unpacker, &chunk->text, size);
        chunk->last = unpacker_has_ended(source->unpacker);
        source->is_serial = !chunk->last;
    }
}

void source_claim(Source *source, Chunk *chunk, size_t size)
{
    Stream *stream = &source->stream;
    stop_filling(&source->backlog);
    chunk->offset = stream->offset;
    chunk->fill = FILL_NOTHING;
    chunk->last = false;
    chunk->fault = NULL;
    if (source->refusal) {
        chunk->fault = source->refusal;
    } else if (source->unpacker) {
        claim_unpacked(source, chunk, size);
    } else if (source->packing == PACKING_LZOP) {
        chunk->fault = lzop_next(&source->lzop, stream, &chunk->block);
        chunk->last = chunk->block.length == 0;
        chunk->fill = chunk->fault || chunk->last ? FILL_NOTHING : FILL_BLOCK;
    } else if (stream->size) {
        chunk->fill = FILL_FILE;
        chunk->span.n = LESSER(size, stream->size - stream->offset);
        stream->offset += chunk->span.n;
        chunk->last = stream->offset == stream->size;
    } else {
        size_t got = stream_read_ready(stream, buf_room(&chunk->text, size), size);
        chunk->text.n += got;
        chunk->last = got == 0;
        if (chunk->last)
            chunk->fault = end_tsv_arrow(source);
    }
    chunk->last |= chunk->fault != NULL;
}

static const char *read_span(const Stream *stream, Chunk *chunk)
{
    size_t size = chunk->span.n;
    ssize_t got = pread(stream->fd, buf_room(&chunk->text, size), size, (off_t)chunk->offset);
    if (got < 0)
        die_errno("%s", stream->name);
    chunk->text.n += (size_t)got;
    return (size_t)got < size ? "the file shrank while it was read" : NULL;
}

void source_fill(const Source *source, Chunk *chunk)
{
    if (chunk->fill == FILL_FILE)
        chunk->fault = read_span(&source->stream, chunk);
    else if (chunk->fill == FILL_BLOCK)
        chunk->fault = lzop_unpack(&chunk->block, &chunk->text);
    else if (chunk->fill == FILL_FRAME)
        chunk->fault = zstd_frame_unpack(&chunk->frame, &chunk->text);
    else if (chunk->fill == FILL_BACKLOG)
        buf_put(&chunk->text, chunk->span);
}

void source_read(Source *source, Chunk *chunk)
{
    source_claim(source, chunk, 256 << 10);
    source_fill(source, chunk);
    if (chunk->fault)
        die("%s: %s", source->stream.name, chunk->fault);
}

void source_close(Source *source)
{
    stop_filling(&source->backlog);
    stream_close(&source->stream);
    end_tsv_arrow(source);
    if (source->unpacker)
        unpacker_close(source->unpacker);
    buf_free(&source->backlog.text);
    free(source);
}

void chunk_free(Chunk *chunk)
{
    buf_free(&chunk->text);
    buf_free(&chunk->block.stored);
    zstd_frame_free(&chunk->frame);
}

Packing source_packing(const Source *source)
{
    return source->packing;
}

bool source_is_serial(const Source *source)
{
    return source->is_serial;
}

bool source_is_table(const Source *source)
{
    return source->is_columnar || str_ends(str(source->stream.name), STR(TABLE_STREAM_ENDING));
}
