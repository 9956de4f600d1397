#!/usr/bin/env bash
# Prints WEIGHTS_FILE as adcode and factor. The adcode of the default is `default`.
set -euo pipefail
source engine/messages.sh
source dims/zones.sh

weights=$(
    tsv-union --schema bureau/weights.columns ${ENCODING:+--encoding "$ENCODING"} "$WEIGHTS_FILE" |
        tsv-map --calc "adcode=CASE WHEN lower(zone_id) IN ('default', '*', '默认') THEN 'default'
            WHEN zone_id RLIKE '^8?[1-9]\d(\d\d){0,2}\$' THEN $(adcode_of zone_id) END"
) || fail "WEIGHTS_FILE: cannot read $WEIGHTS_FILE as the columns zone_id and factor"

# refuse CONDITION WHY: of the rows on standard input.
refuse() {
    local zones
    zones=$(tsv-where --test "$1" | tsv-map --omit-header --keep zone_id)
    [ -z "$zones" ] || fail "WEIGHTS_FILE: $WEIGHTS_FILE: \"${zones%%$'\n'*}\" $2"
}

refuse 'adcode IS NULL' 'is neither a zone, such as 34, 3410 or 341003, nor the word default' <<<"$weights"
refuse 'factor <= 0' 'needs a factor above 0' <<<"$weights"
groupcount --by adcode --count rows --least zone_id=zone_id <<<"$weights" | refuse 'rows > 1' 'is listed twice'
[[ $weights$'\n' == *$'\tdefault\n'* ]] ||
    fail "WEIGHTS_FILE: $WEIGHTS_FILE needs a row with the zone_id default, for other and unknown homes"
tsv-map --keep adcode,factor <<<"$weights"
