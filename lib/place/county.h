/* County ids: the six digits of GB/T 2260, with or without the carrier's leading 8. An id, and the
 * city and province that it leads to, keep the form that it came in. */
#pragma once

#include "bytes/digits.h"

typedef uint32_t Zone; /* a county, city or province; never 0 */

enum { CARRIER_PREFIX = 8000000 }; /* what the leading 8 adds to a county */

typedef enum { LEVEL_COUNTY, LEVEL_CITY, LEVEL_PROVINCE, LEVELS } Level;

extern const char *const LEVEL_NAMES[LEVELS];

/* True only for a valid id. */
static inline bool county_parse(Str text, Zone *county)
{
    if (text.n != 6 && (text.n != 7 || text.s[0] != '8'))
        return false;
    uint32_t front;
    uint16_t back;
    memcpy(&front, text.s + text.n - 6, sizeof front);
    memcpy(&back, text.s + text.n - 2, sizeof back);
    uint64_t word = htole64((text.n == 7 ? 0x3830 : 0x3030) | (uint64_t)le32toh(front) << 16 |
                            (uint64_t)le16toh(back) << 48);
    if (text.s[text.n - 6] == '0' || !eight_digits((const char *)&word, &word))
        return false;
    *county = (Zone)digits_value(word);
    return true;
}

extern const char NOT_A_COUNTY[];

Zone county_city(Zone county);
Zone county_province(Zone county);
Zone county_zone(Zone county, Level level);
