/* A raw file that people were erased from stands for the file that was delivered: builds see the
 * size and times of that one, so its day stays up to date. .state lists the aliases of a partition.
 * One holds while a file has the size and modification time that it names. */
#pragma once

#include "warehouse/partition.h"

typedef struct {
    uint64_t bytes;
    int64_t times[4];
} RawFacts;

Str read_aliases(const Partition *raw); /* kept; mostly there are none */
RawFacts raw_facts(const Partition *raw, Str aliases, const char *path);

/* Appends the line that lets `copy` stand for what `path` stands for, once it has taken its place.
 */
void put_alias(Buf *lines, const Partition *raw, const char *path, const char *copy);
void add_aliases(const Partition *raw, Str lines);
