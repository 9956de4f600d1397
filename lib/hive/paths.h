/* Where things lie. The store, WAREHOUSE/hive, has the catalog. The root stands for HDFS, and has
 * the tables' files. All paths are absolute, and are kept until exit. */
#pragma once

#include "bytes/names.h"
#include "warehouse/lasting_memory.h"

const char *in_store(const char *path);
const char *root_folder(void);

/* What a statement means by a path. One that is not local cannot lead out of the root. */
const char *path_of(const char *written, bool local);
bool is_file_url(const char *written);

/* The path itself if it is there, or else those that it is a glob for. */
Names paths_matching(const char *path);

bool is_within(const char *path, const char *folder); /* or the folder itself */
const char *nearest_existing(const char *path);       /* the path, or a folder above it */
const char *without_links(const char *path);          /* which need not exist */

/* True of what lies below the root, and is not the warehouse's own. */
bool is_changeable(const char *path);
void require_changeable(const char *path);
