#include "state.h"

#include <stddef.h>

#include "saved.h"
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
    /* Since format 2. */
    COLUMN("habits_since", "t", ONE, Instant, habits_since),
    COLUMN("detected_home", "p", ONE, Spot, track.votes.detected_home),
    COLUMN("user_days", "ddddd", ONE, UserDays, track.habits.days),
    COLUMN("visited_places", "pdn", LIST, VisitedPlace, track.habits.places),
    COLUMN("only_place", "p", ONE, Spot, track.habits.only_place),
    /* Since format 3. */
    COLUMN("diary", "ntnpn", LIST, Entry, diary),
    COLUMN("visitor_hours", "ttnn", LIST, VisitorHours, visitor_hours),
    COLUMN("holes", "tnnn", LIST, Hole, losses.holes),
};

enum { STATE_FORMAT = 3 };

static const size_t COLUMNS_OF_FORMAT[STATE_FORMAT + 1] = {0, 17, 22, COUNT(COLUMNS)};

typedef ARRAY(char) AnyList; /* every ARRAY is laid out like this one */

char *state_columns(void)
{
    Buf names = {0};
    buf_printf(&names, "mdn,format,day");
    for (size_t i = 0; i < COUNT(COLUMNS); i++)
        buf_printf(&names, ",%s", COLUMNS[i].name);
    buf_printf(&names, ",feed_days");
    return names.s;
}

static size_t most_items(const Column *column)
{
    return column->shape == ONE ? 1 : LEVELS;
}

static void put_signed(Buf *out, int64_t number)
{
    if (number < 0)
        buf_putc(out, '-');
    buf_put_number(out, (uint64_t)llabs(number));
}

static size_t member_size(char kind)
{
    return kind == 'p' ? sizeof(Spot) : sizeof(int64_t);
}

static void put_member(Buf *out, char kind, const void *member, Instant end)
{
    const Spot *spot = member;
    const int64_t *number = member;
    if (kind == 'p') {
        buf_put_number(out, spot->grid);
        buf_putc(out, ',');
        buf_put_number(out, spot->county);
    } else {
        put_signed(out, kind == 't' ? end - *number : *number);
    }
}

static void put_item(Buf *out, const char *layout, const char *item, Instant end)
{
    for (const char *kind = layout; *kind; kind++) {
        if (kind != layout)
            buf_putc(out, ',');
        put_member(out, *kind, item, end);
        item += member_size(*kind);
    }
}

/* A spot counts as zero if it has no cell. */
static bool is_zero(const char *item, const char *layout)
{
    for (; *layout; layout++) {
        if (load_be64(item))
            return false;
        item += member_size(*layout);
    }
    return true;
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
    bool is_set =
        column->shape == ONE ? !is_zero(member, column->layout) : trip_is_open(&traveller->trip);
    return (Str){member, is_set ? most_items(column) * column->size : 0};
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
        for (size_t at = 0; at < items.n; at += column->size) {
            if (at > 0)
                buf_putc(&out->text, ' ');
            put_item(&out->text, column->layout, items.s + at, ((Instant)day + 1) * DAY);
        }
        end_field(out);
    }
    put_count(out, traveller->track.history.delivered & last_days(MOST_VOTE_DAYS));
    end_row(out);
}

/* Takes the text up to a separator or the end. A separator that ends the text is left in it, so
 * that the caller finds the damage. */
static inline Str next_word(Str *text, char separator)
{
    const char *end = memchr(text->s, separator, text->n);
    size_t n = end ? (size_t)(end - text->s) : text->n;
    Str word = {text->s, n};
    bool has_more = n + 1 < text->n;
    *text = str_after(*text, has_more ? n + 1 : n);
    return word;
}

static bool parse_spot(Str *item, Buf *saved)
{
    Str cell = next_word(item, ','), zone = next_word(item, ',');
    Grid grid = 0;
    Zone county = 0;
    if (!(str_equal(cell, STR("0")) || grid_parse(cell, &grid)) ||
        !(str_equal(zone, STR("0")) || county_parse(zone, &county)))
        return false;
    save_spot(saved, grid, county);
    return true;
}

