#!/usr/bin/env bats
load ../suite

# repeat N TEXT
repeat() {
    yes "$2" | head -n "$1" | tr -d '\n'
}

@test "paths reach keys and items; what is missing or null is NULL" {
    given '{"a":{"b":[5,{"c":"x"}]},"n":null}\n{"a":7}\n' jsonflat --take 'i=$.a.b[0],c=$.a.b[1].c' --take 'n=$.n'
    expect 0 'i\tc\tn\n5\tx\t\\N\n\\N\t\\N\t\\N\n'
}

@test "strings are decoded, and other values keep their text" {
    given '{"s":"a\\tb\\\\N\\"\\u00e9","n":1.50,"o":{"k" :\t"\\n"},"t":true}\n' jsonflat --take 's=$.s,n=$.n,o=$.o,t=$.t' --omit-header
    expect 0 'a\\tb\\\\N"é\t1.50\t{"k" :\\t"\\\\n"}\ttrue\n'
}

@test "a surrogate pair is one character, and half of one is U+FFFD" {
    given '"\\ud83d\\ude80"\n"\\ud83d"\n"\\ude80\\ud83d\\u0041"\n' jsonflat --take 's=$'
    expect 0 's\n🚀\n\xef\xbf\xbd\n\xef\xbf\xbd\xef\xbf\xbdA\n'
}

@test "of a repeated key the last counts, with all that is below it" {
    given '{"a":{"x":1,"y":2},"\\u0061":{"y":3}}\n{"a":{"x":1},"a":"s"}\n' jsonflat --take 'x=$.a.x,y=$.a.y'
    expect 0 'x\ty\n\\N\t3\n\\N\t\\N\n'
    given '{"a":{"e":[1,2],"e":[3]}}\n{"a":{"e":[4]},"a":{}}\n' jsonflat --explode '$.a.e' --take 'e=@'
    expect 0 'e\n3\n'
}

@test "a key in quotes may hold anything" {
    given '{"a.b":1,"a":{"b":2},"c,\\"d":3,"":4}\n' jsonflat --take 'p=$."a.b",q=$.a.b,r=$."c,\"d",s=$.""'
    expect 0 'p\tq\tr\ts\n1\t2\t3\t4\n'
}

@test "long keys that differ only in the middle are told apart" {
    given '{"12345678a12345678":1,"12345678b12345678":2}\n' jsonflat --take 'a=$.12345678a12345678'
    expect 0 'a\n1\n'
}

@test "the prefix ends at the first bar, and a line must have one" {
    given '1\t2|{"a":"x|y"}\n{"a":1}\n' jsonflat --prefix p --take 'a=$.a'
    expect 1 'p\ta\n1\\t2\tx|y\n' '-:2: has no | after its prefix'
}

