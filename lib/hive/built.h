/* The tables that the warehouse builds, as SQL sees them. They are in the database `default`, once
 * they have been built. Until then their names are free. */
#pragma once

#include "sql/catalog.h"

const SqlTable *built_table(const char *name); /* or NULL */
void add_built_names(Names *names);

/* From now on no build changes them. */
Slices built_slices(const SqlTable *table);
void require_intact_slice(const Slice *slice);
