#include "night.h"

#include "track/rules.h"

static void add_seconds(WeightList *night, Zone county, Instant seconds)
{
    if (seconds)
        add_weight(night, &(Spot){.county = county}, seconds);
}

void night_add_step(WeightList *night, const Sighting *last, const Sighting *next, Instant midnight)
{
    Instant from = midnight + rules.night_from, to = midnight + rules.night_to;
    Instant middle = last->time + (next->time - last->time) / 2;
    add_seconds(night, last->spot.county, overlap(last->time, middle, from, to));
    add_seconds(night, next->spot.county, overlap(middle, next->time, from, to));
}

Zone night_zone(WeightList *night, Level level, Instant enough)
{
    Zone best = 0, zone = 0;
    int64_t most = 0, seconds = 0;
    merge_weights(night); /* so the counties of a zone are together, and the lower zone is first */
    ARRAY_EACH (entry, night) {
        Zone next = county_zone(entry->spot.county, level);
        seconds = next == zone ? seconds + entry->weight : entry->weight;
        zone = next;
        if (zone && seconds > most) {
            best = zone;
            most = seconds;
        }
    }
    return most >= enough ? best : 0;
}
