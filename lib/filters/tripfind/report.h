/* The rows that a trip gives, once it counts. */
#pragma once

#include "ledger.h"
#include "trip.h"

/* Whose rows they are, and which days may take them. */
typedef struct {
    Ledger *ledger;
    Str user;
    Day day;
    Day earliest;   /* a night before it is booked to it */
    Instant closed; /* when the trip was seen to have ended; 0 if it is open */
} Report;

void put_trip(Rows *out, Str user, const Trip *trip); /* leaves the row open */

/* Books all that the trip has not reported yet, and marks it as reported. */
void report_trip(const Report *report, Trip *trip);
