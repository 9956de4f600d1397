/* Values in the names of files and key=value folders, spelt as Hive spells them. */
#pragma once

#include "bytes/names.h"

/* Adds the keys of the path's key=value folders, unless they are there. */
void add_partition_keys(Names *columns, const char *path);

/* The field that those folders give a column: NULL_FIELD if they give none. The caller owns it. */
char *partition_field(const char *path, const char *column);

/* The pattern with its last {} replaced by a field, spelt as Hive spells it in a folder's name,
 * so that no value can lead elsewhere or be passed over by readers of the folder. The empty value
 * is %empty, unless it follows an =. The caller owns the path. */
char *path_for(const char *pattern, Str field);
