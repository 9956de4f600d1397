/* Features with their properties, and their polygons as shapes of GEOS. They are never freed, and
 * threads may share them. */
#pragma once

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include "bytes/array.h"
#include "bytes/names.h"

typedef struct {
    Names keys;           /* of its properties, each once */
    ARRAY(char *) fields; /* their values; a number is spelt as in the file */
    char *id;             /* its own, beside the properties, or NULL */
} Feature;

typedef struct {
    GEOSGeometry *shape; /* valid, and in degrees */
    uint32_t feature;
} Polygon;

typedef struct {
    ARRAY(Feature) features; /* those that have a polygon, in the file's order */
    ARRAY(Polygon) polygons; /* likewise; those of one feature may touch or overlap */
    Names keys;              /* of all their properties, each once */
    size_t passed_over;      /* features that have no polygon */
    size_t repaired;         /* polygons that were not valid */
    char *first_fault;       /* which of those came first, and what was wrong with it */
    bool has_ids;            /* some feature has an id of its own */
} Areas;

/* Takes over a polygon of the feature that will be added next. An invalid one is repaired, which
 * may leave several, or none. */
void areas_add_polygon(Areas *areas, GEOSContextHandle_t geos, GEOSGeometry *shape);

/* For both, a feature's own id stands in for a property "id" that is absent or null. */
bool areas_have(const Areas *areas, const char *key);
Str feature_field(const Feature *feature, const char *key); /* NULL_FIELD if it has none */

/* A context for one thread, in which an error of GEOS ends the process. */
GEOSContextHandle_t geos_open(void);
