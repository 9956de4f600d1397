#include "track/rules.h"

#include <math.h>

#include "bytes/array.h"

Rules rules;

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
    void *target;
    const char *help;
} Threshold;

static const Threshold STAYS[] = {
    {"spike-km", "1", KM, &rules.spike_metres, "shortest jump of a spike"},
    {"spike-kmh", "400", KMH, &rules.spike_speed, "lowest speed of a spike"},
    {"spike-minutes", "5", MINUTES, &rules.spike_time, "longest spike"},
    {"spike-return-km", "1", KM, &rules.spike_return_metres, "how near a spike returns"},
    {"pingpong-km", "3", KM, &rules.pingpong_metres, "farthest ping-pong"},
    {"pingpong-minutes", "5", MINUTES, &rules.pingpong_time, "longest ping-pong"},
    {"stay-km", "1", KM, &rules.stay_metres, "radius of a stay"},
    {"stay-gap-hours", "12", HOURS, &rules.stay_gap, "longest gap in a stay"},
    {"stay-minutes", "30", MINUTES, &rules.stay_time, "shortest stay"},
    {0},
};

static const Threshold HOMES[] = {
    {"vote-days", "30", DAYS, &rules.vote_days, "days of history that count"},
    {"home-from", "20", CLOCK, &rules.home_from, "hour when a night at home begins"},
    {"home-to", "8", CLOCK, &rules.home_to, "hour when a night at home ends"},
    {"home-hours", "2", HOURS, &rules.home_time, "stay that a night needs to vote"},
    {"home-km", "1", KM, &rules.home_metres, "radius of a home"},
    {"home-votes", "4", VOTES, &rules.home_votes, "votes that a home needs"},
    {"home-span-days", "14", DAYS, &rules.home_span_days, "days that a home's votes span"},
    {"home-percent", "50", PERCENT, &rules.home_percent, "share of votes for a home"},
    {"move-percent", "20", PERCENT, &rules.move_percent, "a home used on fewer days is left"},
    {"move-km", "3", KM, &rules.move_metres, "radius in which a home is used"},
    {"work-seen-km", "10", KM, &rules.work_seen_metres, "a workday counts if this near home"},
    {"work-min-km", "2", KM, &rules.work_least_metres, "least distance from home to work"},
    {"work-hours", "3", HOURS, &rules.work_time, "time that a workday needs to vote"},
    {"work-step-km", "2", KM, &rules.work_step_metres, "longest step that is time at work"},
    {"work-km", "2", KM, &rules.work_metres, "radius of a workplace"},
    {"work-votes", "4", VOTES, &rules.work_votes, "votes that a workplace needs"},
    {"work-percent", "50", PERCENT, &rules.work_percent, "share of workdays for a workplace"},
    {0},
};

