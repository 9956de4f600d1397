/* Putting a finished folder in its place, so that a crash leaves the old one or the new one. */
#pragma once

#include "bytes/names.h"

/* Syncs the staged folder with all that is in it, swaps it in, and syncs that too. Whatever was
 * there before is then where the staged folder was. Both are on one file system. */
void publish(const char *staged, const char *folder);

void publish_text(const char *path, Str text); /* likewise, a file of .state */

/* Its steps, for many folders at once. */
void list_tree(Names *paths, const char *path); /* adds it, with its files and folders */
void sync_paths(const Names *paths);
void swap_in(const char *staged, const char *folder);

void sync_path(const char *path); /* a file, or the names in a folder */
void sync_tree(const char *path); /* with all that is in it */
