#include "values/timezone.h"

#include <stdlib.h>
#include <time.h>

#include "bytes/file.h"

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

/* The C library takes any unknown name for UTC, so the file is checked here. Zones begin with a
 * capital; localtime, right/ and the like, which lie beside them, are none. */
static char *named_rule(const char *name)
{
    const char *folder = getenv("TZDIR");
    if (!folder || !*folder)
        folder = "/usr/share/zoneinfo";
    char *absolute = realpath(folder, NULL); /* or the library would look below TZDIR again */
    char *rule = format(":%s/%s", absolute ? absolute : folder, name);
    free(absolute);
    if (name[0] < 'A' || name[0] > 'Z' || strchr(name, '.') || !is_zone_file(rule + 1))
        die_usage("no time zone \"%s\" in %s (the package tzdata): give a name such as "
                  "Asia/Shanghai, or an offset such as +08:00",
                  name, folder);
    return rule;
}

void timezone_choose(const char *name)
{
    char *rule = fixed_rule(name);
    if (!rule)
        rule = named_rule(name);
    if (setenv("TZ", rule, 1))
        die_errno("cannot set TZ");
    tzset();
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

static Offsets look_up(Day day)
{
    time_t start = (time_t)day * DAY;
    int32_t before = offset_at(start), after = offset_at(start + DAY - 1);
    int32_t unchanged = 0, change = DAY - 1;
    while (before != after && change - unchanged > 1) {
        int32_t middle = (unchanged + change) / 2;
        if (offset_at(start + middle) == before)
            unchanged = middle;
        else
            change = middle;
    }
    return (Offsets){day, change, before, after};
}

const char *timezone_local(int64_t epoch, Instant *local)
{
    if (!chosen)
        return "has a time zone: say where it is to be local time, as with TIME_ZONE=Asia/Shanghai";
    Day day = instant_day(epoch);
    Offsets *known = &remembered[(uint32_t)day % COUNT(remembered)];
    if (known->day != day || !known->change)
        *known = look_up(day);
    *local = epoch + (epoch - (int64_t)day * DAY < known->change ? known->before : known->after);
    bool inside = *local >= (Instant)FIRST_DAY * DAY && *local < (Instant)(LAST_DAY + 1) * DAY;
    return inside ? NULL : OUTSIDE_YEARS;
}
