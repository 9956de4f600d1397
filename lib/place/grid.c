#include "place/grid.h"

#include <math.h>

static const double RADIUS = 6378137, RADIANS = M_PI / 180 / 1e4; /* metres; in a Point's unit */

const char NOT_A_GRID[] = "is not a grid id";

bool grid_at(Point point, unsigned z, Grid *grid)
{
    int32_t side = grid_side(z);
    if (!side || point.x < GRID_LEAST_X || point.x > GRID_MOST_X || point.y < 0 ||
        point.y > GRID_MOST_Y)
        return false;
    *grid = (Grid)(point.x - point.x % side) * GRID_PER_X + (Grid)(point.y - point.y % side) * 100 +
            (Grid)z * 10;
    return true;
}

/* In a Point's unit. */
static double haversine_distance(double ax, double ay, double bx, double by)
{
    double north = sin((ay - by) * RADIANS / 2), east = sin((ax - bx) * RADIANS / 2);
    double haversine = north * north + cos(ay * RADIANS) * cos(by * RADIANS) * east * east;
    return 2 * RADIUS * asin(sqrt(LESSER(GREATER(haversine, 0), 1)));
}

double point_distance(Point a, Point b)
{
    return haversine_distance(a.x, a.y, b.x, b.y);
}

double degrees_distance(double lon_a, double lat_a, double lon_b, double lat_b)
{
    return haversine_distance(lon_a * 1e4, lat_a * 1e4, lon_b * 1e4, lat_b * 1e4);
}

/* The way between two meridians is shortest on the parallel nearest the pole, and a great circle
 * cuts that by no more than a diameter cuts a half circle. */
Box box_around(Point point, double metres)
{
    double north = LESSER(metres / (RADIUS * RADIANS) + 1, GRID_MOST_X);
    double narrowing = cos(LESSER(point.y + north, GRID_MOST_Y) * RADIANS);
    double east = LESSER(north * M_PI_2 / fabs(narrowing) + 1, GRID_MOST_X);
    Point reach = {(int32_t)east, (int32_t)north};
    return (Box){{GREATER(point.x - reach.x, 0), GREATER(point.y - reach.y, 0)},
                 {point.x + reach.x, point.y + reach.y}};
}

void put_grid(Buf *out, Grid grid)
{
    buf_put_number(out, grid);
}

void put_degrees(Buf *out, int32_t coordinate)
{
    uint64_t word = value_digits((uint64_t)coordinate);
    size_t whole = coordinate >= 1000000 ? 3 : coordinate >= 100000 ? 2 : 1;
    char *to = buf_push(out, whole + 5);
    put_digit_word(to, word >> 8 * (4 - whole));
    to[whole] = '.';
    put_digit_word(to + whole + 1, word >> 32);
}
