#include "warehouse/account.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "bytes/file.h"
#include "rows/writer.h"

enum { MOST_REASONS = 10 };

/* Adds to steps the command's lines for the manifest, then \1 and the path of its rejects. */
static void read_tally(Account *account, Names *steps, const char *path)
{
    Buf file = {0}, lines = {0};
    read_file(&file, path);
    Str text = buf_str(&file), words;
    if (!next_line_of(&text, "step", &words)) {
        account->unfinished = true;
        words = STR("");
    }
    Str command = next_word(&words), origin = next_word(&words);
    uint64_t counts[5];
    for (size_t i = 0; i < COUNT(counts); i++)
        counts[i] = next_count(&words);
    uint64_t read = counts[0], rejected = counts[3];
    buf_printf(&lines, "step\t%.*s\tread=%ju\tused=%ju\tfiltered=%ju\trejected=%ju\twritten=%ju\n",
               SHOW(command), (uintmax_t)read, (uintmax_t)counts[1], (uintmax_t)counts[2],
               (uintmax_t)rejected, (uintmax_t)counts[4]);
    account->rows_in += str_equal(origin, STR("files")) ? read : 0;
    account->rejected += rejected;
    if (rejected)
        account->worst_share = GREATER(account->worst_share, 100 * (double)rejected / (double)read);

    for (text = buf_str(&file); next_line_of(&text, "note", &words);)
        buf_printf(&lines, "note\t%.*s\n", SHOW(words));
    for (text = buf_str(&file); next_line_of(&text, "kept", &words);)
        buf_printf(&account->kept, "kept\t%.*s\n", SHOW(words));
    buf_printf(&lines, "\1%s.rejects", path);
    names_add(steps, buf_str(&lines));
    buf_free(&lines);
    buf_free(&file);
}

typedef struct {
    Writer *writer;
    Names roots;   /* as rejects spell them */
    Table reasons; /* its order counts a reason's rows; its value is the first of them */
} Rejects;

static void copy_rejects(Rejects *all, const char *from, const char *to)
{
    FILE *file = fopen(from, "re");
    char *line = NULL;
    size_t size = 0;
    Rows rows = {0};
    for (ssize_t length, n = 0; file && (length = getline(&line, &size, file)) > 0; n++) {
        Str text = {line, (size_t)length};
        if (n == 0 && all->writer) /* the header */
            continue;
        if (n == 0)
            all->writer = writer_open(to);
        for (size_t i = 0; i < all->roots.n && text.s == line; i++)
            if (str_starts(text, str(all->roots.name[i])))
                text = str_after(text, strlen(all->roots.name[i]));
        buf_put(&rows.text, text);
        writer_put(all->writer, &rows);

        Str words = text, place = next_word(&words);
        place.n += 1 + next_word(&words).n;
        Str reason = next_word(&words);
        Record *known = n ? table_add(&all->reasons, hash_str(reason), 1, reason, place) : NULL;
        if (known)
            known->order++;
    }
    if (file && (ferror(file) | fclose(file)))
        die_errno("%s", from);
    free(line);
    buf_free(&rows.text);
}

static void list_reasons(Account *account, const Table *reasons)
{
    for (int i = 0; i < MOST_REASONS; i++) {
        Record *most = NULL;
        EACH_RECORD (record, &reasons->records)
            if (record->order > (most ? most->order : 0))
                most = record;
        if (!most)
            return;
        Str place = record_value(most), file = next_word(&place);
        buf_printf(&account->reasons, "reason\t%ju\t%.*s\n", (uintmax_t)most->order,
                   SHOW(record_key(most)));
        buf_printf(&account->examples, "  %ju: %.*s (first at %.*s:%.*s)\n", (uintmax_t)most->order,
                   SHOW(record_key(most)), SHOW(file), SHOW(place));
        most->order = 0;
    }
}

void account_read(Account *account, const char *tally_folder, const char *rejects_path,
                  const Names *roots)
{
    Names files = {0}, steps = {0};
    list_folder(&files, tally_folder);
    for (size_t i = 0; i < files.n; i++) {
        char *path = format("%s/%s", tally_folder, files.name[i]);
        if (!str_ends(str(path), STR(".rejects")))
            read_tally(account, &steps, path);
        free(path);
    }
    names_sort(&steps);

    Rejects rejects = {0};
    for (size_t i = 0; i < roots->n; i++) {
        Buf root = {0};
        put_visible(&root, str(roots->name[i]));
        buf_putc(&root, '/');
        names_add(&rejects.roots, buf_str(&root));
        buf_free(&root);
    }
    for (size_t i = 0; i < steps.n; i++) {
        Str path = str(steps.name[i]), lines;
        str_cut(&path, '\1', &lines);
        buf_put(&account->lines, lines);
        copy_rejects(&rejects, path.s, rejects_path);
    }
    if (rejects.writer)
        writer_close(rejects.writer);
    list_reasons(account, &rejects.reasons);
    table_free(&rejects.reasons);
    names_free(&rejects.roots);
    names_free(&steps);
    names_free(&files);
}

Contents account_contents(const Account *account, const char *path)
{
    struct stat status;
    if (stat(path, &status))
        die_errno("%s", path);
    for (Str text = buf_str(&account->kept), words; next_line_of(&text, "kept", &words);) {
        uint64_t inode = next_count(&words), bytes = next_count(&words), rows = next_count(&words);
        uint64_t changed = next_count(&words);
        if (inode == status.st_ino && bytes == (uint64_t)status.st_size &&
            changed == modified_at(&status))
            return (Contents){bytes, strtoull(words.s, NULL, 16), rows + 1};
    }
    return read_contents(path);
}
