#!/usr/bin/env bats
# Files as other programs really write them: which are read, how they are packed and encoded, and that none is overwritten.
# shellcheck disable=SC2154 # bats sets $stderr
load ../suite
load ../warehouse

@test "no option overwrites an input, however it is named" {
    printf 'k\tv\n1\ta\n' | tee in dim >was
    printf 'k\nv\n' >s.schema && echo secret >key && ln in link && mkdir folder && cp in folder/part
    for command in 'tsv-union --rejects in in' 'tsv-union --rejects link in' 'tsv-union --rejects in <in' \
        'tsv-union --rejects folder/part folder' 'tsv-union --schema s.schema --rejects s.schema in' \
        'tsv-union --schema s.schema --mask-key key --rejects key in' 'tsv-union in >>in' \
        'join-dim --dim dim --key k --take w=v --unmatched dim in' 'join-dim --dim dim --key k --semi --rejects dim in' \
        "printf 'k\tv\nin\ta\n' | tsv-route --by k --into {} - in"; do
        run -2 bash -c "$command"
        [[ $output == *'is an input, and would be overwritten'* ]]
    done
    cmp was in
    cmp was dim
    cmp was folder/part
    [[ $(<key) == secret && $(<s.schema) == $'k\nv' ]]
}

@test "a forgotten value does not swallow the next option" {
    given 'shop\ntea\n' groupcount --by shop --count --rank
    expect 2 '' '--count needs a value before --rank'
    given 'shop\ntea\n' tsv-union --rejects --encoding=gbk
    expect 2 '' '--rejects needs a value before --encoding=gbk'
    given 'shop\ntea\n' groupcount --count=--rank
    expect 0 '--rank\n1\n'
    given 'shop\n--\n' tsv-union --null --
    expect 0 'shop\n\\N\n'
}

@test "a file that is not data yet is skipped, and named" {
    for name in b._COPYING_ FlumeData.1.tmp .b.csv.Xy12Zq b.csv.crdownload b.csv.part B.PARTIAL b.filepart b.csv_.gstmp b.xltd b.pending _b '~$b.csv' a~; do
        rm -rf t && mkdir t
        printf 'n\n1\n' >t/a && printf 'n\n2\n' >"t/$name"
        given '' tsv-union t
        expect 0 'n\n1\n' "warning: files skipped, namely $name ("
    done
    given '' tsv-union t/a~
    expect 0 'n\n2\n'
    mv t/a~ t/b && touch t/b.aria2
    given '' tsv-union t
    expect 0 'n\n1\n' 'namely b (unfinished), b.aria2 (unfinished)'
}

@test "a build names a skipped file in the manifest" {
    raw ods_web_log/day=2021-06-01/hour=09/a '/shop/tea\n'
    raw ods_web_log/day=2021-06-01/hour=09/b._COPYING_ '/shop/te'
    build web DAY=2021-06-01
    holds ads_web_log 'tea\t1\t1\n'
    grep -F $'warning: files skipped, namely b._COPYING_ (unfinished)\t1' w/dwd/dwd_web_log/*/*/_manifest
}

@test "a skipped file is named also if it is alone, if an adapter reads its folder, and by load" {
    raw ods_web_log/day=2021-06-01/hour=09/a '/shop/tea\n'
    raw ods_web_log/day=2021-06-01/hour=10/b._COPYING_ '/shop/te'
    build web DAY=2021-06-01
    [[ $status == 0 && $stderr == *'hour=10/b._COPYING_ (unfinished)'* ]]

    mkdir -p w/pipelines/feeds && echo 'echo path; cat "$@"' >w/pipelines/feeds/ods_web_log.sh
    raw ods_web_log/day=2021-06-02/hour=09/a '/shop/tea\n'
    raw ods_web_log/day=2021-06-02/hour=09/b.tmp '/shop/te'
    build web DAY=2021-06-02
    [[ $status == 0 && $stderr == *'hour=09/b.tmp (unfinished)'* ]]

    build load TABLE=ods_web_log DAY=2021-06-03 HOUR=09 SOURCE=w/ods/ods_web_log/day=2021-06-02/hour=09
    [[ $status == 0 && $stderr == *'skipped '*'/hour=09/b.tmp'* && $(ls w/ods/ods_web_log/day=2021-06-03/hour=09) == a ]]
}

