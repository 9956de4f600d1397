/* One partition of a table, raw or built, and what the disk holds of it. Rules call it TABLE/KEY.
 * A partition is looked at once, and kept until the program ends.
 *
 * A built partition has a copy of its manifest in .state, its record. So one that was deleted can
 * still tell what it was made from. */
#pragma once

#include "warehouse/definition.h"
#include "warehouse/key.h"
#include "warehouse/manifest.h"

typedef struct {
    const Definition *table;
    const char *key;   /* 2018-05-03 */
    const char *place; /* day_id=20180503 */
    const char *name;  /* TABLE/day_id=20180503 */
    const char *folder;

    /* Set by partition_load. */
    bool loaded;
    bool stored;              /* it is there; a raw one has a data file */
    bool touched;             /* its day is asked for, and a file is younger than its manifest */
    bool hashed;              /* partition_check_hashes has been there */
    uint64_t bytes;           /* about the size of its data */
    Manifest manifest;        /* of a built one: its own, or else its record */
    const char *damage;       /* why its rows cannot be read, or NULL */
    const char *minor_damage; /* what is wrong with its other files, or NULL */
    Names files;              /* of a raw one */
    const char *listing;      /* a manifest's lines on those files */
    uint64_t times;           /* a hash of when they were changed */

    const char *readable; /* the folder that scripts are given, once it is known */

    /* Set by whoever holds a graph of jobs. */
    struct Job *job;             /* that makes it */
    bool relied_on;              /* a stored partition was made from it, directly or not */
    bool is_read;                /* by any job */
    bool needed_by_late_file;    /* which may come for a day that is kept */
    const struct Job *needed_by; /* a job that has yet to run */
} Partition;

typedef ARRAY(Partition *) Partitions;

Partition *partition_of(const Definition *table, Str key);
Partition *partition_named(Str target);  /* TABLE/KEY */
Partition *partition_if_known(Str name); /* TABLE/PLACE, as in manifests; NULL without the table */

Partition *partition_load(Partition *partition); /* checks sizes; returns its argument */
void partition_check_hashes(Partition *partition);
bool raw_files_have_changed(const Partition *partition); /* since it was loaded */

const char *partition_find_stray(const Partition *partition); /* see is_stray; or NULL */

/* Ends the program unless its folder holds just the rows that its manifest lists. */
void partition_require_intact(Partition *partition);

/* Takes what was just made in that folder for the partition. */
void partition_replace(Partition *partition, const char *folder);

static inline bool partition_is_whole(const Partition *partition)
{
    return partition->stored && !partition->damage;
}

/* It may have been deleted since. */
static inline bool was_built(const Partition *partition)
{
    return partition->manifest.text.n || partition->relied_on;
}

/* False of a whole table, a day of hours or a month of days, which only stand for partitions. */
bool partition_is_leaf(const Partition *partition);

/* A raw partition without data, of a table that ODS does have. */
bool feed_is_missing(const Partition *partition);

/* Where .state keeps something about a partition. */
const char *partition_state_path(const Partition *partition, const char *suffix);
void partition_write_state(const Partition *partition, const char *suffix, Str text);
void partition_remove_state(const Partition *partition, const char *suffix);

/* No command reads a raw partition without data files, so none would warn of its other files. */
void warn_of_skipped(const Partition *raw);

/* Adds the keys of a partition, or of those below a table or a day, that hold or came from data. */
void list_keys(Names *keys, Partition *partition);
const Names *stored_keys(const Definition *table); /* of all of it, when first asked */
void list_recorded_keys(Names *keys, const Partition *parent);
