#!/usr/bin/env bats
# The views of ddl DIALECT=duckdb, over files that are written by hand.
load ../suite

# views SCHEMA [PLACE FORMAT]...: defines dwd_sale over these partitions, below folders that look like more.
views() {
    local w=dt=2000-01-01/item=none/hour=23
    mkdir -p $w/pipelines/shop
    printf '%b' "$1" >$w/pipelines/shop/dwd_sale.schema
    : >$w/pipelines/shop/rules.mk
    while shift && (($#)); do
        mkdir -p "$w/dwd/dwd_sale/$1"
        printf '%b' "$2" >"$w/dwd/dwd_sale/$1/part-00000.tsv"
        shift
    done
    pipehouse ddl WAREHOUSE=$w DIALECT=duckdb TABLE=dwd_sale | duckdb -bail views.db
}

answers() {
    given '' duckdb -list -noheader -nullvalue NULL views.db "$1"
    expect 0 "$2"
}

@test "folders above the warehouse change neither keys nor columns" {
    views '@partition dt hour\nitem id\nn integer\n' dt=2021-06-01/hour=08 'item\tn\n007\t1\n' dt=2021-06-02/hour=09 'item\tn\n'
    answers 'FROM dwd_sale' '007|1|2021-06-01|08\n'
    duckdb views.db "EXPLAIN ANALYZE FROM dwd_sale WHERE dt = '2021-06-01'" | grep 'Total Files Read: 1 '
}

@test "days with an older header are read by name, and what they lack is NULL" {
    views '@partition dt\nitem id\nprice decimal(2)\nnewest date\n' \
        dt=2021-06-01 'gone\titem\n1\t#tea\n' dt=2021-06-02 'item\tprice\n"silk\t9.50\n\t\\N\n'
    answers 'FROM dwd_sale ORDER BY dt, item' '#tea|NULL|NULL|2021-06-01\n|NULL|NULL|2021-06-02\n"silk|9.50|NULL|2021-06-02\n'
}

@test "in a table of one column, an empty line is a value" {
    views '@partition dt\nfilename text\n' dt=2021-06-01 'filename\n\n\\N\na,b\n' dt=2021-06-02 'filename\n'
    answers 'SELECT filename FROM dwd_sale' '\nNULL\na,b\n'
}

@test "a view reads plain and zstd days together, also those that are packed later" {
    views '@partition dt\nn integer\n' dt=2021-06-01 'n\n1\n' dt=2021-06-02 'n\n2\n'
    part=$(find . -path '*=2021-06-01/part*')
    { zstd <"$part" && echo 3 | zstd; } >"$part.zst"
    rm "$part"
    answers 'FROM dwd_sale ORDER BY n' '1|2021-06-01\n2|2021-06-02\n3|2021-06-01\n'
}
