/* A shop's app logs and database exports. Devices are numbered as they come: some are there before
 * the first day, and each day adds more. Device n belongs to user n. */
#include <inttypes.h>

#include "delivery.h"

enum { DEVICE, USER, STARTS, EVENTS, ORDERS };
enum { CHINA = 8 * HOUR }; /* ahead of UTC */

typedef struct {
    const Request *request;
    Instant midnight;
    int known, devices; /* before the day, and by its end */
} Mall;

/* In these templates # is a digit from 1 to 9, ~ one from 1 to 3, ^ the user and * the time. */
static const char START[] = "'en':'start','entry':'~','open_ad_type':'~','action':'1',"
                            "'loading_time':'#','detail':'','extend1':''";
static const char *const EVENT_TYPES[] = {
    "'display','kv':{'action':'~','goodsid':'##','place':'#','extend1':'~','category':'##'}",
    "'newsdetail','kv':{'entry':'~','action':'~','goodsid':'##','showtype':'~',"
    "'news_staytime':'##','loading_time':'#','type1':'','category':'##'}",
    "'loading','kv':{'action':'~','loading_time':'#','loading_way':'~','extend1':'',"
    "'extend2':'','type':'~','type1':''}",
    "'ad','kv':{'entry':'~','action':'~','content':'1','detail':'','source':'~','behavior':'~',"
    "'newstype':'#','show_style':'~'}",
    "'active_foreground','kv':{'push_id':'###','access':'~'}",
    "'notification','kv':{'action':'~','type':'~','ap_time':'*','content':'满#0减# | 限今日'}",
    "'active_background','kv':{'active_source':'~'}",
    "'praise','kv':{'id':####,'userid':^,'target_id':###,'type':~,'add_time':'*'}",
    "'comment','kv':{'comment_id':####,'userid':^,'p_comment_id':###,"
    "'content':'\\'好茶\\'，第~次买了','addtime':'*','other_id':##,'praise_count':##,"
    "'reply_count':#}",
    "'favorites','kv':{'id':####,'course_id':##,'userid':^,'add_time':'*'}",
    "'error','kv':{'errorBrief':'at shop.Cart.add(Cart.java:##)',"
    "'errorDetail':'java.lang.NullPointerException\\n\\tat shop.Cart.add(Cart.java:##)'}",
};

static void put_millis(Buf *out, Instant when, Dice *dice)
{
    buf_put_number(out, (uint64_t)(GREATER(when - CHINA, 0) * 1000 + below(dice, 1000)));
}

static void put_template(Buf *out, const char *text, Dice *dice, int user, Instant when)
{
    for (; *text; text++)
        if (*text == '#' || *text == '~')
            buf_putc(out, (char)between(dice, '1', *text == '#' ? '9' : '3'));
        else if (*text == '^')
            buf_put_number(out, (uint64_t)user);
        else if (*text == '*')
            put_millis(out, when, dice);
        else
            buf_putc(out, *text == '\'' ? '"' : *text);
}

static Dice dice_of(const Mall *mall, int topic, int64_t which)
{
    return dice_for(dice_for(mall->request->dice, topic), which);
}

/* The newer a device, the more it is used. */
static int choose_device(const Mall *mall, Dice *dice)
{
    return mall->devices - favourite(dice, mall->devices);
}

static void put_device(Buf *out, const Mall *mall, int device, Instant when, Dice *dice)
{
    static const char *const HANDSETS[] = {
        "'md':'P20','ba':'Huawei','hw':'1080x2244',", "'md':'R15','ba':'OPPO','hw':'1080x2280',",
        "'md':'X21','ba':'vivo','hw':'1080x2280',", "'md':'MI 6','ba':'Xiaomi','hw':'1080x1920',"};
    static const char *const NETWORKS[] = {"'nw':'WIFI'", "'nw':'4G'", "'nw':'3G'"};
    Dice own = dice_of(mall, DEVICE, device);
    put_template(out,
                 "'mid':'m^','uid':'^','vc':'1#','vn':'1.~.#','l':'zh','sr':'store~','os':'8.~',"
                 "'ar':'CN','sv':'V2.~.#','g':'u^@example.com','ln':'117.###','la':'31.###',",
                 &own, device, when);
    put_template(out, FAVOURITE(&own, HANDSETS), dice, device, when);
    put_template(out, "'t':'*',", dice, device, when);
    put_template(out, FAVOURITE(dice, NETWORKS), dice, device, when);
}

static void put_start(Buf *out, const Mall *mall, Instant when, Dice *dice)
{
    int device = choose_device(mall, dice);
    buf_putc(out, '{');
    put_device(out, mall, device, when, dice);
    buf_putc(out, ',');
    put_template(out, START, dice, device, when);
    buf_putc(out, '}');
}

static void put_events(Buf *out, const Mall *mall, Instant when, Dice *dice)
{
    int device = choose_device(mall, dice);
    put_template(out, "*|{'cm':{", dice, device, when);
    put_device(out, mall, device, when, dice);
    put_template(out, "},'ap':'app','et':[", dice, device, when);
    for (int left = between(dice, 1, 5); left--;) {
        put_template(out, "{'ett':'*','en':", dice, device, when - left);
        put_template(out, FAVOURITE(dice, EVENT_TYPES), dice, device, when - left);
        buf_put(out, left ? STR("},") : STR("}]}"));
    }
}

