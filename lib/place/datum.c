#include "place/datum.h"

#include <math.h>
#include <stdbool.h>

static bool is_near_china(Position p)
{
    return p.lon >= 72.004 && p.lon <= 137.8347 && p.lat >= 0.8293 && p.lat <= 55.8271;
}

static double wave(double metres, double half_turns)
{
    return metres * 2 / 3 * sin(half_turns * M_PI);
}

/* GCJ-02 moves a point by metres, on Krasovsky's ellipsoid. */
static Position gcj02_shift(Position p)
{
    const double radius = 6378245, eccentricity_squared = 0.00669342162296594323;
    double x = p.lon - 105, y = p.lat - 35;
    double ripple = wave(20, 6 * x) + wave(20, 2 * x);
    double east = 300 + x + 2 * y + 0.1 * x * x + 0.1 * x * y + 0.1 * sqrt(fabs(x)) + ripple +
                  wave(20, x) + wave(40, x / 3) + wave(150, x / 12) + wave(300, x / 30);
    double north = -100 + 2 * x + 3 * y + 0.2 * y * y + 0.1 * x * y + 0.2 * sqrt(fabs(x)) + ripple +
                   wave(20, y) + wave(40, y / 3) + wave(160, y / 12) + wave(320, y / 30);

    double latitude = p.lat * M_PI / 180;
    double w = 1 - eccentricity_squared * sin(latitude) * sin(latitude);
    double parallel = radius / sqrt(w) * cos(latitude);
    double meridian = radius * (1 - eccentricity_squared) / (w * sqrt(w));
    return (Position){p.lon + east / parallel * 180 / M_PI, p.lat + north / meridian * 180 / M_PI};
}

static Position bd09_shift(Position p)
{
    const double frequency = M_PI * 3000 / 180;
    double length = hypot(p.lon, p.lat) + 0.00002 * sin(p.lat * frequency);
    double angle = atan2(p.lat, p.lon) + 0.000003 * cos(p.lon * frequency);
    return (Position){length * cos(angle) + 0.0065, length * sin(angle) + 0.006};
}

/* Neither shift has an inverse in closed form. Both change slowly from place to place, so each
 * round leaves a fiftieth of the error or less. */
static Position undo(Position (*shift)(Position), Position shifted)
{
    enum { ROUNDS = 4 };
    Position guess = shifted;
    for (int i = 0; i < ROUNDS; i++) {
        Position reached = shift(guess);
        guess.lon += shifted.lon - reached.lon;
        guess.lat += shifted.lat - reached.lat;
    }
    return guess;
}

Position datum_convert(Position position, Datum from, Datum to)
{
    if (from == to)
        return position;
    if (from == DATUM_WGS84 && is_near_china(position))
        position = gcj02_shift(position);
    if (from == DATUM_BD09)
        position = undo(bd09_shift, position);

    if (to == DATUM_WGS84 && is_near_china(position))
        return undo(gcj02_shift, position);
    return to == DATUM_BD09 ? bd09_shift(position) : position;
}
