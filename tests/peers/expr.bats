#!/usr/bin/env bats
load ../suite

@test "arithmetic agrees with DuckDB's decimals, digit for digit" {
    python3 "$ROOT/tests/property/expr_duckdb.py" numbers 12
}

@test "conditions agree with DuckDB, NULL included" {
    python3 "$ROOT/tests/property/expr_duckdb.py" conditions 12
}

@test "text functions agree with DuckDB" {
    python3 "$ROOT/tests/property/expr_duckdb.py" texts 12
}

@test "date functions agree with DuckDB" {
    python3 "$ROOT/tests/property/expr_duckdb.py" dates 4
}
