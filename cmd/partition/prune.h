/* Deletes the raw and detail partitions that are older than KEEP_RAW_DAYS and KEEP_DETAIL_DAYS,
 * but for those that a build still needs. FROM is DAY, and TO the day after it. */
#pragma once

void prune(void);
