/* Deletes the raw and detail partitions that are older than KEEP_RAW_DAYS and KEEP_DETAIL_DAYS,
 * but for those that a build may still need. Packs the detail that is older than PACK_DAYS. */
#pragma once

#include <stdbool.h>

bool prune(void);
