/* One writer, or any number of readers. The lock is the kernel's: every process of a target
 * inherits it, and it is free again when the last of them has ended, however that came about. */
#pragma once

void require_warehouse(void); /* ends the program if there is none */

/* Creates the warehouse if need be, and puts right what a killed writer left. Others who wait for
 * the lock are told `purpose`. */
void lock_warehouse(const char *purpose);

/* For readers that must not see a partition being swapped. They need no right to write. */
void share_warehouse(void);
void stop_sharing_warehouse(void);

/* In the parent of a writer, once that and all its processes have ended: empties .tmp, and finishes
 * or takes back its change to ODS. */
void tidy_after_writer(void);
