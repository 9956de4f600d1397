/* Changing some files of a stored partition without building it, as erase and prune do. Its
 * manifest gets a line `was`, with the hashes that it had. Later tables and its own stamp go on
 * knowing it by those, so nothing becomes stale. */
#pragma once

#include <sys/stat.h>

#include "warehouse/partition.h"

void list_all_files(Names *files, const char *path);

/* Gives the copy the original's owner, group and mode, as far as we may, less the withheld bits. */
void copy_rights(const char *original, const char *copy, mode_t withheld);

/* Cuts the next line off a manifest, passing over those that seal_rewritten writes. */
bool next_lasting_line(Str *text, Str *line);
void seal_rewritten(Buf *text, const Manifest *old);

/* `staged` has the new files. It gets links to those of `files` that it lacks, and the manifest
 * unless that is empty, and takes the folder's place. The partition may be NULL. */
void publish_rewritten(const Partition *partition, const char *folder, const char *staged,
                       const Names *files, Str manifest, mode_t withheld);
