#include "state.h"

#include <stddef.h>

#include "track/rules.h"
#include "values/decimal.h"

typedef enum { ONE, LIST, EACH_LEVEL } Shape;

/* A column holds items, and an item holds a member of a struct for each letter of its layout:
 * p is a Spot, t a time, n a number, d a set of days and l a level. */
typedef struct {
    const char *name, *layout;
    Shape shape;
    size_t offset, size;
} Column;

#define COLUMN(name, layout, shape, type, member)                      \
    {                                                                  \
        name, layout, shape, offsetof(Traveller, member), sizeof(type) \
    }

static const Column COLUMNS[] = {
    COLUMN("since", "t", ONE, Instant, since),
    COLUMN("ahead", "tp", LIST, Sighting, track.cleaner.ahead),
    COLUMN("unchecked", "tp", LIST, Sighting, track.cleaner.unchecked),
    COLUMN("unsettled", "tp", LIST, Sighting, track.cleaner.unsettled),
    COLUMN("run", "tp", LIST, Sighting, track.stays.run),
    COLUMN("stay", "pttp", ONE, OpenStay, track.stays.open),
    COLUMN("stay_cells", "pn", LIST, Weight, track.stays.cells),
    COLUMN("evening_stays", "ttp", LIST, Stay, track.votes.evening),
    COLUMN("home_votes", "pd", LIST, Candidate, track.votes.home),
    COLUMN("work_votes", "pd", LIST, Candidate, track.votes.work),
    COLUMN("workdays", "d", ONE, Days, track.votes.workdays),
    COLUMN("shift", "pn", LIST, Weight, track.votes.shift),
    COLUMN("trip", "pttpnnnnnn", ONE, TripSummary, trip.summary),
    COLUMN("visits", "ntnn", EACH_LEVEL, Visit, trip.visits),
    COLUMN("stops", "lnnnnnt", LIST, Stop, trip.stops),
    COLUMN("moves", "lnnn", LIST, Move, trip.moves),
    COLUMN("night", "pn", LIST, Weight, trip.night),
};

enum { STATE_FORMAT = 1 };

typedef ARRAY(char) AnyList; /* every ARRAY is laid out like this one */

char *state_columns(void)
{
    Buf names = {0};
    buf_printf(&names, "mdn,format,day");
    for (size_t i = 0; i < COUNT(COLUMNS); i++)
        buf_printf(&names, ",%s", COLUMNS[i].name);
    return names.s;
}

static size_t most_items(const Column *column)
{
    return column->shape == ONE ? 1 : LEVELS;
}

static void put_item(Buf *out, const char *layout, const char *item, Instant end)
{
    for (; *layout; buf_putc(out, *++layout ? ',' : ' ')) {
        const Spot *spot = (const void *)item;
        int64_t number = *(const int64_t *)(const void *)item;
        item += *layout == 'p' ? sizeof *spot : sizeof number;
        if (*layout == 'p') {
            buf_put_number(out, spot->grid);
            buf_putc(out, ',');
            number = spot->county;
        } else if (*layout == 't') {
            number = end - number;
        }
        if (number < 0)
            buf_putc(out, '-');
        buf_put_number(out, (uint64_t)llabs(number));
    }
}

/* What is not a list is left out if it is all zeros. */
static Str items_of(const Column *column, const Traveller *traveller)
{
    const char *member = (const char *)traveller + column->offset;
    if (column->shape == LIST) {
        AnyList list;
        memcpy(&list, member, sizeof list);
        return (Str){list.item, list.n * column->size};
    }
    bool there = column->shape == ONE ? load_be64(member) != 0 : trip_is_open(&traveller->trip);
    return (Str){member, there ? most_items(column) * column->size : 0};
}

void put_state(Rows *out, const Traveller *traveller)
{
    Day day = traveller->track.day;
    put_field(out, buf_str(&traveller->track.name));
    put_count(out, STATE_FORMAT);
    put_date(&out->text, day);
    end_field(out);
    for (const Column *column = COLUMNS; column < COLUMNS + COUNT(COLUMNS); column++) {
        Str items = items_of(column, traveller);
        for (size_t at = 0; at < items.n; at += column->size)
            put_item(&out->text, column->layout, items.s + at, ((Instant)day + 1) * DAY);
        out->text.n -= items.n != 0;
        end_field(out);
    }
    end_row(out);
}

/* Takes the text up to a separator or the end. */
static Str next_word(Str *text, char separator)
{
    size_t n = 0;
    while (n < text->n && text->s[n] != separator)
        n++;
    Str word = {text->s, n};
    *text = str_after(*text, n + (n + 1 < text->n));
    return word;
}

