/* Grid cells and distance. A grid id is X * 10^8 + Y * 100 + Z * 10, where X and Y are the cell's
 * south-west corner in units of 0.0001 degree, and Z stands for the length of its side. */
#pragma once

#include "bytes/buf.h"
#include "bytes/digits.h"

typedef uint64_t Grid;

typedef struct {
    int32_t x, y; /* longitude and latitude, in 0.0001 degree */
} Point;

enum { GRID_LEAST_X = 100000, GRID_MOST_X = 1800000, GRID_MOST_Y = 900000, GRID_PER_X = 100000000 };

/* The side that a Z stands for, or 0. */
static inline int32_t grid_side(unsigned z)
{
    static const int32_t sides[] = {
        [1] = 10, [2] = 20, [4] = 50, [5] = 100, [6] = 200, [8] = 500, [9] = 1000};
    return z < COUNT(sides) ? sides[z] : 0;
}

/* True only for a valid id. */
static inline bool grid_parse(Str text, Grid *grid)
{
    uint64_t front, back;
    if (text.n - 14 > 1 || text.s[0] == '0' || !eight_digits(text.s, &front) ||
        !eight_digits(text.s + text.n - 8, &back))
        return false;
    uint64_t x = digits_value(front << 8 * (16 - text.n)), rest = digits_value(back);
    *grid = x * GRID_PER_X + rest;
    return x <= GRID_MOST_X && rest / 100 <= GRID_MOST_Y && back >> 56 == 0 &&
           grid_side((uint8_t)(back >> 48));
}

extern const char NOT_A_GRID[];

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
