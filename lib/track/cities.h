/* The city that a phone number belongs to, from its code or its name. */
#pragma once

#include "groups/shuffle.h"
#include "place/county.h"

/* Fills a table of Zones by name, from rows with city_id, city and perhaps other names. */
void cities_read(Table *cities, Command *command, Reader *reader);

/* The four digits of the county's city, without the carrier's leading 8. */
Zone city_digits(Zone county);

/* Those digits as a county id, such as 340100. It has the leading 8 if `example` has it. */
Zone city_as_county(Zone city, Zone example);

/* The four digits of a city's code, from a code of four or more digits, with or without the
 * carrier's leading 8. 0 if the text is no such code. */
Zone city_of_code(Str text);

/* The four digits of the number's city. 0 if it is unknown. */
Zone city_of_number(const Table *cities, Str number_attr);
