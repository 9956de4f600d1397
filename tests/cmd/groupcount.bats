#!/usr/bin/env bats
load ../suite

@test "unsorted keys make one group each, sorted bytewise with NULL first" {
    given 'k\nq\np\n\\N\nq\n\na\\tb\na b\n010\n10\n' groupcount --by k
    expect 0 'k\tcount\n\\N\t1\n\t1\n010\t1\n10\t1\na\\tb\t1\na b\t1\np\t1\nq\t2\n'
}

@test "without --by there is one group, even of no rows" {
    given 'v\n' groupcount --count n --sum v --distinct v
    expect 0 'n\tsum_v\tdistinct_v\n0\t\\N\t0\n'
}

@test "sums are exact decimals" {
    given 'k\tv\na\t010\na\t008\nb\t0.10\nb\t0.20\nc\t9007199254740993\nc\t-.5\nd\t\\N\n' groupcount --by k --sum v
    expect 0 'k\tsum_v\na\t18\nb\t0.30\nc\t9007199254740992.5\nd\t\\N\n'
}

@test "a sum too large to hold is an error" {
    big=99999999999999999999999999999999999999
    given "v\n$big\n" groupcount --sum v
    expect 0 "sum_v\n$big\n"
    given "v\n$big\n1\n" groupcount --sum v
    expect 1 'sum_v\n' 'column v: a sum is too large'
}

@test "means skip NULL and round half up" {
    given 'v\n0.01\n0.02\n\\N\n' groupcount --mean v --count n
    expect 0 'mean_v\tn\n0.02\t3\n'
    given 'v\n1\n2\n' groupcount --mean half=v --scale 0
    expect 0 'half\n2\n'
}

@test "types are never guessed" {
    given 'v\n9\n10\n' groupcount --min v --max v --least v --greatest v
    expect 0 'min_v\tmax_v\tleast_v\tgreatest_v\n9\t10\t10\t9\n'
    given 'v\nx\n' groupcount --max v
    expect 1 'max_v\n' '-:2: column v: is not a number: "x"'
}

@test "--each counts every listed column apart" {
    given 'z\tsex\tage\n1\tm\t20\n1\tf\t20\n1\t\\N\t30\n' groupcount --by z --each sex,age
    expect 0 'z\tindicator\tvalue\tcount\n1\tage\t20\t2\n1\tage\t30\t1\n1\tsex\t\\N\t1\n1\tsex\tf\t1\n1\tsex\tm\t1\n'
}

@test "--rank is dense, largest first, and keeps ties in key order" {
    given 'k\tv\nd\t-1\nc\t2.0\nb\t2\na\t\\N\ne\t10\n' groupcount --by k --sum v --rank
    expect 0 'k\tsum_v\trank\ne\t10\t1\nb\t2\t2\nc\t2.0\t2\nd\t-1\t3\na\t\\N\t4\n'
}

@test "--rank tells apart numbers that differ only after many digits" {
    local big=100000000000000000000 small=0.00000000000000000000000000000000000001
    given "k\tv\na\t$big\nb\t$big.1\nc\t$big.10\nd\t$big.2\ne\t-$big\nf\t-$big.1\ng\t$big.0\nh\t$small\ni\t0\n" \
        groupcount --by k --max v --rank
    expect 0 "k\tmax_v\trank\nd\t$big.2\t1\nb\t$big.1\t2\nc\t$big.10\t2\na\t$big\t3\ng\t$big.0\t3\nh\t$small\t4\ni\t0\t5\ne\t-$big\t6\nf\t-$big.1\t7\n"
}

@test "--keys-only lists the groups" {
    given 'a\tb\nx,\ty\nx\t,y\nx\t,y\n' groupcount --by a,b --keys-only
    expect 0 'a\tb\nx\t,y\nx,\ty\n'
    given 'a\n' groupcount --by a --keys-only --sum a
    expect 2 '' '--keys-only'
}

@test "many keys spill within --memory, leave no file, and give the same bytes" {
    mkdir spill
    { echo k && seq 2000000; } >keys
    TMPDIR=spill /usr/bin/time -f %M -o peak groupcount --by k --memory 32M keys >small
    groupcount --by k keys | cmp - small
    within_memory 32 peak
    [ -z "$(ls -A spill)" ]
    TMPDIR=nowhere given '' groupcount --by k --memory 32M keys
    expect 1 'k\tcount\n' 'cannot spill to TMPDIR nowhere'
}

@test "groupcount agrees with a naive version, whatever the threads and memory" {
    python3 "$ROOT/tests/property/groupcount.py"
}

@test "quantiles are interpolated, skip NULL and round as means do" {
    given 'k\tv\na\t10\na\t1\na\t\\N\na\t4.0\na\t2\nb\t-0.01\nb\t-0.02\nc\t\\N\n' \
        groupcount --by k --median v --quantile v:0.9 --quantile low=v:0 --quantile high=v:1
    expect 0 'k\tmedian_v\tquantile_v\tlow\thigh\na\t3.00\t8.20\t1.00\t10.00\nb\t-0.02\t-0.01\t-0.02\t-0.01\nc\t\\N\t\\N\t\\N\t\\N\n'
    given 'v\n' groupcount --median v
    expect 0 'median_v\n\\N\n'
}

@test "a quantile needs a P from 0 to 1" {
    for argument in v v:90 v:-0.1 v:half; do
        given 'v\n1\n' groupcount --quantile "$argument"
        expect 2 '' 'where P is from 0 to 1'
    done
}

