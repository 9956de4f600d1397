#include "presence.h"

#include "track/rules.h"

enum { HOURS = 24 };
typedef enum { RESIDENT, VISITOR, OTHER, ROLES } Role;

typedef struct {
    uint32_t people[HOURS][ROLES];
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

static Role role_of(const Sighting *seen, const Track *track,
                    const VisitorPeriodList *visitor_periods)
{
    ARRAY_EACH (period, visitor_periods)
        if (period->county == seen->spot.county && period->first <= seen->time &&
            seen->time <= period->last)
            return VISITOR;
    return seen->spot.county == track->environment.usual.home.spot.county ? RESIDENT : OTHER;
}

void presence_add(Shuffle *presence, size_t worker, const Track *track,
                  const VisitorPeriodList *visitor_periods)
{
    static const Counts zero_counts;
    Record *record = NULL;
    size_t passed = 0;
    for (int hour = 0; hour < HOURS; hour++) {
        Sighting seen = position_at(track, (Instant)track->day * DAY + hour * HOUR, &passed);
        Zone county = seen.spot.county;
        if (!county)
            continue;
        if (!record || record->order != county) {
            record = shuffle_push(presence, worker, county, sizeof county, sizeof(Counts));
            record_fill(record, BYTES(county), BYTES(zero_counts));
        }
        RECORD_VALUE(Counts, record)->people[hour][role_of(&seen, track, visitor_periods)]++;
    }
}

static void write_counties(Block *block, Merge *counties, void *output)
{
    Rows *out = &block->out[*(size_t *)output];
    for (const Record *county; (county = merge_next(counties)); block_drain(block)) {
        for (unsigned hour = 0; hour < HOURS; hour++) {
            const uint32_t *people = RECORD_VALUE(const Counts, county)->people[hour];
            if (!people[RESIDENT] && !people[VISITOR] && !people[OTHER])
                continue;
            put_count(out, county->order);
            put_count(out, hour);
            for (Role role = 0; role < ROLES; role++)
                put_count(out, people[role]);
            end_row(out);
        }
    }
}

void presence_write(Shuffle *presence, size_t output)
{
    shuffle_reduce(presence, write_counties, &output);
}
