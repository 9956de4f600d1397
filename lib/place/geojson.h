/* The areas of a GeoJSON file (RFC 7946), which may hold several documents. Points, lines and
 * heights are passed over. */
#pragma once

#include "place/areas.h"

/* A file that has a fault, or no polygon, ends the process with a message. */
void geojson_read(Areas *areas, const char *path);
