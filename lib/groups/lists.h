/* Many small values of few keys, held with each key only once. A zeroed Lists is empty. */
#pragma once

#include "groups/merge.h"

/* Items are sorted by their rank, whose most significant byte comes first. */
typedef struct {
    char rank[8], rest[8];
} ListItem;

typedef struct {
    Table keys; /* the value of each is its number */
    Buf entries;
    ARRAY(SpilledRun) parked; /* earlier entries */
    size_t parked_size;
} Lists;

/* Takes the records whose value is as long as a ListItem, and appends the rest to `others`, without
 * slots. The order of a record is the hash of its key. */
void lists_add(Lists *lists, const Buf *records, Table *others);

/* Moves the items to the spool as they are, which is far cheaper than to sort and spill the lists.
 */
void lists_park(Lists *lists, Store *store);
void lists_unpark(Lists *lists, const Store *store); /* before they are closed */

size_t lists_footprint(const Lists *lists);

/* Moves the lists to the table, as records that each have some items of one key, in order if
 * it sorts. The lists are empty afterwards, and have no memory. */
void lists_close(Lists *lists, Table *others, Buf *scratch, bool sorts);
