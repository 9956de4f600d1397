/* Packs a partition that was stored as plain text. */
#pragma once

#include "warehouse/partition.h"

bool has_plain_parts(const Partition *partition);

/* The caller has locked the warehouse, and checked the hashes. */
void pack_partition(const Partition *partition);