static void deliver_log(const Mall *mall, const char *folder, int rows, Dice dice,
                        void (*put_line)(Buf *, const Mall *, Instant, Dice *))
{
    Delivery file = deliver(mall->request, folder, mall->midnight, 0);
    for (int hour = 0, line = 0; hour < 24; hour++)
        for (int64_t i = 0, n = rows_in_hour(rows, hour); i < n; i++) {
            put_line(&file.text, mall, mall->midnight + hour * HOUR + i * HOUR / n, &dice);
            if (is_damaged(line++))
                file.text.n -= 2;
            end_row(&file);
        }
    end_delivery(&file);
}

/* As Sqoop writes it. */
static void put_time(Buf *out, Instant when)
{
    buf_putc(out, '\t');
    put_instant(out, when);
    buf_put(out, STR(".0"));
}

static int devices_by(const Request *request, Day last)
{
    int64_t devices = request->rows / 10 + 1;
    for (Day day = request->first; day <= last; day++) {
        Dice dice = dice_for(request->dice, day);
        devices += (int64_t)request->rows * (between(&dice, 35, 50) + 30 * is_day_off(day)) / 1000;
    }
    if (devices > INT32_MAX)
        die_usage("ROWS and DAYS make too many devices");
    return (int)devices;
}

static void deliver_users(const Mall *mall)
{
    static const char *const SURNAMES[] = {"王", "李", "张", "刘", "陈", "杨", "黄", "赵"};
    static const char *const TITLES[] = {"先生", "女士"};
    Delivery file = deliver(mall->request, "ods_user_info/dt=%F", mall->midnight, 0);
    int user = 1;
    for (Day day = mall->request->first - 1; day <= instant_day(mall->midnight); day++)
        for (int last = devices_by(mall->request, day); user <= last; user++) {
            Dice dice = dice_of(mall, USER, user);
            int sex = below(&dice, 2);
            buf_printf(&file.text, "%d\t%s%s\t", user, FAVOURITE(&dice, SURNAMES), TITLES[sex]);
            put_date(&file.text, between(&dice, -3000, 11000));
            buf_printf(&file.text, "\t%c\tu%d@example.com\t%d", "MF"[sex], user,
                       1 + favourite(&dice, 5));
            put_time(&file.text, (Instant)day * DAY + below(&dice, DAY));
            end_row(&file);
        }
    end_delivery(&file);
}

static void deliver_orders(const Mall *mall)
{
    static const char *const GOODS[] = {"毛峰 250g", "宣纸", "登山杖", "丝巾", "山核桃"};
    static const char *const WAYS[] = {"alipay", "wechatpay", "unionpay"};
    Delivery orders = deliver(mall->request, "ods_order_info/dt=%F", mall->midnight, 0);
    Delivery payments = deliver(mall->request, "ods_payment_info/dt=%F", mall->midnight, 0);
    Dice dice = dice_of(mall, ORDERS, mall->midnight);
    for (int64_t i = 0, n = (mall->devices - mall->known) / 2 + 4; i < n; i++) {
        int64_t id = mall->midnight / DAY * 100000000 + i;
        int user = choose_device(mall, &dice), way = favourite(&dice, COUNT(WAYS));
        int yuan = 9 + favourite(&dice, 600), fen = below(&dice, 10) * 10;
        bool paid = chance(&dice, 70);
        Instant made = mall->midnight + 7 * HOUR + i * 16 * HOUR / n;
        Instant changed = made + between(&dice, 10, 900);

        buf_printf(&orders.text, "%" PRId64 "\t%d%c%02d\t%d\t%d\t%d\t9%" PRId64, id, yuan,
                   is_damaged(i) ? ',' : '.', fen, 1 + paid, user, 1 + way, id);
        put_time(&orders.text, made);
        if (paid)
            put_time(&orders.text, changed);
        else
            buf_put(&orders.text, STR("\tnull"));
        end_row(&orders);
        if (!paid)
            continue;
        buf_printf(&payments.text,
                   "%" PRId64 "\t9%" PRId64 "\t%" PRId64 "\t%d\t20%" PRId64 "\t%d.%02d\t%s\t%s", id,
                   id, id, user, id, yuan, fen, FAVOURITE(&dice, GOODS), WAYS[way]);
        put_time(&payments.text, changed);
        end_row(&payments);
    }
    end_delivery(&orders);
    end_delivery(&payments);
}

void generate_mall(const Request *request)
{
    for (Day day = request->first; day <= request->last; day++) {
        Mall mall = {request, (Instant)day * DAY, devices_by(request, day - 1),
                     devices_by(request, day)};
        deliver_log(&mall, "ods_start_log/dt=%F", request->rows / 2 + 1,
                    dice_of(&mall, STARTS, day), put_start);
        deliver_log(&mall, "ods_event_log/dt=%F", request->rows, dice_of(&mall, EVENTS, day),
                    put_events);
        deliver_users(&mall);
        deliver_orders(&mall);
    }
}
