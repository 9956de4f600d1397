#include "warehouse/raw_change.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "system/file.h"
#include "warehouse/lasting_memory.h"
#include "warehouse/publish.h"
#include "warehouse/settings.h"

/* A plan has a tree `add`, laid out as ODS is, and a file `drop`. That has two texts for each file,
 * both ended by NUL: its identity, and its path from ODS. */
#define PLANNED ".planned"
#define COMMITTED ".committed"
#define SCRATCH ".scratch"

static Buf drops;
static int ods_lock; /* several warehouses may have one ODS */

static const char *in_ods(const char *path)
{
    return compose("%s/%s", setting("ODS"), path);
}

static const char *from_ods(const char *path)
{
    return path + strlen(setting("ODS")) + 1;
}

/* "" if there is no such file. */
static const char *identity_of(const char *path)
{
    struct stat status;
    if (lstat(path, &status))
        return "";
    return compose("%ju %jd %ju", (uintmax_t)status.st_ino, (intmax_t)status.st_size,
                   (uintmax_t)modified_at(&status));
}

static bool rename_new(const char *from, const char *to)
{
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0)
        return true;
    if (errno != EEXIST)
        die_errno("cannot move %s to %s", from, to);
    return false;
}

/* A folder that is not there yet goes in whole. */
static void add_below(const char *from, const char *to)
{
    Names names = {0};
    list_folder(&names, from);
    for (size_t i = 0; i < names.n; i++) {
        const char *source = compose("%s/%s", from, names.name[i]);
        const char *target = compose("%s/%s", to, names.name[i]);
        if (!is_folder(source))
            move_file(source, target);
        else if (!rename_new(source, target))
            add_below(source, target);
    }
    if (names.n)
        sync_path(to);
    names_free(&names);
}

/* It is moved aside before it is deleted, since only then is it sure which file that was. */
static void drop(const char *path, const char *identity, const char *aside)
{
    if (strcmp(identity_of(path), identity) == 0)
        move_file(path, aside);
    if (*identity_of(aside) && strcmp(identity_of(aside), identity) != 0) {
        make_parents(path);
        rename_new(aside, path);
    }
}

/* A table's own folder stays: it says that the feed is expected. */
static void remove_if_empty(const char *folder)
{
    while (strchr(from_ods(folder), '/') && (rmdir(folder) == 0 || errno == ENOENT))
        folder = parent_of(folder);
    if (path_exists(folder))
        sync_path(folder);
}

static void drop_listed(void)
{
    Buf list = {0};
    Names folders = {0};
    size_t number = 0;
    read_file(&list, in_ods(COMMITTED "/drop"));
    Str rest = buf_str(&list), identity, path;
    while (str_cut(&rest, '\0', &identity) && str_cut(&rest, '\0', &path)) {
        drop(in_ods(path.s), identity.s, in_ods(compose(COMMITTED "/%zu", number++)));
        names_add_new(&folders, str(parent_of(in_ods(path.s))));
    }
    for (size_t i = 0; i < folders.n; i++)
        remove_if_empty(folders.name[i]);
    names_free(&folders);
    buf_free(&list);
}

static void carry_out(void)
{
    if (path_exists(in_ods(COMMITTED))) {
        add_below(in_ods(COMMITTED "/add"), setting("ODS"));
        drop_listed();
    }
    remove_tree(in_ods(COMMITTED));
    remove_tree(in_ods(PLANNED));
    remove_tree(in_ods(SCRATCH));
}

static void lock_ods(void)
{
    ods_lock = open(setting("ODS"), O_RDONLY | O_CLOEXEC);
    if (ods_lock < 0 || flock(ods_lock, LOCK_EX))
        die_errno("cannot lock %s", setting("ODS"));
    carry_out();
}

void raw_recover(void)
{
    if (path_exists(in_ods(COMMITTED)) || path_exists(in_ods(PLANNED)) ||
        path_exists(in_ods(SCRATCH))) {
        lock_ods();
        close(ods_lock);
    }
}

const char *raw_begin(void)
{
    make_parents(in_ods(""));
    lock_ods();
    make_parents(in_ods(PLANNED "/"));
    drops.n = 0;
    return in_ods(SCRATCH);
}

/* What would stop a change halfway must be found before it is committed. */
static void require_room(const char *path)
{
    struct stat ods, nearest;
    const char *folder = parent_of(path);
    while (!path_exists(folder))
        folder = parent_of(folder);
    if (stat(setting("ODS"), &ods) || stat(folder, &nearest) || access(folder, W_OK))
        die_errno("nothing was changed: %s", folder);
    if (!S_ISDIR(nearest.st_mode) || is_folder(path))
        die("nothing was changed: a file and a folder would both be %s",
            is_folder(path) ? path : folder);
    if (nearest.st_dev != ods.st_dev)
        die("nothing was changed: %s is not on the file system of ODS", folder);
}

static const char *plan_addition(const char *path)
{
    const char *planned = in_ods(compose(PLANNED "/add/%s", from_ods(path)));
    require_room(path);
    make_parents(planned);
    return planned;
}

void raw_add(const char *file, const char *path)
{
    if (link(file, plan_addition(path)))
        die_errno("cannot create %s", path);
}

void raw_add_empty(const char *path)
{
    write_file(plan_addition(path), STR(""));
}

void raw_drop(const char *path)
{
    const char *identity = identity_of(path);
    if (!*identity)
        return;
    require_room(path);
    buf_printf(&drops, "%s%c%s%c", identity, '\0', from_ods(path), '\0');
}

void raw_drop_below(const char *folder)
{
    Names names = {0};
    struct stat status;
    list_folder(&names, folder);
    for (size_t i = 0; i < names.n; i++) {
        const char *path = compose("%s/%s", folder, names.name[i]);
        if (is_passed_over(path) || lstat(path, &status))
            continue;
        if (S_ISDIR(status.st_mode))
            raw_drop_below(path);
        else
            raw_drop(path);
    }
    names_free(&names);
}

void raw_abandon(void)
{
    carry_out();
    close(ods_lock);
}

void raw_commit(void)
{
    write_file(in_ods(PLANNED "/drop"), buf_str(&drops));
    publish(in_ods(PLANNED), in_ods(COMMITTED));
    carry_out();
    close(ods_lock);
}
