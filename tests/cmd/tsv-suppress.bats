#!/usr/bin/env bats
load ../suite

# counts FIRST LAST: 10,000 cells, whose counts run through that range again and again.
counts() {
    awk -v first="$1" -v last="$2" 'BEGIN { print "cell\tn"; for (i = 0; i < 10000; i++) print i "\t" first + i % (last - first + 1) }'
}

@test "counts that are small after rounding are hidden and marked, and zero stays zero" {
    given 'a\tb\n0\t1\n15\t20\n2\t\\N\n20\t0\n' tsv-suppress --count b,a
    expect 0 'a\tb\thidden\n0\t\\N\tb\n\\N\t20\ta\n\\N\t\\N\ta,b\n20\t0\t\\N\n'
    given 'a\n5\n10\n' tsv-suppress --count a --up-to 5
    expect 0 'a\thidden\n\\N\ta\n10\t\\N\n'
    counts 16 19 | tsv-suppress --count n | groupcount --by n,hidden --keys-only --omit-header >found
    printf '\\N\tn\n20\t\\N\n' | diff - found
}

@test "a count goes to one of the two nearest multiples of 5, without bias over 10,000 cells" {
    echo a secret >secret
    for count in 1 22 33 104 105; do
        counts "$count" "$count" | tsv-suppress --count n --up-to 0 --secret secret --omit-header |
            awk -v count="$count" '$2 % 5 || ($2 - count) ^ 2 > 16 { wrong = 1 } { sum += $2 }
                END { print bias = sum / NR - count; exit wrong || NR != 10000 || bias ^ 2 > 0.075 ^ 2 }' # three standard errors
    done
}

@test "the secret, the scope, the key and the count decide, and nothing else" {
    echo one >one
    echo two >two
    counts 20 99 >table
    rounded() { tsv-suppress --count n "$@" | tsv-map --keep cell,n; }
    rounded --secret one --scope monday table >wanted
    PIPEHOUSE_SECRET_FILE=one PIPEHOUSE_SCOPE=monday rounded --threads 3 <table | cmp wanted
    tsv-map --const day=monday --const other=x --calc twin=n table | tsv-sort --by n |
        tsv-suppress --secret one --key day,cell --count n,twin | tsv-sort --by cell:num | tsv-map --keep cell,n=twin | cmp wanted
    rounded --secret two wanted | cmp wanted
    run -1 cmp wanted <(rounded --secret two --scope monday table)
    run -1 cmp wanted <(rounded --secret one --scope tuesday table)
}

@test "the draw is that of the manual, so a published count keeps its rounding" {
    printf key >secret
    counts 20 99 | head -n 200 >table
    tsv-suppress --count n --secret secret --scope 2018-05-01 --omit-header table | cut -f 2 >found
    python3 - <<'END' | diff - found
import hmac
for cell, count in enumerate(20 + i % 80 for i in range(199)):
    draw = int.from_bytes(hmac.digest(b"key", f"2018-05-01\t{cell}\t{count}".encode(), "sha256")[:4], "big") % 5
    print(count // 5 * 5 + 5 * (draw < count % 5))
END
}

@test "the column hidden spells a name as the header does" {
    given 'a\\\\b\tc\\td\n3\t4\n' tsv-suppress --count 'a\\b,c\td'
    expect 0 'a\\\\b\tc\\td\thidden\n\\N\t\\N\ta\\\\b,c\\td\n'
}

@test "few people hide their trips, and anything hidden hides the means" {
    given 'users\ttrips\tmean\n3\t40\t7.5\n3\t0\t7.5\n40\t3\t7.5\n40\t40\t7.5\n' tsv-suppress --people users --count trips --with mean --omit-header
    expect 0 '\\N\t\\N\t\\N\tusers,trips,mean\n\\N\t0\t\\N\tusers,mean\n40\t\\N\t\\N\ttrips,mean\n40\t40\t7.5\t\\N\n'
}

@test "what is no count is a bad row, and options that make no sense are refused" {
    for count in -1 1.5 '' many; do
        given "k\tn\nx\t$count\n" tsv-suppress --count n
        expect 1 'k\tn\thidden\n' '-:2: column n: is not a count'
    done
    given 'n\n' tsv-suppress
    expect 2 '' --count
    given 'n\n' tsv-suppress --count n --secret absent
    expect 1 '' absent
    given 'n\thidden\n' tsv-suppress --count n
    expect 2 '' 'two columns named hidden'
}
