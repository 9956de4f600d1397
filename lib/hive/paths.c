#include "hive/paths.h"

#include <glob.h>
#include <stdlib.h>

#include "system/file.h"
#include "warehouse/settings.h"

const char *in_store(const char *path)
{
    return compose("%s/hive/%s", setting("WAREHOUSE"), path);
}

const char *root_folder(void)
{
    static const char *root;
    if (!root)
        root = without_links(*setting("HIVE_ROOT") ? setting("HIVE_ROOT") : in_store("files"));
    return root;
}

bool is_file_url(const char *written)
{
    return str_starts(str(written), STR("file:"));
}

/* The host of HDFS means nothing here, but a bucket is a folder. */
static const char *without_scheme(const char *written)
{
    const char *rest = written + strspn(written, "abcdefghijklmnopqrstuvwxyz0123456789");
    if (!str_starts(str(rest), STR(":/")))
        return written;
    bool has_host = is_file_url(written) || str_starts(str(written), STR("hdfs:")) ||
                    str_starts(str(written), STR("viewfs:"));
    return has_host && rest[2] == '/' ? strchrnul(rest + 3, '/') : rest + 1;
}

const char *path_of(const char *written, bool local)
{
    const char *path = without_scheme(written);
    if (!*written)
        die_usage("a path cannot be empty");
    if (local || is_file_url(written))
        return *path == '/' ? path : compose("%s/%s", setting("CALLED_FROM"), path);
    const char *found = root_folder();
    for (Str rest = str(path), name; str_cut(&rest, '/', &name);) {
        bool goes_up = str_equal(name, STR(".."));
        if (goes_up && strcmp(found, root_folder()) == 0)
            die_usage("%s leads out of HIVE_ROOT, %s", written, root_folder());
        if (goes_up)
            found = parent_of(found);
        else if (name.n && !str_equal(name, STR(".")))
            found = compose("%s/%.*s", found, SHOW(name));
    }
    return found;
}

/* A glob such as .* or {..,a} may add to them, and so lead out of the root. */
static size_t count_dot_folders(const char *path)
{
    size_t count = 0;
    for (Str rest = str(path), name; str_cut(&rest, '/', &name);)
        count += str_equal(name, STR(".")) || str_equal(name, STR(".."));
    return count;
}

Names paths_matching(const char *path)
{
    Names paths = {0};
    glob_t found;
    if (path_exists(path)) {
        names_add(&paths, str(path));
    } else if (glob(path, GLOB_BRACE, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc; i++)
            if (count_dot_folders(found.gl_pathv[i]) == count_dot_folders(path))
                names_add(&paths, str(found.gl_pathv[i]));
        globfree(&found);
    }
    return paths;
}

bool is_within(const char *path, const char *folder)
{
    size_t n = strcmp(folder, "/") ? strlen(folder) : 0;
    return strncmp(path, folder, n) == 0 && (path[n] == '/' || !path[n]);
}

const char *nearest_existing(const char *path)
{
    while (*path && !path_exists(path))
        path = parent_of(path);
    return *path ? path : "/";
}

const char *without_links(const char *path)
{
    const char *existing = nearest_existing(path);
    if (strcmp(existing, "/") == 0)
        return path;
    char *real = realpath(existing, NULL);
    if (!real)
        die_errno("%s", existing);
    path = compose("%s%s", real, path + strlen(existing));
    free(real);
    return path;
}

bool is_changeable(const char *path)
{
    const char *root = root_folder(), *real = without_links(path);
    const char *const own[] = {setting("WAREHOUSE"), setting("ODS")};
    if (!is_within(real, root) || is_within(root, real) || strstr(compose("%s/", real), "/../"))
        return false;
    if (is_within(compose("%s/.work", root), real) ||
        strcmp(parent_of(real), compose("%s/.work", root)) == 0)
        return false;
    for (size_t i = 0; i < COUNT(own); i++) {
        const char *folder = without_links(own[i]);
        bool holds_root = is_within(root, folder) && !is_within(folder, root);
        if (is_within(folder, real) || (is_within(real, folder) && !holds_root))
            return false;
    }
    return true;
}

void require_changeable(const char *path)
{
    if (!is_changeable(path))
        die("cannot change %s: a statement changes only what is below HIVE_ROOT, %s, and is not "
            "the warehouse's own",
            path, root_folder());
}
