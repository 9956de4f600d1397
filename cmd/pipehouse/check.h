/* Finds the faults of rules and schemas without data, and names the file and line of each. */
#pragma once

#include <stdbool.h>

bool check(void);
