#include "track/rules.h"

#include <math.h>
#include <stdlib.h>

#include "bytes/array.h"

_Thread_local Rules rules;

typedef enum {
    KM,
    KMH,
    PERCENT,
    FACTOR,
    MINUTES,
    HOURS,
    CLOCK,
    DAYS_OR_OFF,
    DAYS,
    VOTES,
    WEEKS
} Unit;

typedef enum { AS_DOUBLE, AS_SECONDS, AS_COUNT } Storage;

static const struct {
    const char *argument;
    Storage storage;
    double scale, least, most;
} UNITS[] = {
    [KM] = {"KM", AS_DOUBLE, 1000, 0, 40000},
    [KMH] = {"KMH", AS_DOUBLE, 1000.0 / HOUR, 0, 1e9},
    [PERCENT] = {"P", AS_DOUBLE, 1, 0, 100},
    [FACTOR] = {"X", AS_DOUBLE, 1, 0, 100},
    [MINUTES] = {"M", AS_SECONDS, MINUTE, 0, 366 * 24 * 60},
    [HOURS] = {"H", AS_SECONDS, HOUR, 0, 366 * 24},
    [CLOCK] = {"HOUR", AS_SECONDS, HOUR, 0, 24},
    [DAYS_OR_OFF] = {"DAYS", AS_COUNT, 1, 0, MOST_VOTE_DAYS},
    [DAYS] = {"DAYS", AS_COUNT, 1, 1, MOST_VOTE_DAYS},
    [VOTES] = {"N", AS_COUNT, 1, 1, MOST_VOTE_DAYS},
    [WEEKS] = {"N", AS_COUNT, 1, 1, MOST_VOTE_WEEKS},
};

typedef struct {
    const char *name, *default_value;
    Unit unit;
    size_t offset; /* in Rules */
    const char *help;
} Threshold;

#define AT(member) offsetof(Rules, member)

static const Threshold STAYS[] = {
    {"spike-km", "1", KM, AT(spike_metres), "shortest jump of a spike"},
    {"spike-kmh", "400", KMH, AT(spike_speed), "lowest speed of a spike"},
    {"spike-minutes", "5", MINUTES, AT(spike_time), "longest spike"},
    {"spike-return-km", "1", KM, AT(spike_return_metres), "how near a spike returns"},
    {"pingpong-km", "3", KM, AT(pingpong_metres), "farthest ping-pong"},
    {"pingpong-minutes", "5", MINUTES, AT(pingpong_time), "longest ping-pong"},
    {"stay-km", "1", KM, AT(stay_metres), "radius of a stay"},
    {"stay-gap-hours", "12", HOURS, AT(stay_gap), "longest gap in a stay"},
    {"stay-minutes", "30", MINUTES, AT(stay_time), "shortest stay"},
    {0},
};

static const Threshold HOMES[] = {
    {"vote-days", "30", DAYS, AT(vote_days), "days of history that count"},
    {"home-from", "20", CLOCK, AT(home_from), "hour when a night at home begins"},
    {"home-to", "8", CLOCK, AT(home_to), "hour when a night at home ends"},
    {"home-hours", "2", HOURS, AT(home_time), "stay that a night needs to vote"},
    {"home-km", "1", KM, AT(home_metres), "radius of a home"},
    {"home-votes", "4", VOTES, AT(home_votes), "votes that a home needs"},
    {"home-span-days", "14", DAYS, AT(home_span_days), "days that a home's votes span"},
    {"home-percent", "50", PERCENT, AT(home_percent), "share of votes for a home"},
    {"move-percent", "20", PERCENT, AT(move_percent), "a home used on fewer days is left"},
    {"move-km", "3", KM, AT(move_metres), "radius in which a home is used"},
    {"work-seen-km", "10", KM, AT(work_seen_metres), "a workday counts if this near home"},
    {"work-min-km", "2", KM, AT(work_least_metres), "least distance from home to work"},
    {"work-hours", "3", HOURS, AT(work_time), "time that a workday needs to vote"},
    {"work-step-km", "2", KM, AT(work_step_metres), "longest step that is time at work"},
    {"work-km", "2", KM, AT(work_metres), "radius of a workplace"},
    {"work-votes", "4", VOTES, AT(work_votes), "votes that a workplace needs"},
    {"work-percent", "50", PERCENT, AT(work_percent), "share of workdays for a workplace"},
    {0},
};

