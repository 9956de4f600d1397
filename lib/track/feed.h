/* All that a command has read of its users, brought together by user and in time order within
 * bounded memory. track.h follows each of them through it. */
#pragma once

#include "groups/lists.h"
#include "groups/shuffle.h"
#include "track/coverage.h"
#include "track/votes.h"

typedef struct {
    /* For the command to set. */
    Command *command;
    Instant since, until; /* only sightings from `since` and before `until` are used */
    bool keeps_later;     /* later ones are kept too, to be saved */
    Str only;             /* if set, the one user to keep, as a field */
    bool votes;           /* homes and workplaces are to be detected */
    Coverage *coverage;   /* if set, it is filled from the sightings */

    Shuffle *records;
    Table delivered;             /* the Days of which there is a row, as keys */
    Table cities;                /* by name, of Zone */
    Table calendar;              /* by Day, of bool */
    ARRAY(Reader *) side_inputs; /* the inputs that are not sightings */
    Instant complete_until;      /* all sightings before it are in */
    uint64_t late, early;
    atomic_uint_least64_t noise_counts[NOISE_KINDS];
} Feed;

#define FEED(of)                                             \
    {                                                        \
        .command = (of), .since = -FOREVER, .until = FOREVER \
    }

/* An option whose target is an Instant: the midnight that ends the day given. */
void take_day_end(const Option *option, const char *argument);

/* The calls come in this order. `memory` is the feed's share of the command's. */
void feed_open(Feed *feed, size_t memory);

/* These do nothing if there are no files. */
void feed_read_calendar(Feed *feed, const Names *files); /* date_id, is_workday */
void feed_read_cities(Feed *feed, const Names *files);   /* city_id, city; before the profiles */
void feed_read_profiles(Feed *feed, const Names *files); /* resi_*, and perhaps number_attr */
void feed_read_places(Feed *feed, const Names *files);   /* as put_usual writes them */

/* For a table of the command's own, whose rows it hands to feed_put_saved. */
Reader *feed_open_side(Feed *feed, const Names *files);

/* command_output, for columns with commas between them. It will not overwrite any input. */
void feed_output(Feed *feed, const char *path, const char *columns);

void feed_read_sightings(Feed *feed);         /* the operands */
void feed_reduce(Feed *feed, Reduce *reduce); /* its context is the feed */

/* For work functions. This one rejects a row without a user. */
static inline bool take_user(Block *block, const Row *row, size_t column, Str *user)
{
    *user = row_key(block, row, &column, 1);
    if (is_null_or_empty(*user))
        reject_row(block, row, column, "is NULL or empty");
    return !is_null_or_empty(*user);
}

/* What is saved is longer than a ListItem. */
void feed_put_saved(Feed *feed, Block *block, Str user, Str saved);

/* For days before the input that the feed had. Not while threads run. */
void feed_note_delivered(Feed *feed, Day day);

/* Moves a history, or NO_HISTORY, to a day. That is quickest from the day before. */
void feed_history(const Feed *feed, Day day, History *history);

/* For track.c. A record's value begins with its rank, most significant byte first. A record of a
 * higher rank than these is a list of rows. */
enum { RANK_SAVED, RANK_GIVEN };

/* A row's rank holds its time and its county. The rest holds its grid, and the seconds to its
 * second sighting, or 0. */
enum { COUNTY_BITS = 24, SECONDS_BITS = 16 };
#define EARLIEST_TIME (-((Instant)1 << 38)) /* before the year 0 */

typedef struct {
    Instant time, seconds;
    Grid grid;
    Zone county;
} FeedRow;

static inline void row_pack(ListItem *item, FeedRow row)
{
    store_be64(item->rank, (uint64_t)(row.time - EARLIEST_TIME) << COUNTY_BITS | row.county);
    store_be64(item->rest, row.grid << SECONDS_BITS | (uint64_t)row.seconds);
}

static inline FeedRow row_unpack(const ListItem *item)
{
    uint64_t rank = load_be64(item->rank), rest = load_be64(item->rest);
    return (FeedRow){.time = (Instant)(rank >> COUNTY_BITS) + EARLIEST_TIME,
                     .county = rank % (1 << COUNTY_BITS),
                     .grid = rest >> SECONDS_BITS,
                     .seconds = rest % (1 << SECONDS_BITS)};
}

typedef struct {
    char rank[8];
    Grid grids[2]; /* of home and workplace */
    Zone counties[2];
    Zone number_city;
} GivenRecord;
