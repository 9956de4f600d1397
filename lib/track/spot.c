#include "track/spot.h"

enum { FEW_WEIGHTS = 32 };

void add_weight(WeightList *weights, const Spot *spot, int64_t weight)
{
    for (size_t back = 1; back <= LESSER(weights->n, (size_t)FEW_WEIGHTS); back++) {
        Weight *entry = &weights->item[weights->n - back];
        if (spot_compare(&entry->spot, spot) == 0) {
            entry->weight += weight;
            return;
        }
    }
    *ARRAY_PUSH(weights) = (Weight){*spot, weight};
}

static int by_spot(const void *left, const void *right)
{
    return spot_compare(&((const Weight *)left)->spot, &((const Weight *)right)->spot);
}

void merge_weights(WeightList *weights)
{
    if (weights->n < 2)
        return;
    qsort(weights->item, weights->n, sizeof(Weight), by_spot);
    Weight *last = weights->item;
    for (size_t i = 1; i < weights->n; i++) {
        if (by_spot(last, &weights->item[i]) == 0)
            last->weight += weights->item[i].weight;
        else
            *++last = weights->item[i];
    }
    weights->n = (size_t)(last - weights->item) + 1;
}

static bool is_heavier(const Weight *a, const Weight *b)
{
    return a->weight != b->weight ? a->weight > b->weight : spot_compare(&a->spot, &b->spot) < 0;
}

Cluster heaviest_cluster(WeightList *weights, double metres)
{
    if (weights->n > FEW_WEIGHTS)
        merge_weights(weights);
    Weight best = {.weight = -1}, member = best;
    ARRAY_EACH (middle, weights) {
        if (middle != weights->item && middle[-1].spot.grid == middle->spot.grid &&
            middle[-1].spot.county < middle->spot.county)
            continue; /* the same cluster again, which would lose the tie */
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
