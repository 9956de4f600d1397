/* Where someone was seen, and which of several such places weighs most. */
#pragma once

#include <stdlib.h>

#include "bytes/array.h"
#include "place/county.h"
#include "place/grid.h"
#include "rows/writer.h"
#include "values/instant.h"

typedef struct {
    Grid grid; /* 0 for no place */
    Point centre;
    Zone county; /* 0 if unknown */
} Spot;

typedef struct {
    Instant time;
    Spot spot;
} Sighting;

typedef ARRAY(Sighting) SightingList;

static inline Spot spot_at(Grid grid, Zone county)
{
    return (Spot){grid, grid_centre(grid), county};
}

static inline int spot_compare(const Spot *a, const Spot *b)
{
    return a->grid != b->grid ? ORDER(a->grid, b->grid) : ORDER(a->county, b->county);
}

static inline double spot_distance(const Spot *a, const Spot *b)
{
    return point_distance(a->centre, b->centre);
}

static inline bool spots_within(const Spot *a, const Spot *b, double metres)
{
    return points_within(a->centre, b->centre, metres);
}

/* Likewise, but the place may be no place, which nothing is near. */
static inline bool is_near(const Spot *place, const Spot *spot, double metres)
{
    return place->grid && spots_within(place, spot, metres);
}

/* The seconds that two periods have in common. */
static inline Instant overlap(Instant first, Instant last, Instant from, Instant to)
{
    return GREATER(LESSER(last, to) - GREATER(first, from), 0);
}

typedef struct {
    Spot spot;
    int64_t weight;
} Weight;

typedef ARRAY(Weight) WeightList;

/* A long list may come to hold a spot more than once, until merge_weights. */
void add_weight(WeightList *weights, const Spot *spot, int64_t weight);
void merge_weights(WeightList *weights); /* also sorts them by spot */

/* The weights within some distance of one of them. */
typedef struct {
    Spot middle, heaviest;
    int64_t weight;
} Cluster;

/* May merge and reorder the weights. All zero if there are no weights. Ties go to the lower id. */
Cluster heaviest_cluster(WeightList *weights, double metres);

/* These write fields, and NULL for what is unknown. */
void put_zone(Rows *out, Zone zone);
void put_spot(Rows *out, const Spot *spot); /* its cell and its county */
void put_time(Rows *out, Instant time);
