load ../suite

@test "a new column is appended, an old one replaced in place, and steps see earlier results" {
    given 'a\tb\n8340104\tx\n' tsv-map --city c=a --const b=8500229 --city d=b --province a
    expect 0 'a\tb\tc\td\n834\t8500229\t83401\t85001\n'
}

@test "a constant is text, whatever it holds" {
    given 'a\n1\n' tsv-map --const $'b=x=y:z,\t' --const 'c=\N' --const d=
    expect 0 'a\tb\tc\td\n1\tx=y:z,\\t\t\\\\N\t\n'
}

@test "a default replaces NULL and not the empty string" {
    given 'a\tb\n\\N\t1\n\t2\nx\t3\n' tsv-map --default a:0:00
    expect 0 'a\tb\n0:00\t1\n\t2\nx\t3\n'
}

@test "NULL gives NULL in every other function" {
    echo key >key
    given 'a\tn\n\\N\t20\n' tsv-map --band b=a:1 --capture 'c=a:(.*)' --percent d=n,a --date e=a \
        --stamp f=a --city g=a --province h=a --grid i=a,n --hash j=a --key-file key --omit-header
    expect 0 '\\N\t20\t\\N\t\\N\t\\N\t\\N\t\\N\t\\N\t\\N\t\\N\t\\N\n'
}

@test "a band holds its lower edge and not its upper one" {
    given 'a\n-3\n19.999999999999999999\n20\n24.9\n25.0\n' tsv-map --band a:20,25
    expect 0 'a\n<20\n<20\n[20,25)\n[20,25)\n>=25\n'
}

@test "a divisor rounds nothing" {
    given 'm\n9999\n10000\n80000\n' tsv-map --band km=m/1000:10,50,80 --keep km
    expect 0 'km\n<10\n[10,50)\n>=80\n'
    given 'km/h\n7\n' tsv-map --band km/h:5
    expect 0 'km/h\n>=5\n'
}

@test "a capture is the first group of the decoded value, by characters" {
    given 'a\n/shop/东店?x\n/shop/a\\tb\n/shop/\\\\N\n/cart\n' \
        tsv-map --capture 'b=a:^/shop/([^?]+)' --capture 'c=b:^(.)' --drop a
    expect 0 'b\tc\n东店\t东\na\\tb\ta\n\\\\N\t\\\\\n\\N\t\\N\n'
}

@test "a pattern of plain text and one class captures what PCRE2 does" {
    printf '%s\n' a / /s/ /s// /s/1 /s/1234567 /s/12345678 /s/123456789/x /s/abcdefghijklmnopq?r \
        /s/东店/x /s/12é345678 '/s/a\tb\nc#' /S/1 x/s/1 /s 店/1-2 '/s/]' 'é' '\N' >values
    for pattern in '^/s/([^/?#]+)' '^/s/([0-9a-f]+)' '^([^1]+)' '^店/([-1]+)' '^/s/([^东]+)' \
        '^/s/([]1]+)' '^/s/?([^/]+)' '^/.([/1]+)' '^x|([1]+)' '^/s/([1]+)([2]+)'; do
        tsv-map --capture "b=a:$pattern" values >quick
        tsv-map --capture "b=a:(?:)$pattern" values | diff - quick
    done
    given 'a\n/s/abcdefghijklmnopq?r\n/s/\n' tsv-map --capture 'a:^/s/([^/?#]+)'
    expect 0 'a\nabcdefghijklmnopq\n\\N\n'
}