static const Threshold TRIPS[] = {
    {"trip-km", "10", KM, AT(trip_metres), "least distance of a trip from home"},
    {"trip-work-km", "2", KM, AT(trip_work_metres), "least distance of a trip from work"},
    {"trip-gap-hours", "24", HOURS, AT(trip_gap), "longest gap in a trip"},
    {"trip-hours", "6", HOURS, AT(trip_time), "a trip is longer than this"},
    {"trip-stay-minutes", "30", MINUTES, AT(trip_stay_time), "stay that a trip needs"},
    {"visit-hours", "3", HOURS, AT(visit_time), "shortest visit to a destination"},
    {"visit-stay-minutes", "30", MINUTES, AT(visit_stay_time), "stay that a visit needs"},
    {"night-at", "4", CLOCK, AT(night_at), "a trip has a night at this hour"},
    {"night-from", "0", CLOCK, AT(night_from), "hour when a night of a trip begins"},
    {"night-to", "6", CLOCK, AT(night_to), "hour when a night of a trip ends"},
    {"night-hours", "3", HOURS, AT(night_time), "time that a zone needs for a night"},
    {"regular-hours", "2", HOURS, AT(regular_time), "time of a visit to a regular place"},
    {"regular-weeks", "3", WEEKS, AT(regular_weeks), "weeks that make a place regular"},
    {"tower-spacings", "3", FACTOR, AT(tower_spacings), "radius of a place, in towers"},
    {"road-percent", "50", PERCENT, AT(road_percent), "share of workdays for road work"},
    {"newcomer-percent", "50", PERCENT, AT(newcomer_percent), "a newcomer is seen on fewer days"},
    {"newcomer-days", "3", DAYS, AT(newcomer_days), "days of feed to know a newcomer"},
    {"device-days", "3", DAYS_OR_OFF, AT(device_days), "days of sightings to know a device"},
    {"device-km", "2", KM, AT(device_metres), "radius that a device never leaves"},
    {"end-hours", "3", HOURS, AT(end_time), "most time added to a trip's end"},
    {"travel-kmh", "60", KMH, AT(travel_speed), "speed of travel in a gap"},
    {"commute-km", "60", KM, AT(commute_metres), "an unseen night this near home is at home"},
    {"lost-days", "3", DAYS_OR_OFF, AT(lost_days), "most lost days in a trip's gap"},
    {"leave-hours", "6", HOURS, AT(leave_time), "shortest gap outside the feed's area"},
    {"leave-kmh", "50", KMH, AT(leave_speed), "lowest speed before such a gap"},
    {"revise-days", "28", DAYS_OR_OFF, AT(revise_days), "earlier days that a day revises"},
    {"presence-minutes", "60", MINUTES, AT(presence_time), "how long a sighting places a user"},
    {0},
};

/* The target of a threshold's option. */
typedef struct {
    const Threshold *threshold;
    Rules *rules;
    bool is_given;
} Setting;

static void set_threshold(const Setting *setting, const char *argument)
{
    const char *name = setting->threshold->name;
    Unit unit = setting->threshold->unit;
    void *target = (char *)setting->rules + setting->threshold->offset;
    double number;
    take_number(&(Option){name, .target = &number}, argument);
    double least = UNITS[unit].least, most = UNITS[unit].most;
    if (number > most)
        die_usage("--%s takes at most %.0f, not %s", name, most, argument);
    switch (UNITS[unit].storage) {
    case AS_DOUBLE:
        *(double *)target = number * UNITS[unit].scale;
        break;
    case AS_SECONDS:
        *(Instant *)target = llround(number * UNITS[unit].scale);
        break;
    case AS_COUNT:
        if (number < least || number != floor(number))
            die_usage("--%s takes a whole number from %.0f, not %s", name, least, argument);
        *(size_t *)target = (size_t)number;
        break;
    }
}

static void take_threshold(const Option *option, const char *argument)
{
    Setting *setting = option->target;
    set_threshold(setting, argument);
    setting->is_given = true;
}

static void check_hours(const Rules *parsed)
{
    if (parsed->night_from > parsed->night_at || parsed->night_at > parsed->night_to ||
        parsed->night_at == DAY)
        die_usage("--night-at must lie from --night-from to --night-to, and before 24");
    if (parsed->home_to > parsed->home_from)
        die_usage("--home-from is an hour of the evening, and cannot be less than --home-to");
}

const char *rules_parse(Rules *parsed, Command *command, const Option *own, RulesStage stage,
                        int argc, char **argv)
{
    static const Threshold *const stages[] = {STAYS, HOMES, TRIPS};
    Setting settings[COUNT(STAYS) + COUNT(HOMES) + COUNT(TRIPS)], *end = settings;
    ARRAY(Option) options = {0};
    Names helps = {0};
    for (; own->name; own++)
        *ARRAY_PUSH(&options) = *own;
    for (size_t i = 0; i < COUNT(stages); i++) {
        for (const Threshold *t = stages[i]; t->name; t++, end++) {
            *end = (Setting){t, parsed, false};
            set_threshold(end, t->default_value);
            if (i > stage)
                continue;
            char *help = format("%s (%s)", t->help, t->default_value);
            names_add(&helps, str(help));
            free(help);
            *ARRAY_PUSH(&options) = (Option){
                t->name, UNITS[t->unit].argument, helps.name[helps.n - 1], take_threshold, end, 0};
        }
    }
    *ARRAY_PUSH(&options) = (Option){0};
    command_parse(command, options.item, argc, argv);
    ARRAY_FREE(&options);
    names_free(&helps);
    check_hours(parsed);
    for (const Setting *setting = settings; setting < end; setting++)
        if (setting->is_given)
            return setting->threshold->name;
    return NULL;
}
