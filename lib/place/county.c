#include "place/county.h"

#include "bytes/digits.h"

const char *const LEVEL_NAMES[LEVELS] = {"county", "city", "province"};

const char NOT_A_COUNTY[] = "is not a county id";

bool county_parse(Str text, Zone *county)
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