static uint64_t number_limit(char kind)
{
    if (kind == 'l')
        return LEVELS;
    if (kind == 'd')
        return (uint64_t)1 << MOST_VOTE_DAYS;
    return (uint64_t)1 << 39; /* over 10,000 years in seconds, and far from overflow in a sum */
}

static bool parse_number(Str word, char kind, Buf *saved)
{
    bool negative = kind == 't' && str_starts(word, STR("-"));
    uint64_t digits;
    if (!whole_parse(str_after(word, negative), &digits) || digits >= number_limit(kind))
        return false;
    save_number(saved, negative ? -(int64_t)digits : (int64_t)digits);
    return true;
}

static bool parse_item(Str item, const char *layout, Buf *saved)
{
    for (const char *kind = layout; *kind; kind++) {
        bool valid = *kind == 'p' ? parse_spot(&item, saved)
                                  : parse_number(next_word(&item, ','), *kind, saved);
        if (!valid)
            return false;
    }
    return item.n == 0;
}

/* A byte before each item, and after the last, says whether one follows. */
static bool parse_column(Str field, const Column *column, Buf *saved)
{
    size_t n = 0;
    for (; field.n; n++) {
        buf_putc(saved, true);
        if (!parse_item(next_word(&field, ' '), column->layout, saved))
            return false;
    }
    buf_putc(saved, false);
    return n == 0 || column->shape == LIST || n == most_items(column);
}

/* What a saved row begins with; the columns follow. */
typedef struct {
    Day day;
    int32_t format;
} SavedHead;

typedef struct {
    Feed *feed;
    size_t user, format, day, feed_days, columns[COUNT(COLUMNS)];
    size_t present;         /* so many of those columns */
    _Atomic Days delivered; /* counted from the day before the feed's */
} StateReader;

static const char DAMAGED[] = "is not as tripfind writes it";

static int64_t take_format(const Block *block, const Row *row, const StateReader *in)
{
    uint64_t format;
    if (!whole_parse(row_field(row, in->format), &format) || format < 1 || format > STATE_FORMAT)
        die("%s: the state is not in format 1 to %d; was it written by a later release?",
            block->input->path, STATE_FORMAT);
    if (COLUMNS_OF_FORMAT[format] > in->present || (format > 1 && in->feed_days == NOT_FOUND))
        die("%s: the state lacks the columns of format %d", block->input->path, (int)format);
    return (int64_t)format;
}

static bool take_columns(Block *block, const Row *row, const StateReader *in, SavedHead head,
                         Buf *saved)
{
    size_t present = COLUMNS_OF_FORMAT[head.format];
    buf_put(saved, BYTES(head));
    for (size_t i = 0; i < COUNT(COLUMNS); i++) {
        Str field = i < present ? row_field(row, in->columns[i]) : STR("");
        if (!parse_column(field, &COLUMNS[i], saved)) {
            reject_row(block, row, in->columns[i], DAMAGED);
            return false;
        }
    }
    return true;
}

/* The days that begin in some seconds before the end of a day. */
static Days days_within(Instant seconds)
{
    return last_days((size_t)LESSER(GREATER(seconds, 0) / DAY, MOST_VOTE_DAYS));
}

/* Format 1 does not say which days the feed had. We assume all since the user's first day. */
static bool take_feed_days(Block *block, const Row *row, const StateReader *in, int64_t format,
                           Days *days)
{
    if (format == 1) {
        uint64_t since;
        bool is_known = whole_parse(row_field(row, in->columns[0]), &since);
        *days = is_known ? days_within((Instant)since) : 0;
        return true;
    }
    bool valid = whole_parse(row_field(row, in->feed_days), days);
    if (!valid)
        reject_row(block, row, in->feed_days, DAMAGED);
    return valid;
}

