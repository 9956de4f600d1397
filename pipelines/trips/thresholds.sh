# shellcheck shell=bash disable=SC2034
# The settings of this subject, as options of tripfind.
thresholds=(
    ${SPIKE_KM:+--spike-km "$SPIKE_KM"}
    ${SPIKE_KMH:+--spike-kmh "$SPIKE_KMH"}
    ${SPIKE_MINUTES:+--spike-minutes "$SPIKE_MINUTES"}
    ${SPIKE_RETURN_KM:+--spike-return-km "$SPIKE_RETURN_KM"}
    ${PINGPONG_KM:+--pingpong-km "$PINGPONG_KM"}
    ${PINGPONG_MINUTES:+--pingpong-minutes "$PINGPONG_MINUTES"}
    ${STAY_KM:+--stay-km "$STAY_KM"}
    ${STAY_GAP_HOURS:+--stay-gap-hours "$STAY_GAP_HOURS"}
    ${STAY_MINUTES:+--stay-minutes "$STAY_MINUTES"}
    ${VOTE_DAYS:+--vote-days "$VOTE_DAYS"}
    ${HOME_FROM:+--home-from "$HOME_FROM"}
    ${HOME_TO:+--home-to "$HOME_TO"}
    ${HOME_HOURS:+--home-hours "$HOME_HOURS"}
    ${HOME_KM:+--home-km "$HOME_KM"}
    ${HOME_VOTES:+--home-votes "$HOME_VOTES"}
    ${HOME_SPAN_DAYS:+--home-span-days "$HOME_SPAN_DAYS"}
    ${HOME_PERCENT:+--home-percent "$HOME_PERCENT"}
    ${WORK_SEEN_KM:+--work-seen-km "$WORK_SEEN_KM"}
    ${WORK_MIN_KM:+--work-min-km "$WORK_MIN_KM"}
    ${WORK_HOURS:+--work-hours "$WORK_HOURS"}
    ${WORK_STEP_KM:+--work-step-km "$WORK_STEP_KM"}
    ${WORK_KM:+--work-km "$WORK_KM"}
    ${WORK_VOTES:+--work-votes "$WORK_VOTES"}
    ${WORK_PERCENT:+--work-percent "$WORK_PERCENT"}
    ${TRIP_KM:+--trip-km "$TRIP_KM"}
    ${TRIP_WORK_KM:+--trip-work-km "$TRIP_WORK_KM"}
    ${TRIP_GAP_HOURS:+--trip-gap-hours "$TRIP_GAP_HOURS"}
    ${TRIP_HOURS:+--trip-hours "$TRIP_HOURS"}
    ${TRIP_STAY_MINUTES:+--trip-stay-minutes "$TRIP_STAY_MINUTES"}
    ${VISIT_HOURS:+--visit-hours "$VISIT_HOURS"}
    ${VISIT_STAY_MINUTES:+--visit-stay-minutes "$VISIT_STAY_MINUTES"}
    ${NIGHT_AT:+--night-at "$NIGHT_AT"}
    ${NIGHT_FROM:+--night-from "$NIGHT_FROM"}
    ${NIGHT_TO:+--night-to "$NIGHT_TO"}
    ${NIGHT_HOURS:+--night-hours "$NIGHT_HOURS"}
    ${PRESENCE_MINUTES:+--presence-minutes "$PRESENCE_MINUTES"}
)
