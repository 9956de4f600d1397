#!/usr/bin/env bash
# build.sh SUBJECT|daily: builds what is due for the days FROM to TO. The rules list every job that
# those days rest on, `partition plan` keeps the ones that are due, and make runs them.
set -euo pipefail
source ./messages.sh
source ./lock.sh

[[ -d $ODS || -d $WAREHOUSE || $1 == dims ]] || fail "there is no raw data: $ODS does not exist. Add some with the target load"
lock_warehouse "$1"
make -rRs -f rules.mk "$1" | partition plan >"$WAREHOUSE/.tmp/plan" || exit 1
driver=()
[ "$ENGINE" = local ] || driver=(bash spark/drive.sh)
"${driver[@]}" make -rRsk -f /dev/stdin <"$WAREHOUSE/.tmp/plan" || exit 1
