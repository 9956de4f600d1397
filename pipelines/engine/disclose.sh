#!/usr/bin/env bash
# disclose.sh TABLE/KEY: prints a partition as it may leave the warehouse. Its counts are rounded and
# the small ones hidden, as its schema's @suppress says, or else by its subject's suppress.sh, which is
# given the table and the key. Rows of people, and counts of them for which neither says how, do not leave.
set -euo pipefail
source engine/messages.sh
source engine/columns.sh

[[ $1 != /* ]] || exec tsv-union "$1" # see choose_hive_partitions

table=${1%%/*} key=${1#*/}
folder=$(pipehouse ask intact "$1")
read_schema "$table"

# shellcheck disable=SC2153 # SUPPRESS is the setting, and suppress is from the schema
[[ $SUPPRESS == 1 ]] || exec tsv-union "$folder"
[ -z "$people" ] || fail "$table has rows of single people, so it leaves the warehouse only with SUPPRESS=0"
if ! is_rounded; then
    [[ $suppress == none ]] || sources=$(pipehouse ask people "$table" | cut -f 2)
    [ -z "${sources-}" ] || fail "$table is made from rows of single people (${sources%%$'\n'*}), and $schema does not say how to round its counts, so it leaves only with SUPPRESS=0. To a table of your own, add a line such as \"@suppress --count COLUMN\"; see pipehouse-schema(5), or for a .sql file pipehouse-models(7)"
    exec tsv-union "$folder"
fi

PIPEHOUSE_SECRET_FILE=$(pipehouse ask secret)
export PIPEHOUSE_SECRET_FILE PIPEHOUSE_SCOPE=$key
[ "$suppress" ] || exec bash "${schema%/*}/suppress.sh" "$table" "$key"

# A schema may name the sums that its counts form. Rounding needs none of them.
read -ra options < <(sed -E 's/--(parts|total|by|sum|row-sum|order)(=|\s+)\S+//g' <<<"$suppress")
exec tsv-suppress --up-to "$SUPPRESS_UP_TO" "${options[@]}" "$folder"
