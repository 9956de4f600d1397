#include "warehouse/secret.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "system/file.h"
#include "warehouse/lasting_memory.h"
#include "warehouse/publish.h"
#include "warehouse/settings.h"

/* Readers share the lock, so two may get here at once. The first link wins. */
static void make_secret(const char *path)
{
    uint64_t bits[4];
    char *unfinished = format("%s.XXXXXX", path);
    make_parents(path);
    int fd = mkstemp(unfinished);
    if (fd < 0 || getentropy(bits, sizeof bits))
        die_errno("cannot create %s", path);
    for (size_t i = 0; i < COUNT(bits); i++)
        write_all(fd, str(compose("%016jx", (uintmax_t)bits[i])), path);
    close_file(fd, path);
    sync_path(unfinished);
    if (link(unfinished, path) && errno != EEXIST)
        die_errno("cannot create %s", path);
    unlink(unfinished);
    free(unfinished);
}

const char *secret_path(void)
{
    const char *state = compose("%s/.state", setting("WAREHOUSE"));
    const char *path = compose("%s/secret", state);
    if (!path_exists(path)) {
        make_secret(path);
        sync_path(state);
    }
    if (access(path, R_OK))
        die_errno("only the owner of the warehouse can round its counts: %s", path);
    return path;
}
