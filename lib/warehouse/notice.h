/* A notice is a warning that would be the same tomorrow. It is given once, so that cron's mail
 * stays worth reading. A target that only looks, such as status, gives it each time. */
#pragma once

#include <stdbool.h>

#include "bytes/fail.h"

PRINTF(1, 2) bool notice(const char *format, ...); /* true if it was given now */

/* For a warning whose words change from day to day: true the first time that its topic comes up. */
bool is_news(const char *topic);

void remember_notices(void); /* in .state, from now on; for the holder of the lock */
void mute_notices(void);     /* for a process whose parent gives them */
