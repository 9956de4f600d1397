/* The date dimension: a row for each day of a year. */
#pragma once

#include "rows/command.h"
#include "year.h"

typedef enum { WEEK_SUNDAY, WEEK_ISO } Week;

void write_dates(Command *command, const Year *year, Week week);
