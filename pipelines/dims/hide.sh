#!/usr/bin/env bash
# OPTION...: a filter that hides the small counts of zones, and whatever would give them away. It knows
# the sums that all such tables have; the options of tsv-suppress add the counts and any other sums.
# The rows have these columns:
#   level, zone_id, indicator, value   the key. A zone's own row has the indicator total and the value all
#   upper_id, upper_value              where the row is counted at the next level up
#   priority                           the rows with a lower number are the last to be hidden
set -euo pipefail

# The parts whose value is NULL are often the same people, those without a profile.
tsv-map --const total=total --const all=all --calc "same_unknown=if(value IS NULL, 'gender', NULL)" \
    --calc "upper_level=CASE level WHEN 'county' THEN 'city' WHEN 'city' THEN 'province' END" |
    tsv-suppress --up-to "$SUPPRESS_UP_TO" --key level,zone_id,indicator,value --order priority \
        --sum indicator=total,value=all,indicator \
        --sum indicator=same_unknown,indicator \
        --sum level=upper_level,zone_id=upper_id,value=upper_value "$@"
