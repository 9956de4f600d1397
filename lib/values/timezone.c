#include "values/timezone.h"

#include <stdlib.h>
#include <time.h>

#include "bytes/array.h"
#include "system/file.h"

/* A day of UTC. No zone's offset changes twice in one. */
typedef struct {
    Day day;
    int32_t change; /* the second from which `after` holds; 0 if the day is not known yet */
    int32_t before, after;
} Offsets;

/* localtime_r takes a lock, so each thread remembers the days that it has asked about. */
static _Thread_local Offsets remembered[4096];
static bool chosen;

/* For +HH:MM, a value of TZ, where the sign is the other way round. Otherwise NULL. */
static char *fixed_rule(const char *name)
{
    struct tm clock = {0};
    if (strcmp(name, "UTC") == 0)
        return format("UTC0");
    if ((name[0] != '+' && name[0] != '-') || strlen(name) != strlen("+HH:MM"))
        return NULL;
    const char *end = strptime(name + 1, "%H:%M", &clock);
    if (!end || *end)
        return NULL;
    return format("LOCAL%c%d:%02d", name[0] == '+' ? '-' : '+', clock.tm_hour, clock.tm_min);
}

static bool is_zone_file(const char *path)
{
    Buf rules = {0};
    bool is_zone = is_regular_file(path) && read_file(&rules, path) &&
                   str_starts(buf_str(&rules), STR("TZif"));
    buf_free(&rules);
    return is_zone;
}

static const char *zone_folder(void)
{
    const char *folder = getenv("TZDIR");
    return folder && *folder ? folder : "/usr/share/zoneinfo";
}

/* The C library takes any unknown name for UTC, so the file is checked here. Zones begin with a
 * capital; localtime, right/ and the like, which lie beside them, are none. */
static char *named_rule(const char *name)
{
    char *absolute =
        realpath(zone_folder(), NULL); /* or the library would look below TZDIR again */
    char *rule = format(":%s/%s", absolute ? absolute : zone_folder(), name);
    free(absolute);
    if (name[0] >= 'A' && name[0] <= 'Z' && !strchr(name, '.') && is_zone_file(rule + 1))
        return rule;
    free(rule);
    return NULL;
}

/* NULL stands for the machine's. */
static void follow_rule(const char *rule)
{
    if (rule ? setenv("TZ", rule, 1) : unsetenv("TZ"))
        die_errno("cannot set TZ");
    tzset();
}

void timezone_choose(const char *name)
{
    char *rule = fixed_rule(name);
    if (!rule)
        rule = named_rule(name);
    if (!rule)
        die_usage("no time zone \"%s\" in %s (the package tzdata): give a name such as "
                  "Asia/Shanghai, or an offset such as +08:00",
                  name, zone_folder());
    follow_rule(rule);
    free(rule);
    chosen = true;
}

bool timezone_is_chosen(void)
{
    return chosen;
}

static int32_t offset_at(time_t epoch)
{
    struct tm local;
    if (!localtime_r(&epoch, &local))
        die_errno("cannot find the local time");
    return (int32_t)local.tm_gmtoff;
}

/* The first second that has another offset than the early one; at most the late one. */
static int64_t first_change(int64_t early, int64_t late)
{
    int32_t before = offset_at(early);
    while (late - early > 1) {
        int64_t middle = early + (late - early) / 2;
        if (offset_at(middle) == before)
            early = middle;
        else
            late = middle;
    }
    return late;
}

static Offsets look_up(Day day)
{
    int64_t start = (int64_t)day * DAY, end = start + DAY - 1;
    int32_t before = offset_at(start), after = offset_at(end);
    int64_t change = before == after ? end : first_change(start, end);
    return (Offsets){day, (int32_t)(change - start), before, after};
}

/* ---- Other zones. The library is asked once for all their changes. */

enum { FIRST_LISTED = -25567, LAST_LISTED = 47481 }; /* 1900-01-01 and 2099-12-31 */

typedef struct {
    int64_t from;
    int offset;
} Era;

struct TimeZone {
    ARRAY(Era) eras;
};

