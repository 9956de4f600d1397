#include "system/deltas.h"

#include <stdlib.h>

#include "bytes/fail.h"

typedef struct {
    uint64_t first, last;
    uint64_t version; /* _vN, the transaction of the compactor that wrote it; or 0 */
    bool base, deletes;
    bool one_statement; /* of a write that may have others */
    const char *name;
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
                       .deletes = str_starts(str(name), STR("delete_delta_")),
                       .name = name};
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

/* Each comes after all that replace it. */
static int by_writes(const void *left, const void *right)
{
    const Writes *a = left, *b = right;
    if (a->base != b->base)
        return ORDER(b->base, a->base);
    if (a->deletes != b->deletes)
        return ORDER(a->deletes, b->deletes);
    if (a->first != b->first)
        return ORDER(a->first, b->first);
    if (a->last != b->last)
        return ORDER(b->last, a->last);
    if (a->one_statement != b->one_statement)
        return ORDER(a->one_statement, b->one_statement);
    return ORDER(b->version, a->version);
}

/* Hive takes an entry that is no delta to be older than any base. */
static void add_older_than_base(Names *compacted, const Names *entries, Writes base)
{
    for (size_t i = 0; i < entries->n; i++) {
        Writes own;
        if (!read_writes(entries->name[i], &own) || replaces(base, own))
            names_add_new(compacted, str(entries->name[i]));
    }
}

/* What the latest base leaves can only be replaced by a delta of its own kind. If any does that,
 * then so does the one that reaches farthest of those before it. */
void find_compacted(Names *compacted, const Names *entries, const Names *deltas)
{
    if (!deltas->n)
        return;
    Writes *sorted = allocate(deltas->n, sizeof *sorted);
    for (size_t i = 0; i < deltas->n; i++)
        read_writes(deltas->name[i], &sorted[i]);
    qsort(sorted, deltas->n, sizeof *sorted, by_writes);
    if (sorted[0].base)
        add_older_than_base(compacted, entries, sorted[0]);
    const Writes *farthest = sorted;
    for (const Writes *delta = sorted; delta < sorted + deltas->n; delta++) {
        if (replaces(*farthest, *delta))
            names_add_new(compacted, str(delta->name));
        if (farthest->base || delta->deletes != farthest->deletes || delta->last > farthest->last)
            farthest = delta;
    }
    free(sorted);
}
