#include "bytes/deltas.h"

#include <stdlib.h>

typedef struct {
    uint64_t first, last;
    uint64_t version; /* _vN, the transaction of the compactor that wrote it; or 0 */
    bool base, deletes;
    bool one_statement; /* of a write that may have others */
} Writes;

static bool take_write(const char **text, uint64_t *number)
{
    enum { PADDED_TO = 7 };
    char *end;
    if (**text != '_' || strspn(*text + 1, "0123456789") < PADDED_TO)
        return false;
    *number = strtoull(*text + 1, &end, 10);
    *text = end;
    return true;
}

static bool read_writes(const char *name, Writes *writes)
{
    *writes = (Writes){.base = str_starts(str(name), STR("base_")),
                       .deletes = str_starts(str(name), STR("delete_delta_"))};
    if (!writes->base && !writes->deletes && !str_starts(str(name), STR("delta_")))
        return false;
    const char *rest = strchr(name + (writes->deletes ? strlen("delete_") : 0), '_');
    if (!writes->base && !take_write(&rest, &writes->first))
        return false;
    if (!take_write(&rest, &writes->last))
        return false;
    writes->one_statement = rest[0] == '_' && is_digit(rest[1]);
    const char *version = strstr(rest, "_v");
    writes->version = version ? strtoull(version + 2, NULL, 10) : 0;
    return !*rest || *rest == '_';
}

static bool replaces(Writes newer, Writes older)
{
    if (newer.first > older.first || newer.last < older.last)
        return false;
    if (newer.base != older.base)
        return newer.base;
    if (newer.deletes != older.deletes)
        return false;
    if (newer.first < older.first || newer.last > older.last)
        return true;
    /* Both hold the same writes. */
    return !newer.one_statement && (older.one_statement || newer.version > older.version);
}

bool is_delta_name(const char *name)
{
    return read_writes(name, &(Writes){0});
}

/* Hive takes an entry that is no delta to be older than any base. */
bool is_compacted(const char *name, const Names *deltas)
{
    Writes own, other;
    bool is_delta = read_writes(name, &own);
    for (size_t i = 0; i < deltas->n; i++)
        if (read_writes(deltas->name[i], &other) && (is_delta ? replaces(other, own) : other.base))
            return true;
    return false;
}
