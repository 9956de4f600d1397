#!/usr/bin/env bash
# Check every stored file against its manifest.
set -euo pipefail
source engine/messages.sh
source engine/lock.sh

[ -d "$WAREHOUSE" ] || fail "there is no warehouse $WAREHOUSE"
share_warehouse
partition verify
