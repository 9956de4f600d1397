/* A user's usual environment on one day: the home, the workplace and the regular places, as the
 * days before show them. A trip is time spent outside it. */
#pragma once

#include "track/votes.h"

typedef enum {
    AWAY,
    NEAR_HOME,
    AT_WORK,
    AT_REGULAR_PLACE,
    WITHIN_TOWER_SPACING, /* of the workplace or a regular place */
    ON_THE_ROAD,          /* away, but at work */
    DEVICE,
    NO_HOME,
} Position;

typedef struct {
    Spot spot;
    double metres;       /* its radius */
    double tower_metres; /* how far away a tower that serves it may be */
    Position position;
    bool is_sure; /* so that earlier visits to it were no trips either */
} Area;

typedef struct {
    Usual usual;
    ARRAY(Area) areas; /* besides home and workplace */
    bool is_device;
    bool is_newcomer;    /* has no home, and is seldom in the feed */
    bool works_on_road;  /* is away on most workdays */
    bool is_road_day;    /* and works on this day */
    bool is_sure_driver; /* on nearly all, so that earlier workdays were no trips either */
} Environment;

/* For the day of the history. The votes and habits are as of the day before. */
void find_environment(Environment *environment, Votes *votes, const Habits *habits,
                      const Usual *given, const History *history);

/* By place alone: never ON_THE_ROAD or DEVICE. */
Position position_of(const Environment *environment, const Spot *spot);

/* The same, but without the regular places that may be chance. */
Position sure_position_of(const Environment *environment, const Spot *spot);

/* Notes whether the cleaner's round has hours outside the environment. After note_places. */
void note_road_days(Habits *habits, const Environment *environment, const Cleaner *cleaner);
