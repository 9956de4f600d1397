#include "holes.h"

#include "track/cities.h"
#include "values/decimal.h"

enum { HOURS = DAY / HOUR, ALL_HOURS = (1 << HOURS) - 1 };

typedef struct {
    HoleList *holes;
    Instant midnight;
    size_t hour, city, feed;
} HoleReader;

static void gather(Block *block, void *context)
{
    const HoleReader *in = context;
    for (Row row; next_row(block, &row);) {
        Str hour = row_field(&row, in->hour), city = row_field(&row, in->city);
        Hole hole = {in->midnight, city_of_code(city), .hours = ALL_HOURS};
        hole.is_partial = in->feed != NOT_FOUND && !row_is_null(&row, in->feed);
        uint64_t number;
        if (!is_null(hour) && (!whole_parse(hour, &number) || number >= HOURS)) {
            reject_row(block, &row, in->hour, "is not an hour from 0 to 23");
            continue;
        }
        if (!is_null(city) && !hole.city) {
            reject_row(block, &row, in->city, "is not the code of a city");
            continue;
        }
        if (!is_null(hour))
            hole.hours = (int64_t)1 << number;
        buf_put(&block->aside, BYTES(hole));
    }
}

static void add_hole(HoleList *holes, const Hole *new)
{
    ARRAY_EACH (hole, holes) {
        if (hole->city == new->city && hole->is_partial == new->is_partial) {
            hole->hours |= new->hours;
            return;
        }
    }
    *ARRAY_PUSH(holes) = *new;
}

static void commit(Block *block, void *context)
{
    const HoleReader *in = context;
    for (size_t at = 0; at < block->aside.n; at += sizeof(Hole))
        add_hole(in->holes, (const void *)(block->aside.s + at));
}

void holes_read(HoleList *holes, Feed *feed, const Names *files)
{
    if (!files->n)
        return;
    Reader *reader = feed_open_side(feed, files);
    HoleReader in = {holes, feed->since, .hour = reader_column(reader, "hour")};
    in.city = reader_column(reader, "city_id");
    in.feed = names_find(&reader->columns, STR("feed"));
    loop_rows(feed->command, reader, &(Loop){gather, commit, &in});
}

static bool may_hide(const Hole *hole, const Spot *spot)
{
    return !hole->city || !spot->county || hole->city == city_digits(spot->county);
}

static Days lost_hours(const Losses *losses, Day day, const Spot *a, const Spot *b, bool partly)
{
    if (!has_day(losses->history->delivered, losses->history->day - day))
        return ALL_HOURS;
    Days hours = 0;
    ARRAY_EACH (hole, &losses->holes)
        if (instant_day(hole->midnight) == day && (partly || !hole->is_partial) &&
            (may_hide(hole, a) || may_hide(hole, b)))
            hours |= (Days)hole->hours;
    return hours;
}

static Instant lost_seconds(const Losses *losses, const Sighting *a, const Sighting *b, bool partly)
{
    Instant from = LESSER(a->time, b->time), to = GREATER(a->time, b->time), seconds = 0;
    Day today = losses->history->day, oldest = GREATER(instant_day(from), today - MOST_VOTE_DAYS);
    for (Day day = oldest; day <= LESSER(instant_day(to), today); day++) {
        Instant hour = (Instant)day * DAY;
        for (Days hours = lost_hours(losses, day, &a->spot, &b->spot, partly); hours; hours >>= 1) {
            seconds += hours & 1 ? overlap(from, to, hour, hour + HOUR) : 0;
            hour += HOUR;
        }
    }
    return LESSER(seconds, (Instant)rules.lost_days * DAY);
}

Instant lost_time(const Losses *losses, const Sighting *a, const Sighting *b)
{
    return lost_seconds(losses, a, b, true);
}

Instant wholly_lost_time(const Losses *losses, const Sighting *a, const Sighting *b)
{
    return lost_seconds(losses, a, b, false);
}

void holes_forget(Losses *losses, const Sighting *last, bool is_on_trip)
{
    Instant silence = ((Instant)losses->history->day + 1) * DAY - last->time;
    size_t kept = 0;
    if (silence <= rules.trip_gap + (Instant)rules.lost_days * DAY)
        ARRAY_EACH (hole, &losses->holes)
            if (hole->midnight + DAY > last->time && (is_on_trip || may_hide(hole, &last->spot)))
                losses->holes.item[kept++] = *hole;
    losses->holes.n = kept;
}
