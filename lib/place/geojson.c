/* GEOS has a reader of its own, but it drops the properties and refuses a third coordinate. */
#include "place/geojson.h"

#include <math.h>
#include <stdlib.h>

#include "packed/source.h"
#include "place/datum.h"
#include "json/parse.h"

enum { MOST_BYTES = 1 << 30 };

enum { TYPE, FEATURES, ID, PROPERTIES, GEOMETRY, GEOMETRIES, COORDINATES, CRS, MEMBERS };
static const char *const MEMBER_PATHS[MEMBERS] = {
    "$.type",     "$.features",   "$.id",          "$.properties",
    "$.geometry", "$.geometries", "$.coordinates", "$.crs.properties.name",
};

typedef ARRAY(JsonValue) ValueList;

typedef struct {
    Areas *areas;
    const char *path;
    char *crs;     /* its name, or NULL */
    size_t number; /* of the feature that is being read, from 1; else 0 */
    GEOSContextHandle_t geos;
    JsonParser parser;
    JsonPaths object, array;
    size_t member_slots[MEMBERS], item_slot;
    ARRAY(Position) ring;
} Reading;

_Noreturn static void refuse(const Reading *reading, const char *fault)
{
    if (reading->number)
        die("%s: feature %zu: %s", reading->path, reading->number, fault);
    die("%s: %s", reading->path, fault);
}

/* The parser wants a control character after the text, so one stands in for the next byte. */
static void parse(Reading *reading, const JsonPaths *paths, Str text)
{
    char *end = (char *)text.s + text.n, next = *end;
    *end = '\0';
    const char *fault = json_parse(&reading->parser, paths, text);
    *end = next;
    if (fault)
        refuse(reading, fault);
}

static ValueList list_items(Reading *reading, JsonValue array, const char *what)
{
    ValueList items = {0};
    if (array.kind == JSON_NULL)
        return items;
    if (array.kind != JSON_ARRAY)
        refuse(reading, format("its %s are not a list", what));
    parse(reading, &reading->array, json_text(&array));
    const JsonValues *found = &reading->parser.elements;
    for (size_t i = reading->item_slot; i < found->n; i += reading->array.element.slots)
        *ARRAY_PUSH(&items) = found->item[i];
    return items;
}

/* The next three functions walk through text that is known to be valid JSON. */
static bool take(const char **text, char c)
{
    *text += strspn(*text, " \t\r\n");
    bool found = **text == c;
    *text += found;
    return found;
}

/* Borders that were cut from a map service's text have their numbers in quotes. */
static double take_number(const Reading *reading, const char **text)
{
    char *end;
    bool quoted = take(text, '"');
    double number = strtod(*text, &end);
    if (end == *text || !isfinite(number) || (quoted && *end != '"'))
        refuse(reading, "a ring must be a list of positions, each as [LONGITUDE, LATITUDE]");
    *text = end + quoted;
    return number;
}

static Position take_position(const Reading *reading, const char **text)
{
    Position position;
    if (!take(text, '['))
        refuse(reading, "its coordinates are not nested deeply enough for its type");
    position.lon = take_number(reading, text);
    take(text, ',');
    position.lat = take_number(reading, text);
    *text += strcspn(*text, "[]{\"");
    if (!take(text, ']'))
        refuse(reading, "a position holds more than numbers");
    return position;
}

/* Maps of the world overshoot the poles a little, and those of the Pacific pass 180. */
static void check_degrees(const Reading *reading, Position p)
{
    if (fabs(p.lon) <= 360 && fabs(p.lat) <= 90.001)
        return;
    if (fabs(p.lon) <= 90 && fabs(p.lat) <= 180)
        refuse(reading, format("[%.10g, %.10g] has longitude and latitude swapped: "
                               "GeoJSON gives the longitude first",
                               p.lon, p.lat));
    refuse(reading, format("[%.10g, %.10g] is not in degrees: the file is projected (%s). "
                           "Save it with longitudes and latitudes, as EPSG:4326",
                           p.lon, p.lat, reading->crs ? reading->crs : "it names no crs"));
}

