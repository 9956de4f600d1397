/* All that a step has read of its users, brought together by user and in time order within bounded
 * memory. track.h follows each of them through it. Two steps that are handed the same rows share
 * their feed, so the rows are shuffled only once. */
#pragma once

#include "groups/lists.h"
#include "groups/shuffle.h"
#include "steps/step.h"
#include "track/coverage.h"
#include "track/votes.h"

typedef struct Feed {
    /* For the step to set. */
    Command *command;
    Rules rules;
    bool needs_county;    /* a row without one is bad */
    bool is_followed;     /* by a Track; the rest is for that */
    Instant since, until; /* only sightings from `since` and before `until` are used */
    bool keeps_later;     /* later ones are kept too, to be saved */
    Str only;             /* if set, the one user to keep and explain, as a field */
    bool votes;           /* homes and workplaces are to be detected */
    Coverage *coverage;   /* if set, it is filled from the sightings */

    size_t mdn, start_time, grid_id, county_id; /* columns; the last may be NOT_FOUND */
    Shuffle *records;
    bool is_guest;               /* another step puts the sightings there */
    struct Times *times;         /* for each worker */
    Table delivered;             /* the Days of which there is a row, as keys */
    Table cities;                /* by name, of Zone */
    Table calendar;              /* by Day, of bool */
    ARRAY(Reader *) side_inputs; /* the inputs that are not sightings */
    Instant complete_until;      /* all sightings before it are in */
    atomic_uint_least64_t noise_counts[NOISE_KINDS];
} Feed;

#define FEED(of)                                             \
    {                                                        \
        .command = (of), .since = -FOREVER, .until = FOREVER \
    }

static inline bool feed_wants_user(const Feed *feed, Str user)
{
    return !feed->only.s || str_equal(user, feed->only);
}

static inline bool feed_wants_time(const Feed *feed, Instant time)
{
    return time >= feed->since && (time < feed->until || feed->keeps_later);
}

/* An option whose target is an Instant: the midnight that ends the day given. */
void take_day_end(const Option *option, const char *argument);

/* The calls come in this order. `memory` is the feed's share of the step's. */
void feed_open(Feed *feed, Step *step, size_t memory);

/* These do nothing if there are no files. */
void feed_read_calendar(Feed *feed, const Names *files); /* date_id, is_workday */
void feed_read_cities(Feed *feed, const Names *files);   /* city_id, city; before the profiles */
void feed_read_profiles(Feed *feed, const Names *files); /* resi_*, and perhaps number_attr */
void feed_read_places(Feed *feed, const Names *files);   /* as put_usual writes them */

/* For a table of the step's own, whose rows it hands to feed_put_saved. */
Reader *feed_open_side(Feed *feed, const Names *files);

/* Sets their rows apart in the tally, once all have been read. */
void feed_close_sides(Feed *feed);

void feed_take(const Feed *feed, Batch *batch);
void feed_reduce(Feed *feed, Reduce *reduce, void *context);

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

/* For whoever reduces. A record's value begins with its rank, most significant byte first. */
enum { RANK_SAVED, RANK_GIVEN };

/* It has them all, whatever their time. */
static inline bool is_list_of_rows(const Record *record)
{
    return load_be64(record->bytes) > RANK_GIVEN;
}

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
