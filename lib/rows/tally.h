/* A command's account of its rows, and its rejects. When PIPEHOUSE_TALLY names a folder they are
 * left there as NAME.XXXXXX and NAME.XXXXXX.rejects; pipehouse-table(5) has the format.
 * One thread at a time may use a tally. */
#pragma once

#include "rows/writer.h"

typedef struct {
    const char *file;
    uint64_t line;
    Str reason; /* holds no data, so that reasons can be counted */
    Str value;  /* the field at fault, or the line */
    Str text;   /* the line as it came */
} Reject;

typedef struct {
    const char *name;
    uint64_t read, filtered, rejected, written; /* the rest of what was read was used */
    bool from_files;
    bool conceal;           /* rejects and messages must not show data */
    bool conceal_all;       /* likewise, as the environment asks */
    char *path;             /* in the tally folder, or NULL */
    const char *asked_path; /* of --rejects, or NULL */
    Writer *asked, *left;   /* the rejects of --rejects, and those in the tally folder */
    Rows line;
    Buf notes;
} Tally;

void tally_open(Tally *tally, const char *rejects_path); /* the path may be NULL */

/* Creates the file of --rejects. That waits until the inputs are known, as it could be one. */
void tally_begin(Tally *tally);

/* False if a bad row is to end the command. */
static inline bool tally_tolerates(const Tally *tally)
{
    return tally->asked_path || tally->path;
}

void tally_reject(Tally *tally, const Reject *reject);

/* A count that belongs in the manifest, such as "users without a home". */
void tally_note(Tally *tally, const char *what, uint64_t count);

/* What has been read so far was another table than the input: only its rejects stay counted. */
void tally_set_dimension_apart(Tally *tally);

/* A count that the user must hear of, unless it is 0: in a build as a note, else at once. */
void tally_warn(Tally *tally, const char *what, uint64_t count);
void tally_skipped(Tally *tally, const Names *skipped); /* warns of those of a Listing */

/* Before rows of an input are put: notes where they begin, if the writer's file is kept. */
void tally_origin(Tally *tally, Writer *writer, const char *input_path);

/* Closes a writer, counting its rows and noting the hash of what it kept. */
void tally_close_writer(Tally *tally, Writer *writer);

void tally_close(Tally *tally);
