#!/usr/bin/env bats
# export FORMAT=postgres, against a server that listens only on a socket in a folder of its own.
# shellcheck disable=SC2034 # scripts.bash reads them
load ../suite
load ../warehouse
load scripts

FORMAT=postgres
LAST_STATEMENT='DELETE FROM script_was_cut_short'
PROGRAMS=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)

# The server refuses to run as root.
as_owner() {
    if ((EUID == 0)); then setpriv --reuid postgres --regid postgres --clear-groups "$@"; else "$@"; fi
}

setup_file() {
    unset "${!PG@}"
    SERVER=$(mktemp -d) # not below bats's folder, which only we may enter
    export SERVER
    cd "$SERVER" || return
    ((EUID)) || chown postgres .
    as_owner "$PROGRAMS/initdb" --no-sync --auth trust --username tester --encoding UTF8 --locale C data
    as_owner "$PROGRAMS/pg_ctl" start -D data -l log -o "-F -k '$SERVER' -c listen_addresses=''" 3>&-
}

teardown_file() {
    cd / && as_owner "$PROGRAMS/pg_ctl" stop -D "$SERVER/data" -m fast
    rm -r "$SERVER"
}

client() {
    "$PROGRAMS/psql" --no-psqlrc --host "$SERVER" --username tester --dbname postgres "$@"
}

ask() {
    PGCLIENTENCODING=UTF8 client --quiet --no-align --tuples-only --pset null=NULL --command "$1"
}

hex() {
    echo "encode(convert_to($1, 'UTF8'), 'hex')"
}

teardown() {
    ask 'DROP SCHEMA public CASCADE; CREATE SCHEMA public' 2>/dev/null
}

@test "values stay values, and names names" {
    check_values
    answers "SELECT obj_description('ads_odd'::regclass)" "It's a \\\\ test; :missing\n"
}

@test "they do so in a session with other rules for backslashes, dates and encoding" {
    export PGOPTIONS='-c standard_conforming_strings=off -c datestyle=ISO,DMY' PGCLIENTENCODING=GBK
    check_values
}

@test "doubles and booleans arrive" {
    check_doubles
}

@test "a script replaces its partitions and no others, and a second run changes nothing" {
    check_replacing
}

@test "hidden counts arrive as NULL, also in a table that was made with SUPPRESS=0" {
    check_suppression
}

@test "one script takes tables by hour, by year and without partitions" {
    check_kinds_of_partition
}

@test "days with the same hours are named together, and only those hours are replaced" {
    check_hours
}

@test "many rows arrive once, even from two clients at the same time" {
    check_many_rows
}

@test "a script that is cut short changes nothing, even if psql commits at its end" {
    check_cutting --single-transaction
}

@test "a row that the table refuses leaves the old rows" {
    check_refusal
}

@test "a NUL stops the export before it prints anything" {
    odd 1 '1\ta\000b\t1\t\n'
    given '' script TABLE=ads_odd
    expect 1 '' 'holds a NUL, which PostgreSQL cannot store'
}

@test "a user who may not create tables can fill one that is there, and a good run is silent" {
    odd 1 '1\ta\t1\t\n'
    script TABLE=ads_odd OUT=s.sql
    client <s.sql
    ask 'CREATE USER loader; GRANT USAGE ON SCHEMA public TO loader; GRANT SELECT, INSERT, DELETE ON ads_odd TO loader; TRUNCATE ads_odd'
    given '' client --username loader --file s.sql
    expect 0 ''
    answers 'SELECT n FROM ads_odd' '1\n'
}

@test "a doubt about a day stands beside its figures, until the day is whole" {
    check_standing
}
