/* dfs, Hive's way to Hadoop's commands for files. Here they act below the root. */
#include <time.h>

#include "hive/paths.h"
#include "hive/statements.h"
#include "system/file.h"

typedef struct {
    bool forced, recursive;
    Names paths;
} Arguments;

/* It waits for whoever writes a table that the path lies in. */
static const char *to_change(const char *path)
{
    require_changeable(path);
    claim(path, TO_WRITE);
    for (const char *above = parent_of(path); is_changeable(above); above = parent_of(above))
        lock_name(above, TO_READ);
    return without_links(path);
}

static Names existing(const char *written, bool local, bool may_lack)
{
    Names paths = paths_matching(path_of(written, local));
    if (!paths.n && !may_lack)
        die("dfs: there is no file or folder %s", written);
    return paths;
}

static void copy_tree(const char *from, const char *to)
{
    Names names = {0};
    if (!is_folder(from)) {
        copy_file(from, to, 0666);
        return;
    }
    list_folder(&names, from);
    make_parents(compose("%s/", to));
    for (size_t i = 0; i < names.n; i++)
        copy_tree(compose("%s/%s", from, names.name[i]), compose("%s/%s", to, names.name[i]));
}

static void transfer(const Arguments *given, bool local, bool moves)
{
    if (given->paths.n < 2)
        die_usage("dfs needs a source and a destination");
    const char *goal = path_of(given->paths.name[given->paths.n - 1], false);
    Names taken = {0};
    for (size_t i = 0; i + 1 < given->paths.n; i++) {
        Names sources = existing(given->paths.name[i], local, false);
        for (size_t k = 0; k < sources.n; k++) {
            const char *from = sources.name[k];
            const char *to =
                to_change(is_folder(goal) ? compose("%s/%s", goal, basename(from)) : goal);
            if (!names_add_new(&taken, str(to)) || is_folder(to) ||
                (path_exists(to) && !given->forced))
                die("dfs: %s is already there", to);
            if (is_within(root_folder(), without_links(from)) || is_within(to, without_links(from)))
                die("dfs: cannot put %s into itself", from);
            if (moves && is_folder(from))
                require_no_table_below(from);
            if (moves)
                change_move(to_change(from), to);
            else
                copy_tree(from, change_stage(to));
        }
    }
}

static void remove_paths(const Arguments *given, const char *written)
{
    Names paths = existing(written, false, given->forced);
    for (size_t i = 0; i < paths.n; i++) {
        if (is_folder(paths.name[i]) && !given->recursive)
            die("dfs: %s is a folder; add -r", paths.name[i]);
        require_no_table_below(paths.name[i]);
        change_remove(to_change(paths.name[i]));
    }
}

/* In the eight columns of Hadoop, of which the owner's and the group's say nothing. */
static void list_path(const char *path, bool enters, bool recursive)
{
    struct stat status;
    Names names = {0};
    if (enters && is_folder(path)) {
        list_folder(&names, path);
        for (size_t i = 0; i < names.n; i++) {
            const char *below = compose("%s/%s", path, names.name[i]);
            if (strcmp(names.name[i], ".work") != 0)
                list_path(below, false, recursive);
        }
        return;
    }
    if (stat(path, &status))
        die_errno("%s", path);
    char time[32];
    strftime(time, sizeof time, "%F %R", localtime(&status.st_mtime));
    printf("%s - - - %jd %s %s\n", S_ISDIR(status.st_mode) ? "drwxr-x---" : "-rw-r-----",
           (intmax_t)status.st_size, time,
           is_within(path, root_folder()) ? path + strlen(root_folder()) : path);
    if (recursive && S_ISDIR(status.st_mode))
        list_path(path, true, true);
}

static void act_on(Str command, const Arguments *given, const char *written)
{
    const char *path = path_of(written, false);
    if (is_among(command, "-rm -rmr")) {
        remove_paths(given, written);
    } else if (is_word(command, "-ls")) {
        Names paths = existing(written, false, false);
        for (size_t i = 0; i < paths.n; i++)
            list_path(paths.name[i], true, given->recursive);
    } else if (is_word(command, "-mkdir") && !is_folder(path)) {
        make_parents(compose("%s/", to_change(path)));
    } else if (is_word(command, "-touchz") && !path_exists(path)) {
        write_file(change_stage(to_change(path)), STR(""));
    }
}

void run_dfs(const Call *call)
{
    const Names *words = &call->statement->paths;
    Str command = str(words->name[0]);
    Arguments given = {.recursive = is_word(command, "-rmr")};
    for (size_t i = 1; i < words->n; i++) {
        given.forced |= is_word(str(words->name[i]), "-f");
        given.recursive |= is_word(str(words->name[i]), "-r");
        if (*words->name[i] != '-')
            names_add(&given.paths, str(words->name[i]));
    }
    if (is_among(command, "-put -copyFromLocal -cp -mv"))
        transfer(&given, !is_among(command, "-cp -mv"), is_word(command, "-mv"));
    else if (is_among(command, "-ls -mkdir -rm -rmr -touchz"))
        for (size_t i = 0; i < given.paths.n; i++)
            act_on(command, &given, given.paths.name[i]);
    else
        refuse(call, call->statement->source, "dfs %s is not supported", command.s);
}
