/* Where someone was seen, and which of several such places weighs most. */
#pragma once

#include <stdlib.h>

#include "bytes/array.h"
#include "place/county.h"
#include "place/grid.h"
#include "rows/writer.h"
#include "values/instant.h"

/* As in array.h, but also for an array that is const. */
#undef ARRAY_EACH
#define ARRAY_EACH(each, array)                            \
    for (__typeof__(*(array)->item) *each = (array)->item; \
         (array)->n && each != (array)->item + (array)->n; each++)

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

/* No way is shorter than its northing, or longer than that and its easting on the equator. These
 * bounds settle most cases without trigonometry. */
static inline bool spots_within(const Spot *a, const Spot *b, double metres)
{
    const double least_per_unit = 11.1319, most_per_unit = 11.1320;
    int north = abs(a->centre.y - b->centre.y), east = abs(a->centre.x - b->centre.x);
    return (north + east) * most_per_unit <= metres ||
           (north * least_per_unit <= metres && spot_distance(a, b) <= metres);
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

/* The entry of a spot, added with a weight of 0 if it is new. */
Weight *weight_of(WeightList *weights, const Spot *spot);

/* The weights within some distance of one of them. */
typedef struct {
    Spot middle, heaviest;
    int64_t weight;
} Cluster;

/* All zero if there are no weights. Ties go to the lower id. */
Cluster heaviest_cluster(const WeightList *weights, double metres);

/* These write fields, and NULL for what is unknown. */
void put_zone(Rows *out, Zone zone);
void put_spot(Rows *out, const Spot *spot); /* its cell and its county */
void put_time(Rows *out, Instant time);
