#!/usr/bin/env bash
# SCRATCH: each zone's arrivals by gender, age and distance from home.
set -euo pipefail
shopt -s inherit_errexit
source engine/messages.sh
source engine/rounding.sh
source dims/zones.sh
source bureau/words.sh
scratch=$1
mapfile -t days <"$scratch/this/days"

days_of ads_visitor_profile_d "${days[@]}" | tsv-where --test "indicator IN ('gender', 'age', 'distance_km')" >"$scratch/profile"

# [20,25) is written 20–25, or 20–24 for ages, which are whole numbers; >=65 is written 65+.
plain_bands() {
    tsv-map --calc "band_end=try_cast(regexp_extract(value, ',(\d+)', 1) AS int) - if(indicator = 'age', 1, 0)" \
        --calc "value=CASE WHEN value LIKE '[%' THEN value_order || '–' || band_end
            WHEN value LIKE '>=%' THEN value_order || '+' ELSE value END"
}

# A band such as [20,25) is sorted by its first number. <20 comes before it, and NULL last.
give_direct_counties_rows "$scratch/profile" | round_cells zone_id arrivals |
    sum_by level,zone_id,indicator,value arrivals,exact_arrivals |
    join-dim --dim "$scratch/zones" --key level,zone_id | hide_small arrivals people |
    tsv-map --calc "indicator_order=instr('gender age distance_km', indicator)" \
        --calc "value_order=if(value LIKE '<%', 0, coalesce(try_cast(regexp_extract(value, '(\d+)', 1) AS int), 9999))" |
    tsv-sort --by place:num,indicator_order:num,value_order:num,value | plain_bands |
    translate value "coalesce(indicator || '_' || value, 'from_unknown')" |
    translate indicator indicator |
    translate level "'level_' || level" |
    tsv-map --percent share=arrivals,all_arrivals --calc "remark=$(remark 'arrivals IS NULL')" \
        --keep level,zone_id,adcode,name,indicator,value,arrivals,share,remark
