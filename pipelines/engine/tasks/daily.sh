#!/usr/bin/env bash
# Build every subject that has raw data, for DAY.
source engine/build.sh
