#!/usr/bin/env bash
# TABLE DAY: that partition of an ADS table, with its small counts hidden. A city's tourists are often
# just those of its counties, so the day's three levels are judged as one.
set -euo pipefail
table=$1 day=$2
wanted=${table#ads_}
wanted=${wanted%_tourist_d}

bash tour/levels.sh "$day" |
    bash dims/hide.sh --count tourist_cnt |
    tsv-where --is "level:$wanted" |
    tsv-map --keep "d_${wanted}_id=zone_id,indicator,value,tourist_cnt,hidden"
