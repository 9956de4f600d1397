#include "night.h"

#include "track/rules.h"

static void add_seconds(WeightList *night, Zone county, Instant seconds)
{
    if (seconds)
        weight_of(night, &(Spot){.county = county})->weight += seconds;
}

void night_add_step(WeightList *night, const Sighting *last, const Sighting *next, Instant midnight)
{
    Instant from = midnight + rules.night_from, to = midnight + rules.night_to;
    Instant middle = last->time + (next->time - last->time) / 2;
    add_seconds(night, last->spot.county, overlap(last->time, middle, from, to));
    add_seconds(night, next->spot.county, overlap(middle, next->time, from, to));
}

Zone night_zone(const WeightList *night, Level level, Instant enough)
{
    Zone best = 0;
    int64_t most = 0;
    ARRAY_EACH (candidate, night) {
        Zone zone = county_zone(candidate->spot.county, level);
        int64_t seconds = 0;
        ARRAY_EACH (entry, night)
            seconds += county_zone(entry->spot.county, level) == zone ? entry->weight : 0;
        if (zone && (seconds > most || (seconds == most && zone < best))) {
            best = zone;
            most = seconds;
        }
    }
    return most >= enough ? best : 0;
}
