/* What the parts of tourist-filter share. Stay points and homes are shuffled by user, and then each
 * user is judged. */
#pragma once

#include "groups/shuffle.h"
#include "steps/step.h"

typedef struct {
    Level level;
    double hours, metres;
} Test;

/* The value of a record, whose key is the user. Stay points follow it, unless it is a profile. */
typedef struct {
    uint32_t has_points; /* so a profile comes first */
    Zone home_county;    /* 0 if unknown */
    Grid home_grid;      /* 0 if there is no home, or the profile has it */
} Head;

/* It has no padding, since records are compared as bytes. */
typedef struct {
    Grid grid;
    uint64_t minutes : 40, county : 24;
} StayPoint;

typedef struct {
    size_t grid, county;
} PlaceColumns;

typedef struct {
    Names levels, kilometres, profiles;
    double hours;
    const char *into;

    Test tests[LEVELS];
    size_t mdn, duration; /* columns */
    PlaceColumns place, home;
    Shuffle *records;
    atomic_uint_least64_t without_home;
} Tourists;

void read_profiles(Tourists *job, Command *command);
void take_points(Batch *batch, void *context);

Reduce find_tourists; /* its context is the job */
