#include "rows/storing.h"

#include <stdlib.h>
#include <unistd.h>

#include "bytes/fail.h"

static bool is_listed(const char *variable, const char *name)
{
    const char *list = getenv(variable);
    for (Str rest = str(list ? list : ""), each; str_cut(&rest, '/', &each);)
        if (str_equal(each, str(name)))
            return true;
    return false;
}

Storing storing_of(int fd)
{
    Storing storing = {0};
    char *request = getenv("PIPEHOUSE_STORE"), *folder;
    const char *packing = getenv("COMPRESS");
    if (!request || !packing || strtol(request, &folder, 10) != getppid())
        return storing;
    char *link = format("/proc/self/fd/%d", fd), *path = realpath(link, NULL);
    if (path && str_starts(str(path), str(folder)) && lseek(fd, 0, SEEK_END) == 0) {
        const char *name = path + strlen(folder);
        storing = (Storing){packing_called(packing), is_listed("PIPEHOUSE_UNREAD", name),
                            is_listed("PIPEHOUSE_SAMPLED", name)};
    }
    free(path);
    free(link);
    return storing;
}
