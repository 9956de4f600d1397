#include "place/areas.h"

#include "place/datum.h"
#include "rows/field.h"

static void stop_on_error(const char *message, void *context)
{
    (void)context;
    die("GEOS: %s", message);
}

GEOSContextHandle_t geos_open(void)
{
    GEOSContextHandle_t geos = GEOS_init_r();
    GEOSContext_setErrorMessageHandler_r(geos, stop_on_error, NULL);
    return geos;
}

/* A ring that only touches itself, as shapefiles draw some holes, leaves no doubt what is inside.
 * The first fault of the file is kept for the warning. */
static bool needs_repair(Areas *areas, GEOSContextHandle_t geos, const GEOSGeometry *shape)
{
    char *reason;
    GEOSGeometry *place;
    Position at;
    if (GEOSisValidDetail_r(geos, shape, GEOSVALID_ALLOW_SELFTOUCHING_RING_FORMING_HOLE, &reason,
                            &place))
        return false;
    GEOSGeomGetX_r(geos, place, &at.lon);
    GEOSGeomGetY_r(geos, place, &at.lat);
    if (!areas->first_fault)
        areas->first_fault =
            format("feature %zu, %s at [%.10g, %.10g]", areas->features.n + areas->passed_over + 1,
                   reason, at.lon, at.lat);
    GEOSFree_r(geos, reason);
    GEOSGeom_destroy_r(geos, place);
    return true;
}

/* What the outer ring goes round stays inside, however often it does, and holes stay outside. */
static GEOSGeometry *repair(GEOSContextHandle_t geos, GEOSGeometry *shape)
{
    GEOSMakeValidParams *how = GEOSMakeValidParams_create_r(geos);
    GEOSMakeValidParams_setMethod_r(geos, how, GEOS_MAKE_VALID_STRUCTURE);
    GEOSMakeValidParams_setKeepCollapsed_r(geos, how, false);
    GEOSGeometry *valid = GEOSMakeValidWithParams_r(geos, shape, how);
    GEOSMakeValidParams_destroy_r(geos, how);
    GEOSGeom_destroy_r(geos, shape);
    return valid;
}

void areas_add_polygon(Areas *areas, GEOSContextHandle_t geos, GEOSGeometry *shape)
{
    if (needs_repair(areas, geos, shape)) {
        shape = repair(geos, shape);
        areas->repaired++;
    }
    for (int i = 0; i < GEOSGetNumGeometries_r(geos, shape); i++) {
        const GEOSGeometry *part = GEOSGetGeometryN_r(geos, shape, i);
        if (GEOSGeomTypeId_r(geos, part) == GEOS_POLYGON && !GEOSisEmpty_r(geos, part))
            *ARRAY_PUSH(&areas->polygons) =
                (Polygon){GEOSGeom_clone_r(geos, part), (uint32_t)areas->features.n};
    }
    GEOSGeom_destroy_r(geos, shape);
}

bool areas_have(const Areas *areas, const char *key)
{
    return names_find(&areas->keys, str(key)) != NOT_FOUND ||
           (areas->has_ids && strcmp(key, "id") == 0);
}

Str feature_field(const Feature *feature, const char *key)
{
    size_t place = names_find(&feature->keys, str(key));
    Str field = place == NOT_FOUND ? NULL_FIELD : str(feature->fields.item[place]);
    if (is_null(field) && feature->id && strcmp(key, "id") == 0)
        return str(feature->id);
    return field;
}
