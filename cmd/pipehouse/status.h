/* What is asked about a warehouse, as table streams, which a terminal gets aligned. */
#pragma once

#include <stdbool.h>

bool list_status(void); /* a row for each partition */
bool status_of_all_days(void);
bool list_revisions(void); /* a row for each change of a published figure */
bool list_lineage(void);   /* a row for each table and input */
