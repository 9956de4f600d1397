/* The date dimension: a row for each day of a year. */
#pragma once

#include "rows/command.h"

typedef enum { WEEK_SUNDAY, WEEK_ISO } Week;

/* The number is the year's. The holidays are a file's path, or NULL for the built-in calendar. */
void write_dates(Command *command, int number, Week week, const char *holidays);
