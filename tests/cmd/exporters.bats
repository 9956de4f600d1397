#!/usr/bin/env bats
# What other programs put in a file: words for NULL, spellings of an id, lines that are no rows, headers and dialects.
# shellcheck disable=SC2154 # bats sets $stderr
load ../suite
load ../warehouse

DAY=2021-06-01

# checked COLUMNS FORMAT [OPTION...]: tsv-union, without a header, against a schema. Both are in printf notation.
checked() {
    printf '%b\n' "$1" >s.schema
    given "$2" tsv-union --schema s.schema --omit-header "${@:3}"
}

# sales FORMAT [OPTION...]: the same for a table whose every column takes any text.
sales() {
    checked 'shop id\npaid text\nnote text' "$@"
}

@test "a word for nothing is NULL in every type but text" {
    for word in NULL null None NaN nan NaT '<NA>' NA '#N/A' '(null)' undefined '' '  ' '=""' \
        NONE nULL '<nil>' '[null]' '(None)' '(blank)' '(空白)' '(not set)'; do
        checked 'a text\nb id\nc decimal(2)\nd time\ne county' "$word\t$word\t$word\t$word\t$word\n1\t2\t3\t\\\\N\t\\\\N\n"
        [[ $word == *[^\ ]* ]] && first="$word\t\\\\N\t\\\\N\t\\\\N\t\\\\N\n" || first=
        expect 0 "${first}1\t2\t3.00\t\\\\N\t\\\\N\n"
    done
    checked 'a\nb id\nc id' 'x\t\t-\n'
    expect 0 'x\t\\N\t\\N\n'
    checked 'a\nb id required' 'x\tNULL\n'
    expect 1 '' 'column b: is NULL'
    given 'a\tb\nNULL\t11.0\n' tsv-union
    expect 0 'a\tb\nNULL\t11.0\n'
}

@test "a zero date is NULL, and half of one is bad" {
    checked 'a date\nb time nonempty\nc stamp' '0000-00-00\t0000-00-00 00:00:00.000000\t00000000000000\n'
    expect 0 '\\N\t\\N\t\\N\n'
    checked 'a date' '2021-00-00\n'
    expect 1 '' 'is not a date'
}

@test "--null may be repeated" {
    given 'a\tb\tc\nnull\tNULL\tNull\n' tsv-union --null null --null NULL --omit-header
    expect 0 '\\N\t\\N\tNull\n'
}

@test "an id is one id, whatever was put around it" {
    for id in 011 20210601220014000000; do
        for spelling in '%s' '="%s"' "'%s" '`%s' '"%s"' "'%s'" ' %s ' '\\t%s' '%s\\t' '%s.00' '%s.0000000000' '\u00a0%s' \
            '\u202d%s\u202c' '%s\u200b' '\ufeff%s' '"=""%s"""' "b'%s'" "u'%s'" '\u2018%s' '\u201c%s\u201d'; do
            checked 'n\nid id' "1\t${spelling/\%s/$id}\n"
            expect 0 "1\t$id\n"
        done
    done
    checked 'a id\nb time\nc decimal(2)\nd stamp' '11.0,`2021-06-01 10:00:00,`5.00,20210601100000.0\n'
    expect 0 '11\t2021-06-01 10:00:00\t5.00\t20210601100000\n'
    checked 'a id' '1.10\nv1.0\n1E10\nA-1 b\nC:\\\\t\nnull1\nNan\nblank\n=1+1\n'
    expect 0 '1.10\nv1.0\n1E10\nA-1 b\nC:\\\\t\nnull1\nNan\nblank\n=1+1\n'
}

@test "an id whose digits cannot be trusted is rejected by its cause" {
    for case in '1.3800138E10|scientific' '1.2345678901234568e+17|scientific' '1e+16|scientific' '="1.2E+11"|scientific' \
        '9007199254740992.0|too long to have come through a float' '13,800,138,000|in groups' '1\u00a0234|in groups' '１１|full-width' '#REF!|error mark' \
        '1,234,567.00|in groups' '1\u202f234|in groups' '13800138000,0|decimal comma' '\033[?1034h11|control' '11\032|control'; do
        checked 'n\nid id' "1\t${case%|*}\n"
        expect 1 '' "${case#*|}"
    done
}

