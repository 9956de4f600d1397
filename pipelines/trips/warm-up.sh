# shellcheck shell=bash

# warming_days DAY...: those of them that rest on too few days to know commuters and habits.
warming_days() {
    pipehouse ask notes "${@/#/ads_presence_h/}" | tsv-where --is command:tripfind --match note:^warm-up |
        tsv-map --capture 'day=partition:=(.*)' --date day | groupcount --by day --keys-only --omit-header
}
