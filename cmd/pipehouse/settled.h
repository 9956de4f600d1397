/* A short cut for a daily build that is run again. A build that leaves nothing to do lists every
 * file and folder in .state/settled, with a hash of their times and of its own request. While that
 * hash holds, there is still nothing to do, and no rule or manifest need be read. */
#pragma once

#include <stdbool.h>

bool is_settled(void);

/* Before the jobs are judged, so that a delivery during the build unsettles it. */
void survey_raw_files(void);

void note_settled(void);
