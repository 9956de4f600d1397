/* Holds every stored file against its manifest, and every manifest against those of its inputs.
 * Says what is wrong, and is then false. */
#pragma once

#include <stdbool.h>

bool verify(void);
