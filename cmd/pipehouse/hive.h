/* The target `hive`: Hive's command line, in front of lib/hive. */
#pragma once

#include <stdbool.h>

/* Takes the words from "hive" on, before the environment is changed. Returns the settings. */
char **take_hive_flags(int argc, char **argv);

bool run_hive(void); /* a statement that fails ends the process, with its own status */
