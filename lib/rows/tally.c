#include "rows/tally.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "system/file.h"
#include "system/guard.h"

static Writer *open_rejects(const char *path)
{
    Names columns = {0};
    names_split(&columns, "file,line,reason,text", ',');
    Writer *writer = writer_open(path);
    writer_header(writer, &columns);
    names_free(&columns);
    return writer;
}

void tally_open(Tally *tally, const char *rejects_path)
{
    const char *folder = getenv("PIPEHOUSE_TALLY");
    if (folder && *folder) {
        tally->path = format("%s/%s.XXXXXX", folder, program_name);
        int fd = mkostemp(tally->path, O_CLOEXEC);
        if (fd < 0)
            die_errno("PIPEHOUSE_TALLY: %s", folder);
        close(fd);
    }
    tally->name = program_name;
    tally->conceal_all = getenv("PIPEHOUSE_CONCEAL");
    tally->asked_path = rejects_path;
}

void tally_begin(Tally *tally)
{
    if (!tally->asked_path || tally->asked)
        return;
    refuse_overwrite(tally->asked_path);
    tally->asked = open_rejects(tally->asked_path);
}

/* An adapter reads rows that are not masked yet, with commands that have no mask key. */
static bool conceals(const Tally *tally)
{
    return tally->conceal || tally->conceal_all;
}

_Noreturn static void stop_at(const Reject *reject, bool conceal)
{
    enum { MOST_SHOWN = 120 };
    Str value = conceal ? STR("(withheld)") : reject->value;
    size_t shown = LESSER(value.n, MOST_SHOWN);
    while (shown < value.n && shown > MOST_SHOWN - 3 && (value.s[shown] & 0xc0) == 0x80)
        shown--;
    Buf text = {0};
    if (is_null(value))
        buf_put(&text, value);
    else
        put_visible(&text, (Str){value.s, shown});
    die("%s:%ju: %.*s: \"%.*s%s\"", reject->file, (uintmax_t)reject->line, SHOW(reject->reason),
        SHOW(buf_str(&text)), shown < value.n ? "..." : "");
}

static void write_reject(Tally *tally, Writer *writer, const Reject *reject)
{
    Rows *line = &tally->line;
    put_visible(&line->text, str(reject->file));
    end_field(line);
    put_count(line, reject->line);
    put_visible(&line->text, reject->reason);
    end_field(line);
    if (conceals(tally))
        buf_put(&line->text, NULL_FIELD);
    else
        put_visible(&line->text, reject->text);
    end_field(line);
    end_row(line);
    writer_put(writer, line);
}

void tally_reject(Tally *tally, const Reject *reject)
{
    if (!tally_tolerates(tally)) {
        program_name = tally->name ? tally->name : program_name;
        stop_at(reject, conceals(tally));
    }
    tally_begin(tally);
    if (tally->path && !tally->left) {
        char *path = format("%s.rejects", tally->path);
        tally->left = open_rejects(path);
        free(path);
    }
    if (tally->asked)
        write_reject(tally, tally->asked, reject);
    if (tally->left)
        write_reject(tally, tally->left, reject);
    tally->rejected++;
}

void tally_note(Tally *tally, const char *what, uint64_t count)
{
    buf_printf(&tally->notes, "note\t%s\t%s\t%ju\n", tally->name, what, (uintmax_t)count);
}

void tally_set_dimension_apart(Tally *tally)
{
    tally_note(tally, "dimension rows", tally->read - tally->rejected);
    tally->read = tally->rejected;
    tally->filtered = 0;
}

void tally_warn(Tally *tally, const char *what, uint64_t count)
{
    if (count == 0)
        return;
    Buf text = {0};
    buf_put(&text, STR("warning: "));
    put_visible(&text, str(what));
    buf_putc(&text, '\0');
    if (tally->path)
        tally_note(tally, text.s, count);
    else
        warning("%s: %ju", text.s, (uintmax_t)count);
    buf_free(&text);
}

void tally_skipped(Tally *tally, const Names *skipped)
{
    enum { MOST_NAMED = 10 };
    if (skipped->n == 0)
        return;
    char *named =
        names_join(&(Names){.name = skipped->name, .n = LESSER(skipped->n, MOST_NAMED)}, ", ");
    char *what =
        format("files skipped, %s %s", skipped->n > MOST_NAMED ? "such as" : "namely", named);
    tally_warn(tally, what, skipped->n);
    free(what);
    free(named);
}

void tally_origin(Tally *tally, Writer *writer, const char *input_path)
{
    struct stat status;
    if (!writer->digest || writer->origin == input_path || fstat(writer->fd, &status))
        return;
    writer->origin = input_path;
    buf_printf(&tally->notes, "from\t%ju\t%ju\t", (uintmax_t)status.st_ino,
               (uintmax_t)writer_offset(writer));
    put_visible(&tally->notes, str(input_path));
    buf_putc(&tally->notes, '\n');
}

static void note_packed(Tally *tally, Packed *packed, uintmax_t inode)
{
    buf_printf(&tally->notes, "text\t%ju\t%ju\t%016jx\n", inode, (uintmax_t)packed->size,
               (uintmax_t)digest_end(packed->digest));
    free(packed);
}

static void note_excerpt(Tally *tally, Excerpt *excerpt, uintmax_t inode)
{
    char *lead = format("line\t%ju\t", inode);
    for (Str rest = buf_str(&excerpt->lines), line; rest.n && str_cut(&rest, '\n', &line);) {
        buf_put(&tally->notes, str(lead));
        buf_put(&tally->notes, (Str){line.s, line.n + 1});
    }
    free(lead);
    buf_free(&excerpt->lines);
    free(excerpt);
}

void tally_close_writer(Tally *tally, Writer *writer)
{
    struct stat status;
    writer_end(writer);
    tally->written += writer->rows;
    if (writer->digest && fstat(writer->fd, &status) == 0) {
        buf_printf(&tally->notes, "kept\t%ju\t%ju\t%ju\t%ju\t%016jx\n", (uintmax_t)status.st_ino,
                   (uintmax_t)writer->bytes, (uintmax_t)writer->rows,
                   (uintmax_t)modified_at(&status), (uintmax_t)digest_end(writer->digest));
        if (writer->packed)
            note_packed(tally, writer->packed, status.st_ino);
        if (writer->excerpt)
            note_excerpt(tally, writer->excerpt, status.st_ino);
        writer->digest = NULL;
        writer->packed = NULL;
        writer->excerpt = NULL;
    }
    writer_close(writer);
}

void tally_close(Tally *tally)
{
    tally_begin(tally);
    if (tally->asked)
        writer_close(tally->asked);
    if (tally->left)
        writer_close(tally->left);
    if (tally->path) {
        buf_printf(&tally->notes, "step\t%s\t%s\t%ju\t%ju\t%ju\t%ju\t%ju\n", program_name,
                   tally->from_files ? "files" : "pipe", (uintmax_t)tally->read,
                   (uintmax_t)(tally->read - tally->filtered - tally->rejected),
                   (uintmax_t)tally->filtered, (uintmax_t)tally->rejected,
                   (uintmax_t)tally->written);
        write_file(tally->path, buf_str(&tally->notes));
    }
    free(tally->path);
    buf_free(&tally->line.text);
    buf_free(&tally->notes);
}