@test "two forms of a county id are named, whatever the threads" {
    printf 'county county\n' >s.schema
    printf '%s\n' 8341003 8340104 341003 '\N' 8341003 340104 >in
    for threads in 1 3; do
        PIPEHOUSE_BLOCK=8 given '' tsv-union --schema s.schema --omit-header --threads $threads in
        expect 0 '8341003\n8340104\n341003\n\\N\n8341003\n340104\n' '8341003 and 341003 count as two counties; rows without the 8: 2'
    done
}

@test "a build warns if stations have their counties in another form than the feeds" {
    raw ods_usertag/month_id=202106/a "$(printf '%s\\tx\\t1\\t30\\tx\\tx\\tx\\tx\\tx\\t1\\t116395039940040\\t8110101\\n' a b)"
    raw ods_oidd/day_id=20210601/a 'a\t20210601080000,20210601180000\t8340102\tx\tx\tx\t117320031820040\tx\tx\tx\n'
    raw ods_station/month_id=202106/a '1\t1\t117.3245\t31.8207\t340102\n'
    raw ods_cell_event/day_id=20210601/a 'b\t20210601080000,20210601180000\t1\t1\n'
    build tour DAY=$DAY
    [[ $status == 0 && $stderr == *'8340102 and 340102 count as two counties'* ]]
}

@test "with a schema, lines that are no rows are left out" {
    for saved in \
        'shop,paid,note\ntea,1,a\nshop,paid,note\nsilk,2,b\n' \
        '\xef\xbb\xbf"shop","paid","note"\r\ntea,1,a\r\n\xef\xbb\xbf"shop","paid","note"\r\nsilk,2,b\r\n\x1a' \
        '\xef\xbb\xbfshop\tpaid\tnote\ntea\t1\ta\n\xef\xbb\xbfSHOP\tPaid\tnote\nsilk\t2\tb\x1a' \
        'tea\t1\ta\n\xef\xbb\xbfsilk\t2\tb\n' \
        'sep=;\nshop;paid;note\ntea;1;a\nsep=;\nshop;paid;note\nsilk;2;b\n' \
        'sep=^\ntea^1^a\nsilk^2^b\n' \
        ',shop,paid,note,,\n0,tea,1,a,,\n,shop,paid,note,,\n0,silk,2,b,,\n' \
        'tea\t1\ta\r\r\n \t \t \r\r\n\f\nsilk\t2\tb\r\r\n' \
        '\0\0\0\0\0tea\t1\ta\n\0\0\0\0\0\0\0\0\0silk\t2\tb\n\0\0\0' \
        'shop,paid,note\n----,----,----\ntea,1,a\nsilk,2,b\n\n(2 rows affected)\n# exported today\n' \
        ' shop | paid | note\n------+------+-----\n tea  |    1 | a\n silk |    2 | b\n(2 rows)\n' \
        '+---+---+---+\n| s.shop  | s.paid  | s.note  |\n+---+---+---+\n| tea  | 1  | a  |\n| silk  | 2  | b  |\n+---+---+---+\n2 rows selected (0.1 seconds)\n' \
        '+---+---+---+\n|shop|paid|note|\n+---+---+---+\n| tea|   1|   a|\n|silk|   2|   b|\n+---+---+---+\nonly showing top 2 rows\n' \
        '==> a <==\nshop,paid,note\ntea,1,a\n\n==> b <==\nshop,paid,note\nsilk,2,b\nWARN: Please see the log\n' \
        'OK\ntea\t1\ta\nsilk\t2\tb\nTime taken: 0.1 seconds\n\\.\n'; do
        for block in 1 4096; do
            PIPEHOUSE_BLOCK=$block sales "$saved"
            expect 0 'tea\t1\ta\nsilk\t2\tb\n'
        done
    done
}

@test "a second header with other columns ends the reading" {
    for separator in ',' '\t'; do
        saved='shop,paid,note\ntea,1,a\nnote,shop,paid\nb,silk,2\n'
        sales "${saved//,/$separator}" --rejects bad
        expect 1 'tea\t1\ta\n' '-:3: a second header, with other columns'
    done
}

