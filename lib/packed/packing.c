#include "packed/packing.h"

#include <strings.h>
#include <zstd.h>

#include "packed/lzop.h"

static const struct {
    const char *name, *ending, *long_ending;
} PACKINGS[] = {
    [PACKING_NONE] = {"none", "", ""},
    [PACKING_GZIP] = {"gzip", ".gz", ".gzip"},
    [PACKING_LZOP] = {"lzo", ".lzo", ".lzop"},
    [PACKING_ZSTD] = {"zstd", ".zst", ".zstd"},
};

Packing packing_of_head(Str head)
{
    if (head.n && str_starts(LZOP_MAGIC, (Str){head.s, LESSER(head.n, LZOP_MAGIC.n)}))
        return PACKING_LZOP;
    if (str_starts(head, STR("\x1f\x8b")))
        return PACKING_GZIP;
    uint32_t magic = head.n < 4 ? 0 : __builtin_bswap32(load_be32(head.s));
    bool is_skipped = (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START; /* pzstd */
    return magic == ZSTD_MAGICNUMBER || is_skipped ? PACKING_ZSTD : PACKING_NONE;
}

Packing packing_of_name(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (Packing i = 0; dot && i < COUNT(PACKINGS); i++)
        if (!strcasecmp(dot, PACKINGS[i].ending) || !strcasecmp(dot, PACKINGS[i].long_ending))
            return i;
    return PACKING_NONE;
}

Packing packing_called(const char *name)
{
    for (Packing i = 0; i < COUNT(PACKINGS); i++)
        if (strcmp(name, PACKINGS[i].name) == 0)
            return i;
    return PACKING_NONE;
}

const char *packing_ending(Packing packing)
{
    return PACKINGS[packing].ending;
}
