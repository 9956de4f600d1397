/* What has all but vanished from a partition, compared with those before it. Holes are found from
 * manifests whenever they are asked for, and never stored. So they do not depend on the order of
 * builds, and a correction of one day changes no file of another. */
#pragma once

#include "census.h"

typedef struct {
    Str feed, group; /* empty for all */
    Slots slots;     /* OWN_SLOTS if it has no hours left */
} Hole;

typedef ARRAY(Hole) Holes;

/* Adds those that lie in the given slots, the widest first. */
void find_holes(Holes *holes, Census *census, Slots judged);

/* The rows that the whole table usually has in some slots, as a share of all; 1 if not known. */
double usual_share(Census *census, Slots slots);
