#include "track/spot.h"

Share *share_of(Buf *shares, const Spot *spot)
{
    for (size_t i = BUF_COUNT(Share, shares); i--;)
        if (spot_compare(&BUF_ITEMS(Share, shares)[i].spot, spot) == 0)
            return &BUF_ITEMS(Share, shares)[i];
    Share *share = BUF_PUSH(Share, shares);
    *share = (Share){*spot, 0};
    return share;
}

static bool outweighs(const Share *a, const Share *b)
{
    return a->weight != b->weight ? a->weight > b->weight : spot_compare(&a->spot, &b->spot) < 0;
}

Pool heaviest_pool(const Buf *shares, double metres)
{
    Share best = {.weight = -1}, member = best;
    EACH (const Share, middle, shares) {
        Share pool = {middle->spot, 0};
        EACH (const Share, share, shares)
            pool.weight += spots_within(&pool.spot, &share->spot, metres) ? share->weight : 0;
        if (outweighs(&pool, &best))
            best = pool;
    }
    /* The middle may be a stray cell that happens to reach one more. */
    EACH (const Share, share, shares)
        if (outweighs(share, &member) && spots_within(&best.spot, &share->spot, metres))
            member = *share;
    return (Pool){best.spot, member.spot, GREATER(best.weight, 0)};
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
