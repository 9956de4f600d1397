/* A task is a target that is a script, SUBJECT/tasks/NAME.sh. It gets the settings as they were
 * given as its arguments, and a TMPDIR of its own that is removed when it ends. With the line
 * "# lock: shared", no build runs while it does. */
#pragma once

#include "bytes/str.h"

const char *find_task(const char *name); /* its script, or NULL */
Str task_name(const char *script);
bool task_locks(const char *script);

_Noreturn void run_task(const char *script, char **settings, const char *scratch);
