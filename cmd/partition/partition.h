/* The warehouse's names for things. Rules call a partition TABLE/KEY, where the key is as much of
 * YYYY-MM-DD/HH as the table is partitioned by; its schema says how that is spelt as folders.
 *
 * The program runs in the pipelines folder, with the settings in its environment. Tables and
 * partitions are looked up once and kept until it ends. */
#pragma once

#include "manifest.h"
#include "schema/schema.h"

typedef struct {
    char *name;
    char *folder;
    bool raw; /* in ODS */
    Schema schema;
    uint64_t hash; /* of what the schema says, descriptions apart */
} Definition;

typedef struct {
    const Definition *table;
    char *key;   /* 2018-05-03 */
    char *place; /* day_id=20180503 */
    char *name;  /* TABLE/day_id=20180503 */
    char *folder;
    Manifest manifest;
    bool manifest_read;
    const struct Job *job; /* that makes it, in a plan */
} Partition;

const char *setting(const char *name); /* "" if it is not set */

Partition *partition_named(Str target);
const Manifest *partition_manifest(Partition *partition);

/* Where .state keeps something about a partition, and where its draft goes (draft.h). The caller
 * owns them. */
char *partition_state_path(const Partition *partition, const char *suffix);
char *partition_draft_path(const Partition *partition);

#define DRAFTS ".tmp/drafts"
/* Once set, a partition that has a draft is looked up with that as its folder. */
extern bool drafts_are_read;

/* Adds the keys of those partitions of TABLE, or of TABLE/DAY, that hold or came from data. */
void list_keys(Names *keys, Str target);

/* Where a key lies against the days FROM to TO: below 0, 0 or above. A month or year that has one
 * of them is 0, and so is the empty key. */
int key_against_range(const char *key);
