#include "filters/filters.h"

extern const Filter GROUPCOUNT;
extern const Filter HOMEFIND;
extern const Filter JOIN_DIM;
extern const Filter JSONFLAT;
extern const Filter LOGFLAT;
extern const Filter STAYPOINT;
extern const Filter TOURIST_FILTER;
extern const Filter TRIPFIND;
extern const Filter TSV_EXPLODE;
extern const Filter TSV_MAP;
extern const Filter TSV_ROUTE;
extern const Filter TSV_SORT;
extern const Filter TSV_UNION;
extern const Filter TSV_WHERE;
extern const Filter TSV_WINDOW;

/* clang-format off */
static const Filter *const FILTERS[] = {
    &GROUPCOUNT,
    &HOMEFIND,
    &JOIN_DIM,
    &JSONFLAT,
    &LOGFLAT,
    &STAYPOINT,
    &TOURIST_FILTER,
    &TRIPFIND,
    &TSV_EXPLODE,
    &TSV_MAP,
    &TSV_ROUTE,
    &TSV_SORT,
    &TSV_UNION,
    &TSV_WHERE,
    &TSV_WINDOW,
    NULL,
};
/* clang-format on */

void filters_run(const Link *links, size_t n)
{
    chain_run(FILTERS, links, n);
}

int filter_run(const char *name, int argc, char **argv)
{
    argv[0] = (char *)name;
    filters_run(&(Link){argc, .argv = argv}, 1);
    return 0;
}
