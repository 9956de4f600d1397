/* Made-up lives: a home, perhaps a workplace, and now and then a journey of up to three nights. */
#pragma once

#include "counties.h"
#include "delivery.h"

typedef struct {
    const County *county;
    Point point;
} Place;

typedef struct {
    Dice dice;
    Place home;
} Person;

/* Call it once, before anything below. */
void people_prepare(const Request *request);

/* The same person for the same number, on any day. */
Person person_numbered(int number);

/* For an instant of the requested days. */
Place person_at(const Person *person, Instant instant);
