#!/usr/bin/env bats
load ../suite

calls() {
    cat >calls.schema <<'END'
mdn    id              required nonempty key masked
at     time
age    integer(0,150)
paid   decimal(2)
name   text            private optional
END
}

CLEAN='mdn\tat\tage\tpaid\tname\n007\t2018-05-03 08:05:00\t30\t1234.50\t茶\n'

@test "tables are stacked by name, and a column that one lacks is NULL" {
    printf 'a\tb\n1\t2\n' >first
    given 'c\tb\n4\t3\n' tsv-union first -
    expect 0 'a\tb\tc\n1\t2\t\\N\n\\N\t3\t4\n'
}

@test "a BOM before a quoted CSV header is dropped, also in a second file" {
    printf '\xef\xbb\xbf"sku",n\nA,1\n' | tee 1.csv >2.CSV
    given '' tsv-union 1.csv 2.CSV
    expect 0 'sku\tn\nA\t1\nA\t1\n'
}

@test "CSV keeps spaces, and a value with a line break is one line" {
    given 'id,t\r\n1,"up\ndown"\r\n\r\n2, x\\y \r\n3,"z"' tsv-union --from csv
    expect 0 'id\tt\n1\tup\\ndown\n2\t x\\\\y \n3\tz\n'
}

@test "CSV errors name the line that the record began on" {
    given 'a,b\n1,"x\n2,y\n' tsv-union --from csv
    expect 1 'a\tb\n' '-:2: a quote in CSV is never closed'
    given 'a,b\n1,"x\ny"\n2,27" tv\n' tsv-union --from csv
    expect 1 'a\tb\n1\tx\\ny\n' '-:4: a stray quote'
    given 'a,b\n1,"x\ny"\n2\n' tsv-union --from csv
    expect 1 'a\tb\n1\tx\\ny\n' '-:4: has 1 field, not 2'
}

