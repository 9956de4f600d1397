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

static const struct {
    const char *argument;
    double scale, most;
} UNITS[] = {
    [KM] = {"KM", 1000, 40000},
    [KMH] = {"KMH", 1000.0 / HOUR, 1e9},
    [PERCENT] = {"P", 1, 100},
    [FACTOR] = {"X", 1, 100},
    [MINUTES] = {"M", MINUTE, 366 * 24 * 60},
    [HOURS] = {"H", HOUR, 366 * 24},
    [CLOCK] = {"HOUR", HOUR, 24},
    [DAYS_OR_OFF] = {"DAYS", 1, MOST_VOTE_DAYS},
    [DAYS] = {"DAYS", 1, MOST_VOTE_DAYS},
    [VOTES] = {"N", 1, MOST_VOTE_DAYS},
    [WEEKS] = {"N", 1, MOST_VOTE_WEEKS},
};

typedef struct {
    const char *name, *default_value;
    Unit unit;
    void *target;
    const char *help;
} Threshold;

static const Threshold STAYS[] = {
    {"spike-km", "1", KM, &rules.spike_metres, "both legs of a spike are longer"},
    {"spike-kmh", "400", KMH, &rules.spike_speed, "and faster"},
    {"spike-minutes", "5", MINUTES, &rules.spike_time, "it lasts no longer"},
    {"spike-return-km", "1", KM, &rules.spike_return_metres, "and comes back this near"},
    {"pingpong-km", "3", KM, &rules.pingpong_metres, "ping-pong goes no farther"},
    {"pingpong-minutes", "5", MINUTES, &rules.pingpong_time, "and is back this soon"},
    {"stay-km", "1", KM, &rules.stay_metres, "a stay keeps this near its first sighting"},
    {"stay-gap-hours", "12", HOURS, &rules.stay_gap, "has no longer gap"},
    {"stay-minutes", "30", MINUTES, &rules.stay_time, "and lasts this long"},
    {0},
};

static const Threshold HOMES[] = {
    {"vote-days", "30", DAYS, &rules.vote_days, "a vote counts for this long"},
    {"home-from", "20", CLOCK, &rules.home_from, "a night at home runs from this hour"},
    {"home-to", "8", CLOCK, &rules.home_to, "to this one of the next day"},
    {"home-hours", "2", HOURS, &rules.home_time, "it votes for a place with this much stay"},
    {"home-km", "1", KM, &rules.home_metres, "cells this near are one home"},
    {"home-votes", "4", VOTES, &rules.home_votes, "a home needs this many votes"},
    {"home-span-days", "14", DAYS, &rules.home_span_days, "that span this long"},
    {"home-percent", "50", PERCENT, &rules.home_percent, "and more than this share of all"},
    {"move-percent", "20", PERCENT, &rules.move_percent, "a home used on fewer days is overruled"},
    {"move-km", "3", KM, &rules.move_metres, "a day this near a home uses it"},
    {"work-seen-km", "10", KM, &rules.work_seen_metres, "a workday counts if once this near home"},
    {"work-min-km", "2", KM, &rules.work_least_metres, "it votes for a place farther from home"},
    {"work-hours", "3", HOURS, &rules.work_time, "with this much time"},
    {"work-step-km", "2", KM, &rules.work_step_metres, "between sightings no farther apart"},
    {"work-km", "2", KM, &rules.work_metres, "cells this near are one workplace"},
    {"work-votes", "4", VOTES, &rules.work_votes, "a workplace needs this many votes"},
    {"work-percent", "50", PERCENT, &rules.work_percent, "and more than this share of those days"},
    {0},
};

static const Threshold TRIPS[] = {
    {"trip-km", "10", KM, &rules.trip_metres, "a trip keeps farther than this from home"},
    {"trip-work-km", "2", KM, &rules.trip_work_metres, "and than this from the workplace"},
    {"trip-gap-hours", "24", HOURS, &rules.trip_gap, "has no longer gap"},
    {"trip-hours", "6", HOURS, &rules.trip_time, "lasts longer than this"},
    {"trip-stay-minutes", "30", MINUTES, &rules.trip_stay_time, "and has this much of a stay"},
    {"visit-hours", "3", HOURS, &rules.visit_time, "a visit to a destination lasts this long"},
    {"visit-stay-minutes", "30", MINUTES, &rules.visit_stay_time, "and has this much of a stay"},
    {"night-at", "4", CLOCK, &rules.night_at, "a trip that covers this hour has a night"},
    {"night-from", "0", CLOCK, &rules.night_from, "in the zone with most time from this hour"},
    {"night-to", "6", CLOCK, &rules.night_to, "to this one"},
    {"night-hours", "3", HOURS, &rules.night_time, "if that is this much"},
    {"regular-hours", "2", HOURS, &rules.regular_time, "a regular place has this much of a day"},
    {"regular-weeks", "3", WEEKS, &rules.regular_weeks, "in this many weeks"},
    {"tower-spacings", "3", FACTOR, &rules.tower_spacings, "and reaches this many towers far"},
    {"road-percent", "50", PERCENT, &rules.road_percent, "being away on more workdays is work"},
    {"newcomer-percent", "50", PERCENT, &rules.newcomer_percent,
     "a visitor without a home is seen on fewer days"},
    {"newcomer-days", "3", DAYS, &rules.newcomer_days, "of a feed that has this many"},
    {"device-days", "3", DAYS_OR_OFF, &rules.device_days, "a device is seen on this many days"},
    {"device-km", "2", KM, &rules.device_metres, "and never moves farther"},
    {"end-hours", "3", HOURS, &rules.end_time, "a trip may reach this far past its sightings"},
    {"travel-kmh", "60", KMH, &rules.travel_speed, "what this speed leaves of a gap is a stay"},
    {"lost-days", "3", DAYS_OR_OFF, &rules.lost_days, "this many days without a feed are no gap"},
    {"presence-minutes", "60", MINUTES, &rules.presence_time, "a sighting speaks for this long"},
    {0},
};

static const char *given;

static void take_threshold(const Option *option, const char *argument)
{
    Unit unit = (Unit)option->tag;
    double number;
    take_number(&(Option){option->name, .target = &number}, argument);
    if (number > UNITS[unit].most)
        die_usage("--%s takes at most %.0f, not %s", option->name, UNITS[unit].most, argument);
    bool is_whole = unit >= DAYS_OR_OFF;
    int least = unit >= DAYS;
    if (is_whole && (number < least || number != floor(number)))
        die_usage("--%s takes a whole number from %d, not %s", option->name, least, argument);
    if (is_whole)
        *(size_t *)option->target = (size_t)number;
    else if (unit >= MINUTES)
        *(Instant *)option->target = llround(number * UNITS[unit].scale);
    else
        *(double *)option->target = number * UNITS[unit].scale;
    given = option->name;
}

const char *rules_parse(Command *command, const Option *own, RulesStage stage, int argc,
                        char **argv)
{
    static const Threshold *const stages[] = {STAYS, HOMES, TRIPS};
    static ARRAY(Option) options;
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
    given = NULL;
    command_parse(command, options.item, argc, argv);
    if (rules.night_from > rules.night_at || rules.night_at > rules.night_to ||
        rules.night_at == DAY)
        die_usage("--night-at must lie from --night-from to --night-to, and before 24");
    if (rules.home_to > rules.home_from)
        die_usage("--home-from is an hour of the evening, and cannot be less than --home-to");
    return given;
}
