/* The polygons of a GeoJSON file, with few enough points for the map in a report. Each ring is a
 * row: the zone's property, and its points as "LON,LAT LON,LAT ...". A hole is a ring too. */
#include <math.h>
#include <stdio.h>

#include "place/datum.h"
#include "place/geojson.h"
#include "rows/options.h"

/* A ring moves by at most this share of its polygon's size, or by this many degrees. */
static const double TOLERATED_SHARE = 1.0 / 150, TOLERATED_DEGREES = 0.001;

static const char *property;
static int zones_datum, datum;
static GEOSContextHandle_t geos;

static const Option options[] = {
    {"take", "PROPERTY", "the property that names a zone", take_text, &property, 0},
    {"zones-datum", DATUM_NAMES, "the datum of the file", take_choice, &zones_datum, 0},
    {"datum", DATUM_NAMES, "the datum of the output", take_choice, &datum, 0},
    {0},
};

static void print_ring(Str zone, const GEOSGeometry *ring)
{
    const GEOSCoordSequence *points = GEOSGeom_getCoordSeq_r(geos, ring);
    unsigned count;
    GEOSCoordSeq_getSize_r(geos, points, &count);
    printf("%.*s\t", SHOW(zone));
    for (unsigned i = 0; i < count; i++) {
        Position point;
        GEOSCoordSeq_getXY_r(geos, points, i, &point.lon, &point.lat);
        point = datum_convert(point, (Datum)zones_datum, (Datum)datum);
        printf("%s%.3f,%.3f", i ? " " : "", point.lon, point.lat);
    }
    putchar('\n');
}

static double tolerance_for(const GEOSGeometry *shape)
{
    double area;
    GEOSArea_r(geos, shape, &area);
    return fmax(sqrt(area) * TOLERATED_SHARE, TOLERATED_DEGREES);
}

static void print_polygon(Str zone, const GEOSGeometry *shape)
{
    GEOSGeometry *simple = GEOSTopologyPreserveSimplify_r(geos, shape, tolerance_for(shape));
    print_ring(zone, GEOSGetExteriorRing_r(geos, simple));
    for (int i = 0; i < GEOSGetNumInteriorRings_r(geos, simple); i++)
        print_ring(zone, GEOSGetInteriorRingN_r(geos, simple, i));
    GEOSGeom_destroy_r(geos, simple);
}

int main(int argc, char **argv)
{
    static Names files;
    static Areas areas;
    program_name = "outlines";
    options_parse(options, argc, argv, &files);
    if (!property || files.n != 1)
        die_usage("usage: outlines --take PROPERTY [--zones-datum DATUM] [--datum DATUM] FILE");
    geojson_read(&areas, files.name[0]);
    if (!areas_have(&areas, property))
        die("%s: no zone has a property %s", files.name[0], property);

    geos = geos_open();
    printf("%s\tring\n", property);
    ARRAY_EACH (polygon, &areas.polygons) {
        const Feature *feature = &areas.features.item[polygon->feature];
        print_polygon(feature_field(feature, property), polygon->shape);
    }
    if (fclose(stdout))
        die_errno("cannot write standard output");
    return 0;
}
