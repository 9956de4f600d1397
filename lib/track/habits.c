#include "track/habits.h"

#include <math.h>

void habits_age(Habits *habits, int64_t by)
{
    UserDays *days = &habits->days;
    days->seen = shift_days(days->seen, by);
    days->at_home = shift_days(days->at_home, by);
    days->at_work = shift_days(days->at_work, by);
    days->on_the_road = shift_days(days->on_the_road, by);
    days->moving = shift_days(days->moving, by);
    size_t kept = 0;
    ARRAY_EACH (place, &habits->places) {
        place->days = shift_days(place->days, by);
        if (place->days)
            habits->places.item[kept++] = *place;
    }
    habits->places.n = kept;
}

/* One sighting elsewhere may be a stray one, so two in a row are needed. */
static bool has_left(const Cleaner *cleaner, const Spot *place)
{
    const Spot *last = &cleaner->previous.spot;
    bool was_elsewhere = last->grid && !spots_within(place, last, rules.device_metres);
    ARRAY_EACH (sighting, &cleaner->clean) {
        bool is_elsewhere = !spots_within(place, &sighting->spot, rules.device_metres);
        if (was_elsewhere && is_elsewhere)
            return true;
        was_elsewhere = is_elsewhere;
    }
    return false;
}

void note_days(Habits *habits, const Cleaner *cleaner, const Spot *home, const Spot *work)
{
    UserDays *days = &habits->days;
    if (!cleaner->clean.n)
        return;
    if (!days->seen)
        habits->only_place = cleaner->clean.item[0].spot;
    if (habits->only_place.grid && has_left(cleaner, &habits->only_place))
        habits->only_place = (Spot){0};
    days->seen |= TODAY;
    if (was_seen_near(cleaner, home, rules.move_metres))
        days->at_home |= TODAY;
    if (was_seen_near(cleaner, work, rules.work_metres))
        days->at_work |= TODAY;
}

/* Added if it is new. */
static VisitedPlace *visited_place(Habits *habits, const Spot *spot)
{
    ARRAY_EACH (place, &habits->places)
        if (spots_within(&place->spot, spot, rules.work_metres))
            return place;
    VisitedPlace *place = ARRAY_PUSH(&habits->places);
    *place = (VisitedPlace){.spot = *spot};
    return place;
}

/* A cell that serves the user between two sightings in the place's own cell is a neighbour of it,
 * unless it is as far off as a trip. */
static void measure_spacing(VisitedPlace *place, const SightingList *sightings, const Spot *cell)
{
    double nearest = rules.trip_metres;
    Grid neighbour = 0; /* the nearest */
    bool has_arrived = false;
    ARRAY_EACH (sighting, sightings) {
        if (sighting->spot.grid != cell->grid) {
            if (has_arrived && sighting->spot.grid != neighbour &&
                spots_within(cell, &sighting->spot, nearest)) {
                neighbour = sighting->spot.grid;
                nearest = spot_distance(cell, &sighting->spot);
            }
            continue;
        }
        has_arrived = true;
        if (nearest < rules.trip_metres && (!place->spacing || nearest < (double)place->spacing))
            place->spacing = llround(nearest);
    }
}

static void drop_cluster(WeightList *weights, const Cluster *cluster, double metres)
{
    size_t kept = 0;
    ARRAY_EACH (entry, weights)
        if (!spots_within(&cluster->middle, &entry->spot, metres))
            weights->item[kept++] = *entry;
    weights->n = kept;
}

void note_places(Habits *habits, const Cleaner *cleaner, const Spot *except_near)
{
    if (!rules.regular_time)
        return;
    WeightList *weights = &habits->weights;
    weights->n = 0;
    const Sighting *last = &cleaner->previous;
    ARRAY_EACH (next, &cleaner->clean) {
        if (!is_near(except_near, &last->spot, rules.trip_metres) && is_short_step(last, next))
            add_weight(weights, &last->spot, next->time - last->time);
        last = next;
    }
    while (weights->n) {
        Cluster cluster = heaviest_cluster(weights, rules.work_metres);
        if (cluster.weight < rules.regular_time)
            return;
        VisitedPlace *place = visited_place(habits, &cluster.heaviest);
        place->days |= TODAY;
        measure_spacing(place, &cleaner->clean, &cluster.heaviest);
        drop_cluster(weights, &cluster, rules.work_metres);
    }
}

void habits_clear(Habits *habits)
{
    habits->days = (UserDays){0};
    habits->only_place = (Spot){0};
    habits->places.n = 0;
}

void habits_free(Habits *habits)
{
    ARRAY_FREE(&habits->places);
    ARRAY_FREE(&habits->weights);
}
