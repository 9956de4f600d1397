/* A warehouse that was built with a mask key takes no other, and does not do without. Its manifests
 * have the key's fingerprint. .state/key has the last one that was found to agree with them. */
#pragma once

#include "job.h"

bool has_been_masked(void);
void require_key(void); /* ends the program if MASK_KEY_FILE is not the warehouse's key */

/* Before and after a build. A build that reads no rows of people needs no key. The first one with
 * a key says what it leaves in clear. */
void require_key_for(const Jobs *jobs);
void remember_key(void);
