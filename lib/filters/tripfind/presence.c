#include "presence.h"

#include "ledger.h"

enum { HOURS = 24 };
typedef enum { RESIDENT, VISITOR, OTHER, ROLES } Role;

typedef struct {
    int32_t people[HOURS][ROLES];
} Counts;

static void add_counts(void *into, const void *from, const void *context)
{
    (void)context;
    Counts *sum = into;
    const Counts *more = from;
    for (int hour = 0; hour < HOURS; hour++)
        for (Role role = 0; role < ROLES; role++)
            sum->people[hour][role] += more->people[hour][role];
}

Shuffle *presence_new(Command *command, size_t memory)
{
    return shuffle_new(command, SHUFFLE_SORTED, memory, add_counts, NULL);
}

/* What places the user at a mark; of no place if nothing does. Of two that are as near, the
 * earlier. Marks come in order, and `passed` counts the sightings that are behind them. */
static Sighting position_at(const Track *track, Instant mark, size_t *passed)
{
    ARRAY_EACH (stay, &track->stays.found)
        if (stay->first <= mark && mark <= stay->last)
            return (Sighting){mark, stay->spot};
    const Sighting *s = track->cleaner.clean.item;
    size_t n = track->cleaner.clean.n;
    while (*passed < n && s[*passed].time <= mark)
        ++*passed;
    Sighting nearest = *passed ? s[*passed - 1] : track->cleaner.previous;
    if (*passed < n && (!nearest.spot.grid || s[*passed].time - mark < mark - nearest.time))
        nearest = s[*passed];
    return llabs(nearest.time - mark) <= rules.presence_time ? nearest : (Sighting){0};
}

static const VisitorPeriod *period_at(const VisitorPeriodList *periods, Zone county, Instant time,
                                      Instant margin)
{
    ARRAY_EACH (period, periods)
        if (period->county == county && period->first - margin <= time &&
            time <= period->last + margin)
            return period;
    return NULL;
}

/* They last until the next call. */
static Counts *new_counts(const Presence *presence, Zone county, Day day)
{
    static const Counts zero_counts;
    uint64_t order = (uint64_t)county << 32 | (uint32_t)day;
    Record *record =
        shuffle_push(presence->counts, presence->worker, order, sizeof order, sizeof(Counts));
    record_fill(record, BYTES(order), BYTES(zero_counts));
    return RECORD_VALUE(Counts, record);
}

static void note_visitor(VisitorHoursList *counted, const VisitorPeriod *period, Instant midnight,
                         int hour)
{
    ARRAY_EACH (known, counted) {
        if (known->trip_first == period->first && known->midnight == midnight &&
            known->county == period->county) {
            known->hours |= 1 << hour;
            return;
        }
    }
    *ARRAY_PUSH(counted) = (VisitorHours){period->first, midnight, period->county, 1 << hour};
}

void presence_add(const Presence *presence, const Track *track, const VisitorPeriodList *periods,
                  VisitorHoursList *counted)
{
    Instant midnight = (Instant)track->day * DAY;
    Zone county = 0, home = track->environment.usual.home.spot.county;
    Counts *counts = NULL;
    size_t passed = 0;
    for (int hour = 0; hour < HOURS; hour++) {
        Sighting seen = position_at(track, midnight + hour * HOUR, &passed);
        if (!seen.spot.county)
            continue;
        if (seen.spot.county != county) {
            county = seen.spot.county;
            counts = new_counts(presence, county, track->day);
        }
        const VisitorPeriod *period = period_at(periods, county, seen.time, 0);
        if (period) {
            counts->people[hour][VISITOR]++;
            note_visitor(counted, period, midnight, hour);
        } else {
            counts->people[hour][county == home ? RESIDENT : OTHER]++;
        }
    }
}

static void revise_hours(const Presence *presence, VisitorHours old, VisitorHoursList *kept,
                         const VisitorPeriodList *periods, Zone home)
{
    Zone county = (Zone)old.county;
    Counts *counts = new_counts(presence, county, instant_day(old.midnight));
    for (int hour = 0; hour < HOURS; hour++) {
        if (!(old.hours >> hour & 1))
            continue;
        const VisitorPeriod *period =
            period_at(periods, county, old.midnight + hour * HOUR, rules.presence_time);
        if (period) {
            note_visitor(kept, period, old.midnight, hour);
        } else {
            counts->people[hour][VISITOR]--;
            counts->people[hour][county == home ? RESIDENT : OTHER]++;
        }
    }
}

void presence_revise(const Presence *presence, VisitorHoursList *counted, Instant trip_first,
                     const VisitorPeriodList *periods, Zone home)
{
    VisitorHoursList kept = {0};
    ARRAY_EACH (hours, counted) {
        if (hours->trip_first == trip_first)
            revise_hours(presence, *hours, &kept, periods, home);
        else
            *ARRAY_PUSH(&kept) = *hours;
    }
    ARRAY_FREE(counted);
    *counted = kept;
}

void presence_forget(VisitorHoursList *counted, Day oldest)
{
    size_t kept = 0;
    ARRAY_EACH (hours, counted)
        if (instant_day(hours->midnight) >= oldest)
            counted->item[kept++] = *hours;
    counted->n = kept;
}

static void put_hour(Rows *out, Zone county, unsigned hour, const int32_t people[ROLES])
{
    put_count(out, county);
    put_count(out, hour);
    for (Role role = 0; role < ROLES; role++) {
        buf_printf(&out->text, "%d", people[role]);
        end_field(out);
    }
}

static void write_counties(Block *block, Merge *counties, void *context)
{
    const PresenceOutputs *outputs = context;
    Rows change = {0};
    for (const Record *record; (record = merge_next(counties)); block_drain(block)) {
        Zone county = (Zone)(record->order >> 32);
        Day day = (Day)(uint32_t)record->order;
        for (unsigned hour = 0; hour < HOURS; hour++) {
            const int32_t *people = RECORD_VALUE(const Counts, record)->people[hour];
            if (!people[RESIDENT] && !people[VISITOR] && !people[OTHER])
                continue;
            if (day != outputs->today) {
                put_hour(&change, county, hour, people);
                put_revision(&block->out[outputs->revisions], ADD_PRESENCE, day, outputs->today,
                             &change);
            } else if (outputs->rows != NOT_FOUND) {
                put_hour(&block->out[outputs->rows], county, hour, people);
                end_row(&block->out[outputs->rows]);
            }
        }
    }
    buf_free(&change.text);
}

void presence_write(Shuffle *counts, PresenceOutputs outputs)
{
    shuffle_reduce(counts, write_counties, &outputs);
}
