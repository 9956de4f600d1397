/* The time zone that instants are shown in. The rules are the system's tzdata, read by the C
 * library, so a process has one zone: choosing it sets TZ. */
#pragma once

#include "values/instant.h"

typedef struct TimeZone TimeZone;

/* A name such as Asia/Shanghai, or an offset such as +08:00; any other is misuse. Call it before
 * the threads that are to use it start. It lasts until exit. */
TimeZone *timezone_choose(const char *name, size_t threads);

/* What the zone's clocks show, so many seconds after 1970 began in UTC. */
Instant timezone_local(TimeZone *zone, size_t worker, int64_t epoch);
