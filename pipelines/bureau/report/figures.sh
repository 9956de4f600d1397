#!/usr/bin/env bash
# SCRATCH DAY...: all that the report shows of the trips, as one table, so that it is suppressed as one.
# It has each day, the bulletin of FROM to TO, and that of each holiday in SCRATCH/holidays. The column
# day is the day, all, or the holiday's FIRST..LAST. The zone all is the sum of a level's zones.
set -euo pipefail
shopt -s inherit_errexit
source dims/zones.sh
source bureau/counts.sh
scratch=$1
rows=$scratch/rows
mkdir -- "$rows"
mapfile -t holidays <"$scratch/holidays"

# period_of DAY: a day of the charts that is before FROM may be one of those that are compared with.
period_of() {
    if [[ ! $1 < $FROM ]]; then
        echo this
    elif grep -qsx "$1" -- "$scratch/$FROM..$TO/against/days"; then
        echo against
    else
        echo before
    fi
}

# holiday_of DAY
holiday_of() {
    local holiday
    for holiday in "${holidays[@]}"; do
        [[ $1 < ${holiday%..*} || $1 > ${holiday#*..} ]] || { echo "$holiday" && return; }
    done
    echo none
}

# The largest zone of each level is shown first, then the level's sum, the other zones, and origins. Among
# each, a holiday comes before the whole period and a day. Both ends of an onward flow lie in larger zones.
hide() {
    [ "$SUPPRESS" = 1 ] || exec cat
    tsv-map --calc "span=CASE WHEN day LIKE '%..%' THEN 0 WHEN day = 'all' THEN 1 ELSE 2 END" \
        --calc "rank=span + CASE WHEN visitor_days = largest THEN 0 WHEN zone_id = 'all' THEN 3
            WHEN indicator = 'total' THEN 6 WHEN indicator = 'origin' THEN 9 ELSE 12 END" \
        --calc "upper_to=if(indicator = 'onward', $(zone_above zone_id), NULL)" \
        --calc "upper_from=$(zone_above value)" |
        bash bureau/hide.sh --order rank --sum zone_id=all --sum day=holiday --sum day=all,span \
            --sum level=upper_level,zone_id=upper_to,value=upper_from
}

bash bureau/report/period.sh "$scratch/$FROM..$TO" "$FROM..$TO" >"$rows/whole"
for holiday in "${holidays[@]}"; do
    AGAINST=none bash bureau/report/period.sh "$scratch/$holiday" "$holiday" |
        tsv-map --const "day=$holiday" >"$rows/$holiday"
done
for day in "${@:2}"; do
    bash bureau/report/day.sh "$scratch/$day" "$day" |
        tsv-map --const "period=$(period_of "$day")" --const "holiday=$(holiday_of "$day")" >"$rows/$day"
done

printf '%s\n' period day holiday level zone_id indicator value origin people hours "${counts[@]}" | paste -s >"$rows/columns"
tsv-union "$rows" | tsv-where --is indicator:total >"$scratch/totals"
groupcount --by period,day,level,indicator --max largest=visitor_days "$scratch/totals" >"$scratch/largest"
sum_by period,day,holiday,level,indicator,value "${counts[@]}" <"$scratch/totals" |
    tsv-map --const zone_id=all >"$scratch/sums"
tsv-union "$rows" | join-dim --left --dim "$scratch/largest" --key period,day,level,indicator |
    tsv-union - "$scratch/sums" | hide
