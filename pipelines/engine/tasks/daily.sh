#!/usr/bin/env bash
# Build every subject that has raw data, for DAY.
exec bash engine/build.sh
