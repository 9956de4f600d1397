#include "folders.h"

#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "models/models.h"
#include "system/file.h"
#include "warehouse/lasting_memory.h"

static Names folders;  /* the installed one is the last */
static Names left_out; /* subjects */
static Names overriding;

const char *installed_at(void)
{
    char path[PATH_MAX];
    if (!realpath("/proc/self/exe", path))
        die_errno("cannot tell where it is installed: /proc/self/exe");
    return parent_of(parent_of(path));
}

/* As the shell spells it, which may be through a symbolic link. */
const char *working_folder(void)
{
    char *path = get_current_dir_name();
    if (!path)
        die_errno("cannot tell the working folder");
    const char *kept = keep(str(path));
    free(path);
    return kept;
}

void choose_folders(const char *pipelines, const char *warehouse)
{
    const char *usual = compose("%s/pipelines", warehouse);
    if (*pipelines)
        names_split(&folders, pipelines, ':');
    else if (is_folder(usual))
        names_add(&folders, str(usual));
    for (size_t i = 0; i < folders.n; i++) {
        if (!is_folder(folders.name[i]))
            die_usage("PIPELINES: there is no folder %s", folders.name[i]);
        if (path_exists(compose("%s/rules.mk", folders.name[i])))
            die_usage("PIPELINES: %s is a subject. Name the folder above it", folders.name[i]);
    }
    names_add(&folders, str(compose("%s/pipelines", installed_at())));
}

bool pipelines_need_copy(void)
{
    return folders.n > 1 || left_out.n;
}

static bool is_left_out(const char *path)
{
    return names_find(&left_out, subject_of(path)) != NOT_FOUND;
}

const char *find_pipeline_file(const char *path)
{
    for (size_t i = 0; i < folders.n && !is_left_out(path); i++) {
        const char *found = compose("%s/%s", folders.name[i], path);
        if (is_regular_file(found))
            return found;
    }
    return NULL;
}

static void enter(const char *folder)
{
    if (chdir(folder))
        die_errno("%s", folder);
}

void list_pipeline_files(Names *paths, const char *pattern)
{
    for (size_t i = 0; i < folders.n; i++) {
        glob_t found = {0};
        enter(folders.name[i]); /* its own name is no pattern */
        glob(pattern, 0, NULL, &found);
        for (size_t k = 0; k < found.gl_pathc; k++)
            if (!is_left_out(found.gl_pathv[k]))
                names_add_new(paths, str(found.gl_pathv[k]));
        globfree(&found);
    }
    names_sort(paths);
}

Str subject_of(const char *path)
{
    return (Str){path, strcspn(path, "/")};
}

void list_subjects(Names *subjects)
{
    Names rules = {0};
    list_pipeline_files(&rules, "*/rules.mk");
    list_pipeline_files(&rules, "*/*.sql");
    for (size_t i = 0; i < rules.n; i++)
        if (!str_equal(subject_of(rules.name[i]), STR("engine")) &&
            !str_equal(subject_of(rules.name[i]), STR("feeds")))
            names_add_new(subjects, subject_of(rules.name[i]));
    names_free(&rules);
}

static void add_words(Names *names, const char *text)
{
    for (size_t n; text += strspn(text, ", \t"), (n = strcspn(text, ", \t\n")); text += n)
        names_add_new(names, (Str){text, n});
}

static void add_used_subjects(Names *chosen, const char *subject)
{
    const char *path = find_pipeline_file(compose("%s/rules.mk", subject));
    const char *start = compose("\n%s.uses :=", subject);
    Buf text = {0};
    buf_putc(&text, '\n');
    if (path)
        read_file(&text, path);
    buf_putc(&text, '\0');
    if (strstr(text.s, start))
        add_words(chosen, strstr(text.s, start) + strlen(start));
    buf_free(&text);
}

void choose_subjects(const char *subjects)
{
    Names all = {0}, chosen = {0};
    add_words(&chosen, subjects);
    if (chosen.n)
        list_subjects(&all);
    for (size_t i = 0; i < chosen.n; i++) {
        if (names_find(&all, str(chosen.name[i])) == NOT_FOUND)
            die_usage("SUBJECTS: there is no subject %s", chosen.name[i]);
        add_used_subjects(&chosen, chosen.name[i]);
    }
    for (size_t i = 0; i < all.n; i++)
        if (names_find(&chosen, str(all.name[i])) == NOT_FOUND)
            names_add(&left_out, str(all.name[i]));
    names_free(&chosen);
    names_free(&all);
}

/* Copies what is not there yet, but for the hidden folders of tools such as git. */
static void copy_below(const char *root, const char *path, bool is_ours)
{
    Names names = {0};
    list_folder(&names, compose("%s/%s", root, path));
    for (size_t i = 0; i < names.n; i++) {
        const char *below = compose("%s%s", path, names.name[i]);
        const char *source = compose("%s/%s", root, below);
        if (is_left_out(below))
            continue;
        if (is_folder(source) && (*path || names.name[i][0] != '.')) {
            make_parents(compose("%s/", below));
            copy_below(root, compose("%s/", below), is_ours);
        } else if (!is_regular_file(source)) {
            continue;
        } else if (!path_exists(below)) {
            copy_file(source, below, access(source, X_OK) ? 0666 : 0777);
        } else if (is_ours) {
            names_add(&overriding, str(below));
        }
    }
    names_free(&names);
}

void enter_pipelines(const char *scratch)
{
    const char *folder = pipelines_need_copy() ? compose("%s/pipelines", scratch) : folders.name[0];
    if (pipelines_need_copy())
        make_parents(compose("%s/", folder));
    enter(folder);
    setenv("PIPEHOUSE_PIPELINES", folder, 1);
    unsetenv("PWD");
    for (size_t i = 0; pipelines_need_copy() && i < folders.n; i++)
        copy_below(folders.name[i], "", i == folders.n - 1);
    if (pipelines_need_copy())
        write_models();
}

const Names *overriding_files(void)
{
    return &overriding;
}
