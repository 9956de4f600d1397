#!/usr/bin/env bash
# Add the file or folder SOURCE to the raw TABLE, for DAY and HOUR.
# The partition is copied by hard links, changed, and swapped in, so it changes whole or not at all.
set -euo pipefail
source engine/messages.sh
source engine/lock.sh

[[ $TABLE && $SOURCE ]] || misuse 'load needs TABLE and SOURCE'
[[ $TABLE == ods_* && $TABLE != */* ]] || misuse "load fills raw tables, whose names begin with ods_, not $TABLE"
[ -z "$RANGE_GIVEN" ] || misuse 'load takes one DAY, not FROM and TO'
[[ -f $SOURCE || -d $SOURCE ]] || fail "there is no file or folder $SOURCE"
folder=$(partition path "$TABLE/$DAY/${HOUR:-none}")
[[ $folder != */hour=none ]] || misuse "$TABLE is kept by the hour: give HOUR"
[[ -z $HOUR || $folder == */hour=$HOUR ]] || misuse "$TABLE is not kept by the hour: give no HOUR"

lock_warehouse load
staged=$ODS/.load
trap 'rm -rf -- "$staged"; clear_staging' EXIT
rm -rf -- "$staged"
mkdir -p -- "$staged/new" "$staged/all"

if [ -d "$SOURCE" ]; then
    cp -RL --no-preserve=mode -- "$SOURCE/." "$staged/new"
else
    cp -L --no-preserve=mode -- "$SOURCE" "$staged/new"
fi
find "$staged/new" -mindepth 1 \( -name '[._]*' -o -name '*.index' -o -name '*.crc' -o -name '*.tmp' \) \
    -prune -exec rm -rf -- {} +
count=$(find "$staged/new" -type f -printf . | wc -c)
((count)) || fail "$SOURCE has no data file: names like .*, _*, *.index, *.crc and *.tmp are not read"
find "$staged/new" -type f -name '*.lzo' -exec lzopack --index -- {} + ||
    fail "nothing was loaded: $SOURCE has a damaged lzop file"

[ ! -d "$folder" ] || cp -al -- "$folder/." "$staged/all"
cp -al --remove-destination -- "$staged/new/." "$staged/all"
partition publish "$staged/all" "$folder"
echo "$count file(s) loaded into $folder"
