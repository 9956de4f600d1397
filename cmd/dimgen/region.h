/* The region dimension: each area of one rank, beside the areas that it lies in. */
#pragma once

#include "rows/command.h"

typedef enum { NATION, PROVINCE, CITY, COUNTY, TOWN, RANKS } Rank;

void write_regions(Command *command, Rank level);
