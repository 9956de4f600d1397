/* Request paths, a file an hour. Each shop has its time of day, so the ranking moves. */
#include "delivery.h"

static const struct {
    const char *name;
    int peak; /* the hour */
} SHOPS[] = {
    {"黄山茶庄", 15}, {"湖畔书店", 21},   {"晨光早点", 7},    {"徽州墨坊", 10},
    {"江南丝绸", 20}, {"山野户外", 12},   {"深夜食堂", 23},   {"巢湖水产", 9},
    {"四季鲜果", 17}, {"city-bikes", 18}, {"paper-kite", 14}, {"night-owl", 2},
};

static void put_shop(Buf *out, Dice *dice, int hour)
{
    if (chance(dice, 12)) { /* the long tail */
        buf_printf(out, "%d", 10001 + favourite(dice, 2000));
        return;
    }
    for (;;) {
        int i = favourite(dice, COUNT(SHOPS)), apart = (SHOPS[i].peak - hour + 24) % 24;
        if (chance(dice, 100 / (1 + LESSER(apart, 24 - apart)))) {
            buf_put(out, str(SHOPS[i].name));
            return;
        }
    }
}

static void put_path(Buf *out, Dice *dice, int hour)
{
    static const char *const ELSEWHERE[] = {"/", "/search?q=tea", "/cart", "/static/app.js"};
    if (chance(dice, 20)) {
        buf_put(out, str(ANY(dice, ELSEWHERE)));
        return;
    }
    buf_put(out, STR("/shop/"));
    put_shop(out, dice, hour);
    if (chance(dice, 70)) {
        buf_put(out, STR("/item/"));
        buf_put_number(out, (uint64_t)between(dice, 1000, 9999));
    }
    if (chance(dice, 15))
        buf_put(out, STR("?from=search"));
}

void generate_web(const Request *request)
{
    for (Day day = request->first; day <= request->last; day++)
        for (int hour = 0; hour < 24; hour++) {
            Instant when = (Instant)day * DAY + hour * HOUR;
            Dice dice = dice_for(request->dice, when);
            Delivery file = deliver(request, "ods_web_log/day=%F/hour=%H", when, 0);
            for (int row = 0, rows = rows_in_hour(request->rows, hour); row < rows; row++) {
                put_path(&file.text, &dice, hour);
                if (is_damaged(row))
                    buf_put(&file.text, STR("\t200"));
                end_row(&file);
            }
            end_delivery(&file);
        }
}
