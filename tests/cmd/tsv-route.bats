load ../suite

@test "each value gets a file with a header and its rows in order" {
    given 'k\tv\np\t3\nq\t2\np\t1\n' tsv-route --by k --into 'out/k={}/part.tsv'
    expect 0 ''
    [ "$(cat out/k=p/part.tsv)" = $'k\tv\np\t3\np\t1' ]
    [ "$(cat out/k=q/part.tsv)" = $'k\tv\nq\t2' ]
}

@test "--drop-key leaves the column out, and an old file is replaced" {
    echo old >p
    given 'a\tk\tb\n1\tp\t2\n' tsv-route --by k --into '{}' --drop-key
    expect 0 ''
    [ "$(cat p)" = $'a\tb\n1\t2' ]
}

@test "no value leads outside the pattern, or to another's file" {
    mkdir -p top/out && cd top/out
    given 'k\n..\n.\n../x\n/x\n\n%%empty\n-\n\\N\n__HIVE_DEFAULT_PARTITION__\n' \
        tsv-route --by k --into '{}'
    expect 0 ''
    given '' bash -c 'find .. -type f | LC_ALL=C sort'
    expect 0 '../out/%%25empty\n../out/%%2E\n../out/%%2E%%2E\n../out/%%2E%%2E%%2Fx\n../out/%%2Fx
../out/%%5F_HIVE_DEFAULT_PARTITION__\n../out/%%empty\n../out/-\n../out/__HIVE_DEFAULT_PARTITION__\n'
}

@test "tsv-union --partitions reads back every value" {
    given 'v\tk\n1\t\n2\t\\N\n3\ta.tmp\n4\ta/b=c\\t\n' \
        tsv-route --by k --into 'out/k={}/part.tsv' --drop-key
    expect 0 '' 'warning: Spark cannot load the folder KEY= of an empty value'
    given '' tsv-union --partitions out
    expect 0 'v\tk\n1\t\n2\t\\N\n3\ta.tmp\n4\ta/b=c\\t\n'
}

@test "there may be more values than open files, and more rows than memory" {
    seq 200000 | awk 'BEGIN { print "k\tv" } { print $1 % 300 "\t" $1 }' >in
    (ulimit -n 20 && tsv-route --by k --into 'out/{}' --drop-key --memory 1M in)
    [ "$(find out -type f | wc -l)" = 300 ]
    diff out/7 <(echo v && seq 7 300 200000)
}

@test "a value too long for a name is a bad row, and rows written are counted" {
    mkdir tally
    PIPEHOUSE_TALLY=tally given "k\na\n$(printf %0256d 1)\nb\na\n" tsv-route --by k --into 'out/{}'
    expect 0 ''
    grep -qx $'step\ttsv-route\tpipe\t4\t3\t0\t1\t3' tally/*
    grep -q $'^-\t3\tcolumn k: is too long' tally/*.rejects
}

@test "an input is never overwritten" {
    printf 'k\nin\n' >in
    given '' tsv-route --by k --into '{}' in
    expect 2 '' 'in is an input'
    [ "$(cat in)" = $'k\nin' ]
}

@test "a file that cannot be made is an error" {
    touch out
    given 'k\na\n' tsv-route --by k --into 'out/{}'
    expect 1 '' 'cannot create out/a'
}

@test "misuse is refused, even without rows" {
    given 'k\n' tsv-route --by k
    expect 2 '' '--by and --into are needed'
    given 'k\n' tsv-route --by k --into out
    expect 2 '' 'needs {}'
    given 'k\n' tsv-route --by k --into '{}' --drop-key
    expect 2 '' 'leaves no column'
}

@test "it agrees with a naive split, for any blocks and threads" {
    python3 "$ROOT/tests/property/row_tools.py" route
}
