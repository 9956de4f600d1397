/* County ids: the six digits of GB/T 2260, with or without the carrier's leading 8. An id, and the
 * city and province that it leads to, keep the form that it came in. */
#pragma once

#include "bytes/str.h"

typedef uint32_t Zone; /* a county, city or province; never 0 */

typedef enum { LEVEL_COUNTY, LEVEL_CITY, LEVEL_PROVINCE, LEVELS } Level;

extern const char *const LEVEL_NAMES[LEVELS];

bool county_parse(Str text, Zone *county); /* true only for a valid id */
extern const char NOT_A_COUNTY[];

Zone county_city(Zone county);
Zone county_province(Zone county);
Zone county_zone(Zone county, Level level);
