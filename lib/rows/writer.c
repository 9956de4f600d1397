#include "rows/writer.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "system/file.h"

enum { WORTH_A_WRITE = 128 << 10 };

Writer *writer_open(const char *path)
{
    bool standard = strcmp(path, "-") == 0;
    Writer *writer = allocate(1, sizeof *writer);
    writer->name = str_copy(str(standard ? "standard output" : path));
    writer->fd = standard ? STDOUT_FILENO : create_file(path);
    struct stat status;
    if (fstat(writer->fd, &status))
        die_errno("cannot write %s", writer->name);
    writer->is_file = S_ISREG(status.st_mode);
    if (S_ISFIFO(status.st_mode))
        widen_pipe(writer->fd);
    return writer;
}

void writer_keep(Writer *writer)
{
    if (writer->is_file)
        writer->digest = digest_new();
}

static void store_pieces(Writer *writer, struct iovec *pieces, size_t n)
{
    if (writer->fd < 0 && (writer->fd = open(writer->name, O_WRONLY | O_APPEND | O_CLOEXEC)) < 0)
        die_errno("cannot write %s", writer->name);
    for (size_t i = 0; i < n; i++) {
        Str bytes = {pieces[i].iov_base, pieces[i].iov_len};
        writer->bytes += bytes.n;
        if (writer->digest)
            digest_add(writer->digest, bytes);
        if (writer->shipment)
            shipment_put(writer->shipment, bytes);
    }
    if (!writer->shipment)
        write_gathered(writer->fd, pieces, n, writer->name);
}

static void store(void *writer, Str bytes)
{
    store_pieces(writer, &(struct iovec){(char *)bytes.s, bytes.n}, bytes.n > 0);
}

void writer_pack(Writer *writer, Packing packing, size_t threads)
{
    writer->packed = allocate(1, sizeof *writer->packed);
    writer->packed->packer = packer_open(packing, threads, store, writer);
    packer_hurry(writer->packed->packer);
    writer->packed->digest = digest_new();
}

void writer_ship(Writer *writer, Courier *courier)
{
    writer->shipment = allocate(1, sizeof *writer->shipment);
    *writer->shipment = (Shipment){courier, writer->fd, .name = writer->name};
}

static void end_shipment(Writer *writer)
{
    if (writer->shipment)
        shipment_end(writer->shipment);
    free(writer->shipment);
    writer->shipment = NULL;
}

/* Other commands may have written to a plain file before. */
uint64_t writer_offset(const Writer *writer)
{
    if (writer->packed)
        return writer->packed->size;
    if (writer->shipment)
        return writer->bytes;
    return (uint64_t)lseek(writer->fd, 0, SEEK_END) + writer->held.n;
}

static void emit(Writer *writer, Str lines)
{
    Packed *packed = writer->packed;
    if (writer->excerpt)
        excerpt_add(writer->excerpt, lines);
    if (packed) {
        packed->size += lines.n;
        digest_add(packed->digest, lines);
        packer_put(packed->packer, lines);
    } else {
        store(writer, lines);
    }
}

void writer_flush(Writer *writer)
{
    emit(writer, buf_str(&writer->held));
    writer->held.n = 0;
}

void writer_end(Writer *writer)
{
    writer_flush(writer);
    if (writer->packed)
        packer_close(writer->packed->packer);
    end_shipment(writer);
}

void writer_header(Writer *writer, const Names *columns)
{
    for (size_t i = 0; i < columns->n; i++)
        buf_printf(&writer->held, "%s%c", columns->name[i], i + 1 < columns->n ? '\t' : '\n');
    writer_flush(writer);
}

static bool needs_escapes(Str value)
{
    return str_has(value, '\t') || str_has(value, '\n') || str_has(value, '\r') || is_null(value);
}

static Str without_escapes(Writer *writer, Str text)
{
    Buf *raw = &writer->unescaped;
    raw->n = 0;
    for (Str line, field; text.n && str_cut(&text, '\n', &line);) {
        while (str_cut(&line, '\t', &field)) {
            size_t start = raw->n;
            put_unescaped(raw, field);
            Str value = str_after(buf_str(raw), start);
            if (value.n < field.n && needs_escapes(value))
                die("--transform has no way to write a tab, a newline, a carriage return or the text \\N: \"%.*s\"",
                    SHOW(field));
            buf_putc(raw, line.s ? '\t' : '\n');
        }
    }
    return buf_str(raw);
}

/* Where each write is a call to the kernel. */
static bool writes_at_once(const Writer *writer)
{
    return !writer->packed && !writer->shipment;
}

static void put_lines(Writer *writer, Str lines)
{
    Str text = writer->raw ? without_escapes(writer, lines) : lines;
    if (writer->is_file && writes_at_once(writer) && text.n < WORTH_A_WRITE) {
        buf_put(&writer->held, text);
        if (writer->held.n >= WORTH_A_WRITE)
            writer_flush(writer);
    } else {
        writer_flush(writer);
        emit(writer, text);
    }
}

static void add_piece(Writer *writer, Str bytes)
{
    if (bytes.n)
        *ARRAY_PUSH(&writer->pieces) = (struct iovec){(char *)bytes.s, bytes.n};
}

static void put_pieces(Writer *writer, const Rows *rows, void (*put)(Writer *writer, Str lines))
{
    Str text = buf_str(&rows->text);
    size_t done = 0;
    ARRAY_EACH (loan, &rows->loans) {
        put(writer, (Str){text.s + done, loan->at - done});
        put(writer, loan->lines);
        done = loan->at;
    }
    put(writer, str_after(text, done));
}

void writer_put(Writer *writer, Rows *rows)
{
    if (rows->loans.n && writes_at_once(writer) && !writer->excerpt && !writer->raw) {
        writer->pieces.n = 0;
        add_piece(writer, buf_str(&writer->held));
        put_pieces(writer, rows, add_piece);
        store_pieces(writer, writer->pieces.item, writer->pieces.n);
        writer->held.n = 0;
    } else {
        put_pieces(writer, rows, put_lines);
    }
    writer->rows += rows->count;
    rows->text.n = rows->loans.n = rows->count = 0;
}

void writer_rest(Writer *writer)
{
    writer_flush(writer);
    end_shipment(writer);
    if (writer->fd >= 0)
        close_file(writer->fd, writer->name);
    writer->fd = -1;
    buf_free(&writer->held);
    buf_free(&writer->unescaped);
    ARRAY_FREE(&writer->pieces);
}

void writer_close(Writer *writer)
{
    writer_rest(writer);
    if (writer->digest)
        digest_end(writer->digest);
    free(writer->name);
    free(writer);
}