/* Closes an open ring. NULL if it has too few positions to hold anything. */
static GEOSGeometry *read_ring(Reading *reading, JsonValue ring)
{
    const char *text = ring.s;
    if (ring.kind != JSON_ARRAY)
        refuse(reading, "its coordinates are not nested deeply enough for its type");
    reading->ring.n = 0;
    for (take(&text, '['); !take(&text, ']'); take(&text, ',')) {
        Position position = take_position(reading, &text);
        check_degrees(reading, position);
        *ARRAY_PUSH(&reading->ring) = position;
    }
    if (reading->ring.n == 0)
        return NULL;
    Position first = reading->ring.item[0], last = *ARRAY_LAST(&reading->ring);
    if (first.lon != last.lon || first.lat != last.lat)
        *ARRAY_PUSH(&reading->ring) = first;
    if (reading->ring.n < 4)
        return NULL;
    GEOSCoordSequence *positions = GEOSCoordSeq_copyFromBuffer_r(
        reading->geos, (const double *)reading->ring.item, (unsigned)reading->ring.n, false, false);
    return GEOSGeom_createLinearRing_r(reading->geos, positions);
}

static void read_polygon(Reading *reading, JsonValue coordinates)
{
    ValueList items = list_items(reading, coordinates, "coordinates");
    ARRAY(GEOSGeometry *) rings = {0};
    ARRAY_EACH (item, &items) {
        GEOSGeometry *ring = read_ring(reading, *item);
        if (ring)
            *ARRAY_PUSH(&rings) = ring;
    }
    if (rings.n)
        areas_add_polygon(reading->areas, reading->geos,
                          GEOSGeom_createPolygon_r(reading->geos, rings.item[0], rings.item + 1,
                                                   (unsigned)rings.n - 1));
    ARRAY_FREE(&rings);
    ARRAY_FREE(&items);
}

static void read_each(Reading *reading, JsonValue array, const char *what,
                      void (*read)(Reading *, JsonValue))
{
    ValueList items = list_items(reading, array, what);
    ARRAY_EACH (item, &items)
        read(reading, *item);
    ARRAY_FREE(&items);
}

/* Returns the object's type. That of null and of {} is empty, and they have no members. */
static Str read_members(Reading *reading, JsonValue object, JsonValue members[static MEMBERS])
{
    for (size_t i = 0; i < MEMBERS; i++)
        members[i] = JSON_NOTHING;
    if (object.kind == JSON_NULL)
        return STR("");
    if (object.kind == JSON_OBJECT) {
        const char *inside = object.s + 1;
        parse(reading, &reading->object, json_text(&object));
        if (take(&inside, '}'))
            return STR("");
        for (size_t i = 0; i < MEMBERS; i++)
            members[i] = reading->parser.values.item[reading->member_slots[i]];
    }
    if (members[TYPE].kind != JSON_STRING || members[TYPE].n == 0)
        refuse(reading, "not GeoJSON: an object with a \"type\" is expected");
    return json_text(&members[TYPE]);
}

static void read_geometry(Reading *reading, JsonValue geometry)
{
    JsonValue members[MEMBERS];
    Str type = read_members(reading, geometry, members);
    if (str_equal(type, STR("Polygon")))
        read_polygon(reading, members[COORDINATES]);
    else if (str_equal(type, STR("MultiPolygon")))
        read_each(reading, members[COORDINATES], "coordinates", read_polygon);
    else if (str_equal(type, STR("GeometryCollection")))
        read_each(reading, members[GEOMETRIES], "geometries", read_geometry);
    else if (type.n && !str_ends(type, STR("Point")) && !str_ends(type, STR("LineString")))
        refuse(reading, format("not GeoJSON: it has no type \"%.*s\"", SHOW(type)));
}

/* The caller owns it. */
static char *as_field(const JsonValue *value)
{
    Buf field = {0};
    json_put_field(&field, value);
    char *copy = str_copy((Str){field.s, field.n - 1});
    buf_free(&field);
    return copy;
}

/* Of a repeated key the last counts, as everywhere in lib/json. */
static void set_property(Feature *feature, const JsonMember *member)
{
    char *key = as_field(&member->key);
    if (names_add_new(&feature->keys, str(key)))
        *ARRAY_PUSH(&feature->fields) = NULL;
    char **field = &feature->fields.item[names_find(&feature->keys, str(key))];
    free(*field);
    *field = as_field(&member->value);
    free(key);
}

