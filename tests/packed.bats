#!/usr/bin/env bats
# Reading packed files with several threads.
# shellcheck disable=SC2154 # bats sets $stderr
load suite

@test "packed files that are unpacked side by side give their rows in order, whatever the memory" {
    for i in 1 2 3 4 5; do
        { echo n && seq "${i}00000" "${i}99999"; } >"plain$i"
    done
    gzip -1 <plain1 >1 && gzip -1 <plain2 >2 && zstd <plain3 >3 && lzop <plain4 >4 && gzip -1 <plain5 >5
    for memory in 8M 1G; do
        tsv-union --threads 3 --memory $memory 1 2 3 4 5 | cmp - <(echo n && seq 100000 599999)
    done
}

@test "damage in a later file is reported after the rows before it" {
    { echo n && seq 200000; } | gzip -1 >first
    head -c 20000 first >second
    run -1 --separate-stderr sh -c 'tsv-union --threads 2 first second >out'
    [ "$stderr" = 'tsv-union: second: gzip data is cut short' ]
    head -n 200100 out | cmp - <(echo n && seq 200000 && seq 99)
}

@test "zstd frames of all sizes may follow each other, and each is checked" {
    seq 500000 >numbers
    split -b 300000 -d numbers piece
    cat piece0[2-6] >large
    zstd -q piece?? large
    { cat piece0[01].zst large.zst && zstd <piece07 && zstd </dev/null && cat piece0[89].zst piece1?.zst; } >frames
    tsv-union --threads 3 frames | cmp - numbers
    head -c -1 frames >short
    run -1 --separate-stderr sh -c 'tsv-union short >/dev/null'
    [ "$stderr" = 'tsv-union: short: zstd data is cut short' ]
    { cat piece00.zst && head -c -4 piece01.zst && printf '\0\0\0\0'; } >wrong
    run -1 --separate-stderr sh -c 'tsv-union wrong >/dev/null'
    [ "$stderr" = 'tsv-union: wrong: zstd data is damaged' ]
}