@test "a deviation is that of a sample, and loses nothing to a large mean" {
    given 'k\tv\na\t1000000000000000001\na\t1000000000000000002\na\t1000000000000000006.0\nb\t7\n' groupcount --by k --stddev v --scale 4
    expect 0 'k\tstddev_v\na\t2.6458\nb\t\\N\n'
}

@test "a correlation takes the rows that have both numbers, and needs both to vary" {
    given 'k\tx\ty\na\t1\t2\na\t2\t1.0\na\t3\t-3\na\t9\t\\N\nb\t1\t5\nb\t2\t5\nc\t\\N\t1\n' \
        groupcount --by k --correlation x,y --scale 4
    expect 0 'k\tcorrelation_x\na\t-0.9449\nb\t\\N\nc\t\\N\n'
    given 'x\ty\n\\N\tsix\n' groupcount --correlation x,y
    expect 1 'correlation_x\n' 'column y: is not a number'
    given 'x\n1\n' groupcount --correlation x
    expect 2 '' 'takes two columns'
}

@test "--rank orders medians as numbers" {
    given 'k\tv\na\t9\nb\t10\n' groupcount --by k --median v --rank
    expect 0 'k\tmedian_v\trank\nb\t10.00\t1\na\t9.00\t2\n'
}

@test "the median of one group larger than --memory stays within it" {
    { echo v && seq 5000000; } >numbers
    given '' /usr/bin/time -f %M -o peak groupcount --median v --quantile v:0.1 --memory 32M numbers
    expect 0 'median_v\tquantile_v\n2500000.50\t500000.90\n'
    within_memory 32 peak
}

@test "quantiles, deviations and correlations are exact, whatever the threads and memory" {
    python3 "$ROOT/tests/property/statistics_exact.py"
}

@test "--if limits one aggregate, and keeps groups in which nothing passes" {
    given 'k\tv\na\t1\na\t5\na\t\\N\na\t7\nb\t2\n' groupcount --by k --count big --if 'v > 3' --count all \
        --median m=v --if 'v > 3' --median v --distinct v --if 'v < 7' --least v --if 'v > 3'
    expect 0 'k\tbig\tall\tm\tmedian_v\tdistinct_v\tleast_v\na\t2\t4\t6.00\t5.00\t2\t5\nb\t0\t1\t\\N\t2.00\t1\t\\N\n'
}

@test "--if can keep out what is no number, and a row that it cannot judge counts nowhere" {
    given 'v\n1\nnone\n2\n' groupcount --sum v --if "v <> 'none'"
    expect 0 'sum_v\n3\n'
    run --separate-stderr groupcount --omit-header --count all --count big --if 'v > 1' --rejects bad .given
    [ "$output" = $'2\t1' ]
    grep -q 'is not a number' bad
}

@test "--if needs an aggregate of its own, and known columns" {
    given 'v\n' groupcount --if 'v > 1' --count n
    expect 2 '' '--if follows the aggregate that it limits'
    given 'v\n' groupcount --count n --if 'v > 1' --if 'v < 9'
    expect 2 '' 'n has --if twice'
    given 'v\n' groupcount --count n --if 'w > 1'
    expect 2 '' 'no column w'
}

@test "bad rows keep their line numbers when other threads run ahead of one that spills" {
    for file in a b; do
        seq 400000 | awk 'BEGIN { print "k\tv" } { print $1 % 2999 "\t" ($1 % 50021 ? $1 : "x") }' >$file
    done
    PIPEHOUSE_BLOCK=512 groupcount --by k --median v --threads 4 --memory 8M --rejects bad a b >many
    groupcount --by k --median v --threads 1 --rejects bad-alone a b | cmp - many
    diff <(grep -n x a b | cut -d: -f1,2) <(tail -n +2 bad | cut -f1,2 | tr '\t' :)
}

@test "pairs give covariances and different combinations" {
    given 'x\ty\n1\t4\n2\t2\n2\t2\n3\t1.0\n4\t\\N\n' groupcount --omit-header --scale auto \
        --covariance c=x,y --covariance-pop p=x,y --distinct d=x,y --sum-distinct y
    expect 0 '-1\t-0.75\t3\t7.0\n'
}

@test "collections are JSON, in the order of the input with any threads and memory" {
    given 'v\tn\nb\\t"\t007\n\\N\t[1, 2]\na\t\\N\n' groupcount --omit-header --collect-list v --collect-set n:json --collect-set e=v --if false
    expect 0 '["b\\\\t\\\\"","a"]\t[7,[1,2]]\t[]\n'
    given 'v\nx\n' groupcount --omit-header --collect-list v:json
    expect 1 '' 'not JSON'
    seq 300000 -1 1 | sed p | groupcount --input-columns v --omit-header --threads 3 --memory 16M --collect-set v:json >got
    echo "[$(seq -s, 300000 -1 1)]" | cmp - got
}

@test "--only takes one row, even a NULL, and no second" {
    given 'k\tv\na\t1\nb\t\\N\n' groupcount --omit-header --by k --only v
    expect 0 'a\t1\nb\t\\N\n'
    given 'v\n1\n\\N\n' groupcount --omit-header --only v
    expect 1 '' 'more than one row'
}

@test "structs are compared member by member" {
    given 'v\n{"n":9,"s":"b"}\n{"n":10,"s":"a"}\n{"n":9,"s":null}\n' groupcount --omit-header --least v:json --greatest v:json
    expect 0 '{"n":9,"s":null}\t{"n":10,"s":"a"}\n'
}
