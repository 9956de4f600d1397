/* What this process may use of the machine, its affinity mask and its cgroup considered. */
#pragma once

#include <stddef.h>

size_t machine_cores(void);
size_t machine_memory(void); /* bytes */

double machine_seconds(void); /* on a clock that never goes back */
