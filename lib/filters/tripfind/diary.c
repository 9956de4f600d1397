#include "diary.h"

#include "track/rules.h"

static bool is_like(const Entry *entry, const Sighting *sighting)
{
    return entry->kind == SEEN && entry->spot.county == sighting->spot.county &&
           instant_day(entry->time) == instant_day(sighting->time);
}

/* `step` is how far apart the entries of a ride may be. */
static void add(Diary *diary, const Sighting *sighting, Instant stay_first, Instant step)
{
    Entry *last = ARRAY_LAST(diary);
    Instant stayed = sighting->time - stay_first;
    bool is_same_halt =
        last->spot.grid == sighting->spot.grid && sighting->time - last->time < rules.stay_time;
    if (is_like(last, sighting) && (stay_first <= last->time || is_same_halt)) {
        last->seconds = sighting->time - last->time;
        last->stayed = stayed;
        return;
    }
    if (diary->n > 1 && is_like(last, sighting) && is_like(last - 1, sighting) && !last->stayed &&
        sighting->time - entry_end(last - 1) <= step)
        diary->n--;
    *ARRAY_PUSH(diary) = (Entry){SEEN, sighting->time, 0, sighting->spot, stayed};
}

void diary_add(Diary *diary, const Sighting *sighting, Instant stay_first)
{
    add(diary, sighting, stay_first, 10 * MINUTE);
}

void diary_wait(Diary *diary, const Sighting *sighting, Instant stay_first)
{
    if (!diary_is_open(diary))
        *ARRAY_PUSH(diary) = (Entry){WAITS, .time = sighting->time};
    add(diary, sighting, stay_first, HOUR);
}

void diary_end_wait(Diary *diary, Instant known)
{
    if (!diary_is_open(diary))
        return;
    Instant last = entry_end(ARRAY_LAST(diary));
    *ARRAY_PUSH(diary) = (Entry){ENDED, last, .seconds = known - last};
}

void diary_drop_open(Diary *diary)
{
    while (diary_is_open(diary))
        diary->n--;
}

const Entry *diary_next_trip(const Diary *diary, const Entry *first)
{
    const Entry *entry = first, *end = diary->item + diary->n;
    while (entry < end && entry->kind != ENDED)
        entry++;
    return entry < end ? entry + 1 : end;
}

void diary_forget(Diary *diary, Instant time)
{
    size_t kept = 0, recent = 0;
    for (; recent < diary->n && diary->item[recent].time < time; recent++)
        if (diary->item[recent].kind == ENDED)
            kept = recent + 1;
    if (kept < recent && recent < diary->n && diary->item[kept].kind == WAITS) {
        kept = recent - 1;
        diary->item[kept] = (Entry){WAITS, .time = diary->item[recent].time};
    }
    ARRAY_DROP(diary, kept);
}
