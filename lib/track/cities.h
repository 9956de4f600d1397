/* The city that a phone number belongs to, from its code or its name. */
#pragma once

#include "groups/shuffle.h"
#include "place/county.h"

/* Fills a table of Zones by name, from rows with city_id, city and perhaps other names. */
void cities_read(Table *cities, Command *command, Reader *reader);

/* The four digits of the city's code, without the carrier's leading 8. 0 if it is unknown. */
Zone city_of_number(const Table *cities, Str number_attr);
