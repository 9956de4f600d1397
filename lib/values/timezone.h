/* The time zone that instants are shown in. The rules are the system's tzdata, read by the C
 * library, so a process has one zone: choosing it sets TZ. */
#pragma once

#include "values/instant.h"

/* A name such as Asia/Shanghai, or an offset such as +08:00; any other is misuse. Call it before
 * threads start. */
void timezone_choose(const char *name);
bool timezone_is_chosen(void);

/* What the zone's clocks show, so many seconds after 1970 began in UTC. Returns what is wrong, or
 * NULL. */
const char *timezone_local(int64_t epoch, Instant *local);

typedef struct TimeZone TimeZone;

/* Another zone, by a name that Java knows, such as Asia/Shanghai or GMT+8; or NULL. Call it before
 * threads start. */
const TimeZone *timezone_find(Str name);

/* For these, NULL is the chosen zone, or the machine's if none is. Of a time that the clocks show
 * twice, the first is meant. One that they skip is read as if they had not been changed yet. */
int timezone_offset(const TimeZone *zone, int64_t epoch); /* seconds ahead of UTC */
int64_t timezone_epoch(const TimeZone *zone, Instant local);
