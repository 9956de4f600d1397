/* What one use of tripfind is asked for, and what it counts. */
#pragma once

#include "traveller.h"

typedef struct {
    Feed feed;
    Names profiles, cities, places, calendar, state, hole_files;
    const char *explained, *paths[TABLES];
    Instant day_end;

    bool daily;
    Buf explained_field;
    size_t outputs[TABLES]; /* where the tables are among the command's writers, or NOT_FOUND */
    Shuffle *presence;
    HoleList holes;
    Day revised_days;
    atomic_uint_least64_t without_home, users_by_rule[RULE_COUNT];
    _Atomic Instant habits_since; /* the earliest of any user's */
} Tripfind;

Reduce follow_users; /* its context is the job */
