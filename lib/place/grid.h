/* Grid cells and distance. A grid id is X * 10^8 + Y * 100 + Z * 10, where X and Y are the cell's
 * south-west corner in units of 0.0001 degree, and Z stands for the length of its side. */
#pragma once

#include "bytes/buf.h"

typedef uint64_t Grid;

typedef struct {
    int32_t x, y; /* longitude and latitude, in 0.0001 degree */
} Point;

bool grid_parse(Str text, Grid *grid); /* true only for a valid id */
extern const char NOT_A_GRID[];

/* The side that a Z stands for, or 0. */
int32_t grid_side(unsigned z);

/* The cell of a valid Z that holds a point. False where ids do not reach: west of 10 E, south of
 * the equator. */
bool grid_at(Point point, unsigned z, Grid *grid);

Point grid_centre(Grid grid);

/* Metres along a sphere of radius 6,378,137 m, by the haversine. */
double point_distance(Point a, Point b);
double degrees_distance(double lon_a, double lat_a, double lon_b, double lat_b);

typedef struct {
    Point least, most;
} Box;

/* It holds the centre of every cell within that distance, and somewhat more. */
Box box_around(Point point, double metres);

void put_grid(Buf *out, Grid grid);
void put_degrees(Buf *out, int32_t coordinate); /* with four decimals */
