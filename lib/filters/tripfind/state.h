/* What is carried from one day to the next, as a table with a row per user. Warehouses store it,
 * so every release must read what earlier ones wrote; tripfind(1) has the format. */
#pragma once

#include "traveller.h"

char *state_columns(void); /* with commas between them; the caller owns it */

/* Adds the state of a day before the feed's own. Without files it does nothing. */
void state_read(Feed *feed, const Names *files);

void state_restore(Traveller *traveller); /* of a user whose track was saved */
void put_state(Rows *out, const Traveller *traveller);
