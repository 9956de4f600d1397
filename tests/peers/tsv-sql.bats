#!/usr/bin/env bats
load ../suite

@test "random queries agree with DuckDB, and with their own scripts" {
    python3 "$ROOT/tests/property/sql_duckdb.py" 6
}
