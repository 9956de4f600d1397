/* How the rows of signalling get into a feed. */
#include "steps/codes.h"
#include "track/feed.h"

/* What one thread has seen. */
typedef struct Times {
    APART Instant latest;
    uint64_t late, early;
    Table days;
    Instant midnight; /* of the last of them */
} Times;

/* Side records are for one step alone, so only one that follows users can be among them. */
static bool can_share(const Feed *host, const Feed *guest)
{
    return !host->only.s && !guest->only.s && !(host->is_followed && guest->is_followed);
}

void feed_open(Feed *feed, Step *step, size_t memory)
{
    Reader *reader = step_input(step);
    feed->mdn = reader_column(reader, "mdn");
    feed->start_time = reader_column(reader, "start_time");
    feed->grid_id = reader_column(reader, "grid_id");
    bool has_county = names_find(&reader->columns, STR("county_id")) != NOT_FOUND;
    feed->county_id =
        has_county || feed->needs_county ? reader_column(reader, "county_id") : NOT_FOUND;
    feed->times = allocate_apart(step->command.threads, sizeof(Times));
    for (size_t i = 0; i < step->command.threads; i++)
        feed->times[i].latest = feed->times[i].midnight = -FOREVER;

    Feed *host = step->giver ? step->giver->feed : NULL;
    feed->is_guest = host && can_share(host, feed);
    if (feed->is_guest) {
        feed->records = shuffle_share(host->records, memory);
        step->giver->feed = NULL;
    } else {
        feed->records = shuffle_new(&step->command, SHUFFLE_LISTS, memory, NULL, NULL);
        if (step->giver)
            step->giver->feed = feed;
    }
    if (feed->is_followed)
        shuffle_sort_items(feed->records);
}

typedef struct {
    Str *users;
    const TimeSpan *spans;
    const Grid *grids;
    const Zone *counties;
} Sightings;

static inline void put_sighting(const Feed *feed, const Batch *batch, Str user, FeedRow row)
{
    Record *record =
        shuffle_push(feed->records, batch->block->worker, hash_str(user), user.n, sizeof(ListItem));
    row_pack(RECORD_VALUE(ListItem, record), row);
    copy_with_slack(record->bytes + sizeof(ListItem), user);
}

static inline bool is_county_or_unknown(const Feed *feed, const Batch *batch, const Sightings *in,
                                        size_t row)
{
    return in->counties[row] || feed->county_id == NOT_FOUND ||
           is_null_or_empty(batch_field(batch, feed->county_id, row));
}

static inline void put_span(const Feed *feed, const Batch *batch, const Sightings *in, size_t row)
{
    TimeSpan span = in->spans[row];
    FeedRow first = {span.first, span.last - span.first, in->grids[row], in->counties[row]};
    if (first.seconds >> SECONDS_BITS) {
        put_sighting(feed, batch, in->users[row],
                     (FeedRow){span.last, 0, first.grid, first.county});
        first.seconds = 0;
    }
    put_sighting(feed, batch, in->users[row], first);
}

/* A row without a county is put even if this step rejects it, since a guest may want it. */
static void put_rows(const Feed *feed, Batch *batch, const Sightings *in)
{
    for (size_t row = 0; row < batch->n; row++) {
        Str user = in->users[row];
        bool has_user = !is_null_or_empty(user), has_time = is_span(in->spans[row]);
        bool has_county = is_county_or_unknown(feed, batch, in, row);
        if (has_user && has_time && has_county && in->grids[row] && !feed->is_guest &&
            feed_wants_user(feed, user))
            put_span(feed, batch, in, row);
        if (!has_user)
            batch_reject(batch, row, feed->mdn, "is NULL or empty");
        else if (!has_time)
            batch_reject(batch, row, feed->start_time, NOT_A_SPAN);
        else if (feed->needs_county ? !in->counties[row] : !has_county)
            batch_reject(batch, row, feed->county_id, NOT_A_COUNTY);
        else if (!in->grids[row])
            batch_reject(batch, row, feed->grid_id, NOT_A_GRID);
    }
}

static inline bool count_time(const Feed *feed, Instant time, Times *times)
{
    times->late += time < feed->since;
    times->early += time >= feed->until;
    times->latest = GREATER(times->latest, time);
    return feed_wants_time(feed, time);
}

static void count_times(const Feed *feed, Batch *batch, const Sightings *in)
{
    Times times = feed->times[batch->block->worker];
    Day day = instant_day(times.midnight);
    for (size_t row = 0; row < batch->n; row++) {
        if (batch->gone[row])
            continue;
        TimeSpan span = in->spans[row];
        bool has_first = count_time(feed, span.first, &times);
        bool has_last = span.last != span.first && count_time(feed, span.last, &times);
        if (has_first && (span.first < times.midnight || span.first >= times.midnight + DAY)) {
            day = instant_day(span.first);
            times.midnight = (Instant)day * DAY;
            table_add(&times.days, hash_str(BYTES(day)), 0, BYTES(day), STR(""));
        }
        if (has_first && feed->coverage)
            coverage_add(feed->coverage, in->grids[row], day);
        if (!(has_first || has_last) || !feed_wants_user(feed, in->users[row]))
            batch->block->filtered++;
    }
    feed->times[batch->block->worker] = times;
}

void feed_take(const Feed *feed, Batch *batch)
{
    static const Zone UNKNOWN[BATCH_ROWS];
    Sightings in = {.users = BATCH_ARRAY(batch, Str)};
    for (size_t row = 0; row < batch->n; row++)
        in.users[row] = batch_key(batch, &feed->mdn, 1, row);
    in.spans = batch_spans(batch, feed->start_time);
    in.grids = batch_grids(batch, feed->grid_id);
    in.counties = feed->county_id == NOT_FOUND ? UNKNOWN : batch_counties(batch, feed->county_id);
    put_rows(feed, batch, &in);
    if (feed->is_followed)
        count_times(feed, batch, &in);
}

static void add_up_times(Feed *feed)
{
    Tally *tally = &feed->command->tally;
    uint64_t late = 0, early = 0;
    Instant latest = -FOREVER;
    for (Times *times = feed->times; times < feed->times + feed->command->threads; times++) {
        latest = GREATER(latest, times->latest);
        late += times->late;
        early += times->early;
        EACH_RECORD (day, &times->days.records)
            feed_note_delivered(feed, *RECORD_VALUE(Day, day));
        table_free(&times->days);
    }
    feed->complete_until = feed->until == FOREVER ? latest + 1 : feed->until;
    if (feed->until != FOREVER)
        tally_note(tally,
                   feed->keeps_later ? "sightings kept for a later day"
                                     : "sightings left out as after the last day",
                   early);
    if (feed->since != -FOREVER)
        tally_note(tally, "sightings dropped as late", late);
}

void feed_reduce(Feed *feed, Reduce *reduce, void *context)
{
    add_up_times(feed);
    shuffle_reduce_for(feed->command, feed->records, reduce, context);
    for (Noise noise = 0; feed->is_followed && noise < NOISE_KINDS; noise++) {
        char *what = format("sightings %s", NOISE_NAMES[noise]);
        tally_note(&feed->command->tally, what, feed->noise_counts[noise]);
        free(what);
    }
}
