#include "place/county.h"

const char *const LEVEL_NAMES[LEVELS] = {"county", "city", "province"};

const char NOT_A_COUNTY[] = "is not a county id";

Zone county_province(Zone county)
{
    return county / 10000;
}

/* Beijing, Tianjin, Shanghai and Chongqing are each one city, whatever their counties' codes. */
Zone county_city(Zone county)
{
    Zone province = county_province(county), code = province % 100;
    bool is_municipality = code == 11 || code == 12 || code == 31 || code == 50;
    return is_municipality ? province * 100 + 1 : county / 100;
}

Zone county_zone(Zone county, Level level)
{
    if (level == LEVEL_COUNTY)
        return county;
    return level == LEVEL_CITY ? county_city(county) : county_province(county);
}