@test "--matched filters rows without a match, and keeps one whose group took no part" {
    mkdir tally
    PIPEHOUSE_TALLY=tally given 'a\nxy\nx\nz\n\\N\n' tsv-map --capture 'a:x(y)?' --matched
    expect 0 'a\ny\n\\N\n'
    grep -qx $'step\ttsv-map\tpipe\t4\t2\t2\t0\t2' tally/*
}

@test "a pattern that runs away is a bad row" {
    given 'a\naaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!\n' tsv-map --capture 'a:^(a|aa)+$'
    expect 1 'a\n' '-:2: column a: takes the pattern past its limit'
}

@test "a percentage rounds half up, and is NULL of nothing" {
    given 'p\tw\n1\t800\n2\t3\n0\t5\n5\t0.00\n1.5\t0.5\n' tsv-map --percent r=p,w --keep r
    expect 0 'r\n0.13\n66.67\n0.00\n\\N\n300.00\n'
}

@test "times become dates and stamps" {
    given 't\n2019-02-10 23:59:59.0\n2018/5/3 8:05\n' tsv-map --date d=t --stamp t
    expect 0 't\td\n20190210235959\t2019-02-10\n20180503080500\t2018-05-03\n'
}

@test "a point on an edge lies in the cell that begins there" {
    given 'x\ty\n128.015\t31.79999999\n87.5975\t43.7925\n' \
        tsv-map --grid g=x,y --grid h=x,y:0.10 --keep g,h
    expect 0 'g\th\n128015031795040\t128000031700090\n87595043790040\t87500043700090\n'
}

@test "a hash is HMAC-SHA256, and rejects then show no data" {
    echo Jefe >key # test case 2 of RFC 4231
    given 'a\tn\nwhat do ya want for nothing?\t1\nsecret\tx\n' \
        tsv-map --hash a --key-file key --band n:0 --rejects bad
    expect 0 'a\tn\n5BDCC146BF60754E6A042426089575C7\t>=0\n'
    [ "$(tail -n 1 bad)" = $'-\t3\tcolumn n: is not a number\t\\N' ]
}

@test "a value that a function cannot take is a bad row, named by its column" {
    given 'a\tb\n1\tx\n' tsv-map --percent p=a,b
    expect 1 'a\tb\tp\n' 'tsv-map: -:2: column b: is not a number: "x"'
    given 'a\tb\n117\t-0.00001\n' tsv-map --grid g=a,b
    expect 1 'a\tb\tg\n' 'column b: is not a latitude'
    given 'a\tb\n180.00001\t30\n' tsv-map --grid g=a,b
    expect 1 'a\tb\tg\n' 'column a: is not a longitude'
    given 'a\n12345\n' tsv-map --city a
    expect 1 'a\n' 'column a: is not a county id'
    given 'a\n2019-02-30\n' tsv-map --date a
    expect 1 'a\n' '-:2: column a:'
}

@test "columns can be swapped, dropped, copied and put in order" {
    given 'a\tb\tc\td\n1\t2\t3\t4\n' tsv-map --keep d,x=a,a,b --rename a=b,b=a --drop c
    expect 0 'd\tx\ta\tb\n4\t2\t2\t1\n'
}

@test "input without so much as a header gives the columns asked for" {
    given '' tsv-map --capture 'shop=path:(.)' --keep shop
    expect 0 'shop\n'
}

@test "misuse is refused before any row" {
    while IFS='|' read -r words message; do
        read -ra options <<<"$words"
        given 'a\tb\n1\t2\n' tsv-map "${options[@]}"
        expect 2 '' "$message"
    done <<'END'
--date z|no column z; there are: a, b
--drop a --date a|no column a
--const a|--const takes NAME=TEXT
--const =1|a column's name
--default a|--default takes
--percent a,b|--percent takes NAME=PART,WHOLE
--band a:2,2|edges must rise
--band a:x|is not a number
--band a/0:1|divisor above 0
--grid g=a,b:0.003|takes a side of
--capture a:x|has no group
--capture a:(|does not compile
--capture a:(\C)|does not compile
--capture a:(*NO_JIT)(x)|does not compile
--matched|needs a --capture
--hash a|go together
--rename a=b|two columns named a
--rename x=a,y=a|two names
--keep a,a|two columns named a
--drop a,b|leaves no column
END
}

@test "numbers agree with Python's fractions, for any blocks and threads" {
    python3 "$ROOT/tests/property/row_tools.py" map
}

@test "a wide table's columns are found by the names that they have now" {
    { printf '\t' && seq -f c%g 100 | paste -s && seq 0 100 | paste -s; } >wide.tsv
    given '' tsv-map --rename c1=c100,c100=c1,last=c99 --drop "$(seq -f c%g -s , 2 98)" --keep _c0,c1,last wide.tsv
    expect 0 '_c0\tc1\tlast\n0\t100\t99\n'
}
