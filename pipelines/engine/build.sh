#!/usr/bin/env bash
# build.sh SUBJECT|daily: builds what is due for the days FROM to TO. The rules list every job that
# those days rest on, `partition plan` keeps the ones that are due, and make runs them.
set -euo pipefail
source engine/messages.sh
source engine/lock.sh

# A failure may be followed by hundreds of tables that do not need it, so the first few are named again.
failures() {
    find "$WAREHOUSE/.tmp/" -maxdepth 2 -name name -exec awk '{ print "  " $0 }' {} + | sort |
        sed -e '1iThese failed:' -e '11{s/.*/  and more/;q}'
}

[[ -d $ODS || -d $WAREHOUSE || $1 == dims ]] || fail "there is no raw data: $ODS does not exist. Add some with the target load"
lock_warehouse "$1"
make -rRs -f engine/rules.mk "$1" | partition plan >"$WAREHOUSE/.tmp/plan" || exit 1
driver=()
[ "$ENGINE" = local ] || driver=(bash engine/spark/drive.sh)
"${driver[@]}" bash -o pipefail -c 'make -rRsk -f /dev/stdin | partition release' <"$WAREHOUSE/.tmp/plan" ||
    fail "the build is not complete, for the causes given above. $(failures)"
