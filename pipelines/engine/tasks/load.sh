#!/usr/bin/env bash
# Add the file or folder SOURCE to the raw TABLE, for DAY and HOUR, or by the times in the column SPLIT.
# A partition is copied by hard links, changed, and swapped in, so it changes whole or not at all.
set -euo pipefail
source engine/messages.sh
source engine/lock.sh
source engine/split.sh

# Copies SOURCE's data files to $staged/new, and sets names to their paths there.
stage_source() {
    mkdir -- "$staged/source"
    if [ -d "$SOURCE" ]; then
        cp -RL --no-preserve=mode -- "$SOURCE/." "$staged/source"
    else
        cp -L --no-preserve=mode -- "$SOURCE" "$staged/source"
    fi
    env -C "$staged/source" partition inputs . >"$staged/names" || fail "nothing was loaded from $SOURCE"
    env -C "$staged/source" xargs -0r cp -l --parents -t ../new <"$staged/names"
    mapfile -d '' names < <(find "$staged/new" -type f -printf '%P\0')
    ((${#names[@]})) || fail "$SOURCE has no data file: pipehouse-table(5) lists the names that are not read"
}

load_whole() {
    find "$staged/new" -type f -name '*.lzo' -exec lzopack --index -- {} + ||
        fail "nothing was loaded: $SOURCE has a damaged lzop file"
    [ ! -d "$folder" ] || cp -al -- "$folder/." "$staged/all"
    remove_pieces "$staged/all"
    cp -al --remove-destination -- "$staged/new/." "$staged/all"
    partition publish "$staged/all" "$folder"
    echo "${#names[@]} file(s) loaded into $folder"
}

[[ $TABLE && $SOURCE ]] || misuse 'load needs TABLE and SOURCE'
[[ $TABLE == ods_* && $TABLE != */* ]] || misuse "load fills raw tables, whose names begin with ods_, not $TABLE"
[ -z "$RANGE_GIVEN" ] || misuse 'load takes one DAY, or SPLIT, not FROM and TO'
[[ -f $SOURCE || -d $SOURCE ]] || fail "there is no file or folder $SOURCE"
if [ "$SPLIT" ]; then
    [ -z "$DAYS_GIVEN$HOUR" ] || misuse 'with SPLIT, each row says where it belongs: give no DAY or HOUR'
    period=$(period_of "$TABLE")
else
    folder=$(pipehouse ask path "$TABLE/$DAY/${HOUR:-none}")
    [[ $folder != */hour=none ]] || misuse "$TABLE is kept by the hour: give HOUR"
    [[ -z $HOUR || $folder == */hour=$HOUR ]] || misuse "$TABLE is not kept by the hour: give no HOUR"
fi

lock_warehouse load
staged=$ODS/.load
trap 'rm -rf -- "$staged"; clear_staging' EXIT
rm -rf -- "$staged"
mkdir -p -- "$staged/new" "$staged/all"
stage_source
if [ "$SPLIT" ]; then load_split "$period"; else load_whole; fi
