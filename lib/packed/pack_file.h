/* Packing whole files. A new file is written under a name that ends in .tmp, which readers of a
 * folder pass over, and is then synced and renamed. It is as private as the one it is made from. */
#pragma once

#include "packed/packing.h"
#include "system/stream.h"

void pack_stream(Stream *input, int output, const char *name, Packing packing, size_t threads);

/* The two paths may be the same. An index of what `to` held before is removed. */
void pack_file(const char *from, const char *to, Packing packing, size_t threads);

/* Writes Hadoop's PATH.index of an lzop file. Returns what is wrong with that file, or NULL. */
const char *write_lzop_index(const char *path);
