/* All that one statement changes, or none of it. Files and folders are staged, and a journal lists
 * the moves that put them in place. Once the journal is stored the change counts: if its process
 * is killed, the next one to take a lock makes the remaining moves. */
#pragma once

#include "bytes/str.h"
#include "hive/locks.h"

/* A process's own folders, one in the store and one in the root. They go when it has ended. */
typedef struct {
    const char *id, *in_store, *in_root;
} Workplace;

Workplace workplace_open(void);

/* lock_name, after which no killed process has a change to that name half made. */
void claim(const char *name, Access access);
void finish_abandoned_changes(void);

/* These only note what change_commit will do, in this order. */
const char *change_stage(const char *path); /* where to make what then replaces that path */
void change_move(const char *from, const char *to);
void change_remove(const char *path); /* if it is there now */

void change_commit(void);
