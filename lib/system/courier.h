/* Carries the bytes of large files straight to the disk, in a thread of its own. That spares the
 * kernel a new page for each of them, and leaves its cache to the files that will be read. The
 * files must still be synced. One thread at a time may call a courier. */
#pragma once

#include "bytes/str.h"

typedef struct Courier Courier;

/* A new and empty file. The caller sets the first three, and keeps it in place until its end. */
typedef struct {
    Courier *courier;
    int fd;
    const char *name;

    size_t cached;    /* how much of its top has gone through the cache */
    bool is_direct;   /* and the rest does not */
    char *load;       /* the next to go, or NULL */
    size_t load_size; /* so far */
} Shipment;

/* It holds about so much that waits for the disk, and 2 MiB for each file. */
Courier *courier_new(size_t memory);
void courier_free(Courier *courier);

void shipment_put(Shipment *shipment, Str bytes);
void shipment_end(Shipment *shipment); /* returns once all is written */
