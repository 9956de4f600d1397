/* Locks on names, such as a table's or its folder's. They are the kernel's, and end with the
 * process. Nobody waits while holding one that a statement waits for, so there is no deadlock. */
#pragma once

#include <stdbool.h>

enum { TRY_AGAIN = 75 }; /* an exit status */

/* If another process is in the way, a statement gives up all that it holds, waits, and exits with
 * TRY_AGAIN. Whoever only looks at one table at a time just waits. */
typedef enum { TO_LOOK, TO_READ, TO_WRITE } Access;

void lock_name(const char *name, Access access);
void unlock_all(void);

/* For a name that is held only briefly, or by one process. False without the right to write. */
bool hold_name(const char *name);
void release_name(const char *name);
bool is_held_by_another(const char *name);
