#include "track/spot.h"

Weight *weight_of(WeightList *weights, const Spot *spot)
{
    for (size_t i = weights->n; i--;)
        if (spot_compare(&weights->item[i].spot, spot) == 0)
            return &weights->item[i];
    Weight *entry = ARRAY_PUSH(weights);
    *entry = (Weight){*spot, 0};
    return entry;
}

static bool is_heavier(const Weight *a, const Weight *b)
{
    return a->weight != b->weight ? a->weight > b->weight : spot_compare(&a->spot, &b->spot) < 0;
}

Cluster heaviest_cluster(const WeightList *weights, double metres)
{
    Weight best = {.weight = -1}, member = best;
    ARRAY_EACH (middle, weights) {
        Weight cluster = {middle->spot, 0};
        ARRAY_EACH (entry, weights)
            cluster.weight += spots_within(&cluster.spot, &entry->spot, metres) ? entry->weight : 0;
        if (is_heavier(&cluster, &best))
            best = cluster;
    }
    /* The middle may be a stray cell that happens to reach one more. */
    ARRAY_EACH (entry, weights)
        if (is_heavier(entry, &member) && spots_within(&best.spot, &entry->spot, metres))
            member = *entry;
    return (Cluster){best.spot, member.spot, GREATER(best.weight, 0)};
}

void put_zone(Rows *out, Zone zone)
{
    if (zone)
        put_count(out, zone);
    else
        put_field(out, NULL_FIELD);
}

void put_spot(Rows *out, const Spot *spot)
{
    if (spot->grid)
        put_grid(&out->text, spot->grid);
    else
        buf_put(&out->text, NULL_FIELD);
    end_field(out);
    put_zone(out, spot->county);
}

void put_time(Rows *out, Instant time)
{
    put_stamp(&out->text, time);
    end_field(out);
}
