/* The thresholds that define stays, homes and trips, and the options that set them.
 * pipehouse-trips(7) says what each means. */
#pragma once

#include "rows/command.h"
#include "values/instant.h"

enum { WEEK = 7 };            /* days */
enum { MOST_VOTE_DAYS = 60 }; /* a bit for each */
enum { MOST_VOTE_WEEKS = MOST_VOTE_DAYS / WEEK };

/* Distances are in metres and times in seconds; those of a clock count from midnight. */
typedef struct {
    double spike_metres, spike_speed, spike_return_metres, pingpong_metres, stay_metres;
    Instant spike_time, pingpong_time, stay_gap, stay_time;

    size_t vote_days, home_votes, home_span_days, work_votes;
    double home_metres, home_percent;
    Instant home_from, home_to, home_time, work_time;
    double work_seen_metres, work_least_metres, work_step_metres, work_metres, work_percent;

    double move_metres, move_percent;

    size_t regular_weeks, newcomer_days, device_days, lost_days, revise_days;
    double tower_spacings, road_percent, newcomer_percent, device_metres, travel_speed, leave_speed;
    double commute_metres;
    Instant regular_time, end_time, leave_time;

    double trip_metres, trip_work_metres;
    Instant trip_gap, trip_time, trip_stay_time, visit_time, visit_stay_time;
    Instant night_from, night_at, night_to, night_time, presence_time;
} Rules;

/* Those of the step whose users this thread is following; see track_open. */
extern _Thread_local Rules rules;

/* Each stage also uses the thresholds of the stages before it. */
typedef enum { RULES_OF_STAYS, RULES_OF_HOMES, RULES_OF_TRIPS } RulesStage;

/* command_parse, with the thresholds up to a stage after the command's own options. Returns the
 * name of one that was given, or NULL. */
const char *rules_parse(Rules *parsed, Command *command, const Option *own, RulesStage stage,
                        int argc, char **argv);
