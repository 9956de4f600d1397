/* The holidays that end in a year, each with the weekend that it touches. */
#pragma once

#include "rows/command.h"
#include "year.h"

void write_holidays(Command *command, const Year *year);
