#!/usr/bin/env bats
load ../suite

@test "zonefind agrees with Shapely on random zones, also at their corners and edges" {
    python3 "$ROOT/tests/property/zonefind.py" 150
}
