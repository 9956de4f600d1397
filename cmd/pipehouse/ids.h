/* A set of people's ids that holds only their hashes, keyed by the warehouse's secret. So it can be
 * stored. A set is kept until the program ends. */
#pragma once

#include "groups/table.h"
#include "values/mask.h"

enum { LONGEST_ID = 255, ID_TAG_BITS = 20 };

typedef struct {
    Mask mask;
    uint64_t seed;
    Table entries;                        /* each is a line of the stored set */
    uint8_t tags[(1 << ID_TAG_BITS) / 8]; /* a quick hash, too short to tell an id by */
    bool lengths[LONGEST_ID + 1];
    size_t longest;
} Ids;

Ids *ids_new(void);
void ids_add(Ids *ids, Str id);
bool ids_have(const Ids *ids, Str id);

const Ids *erased_ids(void);          /* NULL if nobody was ever erased */
void remember_erased(const Ids *ids); /* adds them to those in .state */
