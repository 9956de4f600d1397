#!/usr/bin/env bats
load ../suite

SALES='k\td\tv\ntea\t3\t0.30\nsilk\t1\t9\ntea\t1\t0.1\ntea\t10\t0.30\ntea\t2\t\\N\n'

@test "ranks skip after ties, dense ranks do not, and ties keep their order" {
    given "$SALES" tsv-window --by k --order v:num:desc --row-number n --rank r --dense-rank dense
    expect 0 'k\td\tv\tn\tr\tdense\nsilk\t1\t9\t1\t1\t1\ntea\t3\t0.30\t1\t1\t1\ntea\t10\t0.30\t2\t1\t1\ntea\t1\t0.1\t3\t3\t2\ntea\t2\t\\N\t4\t4\t3\n'
}

@test "neighbours stay within their group" {
    given "$SALES" tsv-window --by k --order d:num --lag v --lead next=d:2
    expect 0 'k\td\tv\tlag_v\tnext\nsilk\t1\t9\t\\N\t\\N\ntea\t1\t0.1\t\\N\t3\ntea\t2\t\\N\t0.1\t10\ntea\t3\t0.30\t\\N\t\\N\ntea\t10\t0.30\t0.30\t\\N\n'
}

@test "running figures are exact and skip NULL" {
    given "$SALES" tsv-window --by k --order d:num --running-sum v --moving-mean v:3 --share v
    expect 0 'k\td\tv\trunning_sum_v\tmoving_mean_v\tshare_v\nsilk\t1\t9\t9\t9.00\t100.00\ntea\t1\t0.1\t0.1\t0.10\t14.29\ntea\t2\t\\N\t0.1\t0.10\t\\N\ntea\t3\t0.30\t0.40\t0.20\t42.86\ntea\t10\t0.30\t0.70\t0.30\t42.86\n'
}

@test "figures of no numbers are NULL, and so is a share of nothing" {
    given 'v\n\\N\n-1\n1\n\\N\n' tsv-window --omit-header --running-sum v --moving-mean v:1 --share v --scale 0
    expect 0 '\\N\t\\N\t\\N\t\\N\n-1\t-1\t-1\t\\N\n1\t0\t1\t\\N\n\\N\t0\t\\N\t\\N\n'
}

@test "NULL, the empty text and a longer text are groups of their own" {
    given 'k\tv\nab\t1\n\t2\n\\N\t3\na\t4\n\\N\t5\n' tsv-window --by k --row-number n
    expect 0 'k\tv\tn\n\\N\t3\t1\n\\N\t5\t2\n\t2\t1\na\t4\t1\nab\t1\t1\n'
}

@test "rows that --top leaves out are filtered, and still count for --lead and --share" {
    mkdir tally
    PIPEHOUSE_TALLY=tally given "$SALES" tsv-window --by k --order d:num --top 1 --lead d:3
    expect 0 'k\td\tv\tlead_d\nsilk\t1\t9\t\\N\ntea\t1\t0.1\t10\n'
    grep -qx $'step\ttsv-window\tpipe\t5\t2\t3\t0\t2' tally/*
    given "$SALES" tsv-window --omit-header --by k --order d:num --top 1 --share v
    expect 0 'silk\t1\t9\t100.00\ntea\t1\t0.1\t14.29\n'
}

@test "what is no number is a bad row, and counts nowhere" {
    given 'v\n1\nx\n2\n' tsv-window --running-sum v
    expect 1 'v\trunning_sum_v\n' '-:3: column v: is not a number: "x"'
    run --separate-stderr tsv-window --omit-header --row-number n --running-sum v --rejects bad .given
    [ "$output" = $'1\t1\t1\n2\t2\t3' ]
    grep -q 'is not a number' bad
}

@test "a sum too large to hold is an error" {
    given 'v\n99999999999999999999999999999999999999\n1\n' tsv-window --running-sum total=v
    expect 1 'v\ttotal\n' 'column total: a result is too large'
}

@test "misuse names its cause" {
    given 'v\n' tsv-window --order v
    expect 2 '' 'name a column to append'
    given 'v\n' tsv-window --moving-mean v
    expect 2 '' 'N is a number from 1'
    given 'v\n' tsv-window --rank v
    expect 2 '' 'two columns named v'
}

@test "one group larger than --memory stays within it, with two threads" {
    { echo n && seq 1000000; } >rows
    /usr/bin/time -f %M -o peak tsv-window --order n:num:desc --lag n:999999 --lead n:999999 --moving-mean n:999999 \
        --share n --scale 6 --memory 32M --threads 2 rows >out
    given '' sed -n '2p;$p' out
    expect 0 '1000000\t\\N\t1\t1000000.000000\t0.000200\n1\t1000000\t\\N\t500000.000000\t0.000000\n'
    within_memory 32 peak
}

@test "every aggregate of every kind of frame follows its definition" {
    python3 "$ROOT/tests/property/frames.py" 40
}

@test "ranks as fractions, tiles, and a default for a missing neighbour" {
    given 'v\td\n1\ta\n2\tb\n2\tc\n\\N\td\n5\te\n' tsv-window --omit-header --order v:num --scale auto \
        --percent-rank p --cume-dist c --ntile t:3 --lag v --else d --count n --rows : --collect-set v:json
    expect 0 '\\N\td\t0\t0.2\t1\td\t5\t[]\n1\ta\t0.25\t0.4\t1\t\\N\t5\t[1]\n2\tb\t0.5\t0.8\t2\t1\t5\t[1,2]\n2\tc\t0.5\t0.8\t2\t2\t5\t[1,2]\n5\te\t1\t1\t3\t2\t5\t[1,2,5]\n'
}

@test "a long group slides its extremes and arrays, and --top keeps what later rows give" {
    seq 3000 | tsv-window --input-columns v --order v:num --min v --rows -500:0 --collect-list v:json --rows -1:0 | tail -1 >last
    [ "$(<last)" = $'3000\t2500\t[2999,3000]' ]
    seq 3000 | tsv-window --input-columns v --order v:num --top 1 --omit-header --sum v --rows 0:2 --max v --rows : >first
    [ "$(<first)" = $'1\t6\t3000' ]
}

@test "a frame that cannot be right is refused" {
    given 'v\n' tsv-window --sum v --rows 1:0
    expect 2 '' 'ends before it begins'
    given 'v\n' tsv-window --rank r --rows :0
    expect 2 '' '--rows follows'
    given 'v\n' tsv-window --order v --sum v --range -1:0
    expect 2 '' 'with :num'
}
