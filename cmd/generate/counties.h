/* Where the made-up people live and travel: Anhui, the Yangtze delta, and a few places farther off.
 * Names and codes are real, positions are approximate, and the weights are invented. */
#pragma once

#include "place/county.h"
#include "place/grid.h"

typedef struct {
    Zone id;
    const char *province, *city, *name;
    Point centre;
    int residents, popularity; /* shares of all homes, and of all journeys */
} County;

enum { COUNTY_COUNT = 32 };
extern const County COUNTIES[COUNTY_COUNT]; /* in order of id */
