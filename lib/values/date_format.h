/* Times written by the patterns of Java's SimpleDateFormat, as Hive has them, in English. */
#pragma once

#include "values/instant.h"

#define FORMAT_LETTERS "y M d D E u H h a m s"

/* False if the pattern has another letter or a % outside quotes, or leaves a quote open. */
bool put_formatted(Buf *out, Instant time, Str pattern);

const char *weekday_name(int weekday); /* Monday is 1 */
