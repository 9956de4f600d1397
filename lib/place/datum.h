/* The three ways in which maps of China give a position. GPS gives WGS-84. Public maps must use
 * GCJ-02, which lies some hundred metres off, and Baidu shifts that again to BD-09. */
#pragma once

typedef struct {
    double lon, lat; /* degrees */
} Position;

typedef enum { DATUM_WGS84, DATUM_GCJ02, DATUM_BD09 } Datum;
#define DATUM_NAMES "wgs84|gcj02|bd09"

/* Outside a rectangle around China, GCJ-02 is WGS-84. */
Position datum_convert(Position position, Datum from, Datum to);
