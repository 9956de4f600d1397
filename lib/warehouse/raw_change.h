/* The one way to change ODS. Feeds write there at any time and take no lock, so a raw partition is
 * never swapped or removed as a folder: single files are added and dropped.
 *
 * A change is planned in ODS/.planned. Renaming that to .committed decides it, and from then on it
 * is carried out to the end, by the next writer if this one is killed. So no build sees half of it.
 * Paths here are whole ones. */
#pragma once

/* Returns a folder on the same file system, for the caller's work; it goes with the plan. */
const char *raw_begin(void);

/* The file is linked, so it may be added to several places. It replaces one of its name. */
void raw_add(const char *file, const char *path);
void raw_add_empty(const char *path);

/* Drops the file that is there now, if any. Should another take its place meanwhile, that stays. */
void raw_drop(const char *path);

/* Likewise all files below a folder, but for those that may be deliveries on their way. */
void raw_drop_below(const char *folder);

void raw_commit(void);
void raw_abandon(void);

/* Finishes a change that was committed, and takes back one that was not. */
void raw_recover(void);
