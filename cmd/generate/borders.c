/* Made-up borders of the counties, as GeoJSON on standard output. A county reaches halfway to its
 * neighbours, and where it has none, to a wavy edge. */
#include <math.h>
#include <stdio.h>

#include "counties.h"
#include "delivery.h"

enum { CORNERS = 120, REACH = 6000, DEGREE = 10000 };

static double reach_towards(const County *county, double angle)
{
    double reach = REACH * (1 + 0.12 * sin(3 * angle + county->id) + 0.05 * sin(8 * angle));
    for (const County *other = COUNTIES; other < COUNTIES + COUNTY_COUNT; other++) {
        double x = other->centre.x - county->centre.x, y = other->centre.y - county->centre.y;
        double along = x * cos(angle) + y * sin(angle);
        if (along > 0)
            reach = fmin(reach, (x * x + y * y) / (2 * along));
    }
    return reach;
}

static void print_county(const County *county)
{
    printf("{\"type\": \"Feature\", \"properties\": {\"adcode\": %u}, "
           "\"geometry\": {\"type\": \"Polygon\", \"coordinates\": [[",
           county->id);
    for (int i = 0; i <= CORNERS; i++) {
        double angle = 2 * M_PI * (i % CORNERS) / CORNERS, reach = reach_towards(county, angle);
        printf("%s[%.4f, %.4f]", i ? ", " : "", (county->centre.x + reach * cos(angle)) / DEGREE,
               (county->centre.y + reach * sin(angle)) / DEGREE);
    }
    printf("]]}}");
}

void generate_borders(const Request *request)
{
    (void)request;
    puts("{\"type\": \"FeatureCollection\", \"features\": [");
    for (int i = 0; i < COUNTY_COUNT; i++) {
        print_county(&COUNTIES[i]);
        puts(i + 1 < COUNTY_COUNT ? "," : "]}");
    }
    if (fflush(stdout))
        die_errno("cannot write standard output");
}
