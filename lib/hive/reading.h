/* Queries over the stored and the built tables. */
#pragma once

#include "hive/files.h"
#include "sql/sql.h"

/* The context of a statement. Whatever table it names is locked for reading. */
SqlContext context_in(const char *database, const Passage *passage);

SqlPlan plan_checked(const SqlContext *context, const Query *query); /* no file of it is damaged */

/* Writes the result to a new file, as a table stream, or ends the process. */
void run_plan(const SqlPlan *plan, const char *path);

const Names *built_sources(void); /* of all that this process has read */
bool has_read(const char *database, const char *name);

/* Parts of earlier columns count as mixed. */
typedef enum { ONLY_PARTS, ONLY_LOADED, MIXED_FILES } FileKinds;
FileKinds kinds_of_files(const HiveTable *table);
