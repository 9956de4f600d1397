/* Following one user after another through a census, a day at a time:
 *
 *     Track track = track_open(census, records);
 *     while (next_user(&track))
 *         while (next_day(&track))
 *             ...
 *     track_close(&track);
 *
 * Many days in one pass and one day upon a saved track are thus the same work. Only one day of
 * one user is in memory. */
#pragma once

#include "track/census.h"

typedef struct {
    /* Of the user. */
    Buf name;
    Buf saved; /* what the command gave census_put_saved; it then calls track_resume */
    Usual given;

    /* Of the day, once next_day has taken its round. */
    Day day;
    Cleaner cleaner;
    Stays stays;
    Instant known; /* no clean sighting that is yet to come will be timed before it */
    Usual usual;   /* as of the end of the day before */
    Votes votes;

    Census *census;
    Merge *records;
    const Record *next;
    bool begun, lively;
} Track;

Track track_open(Census *census, Merge *records);
void track_close(Track *track);

bool next_user(Track *track); /* who has a sighting or was saved; once all days are taken */

/* The cleaner, stays and votes have been put back as they were at the end of this day. */
void track_resume(Track *track, Day day);

/* Days on which nothing can happen are passed over, but not the census's last. */
bool next_day(Track *track);

/* After the last day: a round of the sightings that were held back. What it closes is not sure
 * to have ended. */
void track_flush(Track *track);

bool track_is_recent(const Track *track); /* seen within the days that vote */
