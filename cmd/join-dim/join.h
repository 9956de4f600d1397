/* What a join does with a dimension's rows and with each input row, wherever they are held. */
#pragma once

#include "groups/table.h"
#include "rows/writer.h"

enum { JOIN_INNER, JOIN_LEFT, JOIN_SEMI, JOIN_ANTI };
enum { DUPLICATES_ERROR, DUPLICATES_FIRST, DUPLICATES_LAST, DUPLICATES_ALL };
enum { JOINED, UNMATCHED, OUTPUTS };

typedef struct {
    int kind, duplicates;
    const char *unmatched; /* the file for rows without a match, or NULL */
    const char *key_names;
    Buf nulls; /* a NULL for each column taken, each with a tab after it */
} Join;

typedef struct {
    const char *file;
    uint64_t line;
} Origin;

/* `taken` is the fields to append, each with a tab after it. False if the key is there with other
 * values and that is an error. */
bool dimension_add(const Join *join, Table *dimension, uint64_t hash, Str key, Str taken);
_Noreturn void report_duplicate(const Join *join, Origin origin, Str key);

/* Writes what becomes of a row, given its key's record or NULL. False if it is filtered out. */
bool join_row(const Join *join, const Table *dimension, const Record *match, Str row, Rows *out);
