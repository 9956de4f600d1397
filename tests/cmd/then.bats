#!/usr/bin/env bats
load ../suite

@test "--then hands rows from filter to filter" {
    given 'k\tn\na\t1\nb\t2\na\t3\nb\t-4\n' tsv-where --gt n:0 --then tsv-map --calc 'm=n * 1.5' \
        --then groupcount --by k --sum m --then tsv-sort --by sum_m:num --omit-header
    expect 0 'b\t3.0\na\t6.0\n'
}

@test "a bad row keeps its file and line, and the rows before it are written" {
    printf 'k\tn\n1\t2\n\n2\tx\n1\tmany\n1\t3\n' >a.tsv
    given '' tsv-where --is k:1 a.tsv --then tsv-map --calc 'm=n * 2'
    expect 1 'k\tn\tm\n1\t2\t4\n' 'tsv-map: a.tsv:5: column n: is not a number: "many"'
}

@test "a row that was made of a line is reported with that line" {
    given '{"a":[1,2]}\n{"a":[3,"x",4]}\n' jsonflat --explode '$.a' --take n=@ \
        --then tsv-where --gt n:1 --rejects bad
    expect 0 'n\n2\n3\n4\n'
    diff bad <(printf 'file\tline\treason\ttext\n-\t2\tcolumn n: is not a number\t{"a":[3,"x",4]}\n')
}

@test "a group's row is reported with its line in the output of that filter" {
    given 'k\nx\n1\nx\n' groupcount --by k --then tsv-map --calc 'k=k + 1' --rejects bad
    expect 0 'k\tcount\n2\t1\n'
    diff bad <(printf 'file\tline\treason\ttext\nthe output of groupcount\t3\tcolumn k: is not a number\tx\\t2\n')
}

@test "the rejects of later filters do not show what an earlier one has masked" {
    echo secret >key
    given 'id\tn\n13800138000\tx\n' tsv-map --hash id --key-file key --then tsv-where --gt n:0 --rejects bad
    expect 0 'id\tn\n'
    diff bad <(printf 'file\tline\treason\ttext\n-\t2\tcolumn n: is not a number\t\\N\n')
}

@test "--transform on the first filter is for both ends" {
    given 'a\\b\t2\n' tsv-where --transform k,n --gt n:1 --then tsv-map --keep k
    expect 0 'a\\b\n'
}

@test "what cannot be joined is misuse" {
    given 'k\n1\n' tsv-where --null k --then
    expect 2 '' '--then needs a FILTER'
    given 'k\n1\n' tsv-where --null k --then lzopack
    expect 2 '' 'not "lzopack"; a pipe joins other commands'
    given 'k\n1\n' tsv-where --null k --then tsv-map a.tsv
    expect 2 '' 'tsv-map: after --then it reads the rows of tsv-where, and no file such as "a.tsv"'
    given 'k\n1\n' tsv-where --null k --then tsv-map --input-columns a
    expect 2 '' 'options for the input belong to the first filter'
    given 'k\n1\n' tsv-where --null k --omit-header --then tsv-map
    expect 2 '' '--omit-header belongs to the last filter'
    given 'k\n1\n' tsv-map --then jsonflat
    expect 2 '' 'it reads lines of text and no table'
    given 'k\n1\n' tsv-map --then join-dim --dim - --key k
    expect 2 '' 'cannot both be standard input'
    given 'k\n1\n' tsv-route --by k --into '{}.tsv' --then tsv-map
    expect 2 '' 'it writes its rows to files, so --then cannot follow it'
    given 'k\n1\n' tsv-where --null k --rejects bad --then tsv-map --rejects bad
    expect 2 '' 'each filter needs a file of its own for --rejects'
    given 'k\n1\n' tsv-where --null k --then tsv-sort --by j
    expect 2 '' 'tsv-sort: the output of tsv-where: no column j; there are: k'
}

@test "--lenient takes what cannot be converted as NULL, and counts it" {
    given 'n\n1\nx\n3\n' tsv-where --lenient --gt n:1
    expect 0 'n\n3\n' 'values taken as NULL because n is not a number: 1'
    given 'n\n1\nx\n' tsv-map --lenient --calc 'n=n + 1'
    expect 0 'n\n2\n\\N\n' 'values taken as NULL because n is not a number: 1'
    given 'n\n1\nx\n3\n' groupcount --lenient --sum n --count rows
    expect 0 'sum_n\trows\n4\t3\n' 'values taken as NULL because n is not a number: 1'
}

@test "random chains give the bytes, counts and rejects of pipes, for any blocks, threads and memory" {
    python3 "$ROOT/tests/property/chains.py" pipes
}

@test "an expression gives the same for whole columns as for single rows" {
    python3 "$ROOT/tests/property/chains.py" columns
}

@test "filters that follow users each keep their own thresholds, whatever the threads" {
    "$BUILD/libexec/generate" ods tour 3 20000 2018-05-03 1
    tsv-union --from hive --schema "$ROOT/pipelines/tour/ods_dpi.schema" --rejects /dev/null ods/ods_dpi >seen
    stays=(staypoint --visits --stay-minutes 5)
    spans=(tsv-map --calc "start_time=concat(first_time, ',', last_time)")
    "${stays[@]}" seen | "${spans[@]}" | staypoint --visits --stay-minutes 200 >piped
    [ "$(wc -l <piped)" -gt 20 ]
    tsv-union seen --threads 3 --then "${stays[@]}" --then "${spans[@]}" --then staypoint --visits --stay-minutes 200 | cmp piped -
    tsv-union seen --then homefind --home-votes 1 --home-span-days 1 | cmp - <(homefind --home-votes 1 --home-span-days 1 seen)
}
