#include "track/spot.h"

enum { FEW_WEIGHTS = 32 };
enum { STRIP = 256 }; /* of latitude, in a Point's units: nearly 3 km */

void add_weight(WeightList *weights, const Spot *spot, int64_t weight)
{
    for (size_t back = 1; back <= LESSER(weights->n, (size_t)FEW_WEIGHTS); back++) {
        Weight *entry = &weights->item[weights->n - back];
        if (entry->spot.grid == spot->grid && entry->spot.county == spot->county) {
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

static void merge_in_order(WeightList *weights, int (*order)(const void *, const void *))
{
    if (weights->n < 2)
        return;
    qsort(weights->item, weights->n, sizeof(Weight), order);
    Weight *last = weights->item;
    for (size_t i = 1; i < weights->n; i++) {
        if (by_spot(last, &weights->item[i]) == 0)
            last->weight += weights->item[i].weight;
        else
            *++last = weights->item[i];
    }
    weights->n = (size_t)(last - weights->item) + 1;
}

void merge_weights(WeightList *weights)
{
    merge_in_order(weights, by_spot);
}

static bool is_heavier(const Weight *a, const Weight *b)
{
    return a->weight != b->weight ? a->weight > b->weight : spot_compare(&a->spot, &b->spot) < 0;
}

/* Strip after strip from the south, and from west to east within each. */
static int64_t strip_order(Point point)
{
    return (int64_t)(point.y / STRIP) << 32 | point.x;
}

static int by_strip(const void *left, const void *right)
{
    int64_t a = strip_order(((const Weight *)left)->spot.centre);
    int64_t b = strip_order(((const Weight *)right)->spot.centre);
    return a != b ? ORDER(a, b) : by_spot(left, right);
}

static size_t count_before(const WeightList *weights, Point point)
{
    size_t low = 0, high = weights->n;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strip_order(weights->item[middle].spot.centre) < strip_order(point))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int64_t sum_within(const Weight *entries, size_t n, const Spot *middle, double metres)
{
    int64_t sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += spots_within(middle, &entries[i].spot, metres) ? entries[i].weight : 0;
    return sum;
}

/* A long list is sorted by strip, so that only the stretches near the middle are looked at. */
static int64_t weight_around(const WeightList *weights, const Spot *middle, double metres)
{
    if (weights->n <= FEW_WEIGHTS)
        return sum_within(weights->item, weights->n, middle, metres);
    Box box = box_around(middle->centre, metres);
    int64_t sum = 0;
    for (int32_t y = box.least.y / STRIP * STRIP; y <= box.most.y; y += STRIP) {
        size_t first = count_before(weights, (Point){box.least.x, y});
        size_t end = count_before(weights, (Point){box.most.x + 1, y});
        sum += sum_within(weights->item + first, end - first, middle, metres);
    }
    return sum;
}

Cluster heaviest_cluster(WeightList *weights, double metres)
{
    if (weights->n > FEW_WEIGHTS)
        merge_in_order(weights, by_strip);
    Weight best = {.weight = -1}, member = best;
    ARRAY_EACH (middle, weights) {
        if (middle != weights->item && middle[-1].spot.grid == middle->spot.grid &&
            middle[-1].spot.county < middle->spot.county)
            continue; /* the same cluster again, which would lose the tie */
        Weight cluster = {middle->spot, weight_around(weights, &middle->spot, metres)};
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
