/* Which partitions a build is about. A subject's goals are its tables on the days asked for. If it
 * is cumulative, the days before come with them; and later days that are built, if it looks back.
 */
#pragma once

#include "warehouse/definition.h"

typedef struct {
    const char *subject; /* NULL for every subject that has raw data */
    char **tables;       /* or else just these; the last is NULL */
    bool catches_up;     /* every earlier day at hand comes with those that are asked for */
    bool looks;          /* nothing is built: subjects that have lost their raw data count too */
    bool every_day;      /* not only those that are asked for */
    bool every_table;    /* whatever SUBJECT.goals says */
} Request;

/* Adds the goals as make targets. A build keeps to the tables in TABLE, if that names any. */
void add_goals(Names *targets, const Request *request);

/* Adds the keys that a table has, or could have from the data at hand, in order. */
void add_keys_at_hand(Names *keys, const Definition *table);

/* True of profiles and the like, which have only the months that were delivered. */
bool comes_now_and_then(const Definition *table);

void add_target(Names *targets, const Definition *table, const char *key);
