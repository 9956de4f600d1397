#!/usr/bin/env bash
# ODS: the demo's made-up signalling and profiles, for the week that begins on FROM, and its made-up borders.
set -euo pipefail
ods=$1

# coach DAY SEATS STOP...: a party from Hefei that sees two places in a day. A stop is COUNTY:CELL:HOUR:HOUR.
coach() {
    local home=8340104:117210031795040 stop county cell comes goes
    seq -f "coach-$1-${4%%:*}-%g" "$2" >"$ods/party"
    for stop in "$home:00:06" "${@:3}" "$home:22:23"; do
        IFS=: read -r county cell comes goes <<<"$stop"
        sed "s/$/\t$1${comes}0000,$1${goes}0000\t$county\t\t\t\t$cell\t\t\t/" "$ods/party"
    done >>"$ods/ods_oidd/day_id=$1/coaches"
    sed "s/$/\t\\\\N\t2\t62\t\\\\N\t\\\\N\t\\\\N\t\\\\N\t\\\\N\t\\\\N\t${home#*:}\t${home%:*}/" "$ods/party" \
        >>"$ods/ods_usertag/month_id=${1:0:6}/coaches"
    rm -- "$ods/party"
}

generate "$ods" tour 1 120000 "$FROM" 7
for day in 20180429 20180430 20180501; do
    coach "$day" 40 8341003:118160030190040:08:13 8341023:117960029960040:14:19
    coach "$day" 25 8341003:118180030170040:08:13 8341723:117830030570040:14:19
    coach "$day" 30 8330106:120130030250040:08:13 8330483:120520030690040:14:19
done

[ -z "$COUNTY_BORDERS" ] || exit 0
generate "$WAREHOUSE" borders 1 1 "$FROM" 1 >"$WAREHOUSE/demo-borders.geojson"
printf '\n%s\n' COUNTY_BORDERS=demo-borders.geojson >>"$WAREHOUSE/pipehouse.conf"
