/* Where a row goes. One that belongs to the day being run goes to its own table. One that belongs
 * to an earlier day goes to the revisions, which have the columns of all those tables. */
#pragma once

#include "rows/writer.h"
#include "track/days.h"

typedef enum {
    TRIPS,
    STAYS,
    PLACES,
    VISITORS,
    FLOWS,
    PRESENCE,
    STATE,
    REVISIONS,
    TABLES
} TableKind;

#define TRIP_COLUMNS \
    "mdn,first_time,last_time,hours,max_distance,nights,transit_nights,home_county_id,main_county_id"
#define VISITOR_COLUMNS \
    "mdn,trip_time,home_county_id,level,zone_id,max_distance,arrivals,visitor,nights,same_day_trips,overnight_trips,hours,seen_hour,closed_hour"
#define FLOW_COLUMNS "mdn,level,kind,from_zone_id,to_zone_id,trip_time"
#define PRESENCE_COLUMNS "county_id,hour,residents,visitors,others"

/* What a row of the revisions does to its day. */
typedef enum {
    ADD_TRIP,
    ADD_VISITOR,
    ADD_FLOW,
    ADD_PRESENCE,
    TAKE_BACK, /* its fields are mdn and trip_time */
    WARM_UP,   /* this and the next have no fields */
    END_WARM_UP,
    CHANGES
} Change;

/* Prepares for put_revision, before any thread starts. The caller owns the text. */
char *revision_columns(void);

/* `fields` is a row that is still open, with the columns of the change. It is emptied. */
void put_revision(Rows *out, Change change, Day day, Day today, Rows *fields);

typedef struct {
    Rows *out[TABLES]; /* for a table that is not wanted, rows that the caller throws away */
    Rows row;          /* for the caller to fill, and leave open */
    const History *history;
    Day oldest; /* the first day that can be revised */
} Ledger;

/* The day whose tables take what happened at this time: its own, unless that one was lost. */
Day ledger_day(const Ledger *ledger, Instant time);

/* Books the ledger's row. It is dropped if its day can no longer be revised. */
void ledger_put(Ledger *ledger, Change change, Day day);
