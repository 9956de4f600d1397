#!/usr/bin/env bats
load ../suite

@test "text sorts bytewise by its value, NULL first, and last when descending" {
    given 'k\nb\na b\n\\N\na\\tb\n\n茶\nB\na\n\\\\N\n' tsv-sort --by k
    expect 0 'k\n\\N\n\nB\n\\\\N\na\na\\tb\na b\nb\n茶\n'
    given 'k\na\n\\N\nab\n\n' tsv-sort --by k:desc
    expect 0 'k\nab\na\n\n\\N\n'
}

@test "numbers sort exactly, and equal ones keep their order either way" {
    rows='n\n10\n12345678901234567891\n9.5\n\\N\n010\n-1\n12345678901234567890\n10.0\n-1.00000000000000000001\n'
    given "$rows" tsv-sort --by n:num
    expect 0 'n\n\\N\n-1.00000000000000000001\n-1\n9.5\n10\n010\n10.0\n12345678901234567890\n12345678901234567891\n'
    given "$rows" tsv-sort --by n:num:desc
    expect 0 'n\n12345678901234567891\n12345678901234567890\n10\n010\n10.0\n9.5\n-1\n-1.00000000000000000001\n\\N\n'
}

@test "later columns settle ties, and columns do not run into each other" {
    given 'a\tb\nx\t9\nxy\t1\nx\t10\n' tsv-sort --by a,b:num:desc
    expect 0 'a\tb\nx\t10\nx\t9\nxy\t1\n'
}

@test "a column's own name may end like a suffix" {
    given 'a:num\n9\n10\n' tsv-sort --by a:num
    expect 0 'a:num\n10\n9\n'
}

@test "what is no number is a bad row" {
    given 'n\n2\n1,5\n1\n' tsv-sort --by n:num
    expect 1 'n\n' '-:3: column n: is not a number: "1,5"'
}

@test "every row is accounted for under --limit" {
    mkdir tally
    { echo n && seq 30000 && echo many; } >rows
    PIPEHOUSE_TALLY=tally given '' tsv-sort --by n:num:desc --limit 2 rows
    expect 0 'n\n30000\n29999\n'
    grep -qx $'step\ttsv-sort\tfiles\t30001\t2\t29998\t1\t2' tally/*
}

@test "no rows give the header, and so does --limit 0" {
    given 'a\n' tsv-sort --by a
    expect 0 'a\n'
    given 'a\n1\n' tsv-sort --by a --limit 0
    expect 0 'a\n'
}

@test "misuse names its cause" {
    given 'a\n' tsv-sort
    expect 2 '' '--by is needed'
    given 'a\n' tsv-sort --by a:down
    expect 2 '' 'no column a:down; there are: a'
}

@test "past --memory, threads spill, leave no file and keep ties in order" {
    mkdir spill
    seq 1000000 | sed -E 's/.*(...)$/\1\t&/; /\t/!d' >rows
    TMPDIR=spill /usr/bin/time -f %M -o peak tsv-sort --input-columns k,n --omit-header --by k --memory 32M --threads 2 rows >sorted
    LC_ALL=C sort -s -k1,1 rows | cmp - sorted
    within_memory 32 peak
    [ -z "$(ls -A spill)" ]
}

@test "--limit holds few rows, even if each beats all before it" {
    { echo n && seq 1000000; } >rows
    TMPDIR=nowhere given '' /usr/bin/time -f %M -o peak tsv-sort --by n:num:desc --limit 1 --threads 2 rows
    expect 0 'n\n1000000\n'
    within_memory 20 peak
}
