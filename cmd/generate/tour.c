/* Signalling in four feeds, and a profile a month for nearly everyone who is seen in it. */
#include "people.h"

enum { SIGHTINGS = 40, SLOT = DAY / SIGHTINGS, PARTS = 2, CELL = 4, CARRIER = 8000000 };
enum { MDN = 100, PROFILE, SIGHTING };
enum { UNDAMAGED, NO_MDN, NO_SUCH_TIME, NO_GRID, CUT_SHORT };

static const struct {
    const char *folder, *last_fields;
} FEEDS[] = {
    {"ods_oidd/day_id=%Y%m%d", "\t1\t3\toidd"},
    {"ods_wcdr/day_id=%Y%m%d", "\t2\t1\twcdr"},
    {"ods_ddr/day_id=%Y%m%d", "\t3\t2\tddr"},
    {"ods_dpi/day_id=%Y%m%d", "\t4\t2\tdpi"},
};

/* Shaped like the MD5 that carriers put in place of a number or a name. */
static void put_digest(Buf *out, Dice dice)
{
    char *digit = buf_push(out, 32);
    for (int half = 0; half < 2; half++)
        for (uint64_t bits = roll(&dice), i = 0; i < 16; i++, bits >>= 4)
            *digit++ = "0123456789ABCDEF"[bits & 15];
}

static Grid cell_of(Place place)
{
    Grid grid = 0;
    grid_at(place.point, CELL, &grid);
    return grid;
}

static void put_sighting(Buf *out, const Person *person, Instant start, Dice dice, int damage)
{
    Place place = person_at(person, start);
    if (chance(&dice, 4)) /* the handset tries the next mast */
        place.point.x += grid_side(CELL);
    Grid grid = cell_of(place);

    if (damage != NO_MDN)
        put_digest(out, dice_for(person->dice, MDN));
    buf_putc(out, '\t');
    Instant end = start + favourite(&dice, 5 * MINUTE);
    if (end > start && instant_day(end) == instant_day(start)) {
        put_stamp(out, end);
        buf_putc(out, ',');
    }
    put_stamp(out, start);
    if (damage == NO_SUCH_TIME)
        out->s[out->n - 2] = '7';
    buf_putc(out, '\t');
    buf_put_number(out, CARRIER + place.county->id);
    buf_putc(out, '\t');
    put_degrees(out, place.point.x);
    buf_putc(out, '\t');
    put_degrees(out, place.point.y);
    if (damage == CUT_SHORT)
        return;
    buf_putc(out, '\t');
    buf_put_number(out, 100000 + grid % 899981);
    buf_putc(out, '\t');
    if (damage == NO_GRID)
        buf_put(out, STR("\\N"));
    else
        put_grid(out, grid);
}

/* Everyone is seen once in each slot of the day, so the files are nearly in time order. */
static void deliver_signalling(const Request *request, int people, Instant midnight)
{
    Delivery files[COUNT(FEEDS) * PARTS];
    int64_t row = 0;
    for (size_t i = 0; i < COUNT(files); i++)
        files[i] = deliver(request, FEEDS[i / PARTS].folder, midnight, (int)(i % PARTS));
    for (Instant slot = midnight; slot < midnight + DAY; slot += SLOT)
        for (int number = 0; number < people; number++) {
            Person person = person_numbered(number);
            Dice dice = dice_for(dice_for(person.dice, SIGHTING), slot);
            Instant start = slot + below(&dice, SLOT);
            int i = below(&dice, COUNT(files));
            int damage = is_damaged(row++) ? between(&dice, NO_MDN, CUT_SHORT) : UNDAMAGED;
            put_sighting(&files[i].text, &person, start, dice, damage);
            if (damage != CUT_SHORT)
                buf_put(&files[i].text, str(FEEDS[i / PARTS].last_fields));
            end_row(&files[i]);
        }
    for (size_t i = 0; i < COUNT(files); i++)
        end_delivery(&files[i]);
}

static void put_profile(Buf *out, const Person *person, Dice dice, bool damaged)
{
    static const char *const BRANDS[] = {"华为", "苹果", "OPPO", "vivo", "小米", "三星"};
    static const int TARIFFS[] = {59, 99, 129, 199};
    const County *county = person->home.county;
    int age = between(&dice, 16, 38);
    age += favourite(&dice, 42);

    put_digest(out, dice_for(person->dice, MDN));
    buf_putc(out, '\t');
    put_digest(out, dice_for(dice, 1));
    buf_printf(out, "\t%d", between(&dice, 1, 2));
    buf_printf(out, "\t%d\t", damaged ? -1 : age);
    put_digest(out, dice_for(dice, 2));
    buf_printf(out, "\t%s\t%s", county->city, FAVOURITE(&dice, BRANDS));
    buf_printf(out, "\t%d", between(&dice, 8, 60) * 100 - 1);
    buf_printf(out, "\t%d", FAVOURITE(&dice, TARIFFS));
    buf_printf(out, "\t%d\t", 1 + favourite(&dice, 5));
    if (chance(&dice, 2)) {
        buf_put(out, STR("\\N\t\\N"));
        return;
    }
    put_grid(out, cell_of(person->home));
    buf_printf(out, "\t%u", CARRIER + county->id);
}

static void deliver_profiles(const Request *request, int people, Instant when)
{
    Delivery file = deliver(request, "ods_usertag/month_id=%Y%m", when, 0);
    for (int number = 0; number < people; number++) {
        Person person = person_numbered(number);
        Dice dice = dice_for(person.dice, PROFILE);
        if (chance(&dice, 2))
            continue;
        put_profile(&file.text, &person, dice, is_damaged(number));
        end_row(&file);
    }
    end_delivery(&file);
}

void generate_tour(const Request *request)
{
    int people = (request->rows + SIGHTINGS - 1) / SIGHTINGS;
    people_prepare(request);
    for (Day day = request->first; day <= request->last; day++) {
        if (day == request->first || day_date(day).day == 1)
            deliver_profiles(request, people, (Instant)day * DAY);
        deliver_signalling(request, people, (Instant)day * DAY);
    }
}
