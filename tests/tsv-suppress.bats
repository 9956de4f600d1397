#!/usr/bin/env bats
load suite

IN='i\tv\tn\n'
OUT='i\tv\tn\thidden\n'

# parts 'INDICATOR VALUE COUNT'...: suppresses these rows, and prints the counts on one line.
parts() {
    printf '%s\n' 'i v n' "$@" | tr ' ' '\t' | tsv-suppress --count n --parts i,v --omit-header | cut -f 3 | paste -sd ' '
}

@test "counts of 1 to 15 are hidden and marked, and 0 and 16 are shown" {
    given 'a\tb\n0\t1\n15\t16\n2\t\\N\n16\t0\n' tsv-suppress --count b,a
    expect 0 'a\tb\thidden\n0\t\\N\tb\n\\N\t16\ta\n\\N\t\\N\ta,b\n16\t0\t\\N\n'
    given 'a\n4\n5\n' tsv-suppress --count a --up-to 4
    expect 0 'a\thidden\n\\N\ta\n5\t\\N\n'
}

@test "the column hidden spells a name as the header does" {
    given 'a\\\\b\tc\\td\n3\t4\n' tsv-suppress --count 'a\\b,c\td'
    expect 0 'a\\\\b\tc\\td\thidden\n\\N\t\\N\ta\\\\b,c\\td\n'
}

@test "few people hide their trips, and anything hidden hides the means" {
    given 'users\ttrips\tmean\n3\t40\t7.5\n40\t3\t7.5\n40\t40\t7.5\n' tsv-suppress --people users --count trips --with mean
    expect 0 'users\ttrips\tmean\thidden\n\\N\t\\N\t\\N\tusers,trips,mean\n40\t\\N\t\\N\ttrips,mean\n40\t40\t7.5\t\\N\n'
}

@test "parts 60, 37 and 3 show as total 100, 60 and two hidden" {
    given "${IN}a\tx\t3\ntotal\tall\t100\na\ty\t60\na\tz\t37\na\tnone\t0\n" tsv-suppress --count n --parts i,v
    expect 0 "${OUT}a\tx\t\\\\N\tn\ntotal\tall\t100\t\\\\N\na\ty\t60\t\\\\N\na\tz\t\\\\N\tn\na\tnone\t0\t\\\\N\n"
}

@test "another part is hidden while the hidden ones have a small sum or are all 15, and no longer" {
    [ "$(parts 'total all 105' 'a w 50' 'a x 40' 'a y 7' 'a z 8')" = '105 50 \N \N \N' ]
    [ "$(parts 'total all 120' 'a w 50' 'a x 40' 'a y 15' 'a z 15')" = '120 50 \N \N \N' ]
    [ "$(parts 'total all 106' 'a w 50' 'a x 40' 'a y 8' 'a z 8')" = '106 50 40 \N \N' ]
    [ "$(parts 'total all 83' 'a y 40' 'a x 40' 'a z 3')" = '83 40 \N \N' ]
}

@test "when no part is left the total is hidden, and with it what would add up to it" {
    [ "$(parts 'total all 16' 'b x 16' 'a '{a..p}' 1' | tr -d '\\N ')" = '' ]
    [ "$(parts 'total all 30' 'b x 30' 'b y 0' 'a x 15' 'a y 15')" = '\N \N 0 \N \N' ]
}

@test "a NULL group hidden in one indicator is hidden in all, unless it is the whole" {
    [ "$(parts 'total all 100' 'a x 77' 'a \N 20' 'a y 3' 'b x 50' 'b y 30' 'b \N 20' 'c \N 100')" = '100 77 \N \N 50 \N \N 100' ]
}

@test "what is no count is a bad row, and options that make no sense are refused" {
    for count in -1 1.5 '' many '\\N'; do
        given "${IN}a\tx\t$count\n" tsv-suppress --count n --parts i,v
        expect 1 "$OUT" '-:2: column n: is not a count'
    done
    given "$IN" tsv-suppress
    expect 2 '' --count
    given "$IN" tsv-suppress --count n --by i
    expect 2 '' '--by needs it'
    given "$OUT" tsv-suppress --count n
    expect 2 '' 'two columns named hidden'
}

@test "no hidden count can be had from a total by subtraction, whatever the threads and memory" {
    python3 "$ROOT/tests/property/suppress.py"
}

@test "--sum protects a count that two sums would give away together" {
    # Two zones on two days, with their totals. The 3 needs three more hidden counts around it.
    printf '%s\t%s\t%s\t%s\n' zone day n all a 1 3 all a 2 40 all b 1 50 all b 2 60 all \
        a all 43 all b all 110 all all 1 53 all all 2 100 all all all 153 all >in
    given '' bash -c 'tsv-suppress --count n --key zone,day --sum zone=all --sum day=all in | cut -f 3 | paste -sd " "'
    expect 0 'n \\N \\N \\N \\N 43 110 53 100 153\n'
    tsv-map --calc "rank=if(zone = 'all' OR day = 'all', 1, 0)" in >ranked
    given '' bash -c 'tsv-suppress --count n --key zone,day --sum zone=all --sum day=all --order rank ranked | cut -f 3 | paste -sd " "'
    expect 0 'n \\N 40 50 60 \\N 110 \\N 100 \\N\n'
}

@test "--row-sum counts where it holds or nearly holds, and only there" {
    given 'k\tt\ta\tb\nexact\t100\t95\t5\nnear\t103\t95\t5\nfar\t160\t95\t5\n' tsv-suppress --omit-header --count t,a,b --key k --row-sum t=a,b
    expect 0 'exact\t100\t\\N\t\\N\ta,b\nnear\t103\t\\N\t\\N\ta,b\nfar\t160\t95\t\\N\tb\n'
}

@test "sums that do not fit the table are refused" {
    given 'k\tn\na\t1\na\t2\n' tsv-suppress --count n --key k --omit-header
    expect 1 '' 'repeats the key of an earlier row'
    given 'k\tn\n' tsv-suppress --count n --sum k=n
    expect 2 '' 'need --key'
    given 'k\tn\n' tsv-suppress --count n --key k --sum n=k
    expect 2 '' 'n is not a column of --key'
    given 'k\tn\n' tsv-suppress --count n --key k --row-sum n=k
    expect 2 '' '"k" is not a column of --count'
}
