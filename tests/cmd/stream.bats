#!/usr/bin/env bats
# What every command does the same way: reading, writing, options, rejects and limits.
load ../suite

@test "a BOM, CRLF and a missing last newline change nothing" {
    given '\xef\xbb\xbfk\tv\r\na\t2\r\n\r\na\t3' groupcount --by k --sum v
    expect 0 'k\tsum_v\na\t5\n'
}

@test "lines may end with CR alone" {
    given 'k\tv\ra\t2\ra\t3\r' groupcount --by k --sum v
    expect 0 'k\tsum_v\na\t5\n'
}

@test "quotes mean nothing, and a lone backslash is itself" {
    given 'a\tb\n"big\t27" tv\nC:\\dir\t\\\\N\n' tsv-union
    expect 0 'a\tb\n"big\t27" tv\nC:\\dir\t\\\\N\n'
}

@test "two spellings of one value are one key" {
    given 'k\nC:\\dir\nC:\\\\dir\n' groupcount --by k
    expect 0 'k\tcount\nC:\\\\dir\t2\n'
}

@test "a CR inside a value is written as an escape" {
    given 'a\tb\nx\ry\t\\\rz\n' tsv-union
    expect 0 'a\tb\nx\\ry\t\\\\\\rz\n'
}

@test "an empty line is a value in a one-column table and skipped in others" {
    given 'k\na\n\n' groupcount --by k
    expect 0 'k\tcount\n\t1\na\t1\n'
    given 'k\tv\n\na\t1\n\t\n' groupcount
    expect 0 'count\n2\n'
}

@test "a header without rows gives a header, and no bytes give no rows" {
    given 'a\tb\n' tsv-union
    expect 0 'a\tb\n'
    given '' groupcount --by k
    expect 0 'k\tcount\n'
}

@test "a repeated column is named" {
    given 'x\tx\n1\t2\n' groupcount
    expect 1 '' 'groupcount: -:1: column x is named twice'
}

@test "an unknown column is misuse, and the known ones are listed" {
    given 'a\tb\n' groupcount --by c
    expect 2 '' 'no column c; there are: a, b'
}

@test "a folder stands for its data files in name order, packed or not" {
    mkdir -p in/b
    printf 'k\n3\n' | gzip >in/c.gz
    printf 'k\n2\n' | lzop >in/b/x.lzo
    printf 'k\n1\n' >'in/a $1 "中".tsv'
    for name in _SUCCESS x.index x.crc Thumbs.db; do echo junk >"in/$name"; done
    given '' tsv-union in
    expect 0 'k\n1\n2\n3\n'
}

@test "later files are read by their own headers" {
    printf 'k\tv\na\t1\n' >one
    printf 'v\tk\n2\ta\n' >two
    printf 'k\tw\na\t3\n' >three
    given '' groupcount --by k --sum v one two
    expect 0 'k\tsum_v\na\t3\n'
    given '' groupcount --by k --sum v one three
    expect 1 'k\tsum_v\n' 'three:1: column w is not in the first input'
}

@test "input and output may do without a header" {
    given 'a\t1\na\t2\n' groupcount --input-columns k,v --by k --sum v --omit-header
    expect 0 'a\t3\n'
}

@test "--transform has no header and no escapes, in or out" {
    given 'C:\\temp\t1\n\\N\t2\nC:\\temp\t3\n' groupcount --transform k,v --by k --sum v
    expect 0 '\\N\t2\nC:\\temp\t4\n'
}

@test "a bad row stops the command with its file, line, column and value" {
    printf 'k\tv\na\t1\n\nb\tten\nc\televen\n' >in.tsv
    given '' groupcount --sum v in.tsv
    expect 1 'sum_v\n' 'groupcount: in.tsv:4: column v: is not a number: "ten"'
}

