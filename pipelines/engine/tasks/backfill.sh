#!/usr/bin/env bash
# Build every subject that has raw data, for the days FROM to TO.
source engine/messages.sh

[ "$RANGE_GIVEN" ] || misuse 'backfill needs FROM and TO'
exec bash engine/build.sh
