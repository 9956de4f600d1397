#!/usr/bin/env bats
# export FORMAT=mysql, against a MariaDB server that listens only on a socket in a folder of its own.
# shellcheck disable=SC2034 # scripts.bash reads them
load ../suite
load ../warehouse
load scripts

FORMAT=mysql
LAST_STATEMENT=EXECUTE

# The server's defaults are the awkward ones: Latin-1, no strictness, and an engine without transactions.
setup_file() {
    SERVER=$(mktemp -d) # a socket's path must be short
    local options=(--no-defaults "--datadir=$SERVER/data" "--user=$(id -un)" --innodb-log-file-size=16M)
    mariadb-install-db "${options[@]}" --auth-root-authentication-method=normal --skip-test-db
    /usr/sbin/mariadbd "${options[@]}" "--socket=$SERVER/socket" --skip-networking --max-allowed-packet=1M \
        --character-set-server=latin1 --sql-mode= --default-storage-engine=MyISAM &>"$SERVER/log" 3>&- &
    export SERVER SERVER_PID=$!
    for _ in {1..300}; do
        ! connect --execute 'CREATE DATABASE shop' 2>/dev/null || return 0
        sleep 0.1
    done
    cat "$SERVER/log" && false
}

teardown_file() {
    kill "$SERVER_PID" && wait "$SERVER_PID"
    rm -r "$SERVER"
}

connect() {
    mariadb --no-defaults --protocol=socket "--socket=$SERVER/socket" --user=root "$@"
}

client() {
    connect --database=shop "$@"
}

ask() (
    set -o pipefail
    client --default-character-set=utf8mb4 --skip-column-names --raw --execute "$1" | tr '\t' '|'
)

hex() {
    echo "lower(hex($1))"
}

teardown() {
    connect --execute 'DROP DATABASE shop; CREATE DATABASE shop'
}

VALUES+=('a\000b')

@test "values stay values, and names names" {
    check_values
    answers "SELECT table_comment FROM information_schema.tables WHERE table_name = 'ads_odd'" "It's a \\\\ test; :missing\n"
}

@test "they do so in a session with other rules for backslashes, quotes and encoding" {
    check_values --default-character-set=gbk --safe-updates \
        "--init-command=SET sql_mode = 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES,EMPTY_STRING_IS_NULL'"
}

@test "they do so in tsv-export's own statements, which set no sql_mode" {
    ask 'CREATE TABLE t (a TEXT CHARACTER SET utf8mb4)'
    for mode in NO_BACKSLASH_ESCAPES ''; do
        printf '%s\n' a "\\\\'" "😀'" | tsv-export --to mysql --into t | client "--init-command=SET sql_mode = '$mode'"
    done
    answers 'SELECT hex(a) FROM t' '5C27\nF09F988027\n5C27\nF09F988027\n'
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

@test "a script that is cut short changes nothing" {
    check_cutting
}

@test "a row that the table refuses leaves the old rows, even if the client goes on" {
    check_refusal --force
}

@test "exports of different new days may run at once" {
    for day in 1 2 3; do odd "$day" "$day\tnew\t1\t\n"; done
    script TABLE=ads_odd DAY=2018-05-01 | client
    for day in 2 3; do script TABLE=ads_odd "DAY=2018-05-0$day" | sed '/^DELETE/a DO SLEEP(0.5);' >"$day.sql"; done
    client <2.sql &
    client <3.sql
    wait "$!"
    answers 'SELECT n FROM ads_odd ORDER BY n' '1\n2\n3\n'
}

# ROLLBACK does what the server does to the victim of a deadlock. Old rows and late ones add up to the new count.
@test "after the server has undone the transaction, nothing stays of the statements that follow" {
    odd 1 '1\told\t1\t\n'
    script TABLE=ads_odd | client
    odd 1 "2\t$(printf %0300000d 0)\t1\t\n3\tnew\t1\t\n"
    script TABLE=ads_odd | awk '/^INSERT/ && ++n == 2 { print "ROLLBACK;" } 1' >undone.sql
    run client --force <undone.sql
    [[ $output == *'nothing was committed'* ]]
    answers 'SELECT n FROM ads_odd' '1\n'
}

@test "a good run is silent, and what follows it in the session commits as before" {
    odd 1 '1\ta\t1\t\n'
    script TABLE=ads_odd >s.sql
    echo 'UPDATE ads_odd SET n = 2;' >>s.sql
    run -0 client <s.sql
    [ -z "$output" ]
    answers 'SELECT n FROM ads_odd' '2\n'
}

@test "a value too long for the user's own column is an error, not cut" {
    odd 1 '1\tabc\t1\t\n'
    script TABLE=ads_odd | client
    ask 'ALTER TABLE ads_odd MODIFY ads_odd.order VARCHAR(3)'
    odd 1 '2\tabcd\t1\t\n'
    script TABLE=ads_odd OUT=s.sql
    run -1 client <s.sql
    [[ $output == *'Data too long'* ]]
    answers 'SELECT n FROM ads_odd' '1\n'
}

@test "a doubt about a day stands beside its figures, until the day is whole" {
    check_standing
}
