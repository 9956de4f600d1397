/* The files of a partition. A part is one that a statement wrote: a table stream, whose columns the
 * manifest beside it records. Any other file was loaded or delivered, stays as it came, and is read
 * as the table declares. */
#pragma once

#include "hive/metastore.h"
#include "warehouse/manifest.h"

typedef struct {
    const char *path;
    bool is_part;
    const char *columns; /* of a part, as spell_columns has them; NULL if no manifest lists it */
} DataFile;

typedef ARRAY(DataFile) DataFiles;

DataFiles data_files(const char *folder); /* also the parts that have gone missing */
bool is_part(const char *path);
void require_intact_part(const char *path);
Manifest manifest_in(const char *folder);

/* What a statement puts in one folder. */
typedef struct Draft Draft;

/* A statement has one draft for a folder, however often it asks. */
Draft *draft_for(const char *folder, bool overwrites);
const char *draft_add_part(Draft *draft, const SqlTable *table); /* for the caller to write */
void draft_add_file(Draft *draft, const char *source, bool may_link);
void seal_drafts(void); /* writes their manifests */

void require_removable(const char *folder);
void move_folder(const char *from, const char *to); /* as part of the change */
bool owns_files(const SqlTable *table);             /* so they go when it is dropped */
