#include "place/atlas.h"

#include <math.h>
#include <stdlib.h>

/* GEOS builds a polygon's index at its first use, without a lock. So each thread has its own copy
 * of the polygons that it needs. */
typedef struct {
    GEOSGeometry *shape;
    const GEOSPreparedGeometry *prepared;
} Copy;

typedef struct Finder {
    APART const Atlas *atlas;
    GEOSContextHandle_t geos;
    Copy *copies;         /* by polygon */
    GEOSGeometry *sought; /* a point, or a circle around it */
    IndexList found;
} Finder;

static const GEOSPreparedGeometry *prepared(Finder *finder, const Polygon *polygon)
{
    Copy *copy = &finder->copies[polygon - finder->atlas->areas.polygons.item];
    if (!copy->shape) {
        copy->shape = GEOSGeom_clone_r(finder->geos, polygon->shape);
        copy->prepared = GEOSPrepare_r(finder->geos, copy->shape);
    }
    return copy->prepared;
}

static void try_polygon(void *item, void *context)
{
    const Polygon *polygon = item;
    Finder *finder = context;
    ARRAY_EACH (feature, &finder->found)
        if (*feature == polygon->feature)
            return;
    if (GEOSPreparedIntersects_r(finder->geos, prepared(finder, polygon), finder->sought))
        *ARRAY_PUSH(&finder->found) = polygon->feature;
}

static int by_index(const void *a, const void *b)
{
    return ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* A circle on the ground is an ellipse in degrees. Its sides fall short of it by 0.12% at most. */
static GEOSGeometry *make_circle(GEOSContextHandle_t geos, Position centre, double metres)
{
    enum { SIDES = 64, METRES_PER_DEGREE = 111319 };
    double north = metres / METRES_PER_DEGREE, east = north / cos(centre.lat * M_PI / 180);
    GEOSCoordSequence *ring = GEOSCoordSeq_create_r(geos, SIDES + 1, 2);
    for (unsigned i = 0; i <= SIDES; i++) {
        double angle = 2 * M_PI * (i % SIDES) / SIDES;
        GEOSCoordSeq_setXY_r(geos, ring, i, centre.lon + east * cos(angle),
                             centre.lat + north * sin(angle));
    }
    return GEOSGeom_createPolygon_r(geos, GEOSGeom_createLinearRing_r(geos, ring), NULL, 0);
}

const IndexList *atlas_find(const Atlas *atlas, size_t worker, Position position, double metres)
{
    Finder *finder = &atlas->finders[worker];
    finder->found.n = 0;
    if (metres > 0)
        finder->sought = make_circle(finder->geos, position, metres);
    else
        finder->sought = GEOSGeom_createPointFromXY_r(finder->geos, position.lon, position.lat);
    GEOSSTRtree_query_r(finder->geos, atlas->tree, finder->sought, try_polygon, finder);
    GEOSGeom_destroy_r(finder->geos, finder->sought);
    if (finder->found.n > 1)
        qsort(finder->found.item, finder->found.n, sizeof(uint32_t), by_index);
    return &finder->found;
}

void atlas_open(Atlas *atlas, const char *path, Datum datum, size_t threads)
{
    enum { NODE_CAPACITY = 10 };
    *atlas = (Atlas){.datum = datum, .least = {INFINITY, INFINITY}, .most = {-INFINITY, -INFINITY}};
    geojson_read(&atlas->areas, path);
    atlas->finders = allocate_apart(threads, sizeof(Finder));
    for (size_t i = 0; i < threads; i++)
        atlas->finders[i] = (Finder){.atlas = atlas,
                                     .geos = geos_open(),
                                     .copies = allocate(atlas->areas.polygons.n, sizeof(Copy))};

    GEOSContextHandle_t geos = atlas->finders[0].geos;
    atlas->tree = GEOSSTRtree_create_r(geos, NODE_CAPACITY);
    ARRAY_EACH (polygon, &atlas->areas.polygons) {
        Position least, most;
        GEOSSTRtree_insert_r(geos, atlas->tree, polygon->shape, polygon);
        GEOSGeom_getXMin_r(geos, polygon->shape, &least.lon);
        GEOSGeom_getYMin_r(geos, polygon->shape, &least.lat);
        GEOSGeom_getXMax_r(geos, polygon->shape, &most.lon);
        GEOSGeom_getYMax_r(geos, polygon->shape, &most.lat);
        atlas->least =
            (Position){fmin(atlas->least.lon, least.lon), fmin(atlas->least.lat, least.lat)};
        atlas->most = (Position){fmax(atlas->most.lon, most.lon), fmax(atlas->most.lat, most.lat)};
    }
    atlas_find(atlas, 0, atlas->least, 0); /* the first query builds the tree; others only read */
}
