#!/usr/bin/env bats
load ../suite

FACTS='k\tv\nb\t1\nz\t2\n\\N\t3\n\t4\na\t5\n'

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    printf 'k\tname\na\tAnhui\nb\tBeijing\n\\N\tnull\n\tempty\na\tAnhui\n' >dim
}

@test "an inner join keeps input order, and NULL and empty keys match nothing" {
    given "$FACTS" join-dim --dim dim --key k --unmatched rest
    expect 0 'k\tv\tname\nb\t1\tBeijing\na\t5\tAnhui\n'
    given '' cat rest
    expect 0 'k\tv\nz\t2\n\\N\t3\n\t4\n'
}

@test "left, semi and anti joins" {
    given "$FACTS" join-dim --dim dim --key k --left --take province=name
    expect 0 'k\tv\tprovince\nb\t1\tBeijing\nz\t2\t\\N\n\\N\t3\t\\N\n\t4\t\\N\na\t5\tAnhui\n'
    given "$FACTS" join-dim --dim dim --key k --semi
    expect 0 'k\tv\nb\t1\na\t5\n'
    given "$FACTS" join-dim --dim dim --key k --anti
    expect 0 'k\tv\nz\t2\n\\N\t3\n\t4\n'
    given "$FACTS" join-dim --dim dim --key k --anti --match-empty
    expect 0 'k\tv\nz\t2\n\\N\t3\n'
}

@test "a key repeated with other values is an error unless --duplicates chooses" {
    printf 'id\tn\na\t1\na\t2\n' >twice
    given 'k\na\n' join-dim --dim twice --key k=id
    expect 1 'k\tn\n' 'twice:3: column id: repeats with other values'
    for case in 'first:a\t1\n' 'last:a\t2\n' 'all:a\t1\na\t2\n'; do
        given 'k\na\n' join-dim --dim twice --key k=id --duplicates "${case%:*}"
        expect 0 "k\tn\n${case#*:}"
    done
}

@test "misuse is named" {
    given 'k\tname\n' join-dim --dim dim --key k
    expect 2 '' 'both tables have a column name'
    given 'k\n' join-dim --dim dim --key k --left --anti
    expect 2 '' '--anti contradicts'
    given 'k\n' join-dim --dim - --key k
    expect 2 '' 'cannot both be standard input'
    given '' join-dim --dim dim --key k --semi --unmatched dim dim
    expect 2 'k\tname\n' 'dim is an input'
}

@test "a dimension larger than --memory is joined within it" {
    { echo k && seq 1500000; } >keys
    /usr/bin/time -f %M -o peak join-dim --dim keys --key k --take same=k --memory 40M keys >joined
    paste keys keys | sed '1s/k$/same/' | cmp - joined
    within_memory 40 peak
}

@test "join-dim agrees with a naive version, whatever the threads and memory" {
    python3 "$ROOT/tests/property/join.py"
}

@test "--keep chooses and renames the input's columns, also for --unmatched and past --memory" {
    given 'k\tv\tw\nb\t1\\t\tx\nz\t2\ty\n' join-dim --dim dim --key k --keep w,value=v --unmatched rest
    expect 0 'w\tvalue\tname\nx\t1\\t\tBeijing\n'
    given '' cat rest
    expect 0 'w\tvalue\ny\t2\n'
    { echo k && seq 100000; } >keys
    given 'k\tv\n7\ta\n0\tb\n5\tc\n' join-dim --dim keys --key k --keep v --take k --memory 1M
    expect 0 'v\tk\na\t7\nc\t5\n'
}

@test "with --reject, a row without a match is a bad row" {
    given "$FACTS" join-dim --dim dim --key k --reject 'no such province'
    expect 1 'k\tv\tname\nb\t1\tBeijing\n' ':3: no such province: "z"'
    given "$FACTS" join-dim --dim dim --key k --reject 'no such province' --rejects bad
    [[ $status == 0 && $output == $'k\tv\tname\nb\t1\tBeijing\na\t5\tAnhui\n' ]]
    given '' cut -f 2,3 bad
    expect 0 'line\treason\n3\tno such province\n4\tno such province\n5\tno such province\n'
    given "$FACTS" join-dim --dim dim --key k --reject why --left
    expect 2 '' '--reject cannot go with --left'
}

@test "--schema checks, respells and masks a raw file as tsv-union does" {
    printf 'who id required masked\nat time\nk text\ncard id private\n' >raw.schema
    printf 'u\t20180503080500\ta\t1\nv\tsoon\ta\t2\nback\\slash\t2018/5/3 9:00:00\tb\t\\N\n\\N\t\\N\tb\t3\nshort\n' >raw
    echo 'a key of more than sixteen bytes' >key
    given '' join-dim --schema raw.schema --dim dim --key k --omit-header --rejects bad raw
    [[ $output == $'u\t2018-05-03 08:05:00\ta\t1\tAnhui\nback\\\\slash\t2018-05-03 09:00:00\tb\t\\N\tBeijing\n' ]]
    tsv-union --from hive --schema raw.schema --mask-key key --rejects wanted raw | join-dim --dim dim --key k >masked
    join-dim --schema raw.schema --mask-key key --dim dim --key k --rejects bad raw | cmp - masked
    cmp bad wanted
    given '' join-dim --mask-key key --dim dim --key k
    expect 2 '' '--mask-key needs --schema'
}

@test "every kind of join gives the rows of nested loops, under any threads and memory" {
    python3 "$ROOT/tests/property/join_kinds.py"
}

@test "a value that --test cannot convert ends the command, or with --lenient is NULL" {
    given "$FACTS" join-dim --dim dim --key k --test 'name > v + 0'
    expect 1 'k\tv\tname\n' '--test: column name: is not a number: "Beijing"'
    given "$FACTS" join-dim --dim dim --key k --test 'name > v + 0' --lenient
    expect 0 'k\tv\tname\n' 'name is not a number: 3'
}