@test "with --rejects bad rows are listed in order and the rest go on" {
    given 'k\tv\na\t1\nb\tten\nshort\nc\t\xff\nd\t2\n' groupcount --sum v --rejects bad
    expect 0 'sum_v\n3\n'
    given '' cat bad
    expect 0 'file\tline\treason\ttext\n-\t3\tcolumn v: is not a number\tb\\tten\n-\t4\thas 1 field, not 2\tshort\n-\t5\tnot UTF-8; name its encoding with --encoding, or a build'\''s with ENCODING\tc\\t\\xff\n'
}

@test "a tally accounts for every row" {
    mkdir tally
    printf 'k\na\n' >dim
    PIPEHOUSE_TALLY=tally given 'k\tv\na\t1\nb\t2\nshort\na\t3\n' join-dim --semi --dim dim --key k
    expect 0 'k\tv\na\t1\na\t3\n'
    grep -hx $'step\tjoin-dim\tpipe\t4\t2\t1\t1\t2' tally/*
    grep -h $'^-\t4\t' tally/*.rejects
}

@test "a file that is marked as UTF-8 is not read as GBK" {
    given '\xef\xbb\xbfab\t北京\n' tsv-union --encoding gbk --input-columns k,v --omit-header
    expect 1 '' '1: this begins with the byte order mark of UTF-8, but another encoding'
    given '\xef\xbb\xbfab\t北京\n' tsv-union --encoding utf-8 --input-columns k,v --omit-header
    expect 0 'ab\t北京\n'
}

@test "GBK is decoded before it is split or escaped" {
    given 'k\tv\n\x96\x7c\xd5\x5c\t1\n' tsv-union --encoding gbk
    expect 0 'k\tv\n東誠\t1\n'
}

@test "a raw table's own encoding comes before that of the others" {
    mkdir ods_a ods_b
    printf 'k\n\xb2\xe8\n' >ods_a/t
    printf 'k\n茶\n' | iconv -t utf-16 >ods_b/t
    PIPEHOUSE_ENCODINGS='ods_c=big5 ods_b=utf-16' given '' tsv-union --encoding gbk ods_a ods_b
    expect 0 'k\n茶\n茶\n'
    printf '@encoding GBK\nk\n' >s.schema
    given '' tsv-union --schema s.schema ods_a
    expect 0 'k\n茶\n'
}

@test "stored partitions are read by name, though their table gained and lost columns" {
    mkdir -p t/dt=1 t/dt=2 && touch t/dt={1,2}/_manifest
    printf 'k\told\na\t1\n' >t/dt=1/part-00000.tsv
    printf 'new\tk\n2\tb\n' >t/dt=2/part-00000.tsv
    given '' tsv-sort --by k t
    expect 0 'k\told\tnew\na\t1\t\\N\nb\t\\N\t2\n'
    printf 'k id\nnew integer required\nnewer\n' >s.schema
    given '' tsv-union --schema s.schema t
    expect 0 'k\tnew\tnewer\na\t\\N\t\\N\nb\t2\t\\N\n'
}

@test "GBK and UTF-16 without --encoding are errors that name the line and the option" {
    given 'k\tv\n\x96\x7c\xd5\x5c\t1\n' tsv-union
    expect 1 'k\tv\n' '-:2: not UTF-8; name its encoding with --encoding'
    printf 'k\tv\n茶\t1\n' | iconv -t UTF-16 >wide
    given '' tsv-union wide
    expect 1 '' 'wide:1: this is UTF-16, not UTF-8: name its encoding with --encoding'
    PIPEHOUSE_BLOCK=3 given '' tsv-union --encoding utf-16 wide
    expect 0 'k\tv\n茶\t1\n'
}

@test "a file named *.table-stream is one, whatever the options say" {
    printf 'a\nb\n' >s.schema
    printf 'b\ta\n茶,\\t\tnull\n' >x.table-stream
    given '' tsv-union --schema s.schema --from hive --delimiter , --encoding gbk --null null x.table-stream
    expect 0 'a\tb\nnull\t茶,\\t\n'
    given '' jsonflat --take 'a=$.a' x.table-stream
    expect 1 'a\n' 'x.table-stream:1: lines of text are wanted here, so the table must have 1 column, not 2'
    printf '%s\n' doc '{"a":\n"x\\ty"}' '\N' '' '{"a":2}' >x.table-stream
    given '' jsonflat --take 'a=$.a' --encoding utf-16 x.table-stream
    expect 0 'a\nx\\ty\n2\n'
}

@test "a format that cannot be read is named" {
    printf 'PK\3\4....' >book
    printf 'BZh11AY&SY....' >part
    echo data >part.snappy
    echo data >part.lzo_deflate
    for case in book:xlsx part:bzip2 part.snappy:snappy part.lzo_deflate:lzo_deflate; do
        given '' tsv-union "${case%:*}"
        expect 1 '' "${case%:*}: ${case#*:}"
    done
}

@test "an abbreviated or unknown option is misuse" {
    given 'k\n' groupcount --b k
    expect 2 '' 'unknown option --b'
    given 'k\n' groupcount --keys --by k
    expect 2 '' 'unknown option --keys'
    given 'k\n' groupcount --by
    expect 2 '' '--by needs a value'
    given 'k\n' groupcount --memory lots
    expect 2 '' '--memory takes a size'
}

@test "a closed pipe ends a command quietly, and a full disk loudly" {
    seq 1000000 >numbers
    given '' bash -c 'tsv-union numbers | head -1'
    expect 0 '1\n'
    given '' bash -c 'trap "" PIPE; tsv-union numbers | head -1'
    expect 0 '1\n'
    given '' bash -c 'tsv-union numbers >/dev/full'
    expect 1 '' 'cannot write standard output: No space left on device'
}

@test "a line of 16 MiB is read, and a longer one is refused" {
    { echo k && head -c $((16 << 20)) /dev/zero | tr '\0' x && echo; } >long
    tsv-union long | cmp - long
    sed '2s/$/x/' long >longer
    given '' tsv-union longer
    expect 1 'k\n' 'longer:2: the line is longer than the limit of 16 MiB'
}

@test "a line of 1 GB is refused within 256 MiB, without being read to its end" {
    for from in tsv csv; do
        given '' bash -c "{ echo k; head -c 1000000000 /dev/zero | tr '\0' x && touch all-read; } |
            /usr/bin/time -qf %M -o peak tsv-union --from $from"
        expect 1 'k\n' 'longer than the limit of 16 MiB'
        [ ! -e all-read ]
        within_memory 256 peak
    done
}

@test "4096 columns are read, and more are refused" {
    seq -s $'\t' 4096 >wide
    tsv-union wide | cmp - wide
    seq -s $'\t' 4097 >wider
    given '' tsv-union wider
    expect 1 '' 'more than the limit of 4096 columns'
}

@test "every scanner reads random bytes as an independent reader does, whatever the threads" {
    python3 "$ROOT/tests/property/stream.py"
}

@test "every command reads an exponent, and takes an empty number for a missing one" {
    printf '%s\n' k,n a,1.25E1 b, c,5e-1 >t.csv
    given '' groupcount --omit-header --sum n --median n --min n t.csv
    expect 0 '13.0\t6.50\t5e-1\n'
    given '' tsv-sort --omit-header --by n:num t.csv
    expect 0 'b\t\nc\t5e-1\na\t1.25E1\n'
    given '' tsv-where --omit-header --lt n:1 t.csv
    expect 0 'c\t5e-1\n'
    given '' tsv-window --omit-header --order k --running-sum n t.csv
    expect 0 'a\t1.25E1\t12.5\nb\t\t12.5\nc\t5e-1\t13.0\n'
    given '' tsv-map --omit-header --band n:1 t.csv
    expect 0 'a\t>=1\nb\t\\N\nc\t<1\n'
}