static const Threshold TRIPS[] = {
    {"trip-km", "10", KM, &rules.trip_metres, "least distance of a trip from home"},
    {"trip-work-km", "2", KM, &rules.trip_work_metres, "least distance of a trip from work"},
    {"trip-gap-hours", "24", HOURS, &rules.trip_gap, "longest gap in a trip"},
    {"trip-hours", "6", HOURS, &rules.trip_time, "a trip is longer than this"},
    {"trip-stay-minutes", "30", MINUTES, &rules.trip_stay_time, "stay that a trip needs"},
    {"visit-hours", "3", HOURS, &rules.visit_time, "shortest visit to a destination"},
    {"visit-stay-minutes", "30", MINUTES, &rules.visit_stay_time, "stay that a visit needs"},
    {"night-at", "4", CLOCK, &rules.night_at, "a trip has a night at this hour"},
    {"night-from", "0", CLOCK, &rules.night_from, "hour when a night of a trip begins"},
    {"night-to", "6", CLOCK, &rules.night_to, "hour when a night of a trip ends"},
    {"night-hours", "3", HOURS, &rules.night_time, "time that a zone needs for a night"},
    {"regular-hours", "2", HOURS, &rules.regular_time, "time of a visit to a regular place"},
    {"regular-weeks", "3", WEEKS, &rules.regular_weeks, "weeks that make a place regular"},
    {"tower-spacings", "3", FACTOR, &rules.tower_spacings, "radius of a place, in towers"},
    {"road-percent", "50", PERCENT, &rules.road_percent, "share of workdays for road work"},
    {"newcomer-percent", "50", PERCENT, &rules.newcomer_percent,
     "a newcomer is seen on fewer days"},
    {"newcomer-days", "3", DAYS, &rules.newcomer_days, "days of feed to know a newcomer"},
    {"device-days", "3", DAYS_OR_OFF, &rules.device_days, "days of sightings to know a device"},
    {"device-km", "2", KM, &rules.device_metres, "radius that a device never leaves"},
    {"end-hours", "3", HOURS, &rules.end_time, "most time added to a trip's end"},
    {"travel-kmh", "60", KMH, &rules.travel_speed, "speed of travel in a gap"},
    {"commute-km", "60", KM, &rules.commute_metres, "an unseen night this near home is at home"},
    {"lost-days", "3", DAYS_OR_OFF, &rules.lost_days, "most lost days in a trip's gap"},
    {"leave-hours", "6", HOURS, &rules.leave_time, "shortest gap outside the feed's area"},
    {"leave-kmh", "50", KMH, &rules.leave_speed, "lowest speed before such a gap"},
    {"revise-days", "28", DAYS_OR_OFF, &rules.revise_days, "earlier days that a day revises"},
    {"presence-minutes", "60", MINUTES, &rules.presence_time, "how long a sighting places a user"},
    {0},
};

static const char *last_given;

static void take_threshold(const Option *option, const char *argument)
{
    Unit unit = (Unit)option->tag;
    double number;
    take_number(&(Option){option->name, .target = &number}, argument);
    double least = UNITS[unit].least, most = UNITS[unit].most;
    if (number > most)
        die_usage("--%s takes at most %.0f, not %s", option->name, most, argument);
    switch (UNITS[unit].storage) {
    case AS_DOUBLE:
        *(double *)option->target = number * UNITS[unit].scale;
        break;
    case AS_SECONDS:
        *(Instant *)option->target = llround(number * UNITS[unit].scale);
        break;
    case AS_COUNT:
        if (number < least || number != floor(number))
            die_usage("--%s takes a whole number from %.0f, not %s", option->name, least, argument);
        *(size_t *)option->target = (size_t)number;
        break;
    }
    last_given = option->name;
}

const char *rules_parse(Command *command, const Option *own, RulesStage stage, int argc,
                        char **argv)
{
    static const Threshold *const stages[] = {STAYS, HOMES, TRIPS};
    static ARRAY(Option) options;
    options.n = 0;
    for (; own->name; own++)
        *ARRAY_PUSH(&options) = *own;
    for (size_t i = 0; i < COUNT(stages); i++) {
        for (const Threshold *t = stages[i]; t->name; t++) {
            Option option = {t->name,     UNITS[t->unit].argument, NULL, take_threshold, t->target,
                             (int)t->unit};
            take_threshold(&option, t->default_value);
            if (i <= stage) {
                option.help = format("%s (%s)", t->help, t->default_value);
                *ARRAY_PUSH(&options) = option;
            }
        }
    }
    *ARRAY_PUSH(&options) = (Option){0};
    last_given = NULL;
    command_parse(command, options.item, argc, argv);
    if (rules.night_from > rules.night_at || rules.night_at > rules.night_to ||
        rules.night_at == DAY)
        die_usage("--night-at must lie from --night-from to --night-to, and before 24");
    if (rules.home_to > rules.home_from)
        die_usage("--home-from is an hour of the evening, and cannot be less than --home-to");
    return last_given;
}
