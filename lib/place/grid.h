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

static inline Point grid_centre(Grid grid)
{
    uint32_t rest = (uint32_t)(grid % GRID_PER_X);
    int32_t half = grid_side(rest % 100 / 10) / 2;
    return (Point){(int32_t)(grid / GRID_PER_X) + half, (int32_t)(rest / 100) + half};
}

/* Metres along a sphere of radius 6,378,137 m, by the haversine. */
double point_distance(Point a, Point b);
double degrees_distance(double lon_a, double lat_a, double lon_b, double lat_b);

/* The same as point_distance(a, b) <= metres, but most cases need no trigonometry. A flat map with
 * the scale of the equator makes every distance too long. One with the scale of the highest
 * latitude within reach makes it too short, and one with that of the lower point just too long. */
static inline bool points_within(Point a, Point b, double metres)
{
    const double least_per_unit = 11.1319, most_per_unit = 11.1320; /* metres in 0.0001 degree */
    const double units_per_radian = 572957;
    double north = a.y - b.y, east = a.x - b.x;
    double reach = metres * (1 / most_per_unit);
    if (north * north + east * east <= reach * reach)
        return true;
    double farthest = metres * (1 / least_per_unit);
    double high = (a.y + farthest) * (1 / units_per_radian);
    double narrow = east * GREATER(1 - high * high / 2, 0); /* at most its cosine */
    if (north * north + narrow * narrow > farthest * farthest)
        return false;
    double low = LESSER(a.y, b.y) * (1 / (units_per_radian + 1));
    double wide = east * (1 - low * low / 2 + low * low * low * low / 24); /* at least its cosine */
    return north * north + wide * wide <= reach * reach || point_distance(a, b) <= metres;
}

typedef struct {
    Point least, most;
} Box;

/* It holds the centre of every cell within that distance, and somewhat more. */
Box box_around(Point point, double metres);

void put_grid(Buf *out, Grid grid);
void put_degrees(Buf *out, int32_t coordinate); /* with four decimals */
