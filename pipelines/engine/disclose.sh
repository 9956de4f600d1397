#!/usr/bin/env bash
# disclose.sh TABLE/KEY: prints a partition as it may leave the warehouse. Its small counts are
# hidden as its schema's @suppress says, or else by its subject's suppress.sh, which is given the
# table and the key. Counts of people for which neither says how do not leave at all.
set -euo pipefail
source engine/messages.sh
source engine/columns.sh

table=${1%%/*}
folder=$(pipehouse ask intact "$1")
read_schema "$table"
script=${schema%/*}/suppress.sh

# shellcheck disable=SC2153 # SUPPRESS is the setting, and suppress is from the schema
if [[ $SUPPRESS == 0 || $suppress == none ]]; then
    exec tsv-union "$folder"
elif [ "$suppress" ]; then
    read -ra options <<<"$suppress"
    exec tsv-suppress --up-to "$SUPPRESS_UP_TO" "${options[@]}" "$folder"
elif [[ $table == ads_* && -f $script ]]; then
    exec bash "$script" "$table" "${1#*/}"
elif [ -z "$people" ]; then
    sources=$(pipehouse ask people "$table")
    [ -z "$sources" ] || fail "$table is made from rows of single people (${sources%%$'\n'*}), and $schema does not say how to hide small counts. Add a line such as \"@suppress --count COLUMN\", or @people if its own rows are of single people; see pipehouse-schema(5)"
fi
exec tsv-union "$folder"