static void add_feature(Reading *reading, JsonValue id, JsonValue properties)
{
    Feature feature = {.id = id.kind == JSON_NULL ? NULL : as_field(&id)};
    reading->areas->has_ids |= feature.id != NULL;
    Names *keys = &reading->areas->keys;
    JsonMembers members = {0};
    if (properties.kind == JSON_OBJECT)
        json_list_members(&reading->parser, &properties, &members);
    ARRAY_EACH (member, &members)
        if (member->depth == 0)
            set_property(&feature, member);
    for (size_t i = 0; i < feature.keys.n; i++)
        names_add_new(keys, str(feature.keys.name[i]));
    *ARRAY_PUSH(&reading->areas->features) = feature;
    ARRAY_FREE(&members);
}

/* A bare geometry counts as a feature without properties. */
static void read_feature(Reading *reading, JsonValue object)
{
    JsonValue members[MEMBERS];
    size_t polygons = reading->areas->polygons.n;
    reading->number = reading->areas->features.n + reading->areas->passed_over + 1;
    Str type = read_members(reading, object, members);
    read_geometry(reading, str_equal(type, STR("Feature")) ? members[GEOMETRY] : object);
    if (reading->areas->polygons.n > polygons)
        add_feature(reading, members[ID], members[PROPERTIES]);
    else
        reading->areas->passed_over++;
}

static void read_document(Reading *reading, Str text)
{
    JsonValue members[MEMBERS];
    reading->number = 0;
    parse(reading, &reading->object, text);
    JsonValue root = reading->parser.values.item[JSON_ROOT_SLOT];
    if (root.kind == JSON_ARRAY) {
        read_each(reading, root, "features", read_feature);
        return;
    }
    Str type = read_members(reading, root, members);
    free(reading->crs);
    reading->crs = members[CRS].kind == JSON_STRING ? str_copy(json_text(&members[CRS])) : NULL;
    if (str_equal(type, STR("FeatureCollection")))
        read_each(reading, members[FEATURES], "features", read_feature);
    else
        read_feature(reading, root);
}

/* The text up to the end of its first object or list, or of a first line that begins none. Whether
 * that is JSON is for the parser to say. */
static Str first_document(Str text)
{
    size_t depth = 0;
    bool in_string = false, escaped = false;
    for (size_t i = 0; i < text.n; i++) {
        char c = text.s[i];
        if (in_string) {
            in_string = escaped || c != '"';
            escaped = !escaped && c == '\\';
        } else if (c == '"') {
            in_string = true;
        } else if (c == '{' || c == '[') {
            depth++;
        } else if (depth ? (c == '}' || c == ']') && --depth == 0 : c == '\n') {
            return (Str){text.s, i + 1};
        }
    }
    return text;
}

/* Between documents stand white space, RFC 8142's separator, and the marks of joined files. */
static Str without_separators(Str text)
{
    for (size_t before = SIZE_MAX; text.n != before;) {
        before = text.n;
        text = without_byte_order_mark(str_after(text, strspn(text.s, " \t\r\n\x1e")));
    }
    return text;
}

static Buf read_unpacked(const Reading *reading)
{
    Source *source = source_open(reading->path);
    Chunk chunk = {0};
    while (!chunk.last) {
        source_claim(source, &chunk, 1 << 20);
        source_fill(source, &chunk);
        if (chunk.fault)
            refuse(reading, chunk.fault);
        if (chunk.text.n > MOST_BYTES)
            refuse(reading, "the file is larger than the limit of 1 GiB");
    }
    source_close(source);
    Buf text = {0};
    buf_swap(&text, &chunk.text);
    chunk_free(&chunk);
    *buf_room(&text, 1) = '\0';
    return text;
}

void geojson_read(Areas *areas, const char *path)
{
    static Reading reading;
    reading = (Reading){.areas = areas, .path = path, .geos = geos_open()};
    json_paths_init(&reading.object);
    for (size_t i = 0; i < MEMBERS; i++)
        json_paths_add(&reading.object, MEMBER_PATHS[i], &reading.member_slots[i]);
    json_paths_init(&reading.array);
    json_paths_explode(&reading.array, "$");
    json_paths_add(&reading.array, "@", &reading.item_slot);

    Buf file = read_unpacked(&reading);
    Str text = buf_str(&file);
    if (!utf8_valid(text))
        refuse(&reading, "not UTF-8, as GeoJSON must be: convert it with iconv");

    while ((text = without_separators(text)).n) {
        Str document = first_document(text);
        read_document(&reading, document);
        text = str_after(text, document.n);
    }
    if (areas->polygons.n == 0)
        die("%s: there is no polygon in it; points and lines hold nothing", path);
    buf_free(&file);
}
