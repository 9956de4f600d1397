/* The tallies that a script's commands left, merged in an order that does not depend on which of
 * them started first. */
#pragma once

#include "bytes/names.h"
#include "groups/table.h"
#include "warehouse/manifest.h"

typedef struct {
    uint64_t rows_in, rejected;
    uint64_t rejected_stored; /* of those, the rows whose file is a stored table's */
    double worst_share;       /* of rejects in one step, in percent */
    bool unfinished;          /* a command did not get as far as its tally */
    Buf lines;                /* for the manifest: steps and notes */
    Buf reasons;              /* likewise, the most frequent first */
    Buf examples;             /* for people: those reasons, each with its first row */
    Buf kept;                 /* the tallies' lines on the files that they wrote */
} Account;

/* Writes the rejects, if there are any, to one file, with each path from the first of the roots
 * that it lies in. */
void account_read(Account *account, const char *tally_folder, const char *rejects_path,
                  const Names *roots);

/* What the command that wrote a file noted of it, or else what reading it shows. `lines` counts
 * the header too. */
Contents account_contents(const Account *account, const char *path);

/* True if that command packed the file as it wrote it. `text` is then what the file holds. */
bool account_packed(const Account *account, const char *path, Contents *text);
