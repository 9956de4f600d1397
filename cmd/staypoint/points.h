/* The customary stay points: a row per user and cell, from the first sighting there to the last. */
#pragma once

#include "rows/command.h"

void find_points(Command *command);
