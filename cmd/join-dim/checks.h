/* Checks the input against a schema, so that a raw file can be checked and joined in one pass and
 * every reject can name its line there. Threads may share the checks. */
#pragma once

#include "schema/schema.h"
#include "steps/loop.h"
#include "values/mask.h"

typedef struct {
    Schema schema;
    bool masking;
    Mask mask;
} Checks;

/* Also sets the command to read raw files of that schema. The key file may be NULL. */
void checks_open(Checks *checks, Command *command, const char *schema_file, const char *key_file);

/* Rejects a row and returns false, or makes it the row as the schema spells it. */
bool check_row(const Checks *checks, Block *block, Row *row);
