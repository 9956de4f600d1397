/* A process that sends tables to the disk while scripts are still writing them, so that little is
 * left to sync when they are published. It waits for a slow disk in the scripts' stead. Nothing
 * relies on it: the publisher syncs every file, and hears of every error. */
#pragma once

#include <sys/types.h>

pid_t writeback_start(void); /* it ends with its parent at the latest */
void writeback_stop(pid_t process);