@test "a line of totals is left out with a warning, and one that may be a row is kept with one" {
    for line in '合计,3.00,' 'Total,"1,003.00",' 'TOTAL:,3,2' ',总计,3' '总计：2笔' '合计,3,2' 'Grand Total,3,-' \
        'TOTAL (2 rows),3,' 'Sub-total,3,' '合　计,3,' '合  计,3,' '总计（2笔）,3,' '本页合计,3,' '累计,3,'; do
        sales "shop,paid,note\ntea,1,a\n$line\n"
        expect 0 'tea\t1\ta\n' 'warning: lines of totals left out: 1'
    done
    sales 'shop,paid,note\nTotal,3,2\n'
    expect 0 'Total\t3\t2\n' 'warning: lines that may be totals, taken for rows: 1'
    sales 'shop,paid,note\nTotal,3,oil\nTotal Oil,3,\ntotal,3,2\nTotal (East),3,\n'
    expect 0 'Total\t3\toil\nTotal Oil\t3\t\ntotal\t3\t2\nTotal (East)\t3\t\n'
}

@test "a table stream has nothing but rows" {
    sales 'shop\tpaid\tnote\nshop\tpaid\tnote\n合计\t3\t\n' --from tsv
    expect 0 'shop\tpaid\tnote\n合计\t3\t\n'
    checked shop 'shop\nshop\n'
    expect 0 'shop\n'
}