static void gather(Block *block, void *context)
{
    StateReader *in = context;
    Buf *saved = &block->scratch;
    Days delivered = 0;
    for (Row row; next_row(block, &row); saved->n = 0) {
        Instant day;
        Days days;
        Str user;
        if (!take_user(block, &row, in->user, &user))
            continue;
        int64_t format = take_format(block, &row, in);
        if (instant_parse(row_field(&row, in->day), &day, NULL) || day >= in->feed->since) {
            reject_row(block, &row, in->day, "is not a day before --day");
            continue;
        }
        SavedHead head = {instant_day(day), (int32_t)format};
        if (!take_columns(block, &row, in, head, saved) ||
            !take_feed_days(block, &row, in, format, &days))
            continue;
        feed_put_saved(in->feed, block, user, buf_str(saved));
        int64_t skipped = instant_day(in->feed->since) - 1 - head.day;
        delivered |= skipped < MOST_VOTE_DAYS ? days << skipped : 0;
    }
    in->delivered |= delivered;
}

void state_read(Feed *feed, const Names *files)
{
    if (!files->n)
        return;
    Reader *reader = feed_open_side(feed, files);
    StateReader in = {feed, .user = reader_column(reader, "mdn")};
    in.format = reader_column(reader, "format");
    in.day = reader_column(reader, "day");
    in.feed_days = names_find(&reader->columns, STR("feed_days"));
    for (; in.present < COUNT(COLUMNS); in.present++) {
        in.columns[in.present] = names_find(&reader->columns, str(COLUMNS[in.present].name));
        if (in.columns[in.present] == NOT_FOUND)
            break;
    }
    loop_rows(feed->command, reader, &(Loop){.work = gather, .context = &in});
    for (int age = 0; age < MOST_VOTE_DAYS; age++)
        if (has_day(in.delivered, age))
            feed_note_delivered(feed, instant_day(feed->since) - 1 - age);
}

/* Format 1 has no habits. We assume that the user was seen on every day from the first sighting to
 * the last, and was at home on the workdays that have a sighting near home. */
static void upgrade_format_1(Traveller *traveller)
{
    Track *track = &traveller->track;
    const Sighting *last = ARRAY_LAST(&track->cleaner.unchecked);
    Instant end = ((Instant)track->day + 1) * DAY;
    traveller->habits_since = end - DAY;
    track->habits.days.at_home = track->votes.workdays;
    if (last)
        track->habits.days.seen =
            days_within(end - traveller->since) & ~days_within(end - 1 - last->time);
}

static void restore_item(char *item, const Column *column, const char **at, Instant end)
{
    memset(item, 0, column->size); /* for members that follow those of the layout */
    for (const char *kind = column->layout; *kind; item += member_size(*kind++)) {
        void *member = item;
        if (*kind == 'p')
            *(Spot *)member = restore_spot(at);
        else
            *(int64_t *)member = *kind == 't' ? end - restore_number(at) : restore_number(at);
    }
}

static void restore_list(void *member, const Column *column, const char **at, Instant end)
{
    AnyList list;
    memcpy(&list, member, sizeof list);
    for (list.n = 0; *(*at)++; list.n += column->size)
        restore_item(ARRAY_ROOM(&list, column->size), column, at, end);
    list.n /= column->size;
    memcpy(member, &list, sizeof list);
}

void state_restore(Traveller *traveller)
{
    const SavedHead *head = (const void *)traveller->track.saved.s;
    const char *at = (const char *)(head + 1);
    Instant end = ((Instant)head->day + 1) * DAY;
    for (const Column *column = COLUMNS; column < COLUMNS + COUNT(COLUMNS); column++) {
        char *member = (char *)traveller + column->offset;
        if (column->shape == LIST)
            restore_list(member, column, &at, end);
        else
            for (; *at++; member += column->size)
                restore_item(member, column, &at, end);
    }
    track_resume(&traveller->track, head->day);
    if (head->format == 1)
        upgrade_format_1(traveller);
}