static void list_eras(TimeZone *zone, const char *rule)
{
    enum { STRIDE = 4 }; /* days; no offset has held for fewer */
    char *own = getenv("TZ") ? format("%s", getenv("TZ")) : NULL;
    follow_rule(rule);
    *ARRAY_PUSH(&zone->eras) = (Era){INT64_MIN, offset_at((time_t)FIRST_LISTED * DAY)};
    for (Day day = FIRST_LISTED; day < LAST_LISTED; day += STRIDE) {
        int64_t early = (int64_t)day * DAY, late = early + (int64_t)STRIDE * DAY;
        if (offset_at(late) == ARRAY_LAST(&zone->eras)->offset)
            continue;
        *ARRAY_PUSH(&zone->eras) = (Era){first_change(early, late), offset_at(late)};
    }
    follow_rule(own);
    free(own);
}

/* Such as UTC, GMT+8 or +08:00. */
static bool read_fixed(Str name, int *offset)
{
    if (str_starts(name, STR("GMT")) || str_starts(name, STR("UTC")))
        name = str_after(name, 3);
    bool is_short = name.n == 2 || (name.n > 2 && name.s[2] == ':');
    char *full = is_short ? format("%c0%.*s", name.s[0], SHOW(str_after(name, 1))) : str_copy(name);
    bool valid = offset_parse(str(name.n ? full : "Z"), offset);
    free(full);
    return valid;
}

static const char *full_name(const char *name)
{
    static const char *const SHORT[][2] = {
        {"CTT", "Asia/Shanghai"}, {"PRC", "Asia/Shanghai"},       {"JST", "Asia/Tokyo"},
        {"IST", "Asia/Kolkata"},  {"PST", "America/Los_Angeles"}, {"CST", "America/Chicago"}};
    for (size_t i = 0; i < COUNT(SHORT); i++)
        if (strcmp(name, SHORT[i][0]) == 0)
            return SHORT[i][1];
    return name;
}

const TimeZone *timezone_find(Str name)
{
    TimeZone zone = {0};
    int offset;
    char *copy = str_copy(name), *rule = NULL;
    if (name.n && read_fixed(name, &offset))
        *ARRAY_PUSH(&zone.eras) = (Era){INT64_MIN, offset};
    else if ((rule = named_rule(full_name(copy))))
        list_eras(&zone, rule);
    free(rule);
    free(copy);
    return zone.eras.n ? memcpy(allocate(1, sizeof zone), &zone, sizeof zone) : NULL;
}

static int listed_offset(const TimeZone *zone, int64_t epoch)
{
    const int64_t end = (int64_t)LAST_LISTED * DAY, cycle = INT64_C(10227) * DAY; /* 28 years */
    if (epoch > end)
        epoch = end - cycle + (epoch - end) % cycle;
    size_t low = 0, high = zone->eras.n;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (zone->eras.item[middle].from <= epoch)
            low = middle;
        else
            high = middle;
    }
    return zone->eras.item[low].offset;
}

int timezone_offset(const TimeZone *zone, int64_t epoch)
{
    if (zone)
        return listed_offset(zone, epoch);
    Day day = instant_day(epoch);
    Offsets *known = &remembered[(uint32_t)day % COUNT(remembered)];
    if (known->day != day || !known->change)
        *known = look_up(day);
    return epoch - (int64_t)day * DAY < known->change ? known->before : known->after;
}

int64_t timezone_epoch(const TimeZone *zone, Instant local)
{
    int before = timezone_offset(zone, local - DAY), after = timezone_offset(zone, local + DAY);
    bool has_changed = before != after && timezone_offset(zone, local - before) != before &&
                       timezone_offset(zone, local - after) == after;
    return local - (has_changed ? after : before);
}

const char *timezone_local(int64_t epoch, Instant *local)
{
    if (!chosen)
        return "has a time zone: say where it is to be local time, as with TIME_ZONE=Asia/Shanghai";
    *local = epoch + timezone_offset(NULL, epoch);
    bool inside = *local >= (Instant)FIRST_DAY * DAY && *local < (Instant)(LAST_DAY + 1) * DAY;
    return inside ? NULL : OUTSIDE_YEARS;
}