@test "the files of csv-spectrum give their rows" {
    needs_test_data csv-spectrum
    for csv in "$DATA"/csv-spectrum/csvs/*.csv; do
        tsv-union "$csv" | tsv-export --to json >rows
        python3 -c 'import json, sys; assert list(map(json.loads, open("rows"))) == json.load(open(sys.argv[1]))' \
            "$DATA/csv-spectrum/json/$(basename "$csv" .csv).json"
    done
}

@test "Hive text has no escapes, any delimiter, and another NULL if asked" {
    given 'C:\\temp\001a\tb\001\\N\001null\n' tsv-union --from hive --delimiter '\001' --null null --input-columns a,b,c,d
    expect 0 'a\tb\tc\td\nC:\\\\temp\ta\\tb\t\\N\t\\N\n'
}

@test "--partitions makes columns of key=value folders" {
    mkdir -p t/day=1/shop=a%2Fb t/day=2/shop=__HIVE_DEFAULT_PARTITION__
    printf 'n\n5\n' | tee t/day=1/shop=a%2Fb/part >t/day=2/shop=__HIVE_DEFAULT_PARTITION__/part
    given '' tsv-union --partitions t
    expect 0 'n\tday\tshop\n5\t1\ta/b\n5\t2\t\\N\n'
}

@test "with a schema, files as people save them give the clean file's rows" {
    calls
    for saved in \
        '007\t2018-05-03 08:05:00.0\t30\t1234.5\t茶\n' \
        '007\0012018-05-03T08:05:00\001 30 \0011234.495\001茶\n' \
        'Calls of May;;;;\r\n\r\nNAME;MDN ;at;age;paid\r\n;;;;\r\n茶;007;2018/5/3 8:05:00;30.0;"1,234.50"\r\n' \
        'sep=,\n"mdn","at","extra","age","paid","name"\n"007","2018年5月3日 8:05","x","030","+1234.50","茶"\n' \
        'mdn, at, age, paid, name\n   \n007, 2018-05-03 08:05:00, 30, 1234.50, "茶"\n' \
        '"007"\t"2018-05-03 08:05:00"\t"30"\t"1234.50"\t"茶"\n' \
        '"mdn"\t"at"\t"age"\t"paid"\t"name"\n"007"\t"20180503080500"\t30\t1234.50\t"茶"\n'; do
        given "$saved" tsv-union --from hive --schema calls.schema
        expect 0 "$CLEAN"
    done
}

@test "with a schema, what is ambiguous or spoilt is refused by its cause" {
    calls
    for case in \
        '1\t03/05/2018\t1\t1\tx|column at: has its day and month in an order that cannot be told' \
        '1.1721E+14\t\\N\t1\t1\tx|column mdn: is in scientific notation' \
        '1\t2018-02-29 00:00:00\t1\t1\tx|column at: is not a date and time that exists' \
        '1\t2018-05-03T08:05:00Z\t1\t1\tx|column at: has a time zone' \
        '1\t\\N\t151\t1\tx|column age: is out of range' \
        '1\t\\N\t1.5\t1\tx|column age: is not a whole number' \
        '1\t\\N\t1\t1,234\tx|column paid: has a comma' \
        '\t\\N\t1\t1\tx|column mdn: is empty' \
        '\\N\t\\N\t1\t1\tx|column mdn: is NULL'; do
        given "${case%|*}\n" tsv-union --schema calls.schema
        expect 1 'mdn\tat\tage\tpaid\tname\n' "-:1: ${case#*|}"
    done
}

@test "a header may lack only optional columns" {
    calls
    given 'mdn\tat\tage\tpaid\n1\t\t\t-0.005\n' tsv-union --schema calls.schema
    expect 0 'mdn\tat\tage\tpaid\tname\n1\t\\N\t\\N\t-0.01\t\\N\n'
    given 'mdn\tat\tagee\tpaid\n' tsv-union --schema calls.schema
    expect 1 'mdn\tat\tage\tpaid\tname\n' '-:1: the header lacks column age'
}

@test "a header may have words where a name has an underscore" {
    printf 'start_time\nb\n' >two.schema
    given 'B\tStart Time\n1\t2\n' tsv-union --schema two.schema
    expect 0 'start_time\tb\n2\t1\n'
}

@test "a header in camelCase is read by name" {
    printf 'user_id id\norder_id id\n' >two.schema
    given 'orderId,UserID\n1,2\n' tsv-union --schema two.schema
    expect 0 'user_id\torder_id\n2\t1\n'
}

@test "a header of unknown names is refused, with the names that are wanted" {
    printf 'id id\nname\n' >two.schema
    for saved in '编号,名称\n1,茶\n' 'key\tlabel\nT1\ttea\n' '_c0\001_c1\n1\001tea\n' 'id;label\n' '"a","b","c"\n1,"x,y",z\n'; do
        given "$saved" tsv-union --schema two.schema
        expect 1 'id\tname\n' '-:1: the header has unknown names; name the columns id, name'
    done
    given 'Shops\n\nkey\tlabel\n1\ttea\n' tsv-union --schema two.schema
    expect 1 'id\tname\n' '-:3: the header has unknown names'
}

@test "rows without a header may all end with a separator" {
    printf 'a\nb\n' >two.schema
    given '1\t2\t\r\n3\t\t\r\n5\t6\t7\r\n' tsv-union --omit-header --schema two.schema
    expect 1 '1\t2\n3\t\n' '-:3: has a field after the last column'
    given '1\t2\t\n3\t4\n' tsv-union --omit-header --schema two.schema --rejects bad
    expect 0 '3\t4\n'
}

@test "totals, and what SQL clients print, are no rows" {
    printf 'shop id\nn integer\nnote\n' >s.schema
    printf '%s\n' shop,n,note ---,---,--- sumo,1,x 'Sub-total,1,' '合　计,¥1,-' 'Total (2 rows),1,2' total,2,3 \
        '(2 rows)' '(2 行记录)' '2 rows in set (0.1 sec)' '# end' >t.csv
    given '' tsv-union --omit-header --schema s.schema t.csv
    expect 0 'sumo\t1\tx\ntotal\t2\t3\n' 'lines of totals left out: 3'
}

@test "a first row of words is still a row" {
    printf 'id id\nnote\nn integer\n' >s.schema
    given 'tea\tgreen\tNULL\nink\t7\t1\n' tsv-union --omit-header --schema s.schema
    expect 0 'tea\tgreen\t\\N\nink\t7\t1\n'
    given 'tea\tgreen\tmissing\nink\t7\t1\n' tsv-union --omit-header --null missing --schema s.schema
    expect 0 'tea\tgreen\t\\N\nink\t7\t1\n'
}

@test "text with Hive's separator has no escapes, whatever the format is said to be" {
    printf 'id id\nnote\n' >two.schema
    given '1\001D:\\new\n' tsv-union --omit-header --schema two.schema
    expect 0 '1\tD:\\\\new\n'
}

@test "a schema takes Hive's names of types" {
    printf '%s\n' 'a STRING' 'b VarChar(2)' 'c TINYINT' 'd bigint' 'e DECIMAL(10, 2) required' 'f DOUBLE' 'g TIMESTAMP' 'h BOOLEAN' >s.schema
    given 'x\ttea\t7.0\t1E10\t1.255E1\t2.5e-05\t2021/6/1\tT\n' tsv-union --omit-header --schema s.schema
    expect 0 'x\ttea\t7\t10000000000\t12.55\t0.000025\t2021-06-01 00:00:00\ttrue\n'
    [ "$(tsv-union --describe --omit-header --schema s.schema | cut -f 3 | xargs)" = 'text text integer(-128,127) integer decimal(2) double time boolean' ]
    echo 'a DECIMAL(10)' >s.schema
    given '' tsv-union --schema s.schema
    expect 2 '' 's.schema:1: say how many decimal places it has'
}

@test "partition keys that cannot be built are refused" {
    for keys in hour 'month_id hour' 'dt shop' 'dt hour minute'; do
        printf 'a\n@partition %s\n' "$keys" >s.schema
        given '' tsv-union --schema s.schema
        expect 2 '' 's.schema:2: a table has one partition key'
    done
}

@test "a row above what looks like a header is not taken for a title" {
    printf 'a\nb\n' >two.schema
    given '1\t2\na\tb\n' tsv-union --schema two.schema
    expect 0 'a\tb\n1\t2\na\tb\n'
}

@test "of a repeated key the first valid row counts" {
    calls
    given '1\t\\N\told\t1\tw\n1\t\\N\t2\t1\tx\n1\t\\N\t3\t1\ty\n' tsv-union --schema calls.schema --rejects bad
    expect 0 'mdn\tat\tage\tpaid\tname\n1\t\\N\t2\t1.00\tx\n'
    given '' cut -f 2,3 bad
    expect 0 "line\treason\n1\tcolumn age: is not a number\n3\tcolumn mdn: repeats an earlier row's\n"
}

@test "a mask key hashes and blanks, and keeps data out of rejects and messages" {
    calls
    echo Jefe >key # RFC 4231, test case 2
    given 'what do ya want for nothing?\t\\N\t1\t1\tsecret\n1380\t\\N\t1380\t1\tsecret\n' \
        tsv-union --schema calls.schema --mask-key key --rejects bad
    expect 0 'mdn\tat\tage\tpaid\tname\n5BDCC146BF60754E6A042426089575C7\t\\N\t1\t1.00\t\\N\n'
    given '' tail -n +2 bad
    expect 0 '-\t2\tcolumn age: is out of range\t\\N\n'
    given '1380\tsecret\n' tsv-union --schema calls.schema --mask-key key
    expect 1 'mdn\tat\tage\tpaid\tname\n' 'has 2 fields, not 5: "(withheld)"'
}

@test "a schema can include another, and be described" {
    printf '@about Not this.\nx integer required .x -- Across\n' >point.columns
    printf '@about Points.\n@partition dt\n@include point.columns $.at\n' >t.schema
    given '' tsv-union --schema t.schema --describe
    expect 0 'kind\tname\ttype\trules\tpath\tabout\ntable\t\t\t\t\tPoints.\ncolumn\tx\tinteger\trequired\t$.at.x\tAcross\npartition\tdt\ttext\t\t\t\n'
    echo 'x money' >t.schema
    given '' tsv-union --schema t.schema
    expect 2 '' 't.schema:1: not a type, a rule or a path: "money"'
}

@test "key checks agree with a naive version, whatever the threads and memory" {
    python3 "$ROOT/tests/property/unique.py"
}

@test "thousands of columns are matched by name, and with a schema in any case" {
    { seq -f c_%g 4000 | paste -s && seq 4000 | paste -s; } >forward.tsv
    { seq -f c_%g 4000 -1 1 | paste -s && seq 4000 -1 1 | paste -s; } >backward.tsv
    tsv-union forward.tsv backward.tsv | cmp - <(cat forward.tsv && tail -n 1 forward.tsv)
    seq -f c_%g 4000 >wide.schema
    tr c_ C- <backward.tsv | tsv-union --schema wide.schema | cmp - forward.tsv
    given "$(head -n 1 forward.tsv)\tc_77\n" tsv-union
    expect 1 '' 'column c_77 is named twice'
}

@test "ids of every length are masked as HMAC-SHA256, however many come together" {
    echo secret >key
    printf 'n integer\nid text optional masked\n' >s.schema
    python3 - <<'END'
import hmac
ids = [f"{n}é\\" + "x" * (n // 5) if n % 7 else None for n in range(400)]
with open("in", "w", encoding="utf-8") as given, open("want", "w") as wanted:
    for n, id in enumerate(ids):
        print(n, id.replace("\\", "\\\\") if id else "\\N", sep="\t", file=given)
        print(n, hmac.digest(b"secret", id.encode(), "sha256")[:16].hex().upper() if id else "\\N", sep="\t", file=wanted)
END
    tsv-union --input-columns n,id --schema s.schema --mask-key key --omit-header in | cmp - want
}

@test "--lenient reads short and long lines as Hive does, and --skip passes over the first lines" {
    given 'title\n1\n2|b|c\n' tsv-union --from hive --delimiter '|' --input-columns x,y --lenient --skip 1
    expect 0 'x\ty\n1\t\\N\n2\tb\n'
}
