/* A line of the journal is "move INODE FROM TO". A move is still to be made as long as FROM is that
 * inode, so the journal can be gone through any number of times. */
#include "hive/change.h"

#include <limits.h>
#include <time.h>
#include <unistd.h>

#include "bytes/array.h"
#include "hive/paths.h"
#include "rows/field.h"
#include "system/file.h"
#include "warehouse/manifest.h"
#include "warehouse/publish.h"

typedef struct {
    const char *from, *to;
} Move;

static Workplace own;
static ARRAY(Move) moves;

static Workplace workplace_of(const char *id)
{
    return (Workplace){id, in_store(compose(".work/%s", id)),
                       compose("%s/.work/%s", root_folder(), id)};
}

Workplace workplace_open(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    Workplace place =
        workplace_of(compose("%d-%jd.%ld", getpid(), (intmax_t)now.tv_sec, now.tv_nsec));
    if (!hold_name(place.id))
        die("you may not change the tables in %s", in_store(""));
    make_parents(compose("%s/", place.in_store));
    make_parents(compose("%s/", place.in_root));
    return place;
}

/* ---- The journal. Its paths are relative, so that a warehouse can be moved at any time. */

static void put_path(Buf *journal, const char *path)
{
    bool in_root = is_within(path, root_folder());
    buf_printf(journal, "\t%s\t", in_root ? "root" : "store");
    put_escaped(journal, str(path + (in_root ? strlen(root_folder()) + 1 : strlen(in_store("")))));
}

static const char *next_path(Str *words)
{
    static Buf scratch;
    bool in_root = str_equal(next_word(words), STR("root"));
    const char *path = keep(field_value(next_word(words), &scratch));
    return in_root ? compose("%s/%s", root_folder(), path) : in_store(path);
}

static uint64_t inode_of(const char *path)
{
    struct stat status;
    return lstat(path, &status) ? 0 : status.st_ino;
}

static const char *journal_path(Workplace place)
{
    return compose("%s/journal", place.in_store);
}

static void finish(Workplace place)
{
    Manifest journal = manifest_read(journal_path(place));
    if (journal.text.n && !journal.intact)
        die("%s is damaged, so its change cannot be finished", journal_path(place));
    for (Str text = journal.text, words; text.n && next_line_of(&text, "move", &words);) {
        uint64_t inode = next_count(&words);
        const char *from = next_path(&words), *to = next_path(&words);
        if (inode_of(from) == inode)
            publish(from, to);
    }
    if (journal.text.n) {
        remove_tree(journal_path(place));
        sync_path(place.in_store);
    }
    remove_tree(place.in_root);
    remove_tree(place.in_store);
}

void finish_abandoned_changes(void)
{
    Names ids = {0};
    list_folder(&ids, in_store(".work"));
    for (size_t i = 0; i < ids.n; i++) {
        Workplace place = workplace_of(keep(str(ids.name[i])));
        if ((own.id && strcmp(place.id, own.id) == 0) || is_held_by_another(place.id))
            continue;
        if (hold_name("finishing"))
            finish(place);
        else if (path_exists(journal_path(place)))
            die("a statement was killed: run pipehouse verify as a user who may write to %s",
                in_store(""));
        release_name("finishing");
    }
    names_free(&ids);
}

void claim(const char *name, Access access)
{
    lock_name(name, access);
    finish_abandoned_changes();
}

/* ---- This process's change. */

static void open_own(void)
{
    if (!own.id)
        own = workplace_open();
}

static const char *private_path_near(const char *path)
{
    open_own();
    return compose("%s/%zu", is_within(path, root_folder()) ? own.in_root : own.in_store, moves.n);
}

void change_move(const char *from, const char *to)
{
    open_own();
    *ARRAY_PUSH(&moves) = (Move){from, to};
}

const char *change_stage(const char *path)
{
    const char *staged = private_path_near(path);
    change_move(staged, path);
    return staged;
}

void change_remove(const char *path)
{
    if (path_exists(path))
        change_move(path, private_path_near(path));
}

/* A move that fails later could not be taken back. */
static void require_possible(const Move *move)
{
    const char *ends[] = {parent_of(move->from), nearest_existing(parent_of(move->to))};
    struct stat status[2];
    for (size_t i = 0; i < COUNT(ends); i++)
        if (stat(compose("%s/", ends[i]), &status[i]) || access(ends[i], W_OK))
            die_errno("cannot change %s", ends[i]);
    if (status[0].st_dev != status[1].st_dev)
        die("%s and %s must be on one file system", ends[0], ends[1]);
    const char *swapped[] = {move->from, move->to};
    for (size_t i = 0; i < COUNT(swapped); i++)
        if (is_folder(swapped[i]) && access(swapped[i], W_OK))
            die_errno("cannot change %s", swapped[i]);
    for (Str rest = str(move->to), name; str_cut(&rest, '/', &name);)
        if (name.n > NAME_MAX)
            die("%.40s... is longer than the limit of %d bytes for a folder's name", name.s,
                NAME_MAX);
}

void change_commit(void)
{
    Buf journal = {0};
    ARRAY_EACH (move, &moves) {
        require_possible(move);
        sync_tree(move->from);
        buf_printf(&journal, "move\t%ju", (uintmax_t)inode_of(move->from));
        put_path(&journal, move->from);
        put_path(&journal, move->to);
        buf_putc(&journal, '\n');
    }
    if (!moves.n)
        return;
    sync_path(own.in_root);
    manifest_seal(&journal);
    publish_text(journal_path(own), buf_str(&journal));
    finish(own);
    moves.n = 0;
    own = (Workplace){0};
}
