/* Putting earlier days right. A trip in the diary that went to a place which is now known to be
 * usual is taken back, and what is left of it is followed and booked again. */
#pragma once

#include "traveller.h"

/* Call it before find_trips takes a day's sightings. */
void revise_trips(Traveller *traveller);
