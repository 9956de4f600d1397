/* Which features of a GeoJSON file hold a position. A border belongs to its feature.
 * An atlas is never freed. */
#pragma once

#include "place/datum.h"
#include "place/geojson.h"

typedef ARRAY(uint32_t) IndexList;

typedef struct {
    Areas areas;
    Datum datum;
    Position least, most; /* the corners of a rectangle around all areas */
    GEOSSTRtree *tree;    /* of the polygons */
    struct Finder *finders;
} Atlas;

void atlas_open(Atlas *atlas, const char *path, Datum datum, size_t threads);

/* The indexes, rising, of the features that hold a position or come within `metres` of it. The
 * position is in the atlas's datum. The list lasts until the next call with that worker, which is
 * below `threads`; no two calls at once have the same. */
const IndexList *atlas_find(const Atlas *atlas, size_t worker, Position position, double metres);
