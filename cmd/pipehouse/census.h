/* How the rows of a partition are spread over feeds, groups and hours. A sample of them is counted
 * when it is built (sample.h). The counts stand in its manifest, and so outlive its rows. */
#pragma once

#include "expected.h"
#include "groups/table.h"
#include "warehouse/partition.h"

enum { HOURS = 24, NO_HOUR = HOURS, OTHER_DAY, SLOTS };

typedef uint32_t Slots; /* a bit for each */

typedef struct {
    uint64_t rows[SLOTS];
} Spread;

/* A slice is named FEED, a tab, GROUP. An empty feed or group stands for all. */
#define WHOLE_TABLE STR("\t")

typedef struct Census {
    Partition *partition; /* in a table of hours, that of a day */
    const char *source;   /* the manifest's text that it was read from */
    bool has_data;
    bool is_comparable; /* it was counted by the columns that the schema names now */
    bool has_feeds;
    bool is_of_few; /* people, whose days are not alike however many rows they have */
    uint64_t rows;
    double weight;       /* a counted row stands for so many */
    int until;           /* the full hour that its rows reach, or -1 if they have no times */
    Slots absent;        /* in a table of hours, those that have no partition */
    Table slices;        /* a Spread for each */
    const char *verdict; /* for delivery.c, once it is known; "" if nothing is lacking */
    struct Census *earlier;
} Census;

/* These are kept. A day of hours is read once, so ask for it only when no job runs. */
Census *census_of(const Definition *table, const char *key);
Census *census_before(Census *census); /* of the day, month or year before */

const Spread *census_slice(const Census *census, Str name); /* zeros if there is none */
Spread *slice_to_fill(Table *slices, Str feed, Str group);  /* until the next call */

void add_spread(Spread *sum, const Spread *more);
uint64_t rows_in_slots(const Spread *spread, Slots slots);

#define ALL_SLOTS (((Slots)1 << SLOTS) - 1)
#define OWN_SLOTS (((Slots)1 << OTHER_DAY) - 1)
