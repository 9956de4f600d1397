load ../suite

NUMBERS='n\n9\n010\n10.00\n10.000000000000000000001\n\\N\n'
WORDS='w\n\nZ\na\nab\n东\n\\N\n'

@test "numbers are compared exactly, and NULL passes no comparison" {
    given "$NUMBERS" tsv-where --eq n:10
    expect 0 'n\n010\n10.00\n'
    given "$NUMBERS" tsv-where --ne n:10
    expect 0 'n\n9\n10.000000000000000000001\n'
    given "$NUMBERS" tsv-where --lt n:10
    expect 0 'n\n9\n'
    given "$NUMBERS" tsv-where --gt n:10
    expect 0 'n\n10.000000000000000000001\n'
    given "$NUMBERS" tsv-where --ge n:10 --le n:10
    expect 0 'n\n010\n10.00\n'
}

@test "text is compared bytewise" {
    given "$WORDS" tsv-where --is w:
    expect 0 'w\n\n'
    given "$WORDS" tsv-where --is-not w:a
    expect 0 'w\n\nZ\nab\n东\n'
    given "$WORDS" tsv-where --before w:a
    expect 0 'w\n\nZ\n'
    given "$WORDS" tsv-where --after w:a
    expect 0 'w\nab\n东\n'
    given "$WORDS" tsv-where --not-before w:Z --not-after w:a
    expect 0 'w\nZ\na\n'
    given "$WORDS" tsv-where --starts w:a
    expect 0 'w\na\nab\n'
}

@test "tests see values and not their escapes" {
    given 'w\n\\N\n\\\\N\na\\tb\n' tsv-where --any --is 'w:\N' --match 'w:^a\sb$'
    expect 0 'w\n\\\\N\na\\tb\n'
}

@test "a pattern counts characters" {
    given "$WORDS" tsv-where --match 'w:^.$'
    expect 0 'w\nZ\na\n东\n'
}

@test "the empty string is not NULL" {
    given 'w\n\n\\N\n' tsv-where --null w
    expect 0 'w\n\\N\n'
    given 'w\n\n\\N\n' tsv-where --not-null w
    expect 0 'w\n\n'
}

@test "--invert keeps exactly the other rows, NULL among them" {
    given "$NUMBERS" tsv-where --any --lt n:10 --gt n:10 --invert
    expect 0 'n\n010\n10.00\n\\N\n'
}

@test "what is no number is a bad row, unless an earlier test has settled it" {
    given 'n\n1\nn/a\n' tsv-where --gt n:0 --invert
    expect 1 'n\n' 'tsv-where: -:3: column n: is not a number: "n/a"'
    given 'n\n1\nn/a\n' tsv-where --is-not n:n/a --gt n:0
    expect 0 'n\n1\n'
}

@test "every row is accounted for" {
    mkdir tally
    PIPEHOUSE_TALLY=tally given 'n\n1\n2\n3\nx\n' tsv-where --gt n:2
    expect 0 'n\n3\n'
    grep -qx $'step\ttsv-where\tpipe\t4\t1\t2\t1\t1' tally/*
}

@test "misuse is refused" {
    given 'n\n' tsv-where
    expect 2 '' 'at least one test'
    given 'n\n' tsv-where --eq n:x
    expect 2 '' '--eq takes COL:NUMBER, not "n:x"'
    given 'n\n' tsv-where --is n
    expect 2 '' '--is takes COL:TEXT'
    given 'n\n' tsv-where --match 'n:['
    expect 2 '' 'does not compile'
    given 'n\n' tsv-where --null m
    expect 2 '' 'no column m'
}

@test "it agrees with a naive filter, for any blocks and threads" {
    python3 "$ROOT/tests/property/row_tools.py" where
}

@test "--warn says how many rows were left out, if any" {
    given 'n\n1\n2\n\\N\n' tsv-where --eq n:1 --warn 'rows that are not one'
    expect 0 'n\n1\n' 'tsv-where: warning: rows that are not one: 2'
    given 'n\n1\n' tsv-where --eq n:1 --warn 'rows that are not one'
    expect 0 'n\n1\n'
}
