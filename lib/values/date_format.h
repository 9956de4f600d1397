/* Times written and read by the patterns of Java's SimpleDateFormat, as Hive has them, in English.
 * Weeks are those of the United States: they begin on Sunday, and the first holds January 1. */
#pragma once

#include "values/instant.h"

#define FORMAT_LETTERS "y M d D w E u H h k K a m s S Z X"

/* False if the pattern has another letter or a % outside quotes, or leaves a quote open. */
bool is_date_pattern(Str pattern, const char *letters);

void put_formatted(Buf *out, Instant time, Str pattern);

/* What the pattern lacks is as in 1970-01-01 00:00:00. What follows its end is ignored. A time with
 * an offset becomes local time. */
bool read_formatted(Str text, Str pattern, Instant *time);

const char *weekday_name(int weekday); /* Monday is 1 */
