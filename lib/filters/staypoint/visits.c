#include "visits.h"

#include "track/track.h"

/* The first n of those found in the last round. */
static void write_stays(Block *block, const Track *track, size_t n, bool open)
{
    for (size_t i = 0; i < n; i++) {
        put_stay(block->out, buf_str(&track->name), &track->stays.found.item[i]);
        put_count(block->out, open);
        end_row(block->out);
    }
    block_drain(block);
}

void write_visits(Block *block, Merge *records, void *feed)
{
    Track track = track_open(feed, records);
    while (next_user(&track)) {
        while (next_day(&track))
            write_stays(block, &track, track.stays.closed, false);
        track_flush(&track);
        write_stays(block, &track, track.stays.found.n, true);
    }
    track_close(&track);
}
