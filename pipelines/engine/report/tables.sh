#!/usr/bin/env bash
# The tables that the report carries: the engine's own, and those of each subject's report/tables.sh.
set -euo pipefail
shopt -s extglob nullglob
source engine/report/embed.sh

scratch=$(mktemp -d)
trap 'rm -rf -- "$scratch"' EXIT

# The charts show a week at least, and the first day has one before it to be compared with.
first=$(date -u -f - +%F <<<"$FROM 1 day ago"$'\n'"$TO 6 days ago" | sort | sed -n 1p)
mapfile -t days < <(FROM=$first partition days)

printf '%s\t%s\t%s\t%s\t%s\n' FROM TO SUPPRESS SUPPRESS_UP_TO PIPEHOUSE_VERSION \
    "$FROM" "$TO" "$SUPPRESS" "$SUPPRESS_UP_TO" "$PIPEHOUSE_VERSION" | embed about
bash engine/report/status.sh "$first" "$TO" >"$scratch/status"
embed status <"$scratch/status"
bash engine/report/reasons.sh "$scratch/status" | embed reasons

for script in !(engine)/report/tables.sh; do
    bash "$script" "${days[@]}"
done
