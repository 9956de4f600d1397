#!/usr/bin/env bats
load suite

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
