/* Whatever is accepted must give good fields, and polygons that GEOS can work with. */
#include <assert.h>

#include "harness.h"
#include "place/geojson.h"

static Areas areas;

static void read_areas(void *path)
{
    areas = (Areas){0};
    geojson_read(&areas, path);
}

void trial(Str input)
{
    static GEOSContextHandle_t geos;
    if (!geos)
        geos = geos_open();
    if (survive(read_areas, (void *)as_file(input)))
        return;
    ARRAY_EACH (feature, &areas.features) {
        assert_field(feature_field(feature, "id"));
        for (size_t i = 0; i < feature->keys.n; i++)
            assert_field(feature_field(feature, feature->keys.name[i]));
    }
    ARRAY_EACH (polygon, &areas.polygons) {
        assert(polygon->feature < areas.features.n);
        assert(GEOSGeomTypeId_r(geos, polygon->shape) == GEOS_POLYGON);
        assert(!GEOSisEmpty_r(geos, polygon->shape));
    }
}
