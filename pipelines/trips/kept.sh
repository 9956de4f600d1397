# shellcheck shell=bash
# For the tables that keep the different people of months and holidays, after the detail is gone.

# The first days of the periods that end on DAY.
first_days() {
    [ "$(date -ud "$1 + 1 day" +%d)" != 01 ] || echo "${1:0:8}01"
    dimgen holidays --omit-header --year "${1:0:4}" ${HOLIDAYS_FILE:+--holidays "$HOLIDAYS_FILE"} 2>/dev/null |
        awk -v day="$1" '$2 == day { print $1 }'
}

# keep_people SCRIPT DAY FOLDER...: for each period that ends on DAY, what the script makes of the folders of
# its days, after the columns first_day and days.
keep_people() {
    local first firsts folder folders header=()
    firsts=$(first_days "$2" | sort -u)
    for first in $firsts; do
        [[ $first == "${2:0:8}"* || ! $first < $(date -ud "$2 - 9 days" +%F) ]] || continue # see rules.mk
        folders=()
        for folder in "${@:3}"; do
            [[ ${folder##*day_id=} < ${first//-/} ]] || folders+=("$folder")
        done
        ((${#folders[@]})) || continue
        bash "$1" "${folders[@]}" | tsv-map --const "first_day=$first" --const "days=${#folders[@]}" |
            tsv-union <(printf 'first_day\tdays\n') - "${header[@]}"
        header=(--omit-header)
    done
    ((${#header[@]})) || bash "$1" </dev/null | tsv-union <(printf 'first_day\tdays\n') -
}