static bool parse_spot(Str *item, Spot *spot)
{
    Str cell = next_word(item, ','), zone = next_word(item, ',');
    Grid grid = 0;
    Zone county = 0;
    if (!(str_equal(cell, STR("0")) || grid_parse(cell, &grid)) ||
        !(str_equal(zone, STR("0")) || county_parse(zone, &county)))
        return false;
    *spot = spot_at(grid, county);
    return true;
}

static bool parse_number(Str word, char kind, Instant end, int64_t *member)
{
    bool negative = kind == 't' && str_starts(word, STR("-"));
    uint64_t number,
        limit = kind == 'l' ? LEVELS : (uint64_t)1 << (kind == 'd' ? MOST_VOTE_DAYS : 39);
    if (!whole_parse(str_after(word, negative), &number) || number >= limit)
        return false;
    *member = kind != 't' ? (int64_t)number
              : negative  ? end + (int64_t)number
                          : end - (int64_t)number;
    return true;
}

static bool parse_item(Str item, const char *layout, Instant end, Buf *saved)
{
    for (; *layout; layout++)
        if (*layout == 'p' ? !parse_spot(&item, buf_push(saved, sizeof(Spot)))
                           : !parse_number(next_word(&item, ','), *layout, end,
                                           buf_push(saved, sizeof(int64_t))))
            return false;
    return item.n == 0;
}

/* Appends the size of the column's items, and then the items. */
static bool parse_column(Str field, const Column *column, Instant end, Buf *saved)
{
    size_t start = saved->n + sizeof(size_t), n = 0;
    buf_push(saved, sizeof(size_t));
    for (; field.n; n++)
        if (!parse_item(next_word(&field, ' '), column->layout, end, saved))
            return false;
    ((size_t *)(void *)(saved->s + start))[-1] = saved->n - start;
    return n == 0 || column->shape == LIST || n == most_items(column);
}

typedef struct {
    Feed *feed;
    size_t user, format, day, columns[COUNT(COLUMNS)];
} Columns;

static void gather(Block *block, void *context)
{
    const Columns *in = context;
    Buf *saved = &block->scratch;
    for (Row row; next_row(block, &row); saved->n = 0) {
        Instant day;
        Str user;
        if (!take_user(block, &row, in->user, &user))
            continue;
        uint64_t format;
        if (!whole_parse(row_field(&row, in->format), &format) || format != STATE_FORMAT)
            die("%s: the state is not in format %d; was it written by a later release?",
                block->input->path, STATE_FORMAT);
        if (instant_parse(row_field(&row, in->day), &day, NULL) || day >= in->feed->since) {
            reject_row(block, &row, in->day, "is not a day before --day");
            continue;
        }
        size_t i = 0;
        *(int64_t *)buf_push(saved, sizeof(int64_t)) = instant_day(day);
        while (i < COUNT(COLUMNS) &&
               parse_column(row_field(&row, in->columns[i]), &COLUMNS[i], day + DAY, saved))
            i++;
        if (i < COUNT(COLUMNS))
            reject_row(block, &row, in->columns[i], "is not as tripfind writes it");
        else
            feed_put_saved(in->feed, block, user, buf_str(saved));
    }
}

void state_read(Feed *feed, const Names *files)
{
    if (!files->n)
        return;
    Reader *reader = feed_open_side(feed, files);
    Columns in = {feed, .user = reader_column(reader, "mdn")};
    in.format = reader_column(reader, "format");
    in.day = reader_column(reader, "day");
    for (size_t i = 0; i < COUNT(COLUMNS); i++)
        in.columns[i] = reader_column(reader, COLUMNS[i].name);
    loop_rows(feed->command, reader, &(Loop){.work = gather, .context = &in});
}

static void fill_list(void *member, Str items, size_t item_size)
{
    AnyList list;
    memcpy(&list, member, sizeof list);
    memcpy(ARRAY_ROOM(&list, items.n), items.s, items.n);
    list.n = items.n / item_size;
    memcpy(member, &list, sizeof list);
}

void state_restore(Traveller *traveller)
{
    const int64_t *day = (const void *)traveller->track.saved.s;
    const char *at = (const char *)(day + 1);
    for (const Column *column = COLUMNS; column < COLUMNS + COUNT(COLUMNS); column++) {
        Str items = {at + sizeof(size_t), *(const size_t *)(const void *)at};
        void *member = (char *)traveller + column->offset;
        if (column->shape == LIST)
            fill_list(member, items, column->size);
        else
            memcpy(member, items.s, items.n);
        at = items.s + items.n;
    }
    track_resume(&traveller->track, (Day)*day);
}
