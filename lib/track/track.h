/* Following one user after another through a feed, a day at a time:
 *
 *     Track track = track_open(feed, records);
 *     while (next_user(&track))
 *         while (next_day(&track))
 *             ...
 *     track_close(&track);
 *
 * Many days in one pass and one day upon a saved track are thus the same work. Only one day of
 * one user is in memory. */
#pragma once

#include "track/environment.h"
#include "track/feed.h"

typedef struct {
    /* Of the user. */
    Buf name;
    Buf saved; /* what the command gave feed_put_saved; it then calls track_resume */
    Usual given;
    Zone number_city; /* four digits; 0 if unknown */

    /* Of the day, once next_day has taken its round. */
    Day day;
    Cleaner cleaner;
    Stays stays;
    Instant known; /* no clean sighting that is yet to come will be timed before it */
    History history;
    Environment environment; /* as of the end of the day before */
    Votes votes;
    Habits habits;

    bool needs_next_day; /* for the command to set: run it even if nothing happens on it */

    Feed *feed;
    Merge *records;
    const Record *next;
    bool started, has_sightings_today;
} Track;

Track track_open(Feed *feed, Merge *records); /* its thread takes the feed's rules */
void track_close(Track *track);

/* Moves to the next user who has a sighting or a saved state. Take all days of a user first. */
bool next_user(Track *track);

/* The cleaner, stays, votes and habits have been put back as they were at the end of this day. */
void track_resume(Track *track, Day day);

/* Days on which nothing can happen are passed over, but not the feed's last. */
bool next_day(Track *track);

/* After the last day: a round of the sightings that were held back. What it closes is not sure
 * to have ended. */
void track_flush(Track *track);

Usual track_usual_places(Track *track); /* as of the end of the day */

bool track_seen_recently(const Track *track); /* within the days that vote */
