/* What one user has done on the last days, apart from the votes for a home and a workplace: where
 * else time was spent, and on which days. environment.h interprets them.
 * A zeroed Habits is empty. Its sets of days count from Votes.day. */
#pragma once

#include "track/clean.h"
#include "track/days.h"

/* A place where the user spent hours. It may become a regular place. */
typedef struct {
    Spot spot;
    Days days;
    int64_t spacing; /* metres to the nearest other cell that was used there; 0 if none was */
} VisitedPlace;

typedef struct {
    Days seen, at_home, at_work;
    Days on_the_road; /* with hours outside the usual environment */
    Days moving;      /* with such hours at no visited place */
} UserDays;

typedef struct {
    UserDays days;
    ARRAY(VisitedPlace) places;
    Spot only_place;    /* where the user was first seen; no place once the user has moved */
    WeightList weights; /* scratch */
} Habits;

/* Moves on by some days, and forgets what is then too old. */
void habits_age(Habits *habits, int64_t by);

/* These take the cleaner's round as today's. A home or workplace may be no place. */
void note_days(Habits *habits, const Cleaner *cleaner, const Spot *home, const Spot *work);
void note_places(Habits *habits, const Cleaner *cleaner, const Spot *except_near);

void habits_clear(Habits *habits); /* keeps the memory */
void habits_free(Habits *habits);
