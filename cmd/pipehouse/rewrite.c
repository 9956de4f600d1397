#include "rewrite.h"

#include <stdlib.h>
#include <unistd.h>

#include "system/file.h"
#include "warehouse/publish.h"

void list_all_files(Names *files, const char *path)
{
    Names names = {0};
    if (!list_folder(&names, path) && is_regular_file(path))
        names_add(files, str(path));
    for (size_t i = 0; i < names.n; i++)
        list_all_files(files, compose("%s/%s", path, names.name[i]));
    names_free(&names);
}

void copy_rights(const char *original, const char *copy, mode_t withheld)
{
    struct stat status;
    if (stat(original, &status))
        die_errno("%s", original);
    if (chown(copy, status.st_uid, status.st_gid) && chown(copy, (uid_t)-1, status.st_gid))
        status.st_mode &= ~(mode_t)S_IRWXG; /* it would be another group's */
    if (chmod(copy, status.st_mode & (ACCESSPERMS | S_ISGID) & ~withheld))
        die_errno("%s", copy);
}

bool next_lasting_line(Str *text, Str *line)
{
    while (text->n && str_cut(text, '\n', line))
        if (!str_starts(*line, STR("was\t")) && !str_starts(*line, STR("checksum\t")))
            return true;
    return false;
}

void seal_rewritten(Buf *text, const Manifest *old)
{
    buf_printf(text, "was\t%016jx\t%016jx\n", (uintmax_t)old->parts_hash,
               (uintmax_t)manifest_hash(old));
    manifest_seal(text);
}

void publish_rewritten(const Partition *partition, const char *folder, const char *staged,
                       const Names *files, Str manifest, mode_t withheld)
{
    if (manifest.n) {
        const char *path = compose("%s/_manifest", staged);
        write_file(path, manifest);
        copy_rights(compose("%s/_manifest", folder), path, withheld);
    }
    for (size_t i = 0; i < files->n; i++) {
        const char *kept = compose("%s%s", staged, files->name[i] + strlen(folder));
        make_parents(kept);
        if (!path_exists(kept) && link(files->name[i], kept))
            die_errno("cannot create %s", kept);
    }
    copy_rights(folder, staged, withheld);
    char *real = realpath(folder, NULL); /* or only a link to it would be swapped */
    if (!real)
        die_errno("%s", folder);
    publish(staged, real);
    if (partition && manifest.n)
        partition_write_state(partition, "record", manifest);
    free(real);
}
