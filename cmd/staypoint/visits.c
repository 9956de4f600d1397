#include "visits.h"

#include "track/track.h"

/* The first n of those found in the last round. */
static void write_stays(Block *block, const Track *track, size_t n, bool open)
{
    for (size_t i = 0; i < n; i++) {
        put_stay(block->out, buf_str(&track->name), &BUF_ITEMS(Stay, &track->stays.found)[i]);
        put_count(block->out, open);
        end_row(block->out);
    }
    block_drain(block);
}

static void follow(Block *block, Merge *records, void *census)
{
    Track track = track_open(census, records);
    while (next_user(&track)) {
        while (next_day(&track))
            write_stays(block, &track, track.stays.closed, false);
        track_flush(&track);
        write_stays(block, &track, BUF_COUNT(Stay, &track.stays.found), true);
    }
    track_close(&track);
}

void find_visits(Census *census)
{
    census_open(census, census->command->memory);
    census_output(census, "-", STAY_COLUMNS ",open");
    census_read_sightings(census);
    census_reduce(census, follow);
}