@test "exploding gives a row an element, filters the empty and rejects what is no array" {
    mkdir tally
    PIPEHOUSE_TALLY=tally given '{"e":[{"n":1},2],"id":7}\n{"e":[]}\n{"e":null}\n{}\n{"e":{}}\n' \
        jsonflat --explode '$.e' --take 'n=@.n,id=$.id,all=@,first=$.e[0].n'
    expect 0 'n\tid\tall\tfirst\n1\t7\t{"n":1}\t1\n\\N\t7\t2\t1\n'
    grep -qx $'step\tjsonflat\tpipe\t5\t1\t3\t1\t2' tally/jsonflat.??????
    grep -q $'^-\t5\twhat is to be exploded is no array' tally/*.rejects
}

@test "--object rejects other documents" {
    given '{"a":1}\n[1]\n' jsonflat --object --take 'a=$.a'
    expect 1 'a\n1\n' '-:2: not a JSON object: "[1]"'
}

@test "--field keeps the other columns; NULL gives NULLs, and an empty field is not JSON" {
    given 'a\tj\tb\n1\t{"x":\\n"\\\\t"}\t2\n3\t\\N\t4\n5\t\t6\n' jsonflat --field j --object --take 'x=$.x'
    expect 1 'a\tb\tx\n1\t2\t\\t\n3\t4\t\\N\n' '-:4: column j: not JSON: it ends too soon'
}

@test "a map whose columns all have paths acts like --take" {
    printf 'x=$.x\ny decimal(2) $.y -- the price\n' >map
    given 'a\tj\n1\t{"y":2.5}\n' jsonflat --field j --map map
    expect 0 'a\tx\ty\n1\t\\N\t2.50\n'
}

@test "a map with a pathless column is the whole output" {
    printf 'c\nx $.x\na\nb\n' >map
    given 'a\tb\tc\td\tj\n1\t2\t3\t4\t{"x":5}\n' jsonflat --field j --map map
    expect 0 'c\tx\ta\tb\n3\t5\t1\t2\n'
    given '' jsonflat --map map
    expect 2 '' 'column c of the map has no path'
}

@test "a failed check rejects the line whole and once, even if it has no elements" {
    printf 'n integer required @.n\nt digits required nonempty\n' >map
    given '1|[{"n":1},{},{}]\nx|[]\n3|[{"n":"04"},{"n":5}]\n' jsonflat --prefix t --explode '$' --map map --rejects bad
    expect 0 'n\tt\n4\t3\n5\t3\n'
    [ "$(cut -f 2,3 bad)" = $'line\treason\n1\tcolumn n: is NULL\n2\tcolumn t: is not digits' ]
}

@test "a failed check leaves no part of its row" {
    printf 'a $.a\nmid text required $.mid\n' >map
    given '{"a":1}\n{"a":2,"mid":"m"}\n' jsonflat --map map --rejects bad
    expect 0 'a\tmid\n2\tm\n'
}

@test "routing gives each value its map and its file, and parses no other row" {
    printf 'id\nx $.x\n' >a.map
    printf 'y $.y\nid\n' >b.map
    cp b.map c.map
    given 'id\tk\tj\n1\ta\t{"x":7}\n2\tz\t{\n3\tb\t{"y":8}\n4\t\\N\t{\n' \
        jsonflat --field j --route k --values a,b,c --map '{}.map' --into 'out/{}.tsv'
    expect 0 ''
    printf 'id\tx\n1\t7\n' | cmp - out/a.tsv
    printf 'y\tid\n8\t3\n' | cmp - out/b.tsv
    printf 'y\tid\n' | cmp - out/c.tsv
}

@test "a missing map stops routing before any file is replaced" {
    echo 'x $.x' >a.map
    echo old >a.tsv
    given 'k\tj\n' jsonflat --field j --route k --values a,b --map '{}.map' --into '{}.tsv'
    expect 1 '' 'b.map: No such file'
    [ "$(cat a.tsv)" = old ]
}

@test "with no paths every leaf of any line is a column" {
    given '{"a":1}\n{"a":2,"b":{"c":[1, 2],"d":{}},"b.c":3}\n{"z":{"gone":1},"z":4}\n5\n' jsonflat
    expect 0 'a\tb.c\tb.d\t"b.c"\tz\t$\n1\t\\N\t\\N\t\\N\t\\N\t\\N\n2\t[1, 2]\t{}\t3\t\\N\t\\N\n\\N\t\\N\t\\N\t\\N\t4\t\\N\n\\N\t\\N\t\\N\t\\N\t\\N\t5\n'
}

@test "with no paths, elements take the place of the exploded array" {
    given '9|{"e":[{"x":1},{"y":2}],"id":7}\n8|{"e":[],"no":1}\n' jsonflat --prefix p --explode '$.e'
    expect 0 'p\tid\te.x\te.y\n9\t7\t1\t\\N\n9\t7\t\\N\t2\n'
}

@test "documents without leaves are still rows" {
    given '{}\n{}\n' jsonflat
    expect 0 '$\n\\N\n\\N\n'
    given '' jsonflat
    expect 0 ''
}

@test "leaves past 4096 columns are refused, and nothing is left in TMPDIR" {
    mkdir spool
    seq -f '{"k%g":1}' 4097 >wide
    TMPDIR=spool given '' jsonflat wide
    expect 1 '' 'wide:4097: the leaves make more than the limit of 4096 columns'
    rmdir spool
}

@test "JSON may be nested 512 deep and no more" {
    given "$(repeat 512 '{"a":')1$(repeat 512 '}')" jsonflat --omit-header
    expect 0 '1\n'
    given "$(repeat 513 '[')$(repeat 513 ']')" jsonflat --take 'a=$.a'
    expect 1 'a\n' 'nested deeper than the limit of 512'
}

@test "JSON nested a million deep is refused by name, within 256 MiB" {
    for opening in '[' '{"a":'; do
        repeat 1000000 "$opening" >deep
        run -1 command time -f %M -o peak jsonflat deep
        [[ $output == *'deep:1: JSON is nested deeper than the limit of 512'* ]]
        [ "$(tail -n 1 peak)" -lt $((256 * 1024)) ]
    done
}

@test "bad paths and options that do not fit are misuse" {
    for path in a.b '$.' '$..a' '$[*]' '$[-1]' '$a' '$."a' '$."\x"' '@.a'; do
        given '' jsonflat --take "x=$path"
        expect 2 '' 'column x: '
    done
    given '' jsonflat --take '$.a'
    expect 2 '' 'NAME=PATH'
    given '' jsonflat --route k --take 'a=$.a'
    expect 2 '' 'go together'
    given '' jsonflat --input-columns a,b
    expect 2 '' 'say with --field'
}

@test "every y_ document of the conformance suite is accepted, and every n_ one refused" {
    needs_test_data json-conformance
    python3 "$ROOT/tests/property/json_conformance.py" "$DATA/json-conformance"
}

@test "it agrees with Python's json, whatever the threads, block size and scanner" {
    python3 "$ROOT/tests/property/jsonflat.py"
}