@test "every line that is no row is counted as filtered" {
    mkdir tally
    PIPEHOUSE_TALLY=tally sales 'Sales\nshop,paid,note\ntea,1,a\nshop,paid,note\n\n合计,1,\n'
    grep -x $'step\ttsv-union\tpipe\t4\t1\t3\t0\t1' tally/*
}

@test "logs may have holes, marks and blank lines, but a line with a hole inside is bad" {
    { head -c 17000000 /dev/zero && printf '{"a":1}\n \t\n\r\n' && head -c 17000000 /dev/zero && printf '{"a":2}\n\xef\xbb\xbf{"a":3}\n\x1a'; } >log
    given '' jsonflat --take 'a=$.a' log
    expect 0 'a\n1\n2\n3\n'
    checked 'path path' '/shop/te\0\0\0\0\0\0\0\0\0/shop/silk\n'
    expect 1 '' 'has a run of NUL bytes'
}

@test "a tar file, and a file that is packed twice, are refused by name" {
    for packer in gzip lzop zstd; do
        echo /shop/tea | $packer | gzip >twice
        given '' logflat --take path twice
        expect 1 'path\n' "$packer data lies inside another packing"
    done
    printf 'BZh91AY&SY' | gzip >twice
    given '' logflat --take path twice
    expect 1 'path\n' 'unpack it with bzip2 -d'
    echo /shop/tea >a && tar -czf logs.tgz a
    given '' logflat --take path logs.tgz
    expect 1 'path\n' 'tar files are not read: unpack it with tar -xf'
}

@test "without a schema, CSV may name its separator, and a column may lack a name" {
    given 'sep=;\r\nshop;paid\r\n  \r\ntea;1,5\r\n' tsv-union
    expect 0 'shop\tpaid\ntea\t1,5\n'
    given '#TYPE System.Object\n,shop,,\n0,tea,,\n' tsv-union --from csv
    expect 0 '_c0\tshop\t_c2\t_c3\n0\ttea\t\t\n'
}

@test "a header may say table.column, but a plain name wins and two tables' are refused" {
    checked 'id\nuser_id' 'db.p.user_id,"p.id"\n11,1\n'
    expect 0 '1\t11\n'
    checked 'id\nuser_id\nname optional' 'shop.id\tid\tp.user_id\tshop.name\n7\t1\t11\ttea\n'
    expect 0 '1\t11\t\\N\n'
    checked 'id\nuser_id' 'p.id\tu.id\tp.user_id\n'
    expect 1 '' 'column id is named twice, as p.id and u.id'
}

@test "a header may quote its names as SQL does, begin with #, or come from Pig" {
    for header in '`note`,`s.shop`,`paid`' '[note],[shop],[paid]' '# note,shop,paid' '#note,shop,paid' 's::note,s::shop,s::paid'; do
        sales "$header\na,tea,1\n"
        expect 0 'tea\t1\ta\n'
    done
}

@test "Spark's quotes are read with an option, which the message names" {
    given 'item,n\n"7\\" x 5\\", C:\\\\",2\n"up\n\\"down\\"",""\n' tsv-union --backslash-quotes
    expect 0 'item\tn\n7" x 5", C:\\\\\t2\nup\\n"down"\t\n'
    for row in '"7\\" x",2' '"5\\"",2'; do
        given "item,n\n$row\n" tsv-union --from csv
        expect 1 'item\tn\n' '-:2: a quote in CSV is escaped by a backslash, as Spark and MySQL write it: read the file with tsv-union --backslash-quotes'
    done
}

@test "in CSV a lone CR is part of its value, unless lines end so" {
    given 'a,b\r\n1,x\ry\r\n2,"up\r\ndown"\r\n' tsv-union --from csv
    expect 0 'a\tb\n1\tx\\ry\n2\tup\\r\\ndown\n'
    given 'a,b\r1,"up\ndown"\r2,z\r' tsv-union --from csv
    expect 0 'a\tb\n1\tup\\ndown\n2\tz\n'
}

@test "--partitions decodes keys too, and lets no bad byte through" {
    mkdir -p 't/a%3Ab=%E8%8C%B6' 't/a%3Ab=caf%E9' u/$'k=\xe9'
    printf 'n\n1\n' | tee 't/a%3Ab=%E8%8C%B6/part' 't/a%3Ab=caf%E9/part' >u/$'k=\xe9'/part
    given '' tsv-union --partitions t
    expect 0 'n\ta:b\n1\t茶\n1\tcaf%%E9\n'
    given '' tsv-union --partitions u
    expect 1 'n\tk\n' 'is not UTF-8'
}

@test "a shop is counted once, however its name was encoded" {
    raw ods_web_log/day=$DAY/hour=09/a '/shop/%%E8%%8C%%B6/1\n/shop/c++\n/shop/%%e8%%8c%%b6\n/shop/茶?a\n/shop/c%%2B%%2B\n/shop/%%b2%%e8\n'
    build web DAY=$DAY
    holds ads_web_log '茶\t3\t1\nc++\t2\t2\n%%B2%%E8\t1\t3\n'
}

@test "an access log where paths are expected fails the build, naming the setting" {
    raw ods_web_log/day=$DAY/hour=09/a '192.0.2.7 - - [01/Jun/2021:09:00:05 +0800] "GET /shop/tea HTTP/1.1" 200 5\n'
    build web DAY=$DAY
    expect 1 '' WEB_FORMAT=access
}

@test "payments and orders that count on no day are in the manifest" {
    raw ods_payment_info/dt=$DAY/a "$(printf '%s\\tx\\t1\\t11\\ty\\t5\\ttea\\talipay\\t%s\\n' 1 "$DAY 10:00:00" 2 '2021-05-31 23:59:59' 3 2021-06-02 4 NULL)"
    raw ods_order_info/dt=$DAY/a "$(printf '%s\\t5\\t1\\t11\\t1\\tx\\t%s\\tNULL\\n' 1 "$DAY 23:59:59" 2 2021-05-31 3 2021-06-02)"
    build mall DAY=$DAY
    holds dws_user_action '11\t1\t5.00\t1\t5.00\t0\n'
    grep -E $'warning: payments that count on no day.*\t3$' w/dws/dws_user_action/*/_manifest
    grep -E $'warning: orders that count on no day.*\t1$' w/dws/dws_user_action/*/_manifest
}

@test "an app's words for no user are none" {
    raw ods_event_log/dt=$DAY/a "$(printf '1|{"cm":{"uid":%s},"et":[{"en":"comment"}]}\\n' '"11"' 11.0 '""' '"undefined"')"
    build mall DAY=$DAY
    holds dws_user_action '11\t0\t0.00\t0\t0.00\t2\n'
}