@test "a file beside its twin is refused" {
    for pair in a.log:a.log.gz a.gz:a.lzo a.csv:a.csv.zst a:a.bak a:a.gzip; do
        rm -rf t && mkdir t
        touch "t/${pair%:*}" "t/${pair#*:}" t/a.log.1 t/a.h
        given '' tsv-union t
        expect 1 '' "t: ${pair%:*} and ${pair#*:} look like one file in two forms"
    done
}

@test "of a transactional Hive table, what the compactor replaced is not read" {
    for folder in base_0000001 base_0000002_v00000{17,31} delta_0000002_0000002_0000 delete_delta_0000002_0000002_0000 \
        delta_0000003_0000003_0000 delta_0000004_0000004_0000 delta_0000003_0000004{,_v0000040} delta_0000005_0000005_000{0,1}; do
        mkdir -p "t/$folder" && echo "$folder" >"t/$folder/000000_0"
    done
    echo original >t/000000_0
    given '' tsv-union --input-columns a --omit-header t
    expect 0 'base_0000002_v0000031\ndelta_0000003_0000004_v0000040\ndelta_0000005_0000005_0000\ndelta_0000005_0000005_0001\n' \
        "base_0000001 (replaced by Hive's compactor)"
    mkdir t/delete_delta_0000006_0000006_0000
    given '' tsv-union t
    expect 1 '' 'rows that a transactional Hive table has deleted'
}

@test "packed files may be joined and padded with zeros, but not cut or followed by anything else" {
    for packer in gzip lzop zstd; do
        { printf 'a\n1\n' | $packer && head -c 7 /dev/zero && seq 2 3 | $packer && head -c 70000 /dev/zero; } >padded
        for block in 1 4096; do
            PIPEHOUSE_BLOCK=$block given '' tsv-union padded
            expect 0 'a\n1\n2\n3\n'
        done
        echo 'more text' >>padded
        run -1 tsv-union padded
        seq 1000 | $packer | head -c -4 >short
        run -1 tsv-union short
        [[ $output == *"$packer data is cut short"* ]]
    done
}

@test "zstd is read from a pipe, after a frame to skip, and as CSV by its name" {
    seq 200000 >numbers
    # shellcheck disable=SC2094 # the pipeline only reads it
    zstd <numbers | tsv-union | cmp - numbers
    { printf '\x50\x2a\x4d\x18\4\0\0\0skip' && printf 'a,b\n1,2\n' | zstd; } >t.csv.zst
    given '' tsv-union t.csv.zst
    expect 0 'a\tb\n1\t2\n'
}

@test "a unit that the encoding does not allow costs one row" {
    for encoding in utf-16le:'\x3d\xd8' utf-16be:'\xdc\0' utf-32le:'\0\xd8\0\0'; do
        { printf 'k\nok\ncut' | iconv -t "${encoding%:*}" && printf %b "${encoding#*:}" && printf '\nfine\n' | iconv -t "${encoding%:*}"; } >t
        PIPEHOUSE_BLOCK=3 given '' tsv-union --encoding "${encoding%:*}" --rejects bad t
        expect 0 'k\nok\nfine\n'
    done
}

@test "the last letter of a file is not held back" {
    given 'k\nba' tsv-union --encoding cp1258
    expect 0 'k\nba\n'
}

@test "a row that MySQL's INTO OUTFILE has cut is rejected, and the cause is named" {
    given '1\tgreen\\\ntea\tx\n2\ta\\\tb\tx\n3\tink\tx\n' tsv-union --from hive --input-columns a,b,c --rejects bad
    expect 0 'a\tb\tc\n3\tink\tx\n' "INTO OUTFILE (use mysql --batch): 3"
}

@test "--transform refuses a carriage return, at which Hive and Spark would end the row" {
    given '{"a":"x\\ry"}\n' jsonflat --transform doc --field doc --take 'a=$.a'
    expect 1 '' 'no way to write a tab, a newline, a carriage return'
}
