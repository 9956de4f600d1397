#!/usr/bin/env bats
load ../suite

@test "tsv-sort agrees with DuckDB, whatever the threads and memory" {
    python3 "$ROOT/tests/property/verbs.py" tsv-sort
}

@test "tsv-window agrees with DuckDB, whatever the threads and memory" {
    python3 "$ROOT/tests/property/verbs.py" tsv-window
}

@test "groupcount agrees with DuckDB, whatever the threads and memory" {
    python3 "$ROOT/tests/property/verbs.py" groupcount
}
