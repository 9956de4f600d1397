#!/usr/bin/env bash
# TABLE DAY: that partition of an ADS table, with its small counts hidden. A city's tourists are often
# just those of its counties, so the day's three levels are judged as one.
set -euo pipefail
shopt -s inherit_errexit
source dims/zones.sh
table=$1 day=$2
wanted=${table#ads_}
wanted=${wanted%_tourist_d}

stack=$(mktemp -d)
trap 'rm -rf -- "$stack"' EXIT

for level in county city province; do
    [ -d "$(partition path "ads_${level}_tourist_d/$day")" ] || continue
    folder=$(partition intact "ads_${level}_tourist_d/$day")
    tsv-map --const "level=$level" --rename "zone_id=d_${level}_id" "$folder" >"$stack/$level"
done

tsv-map --calc "upper_id=$(zone_above zone_id)" --calc upper_value=value \
    --calc "priority=if(indicator = 'total', 0, 1)" "$stack" |
    bash dims/hide.sh --count tourist_cnt |
    tsv-where --is "level:$wanted" |
    tsv-map --keep "d_${wanted}_id=zone_id,indicator,value,tourist_cnt,hidden"
