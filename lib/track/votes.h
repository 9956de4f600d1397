/* One user's home and workplace, chosen by the nights and workdays of the last weeks.
 * A zeroed Votes is empty. */
#pragma once

#include "track/habits.h"
#include "track/stays.h"

/* A place, and the days that voted for it. */
typedef struct {
    Spot spot;
    Days days;
} Candidate;

typedef ARRAY(Candidate) CandidateList;

typedef struct {
    Day day;            /* from which its sets of days count */
    Spot detected_home; /* it stands until it is overruled; no place if there is none */
    CandidateList home, work;
    Days workdays;      /* on which the user was seen near home */
    StayList evening;   /* those that have closed, and reach into the coming night */
    WeightList shift;   /* the seconds of a workday that has had too few to vote */
    WeightList weights; /* scratch */
} Votes;

typedef struct {
    Spot spot; /* no place if it is unknown */
    bool given;
    int votes;
} UsualPlace;

typedef struct {
    UsualPlace home, work;
} Usual;

/* Moves on to a day, and forgets what is then too old. */
void votes_age(Votes *votes, Habits *habits, Day day);

/* These cast the votes of Votes.day, from its round. The night is the one that ended on it. */
void vote_for_home(Votes *votes, const Stays *stays, const Cleaner *cleaner);
void vote_for_work(Votes *votes, const Cleaner *cleaner, const Spot *home, bool is_workday);

/* `delivered` is the days that vote and that the feed has. */
Usual usual_places(Votes *votes, const UserDays *days, const Usual *given, Days delivered);

/* Makes the home of usual_places the one that later nights have to overrule. */
void keep_home(Votes *votes, UserDays *days, const UsualPlace *home, const UsualPlace *given);

Days nights_near(const Votes *votes, const Spot *spot);
bool has_most_nights(const Votes *votes, const Spot *spot);

#define USUAL_COLUMNS \
    "mdn,home_grid_id,home_county_id,home_source,home_votes,work_grid_id,work_county_id,work_source,work_votes"

void put_usual(Rows *out, Str user, const Usual *usual); /* a whole row */

void votes_clear(Votes *votes); /* keeps the memory */
void votes_free(Votes *votes);
