#include "warehouse/account.h"

#include <stdio.h>
#include <stdlib.h>

#include "rows/writer.h"
#include "system/file.h"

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
    uintmax_t read = next_count(&words);
    uintmax_t used = next_count(&words);
    uintmax_t filtered = next_count(&words);
    uintmax_t rejected = next_count(&words);
    uintmax_t written = next_count(&words);
    buf_printf(&lines, "step\t%.*s\tread=%ju\tused=%ju\tfiltered=%ju\trejected=%ju\twritten=%ju\n",
               SHOW(command), read, used, filtered, rejected, written);
    account->rows_in += str_equal(origin, STR("files")) ? read : 0;
    account->rejected += rejected;
    if (rejected)
        account->worst_share = GREATER(account->worst_share, 100 * (double)rejected / (double)read);

    for (text = buf_str(&file); next_line_of(&text, "note", &words);)
        buf_printf(&lines, "note\t%.*s\n", SHOW(words));
    static const char *const ON_FILES[] = {"kept", "from", "text", "line"};
    for (size_t i = 0; i < COUNT(ON_FILES); i++) {
        for (text = buf_str(&file); next_line_of(&text, ON_FILES[i], &words);) {
            buf_printf(&account->kept, "%s\t", ON_FILES[i]);
            buf_put(&account->kept, (Str){words.s, words.n + 1});
        }
    }
    buf_printf(&lines, "\1%s.rejects", path);
    names_add(steps, buf_str(&lines));
    buf_free(&lines);
    buf_free(&file);
}

typedef struct {
    Writer *writer;
    uint64_t stored; /* so many were read from stored tables */
    Names roots;     /* as rejects spell them */
    Table reasons;   /* its order counts a reason's rows; its value is the first of them */
} Rejects;

static Str without_root(const Names *roots, Str line)
{
    for (size_t i = 0; i < roots->n; i++)
        if (str_starts(line, str(roots->name[i])))
            return str_after(line, strlen(roots->name[i]));
    return line;
}

/* Its file is LAYER/TABLE/..., where the table's name begins with the layer's. */
static bool is_of_stored_table(Str line)
{
    return line.n > 8 && line.s[3] == '/' && memcmp(line.s, line.s + 4, 3) == 0;
}

static void count_reason(Table *reasons, Str line)
{
    Str file = next_word(&line), number = next_word(&line), reason = next_word(&line);
    Str place = {file.s, file.n + 1 + number.n};
    Record *known = table_add(reasons, hash_str(reason), 1, reason, place);
    if (known)
        known->order++;
}

static void copy_rejects(Rejects *all, const char *from, const char *to)
{
    FILE *file = fopen(from, "re");
    if (!file)
        return;
    char *line = NULL;
    size_t size = 0;
    Rows rows = {0};
    ssize_t length = getline(&line, &size, file);
    if (length > 0 && !all->writer) { /* only the first header is kept */
        all->writer = writer_open(to);
        buf_put(&rows.text, (Str){line, (size_t)length});
        writer_put(all->writer, &rows);
    }
    while (length > 0 && (length = getline(&line, &size, file)) > 0) {
        Str text = without_root(&all->roots, (Str){line, (size_t)length});
        buf_put(&rows.text, text);
        writer_put(all->writer, &rows);
        count_reason(&all->reasons, text);
        all->stored += is_of_stored_table(text);
    }
    if (ferror(file) || fclose(file))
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
    for (size_t i = 0; i < files.n; i++)
        if (!str_ends(str(files.name[i]), STR(".rejects")))
            read_tally(account, &steps, compose("%s/%s", tally_folder, files.name[i]));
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
    account->rejected_stored = rejects.stored;
    list_reasons(account, &rejects.reasons);
    table_free(&rejects.reasons);
    names_free(&rejects.roots);
    names_free(&steps);
    names_free(&files);
}

static struct stat status_of(const char *path)
{
    struct stat status;
    if (stat(path, &status))
        die_errno("%s", path);
    return status;
}

Contents account_contents(const Account *account, const char *path)
{
    struct stat status = status_of(path);
    for (Str text = buf_str(&account->kept), words; next_line_of(&text, "kept", &words);) {
        uint64_t inode = next_count(&words), bytes = next_count(&words), rows = next_count(&words);
        uint64_t changed = next_count(&words);
        if (inode == status.st_ino && bytes == (uint64_t)status.st_size &&
            changed == modified_at(&status))
            return (Contents){bytes, next_hash(&words), rows + 1};
    }
    return read_contents(path);
}

bool account_packed(const Account *account, const char *path, Contents *text)
{
    Str lines = buf_str(&account->kept), words;
    if (!has_line(lines, "text", str(compose("%ju", (uintmax_t)status_of(path).st_ino)), &words))
        return false;
    *text = account_contents(account, path);
    text->bytes = next_count(&words);
    text->hash = next_hash(&words);
    return true;
}
