/* The areas of a GeoJSON file (RFC 7946), as polygons of GEOS with their features' properties.
 * Points, lines and heights are passed over. What is read is never freed, and threads may share it.
 */
#pragma once

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include "bytes/array.h"
#include "bytes/names.h"

typedef struct {
    Names keys;           /* of its properties, each once */
    ARRAY(char *) fields; /* their values; a number is spelt as in the file */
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
} Areas;

/* A file that has a fault, or no polygon, ends the process with a message. */
void geojson_read(Areas *areas, const char *path);

Str feature_field(const Feature *feature, const char *key); /* NULL_FIELD if it has none */

/* A context for one thread, in which an error of GEOS ends the process. */
GEOSContextHandle_t geos_open(void);
