/* What the @check lines of a table's schema expect of each partition; see pipehouse-standing(7).
 * They are read once, and kept. */
#pragma once

#include "warehouse/definition.h"

/* Each value of a column is NULL, or one of a list, or in another table. */
typedef struct {
    const Column *column;
    Names values;
    const Definition *table; /* or NULL */
    const char *table_column;
} Domain;

typedef struct {
    uint64_t least_rows;
    bool is_usual;       /* it is compared with earlier partitions */
    bool is_snapshot;    /* so even a small one does not shrink to nothing */
    bool is_of_its_day;  /* by the column `time` */
    const Column *time;  /* rows are counted by its hour; or NULL */
    const char *zone;    /* of a time in milliseconds, unless TIME_ZONE is set; or NULL */
    const Column *group; /* and by its value, or a county's city; or NULL */
    ARRAY(Domain) domains;
    uint64_t hash; /* of the lines; 0 if there are none */
} Expected;

const Expected *expected_of(const Definition *table); /* a faulty line ends the program */

/* The columns that rows are counted by, as a manifest names them; "" for none. */
const char *counted_columns(const Expected *expected);

static inline bool groups_by_city(const Expected *expected)
{
    return expected->group && expected->group->type == TYPE_COUNTY;
}
