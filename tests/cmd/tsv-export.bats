load ../suite

BOM='\xef\xbb\xbf'

@test "CSV has a BOM and CRLF, quotes only where needed, and is the default in a pipe" {
    given 'a\tb\n东\tx,y\n27" tv\tp;q\n\\N\t\n' tsv-export
    expect 0 "$BOM"'a,b\r\n东,"x,y"\r\n"27"" tv","p;q"\r\n,""\r\n'
}

@test "what begins like a formula stays text, in a name too" {
    for value in '=cmd()' +86 -1+1 - @x ' =1' ＝1 '\\t1' '\\r1' '\\n=1'; do
        given "a\n$value\n" tsv-export --to csv
        expect 0 "${BOM}a\r\n\"'${value/\\\\/\\}\"\r\n"
    done
    given '=a\n' tsv-export --to csv
    expect 0 "$BOM\"'=a\"\r\n"
}

@test "a negative number stays a number" {
    given 'a\n-5\n-0.25\n-1.5e-3\n' tsv-export --to csv
    expect 0 "$BOM"'a\r\n-5\r\n-0.25\r\n-1.5e-3\r\n'
}

@test "digits that a spreadsheet would lose bring a warning, and --text keeps them" {
    given 'n\tid\n0\t007\n0.5\t=1\n' tsv-export --to csv
    expect 0 "${BOM}n,id\r\n0,007\r\n0.5,\"'=1\"\r\n" 'in column id; --text id keeps them'
    given 'id\n007\n1"&A1&"\n' tsv-export --to csv --text id
    expect 0 "$BOM"'id\r\n"=""007"""\r\n"1""&A1&"""\r\n'
}

@test "--plain changes no value" {
    given 'a\tb\n=1\t007\n' tsv-export --to csv --plain --delimiter '|'
    expect 0 'a|b\n=1|007\n'
}

@test "a lone NULL is not an empty line, which readers would skip" {
    given 'a\n\\N\n' tsv-export --plain
    expect 0 'a\n""\n'
}

@test "awkward values survive the trip back through tsv-union" {
    printf 'id\tt\n1\tup\\ndown\n2\t "a", b \n3\tc:\\\\t\\t\\r\\n\n' >in
    tsv-export --to csv in >out.csv
    tsv-union out.csv | cmp - in
}

@test "JSON lines hold strings and nulls" {
    given 'a"\tb\n007\t\\N\n东\\n\\\\\t\001\n' tsv-export --to json
    expect 0 '{"a\\"":"007","b":null}\n{"a\\"":"东\\n\\\\","b":"\\u0001"}\n'
}

@test "Hive text has no header and no escapes" {
    given 'a\tb\nx\\ty\\\\\t\\N\n' tsv-export --to hive
    expect 0 'x\ty\\\001\\N\n'
}

@test "a value that Hive text cannot hold is a bad row" {
    given 'a\tb\n1\tx\\ny\n2\t\\\\N\n3\tx\\ty\n4\tz\n' \
        tsv-export --to hive --delimiter '\t' --rejects bad
    expect 0 '4\tz\n'
    given '' cut -f 2,3 bad
    expect 0 'line\treason
2\tcolumn b: holds a line end, which Hive text cannot escape
3\tcolumn b: is the text that Hive takes for NULL
4\tcolumn b: holds the delimiter, which Hive text cannot escape\n'
}

@test "a table aligns wide and combining characters in any locale, and numbers to the right" {
    for locale in C C.UTF-8 xx_XX; do
        given 'city\tn\tnote\n合肥市\t5\t\ne\xcc\x81\t-12.5\tx\nab\t\\N\ty\n' \
            env LC_ALL=$locale tsv-export --to table
        expect 0 'city        n  note
------  -----  ----
合肥市      5
e\xcc\x81       -12.5  x
ab         \\N  y\n'
    done
}

@test "no control character reaches the terminal" {
    given 'a\033\n\033[2J\0\177\xc2\x9b\xe2\x80\xae\\n\n' tsv-export --to table
    expect 0 'a\\x1b\n---------------------------------\n\\x1b[2J\\x00\\x7f\\u{009b}\\u{202e}\\n\n'
    given '' tsv-export --to table --input-columns $'\x9b'
    expect 0 '\\x9b\n----\n'
}

@test "a very wide value is whole, and does not widen its column" {
    wide=$(printf %081d 0 | tr 0 x)
    given "a\tb\n$wide\t1\ny\t2\n" tsv-export --to table
    expect 0 "a  b\n-  -\n$wide  1\ny  2\n"
}

@test "a long table is aligned by its last row too, with any threads" {
    for threads in 1 3; do
        seq 200000 | tsv-export --to table --input-columns n --omit-header --threads $threads >out
        seq -f %6.0f 200000 | cmp - out
    done
}

@test "a terminal gets the table" {
    printf 'a\n1\n' >in
    given '' python3 -c 'import pty; pty.spawn(["tsv-export", "in"])'
    expect 0 'a\r\n-\r\n1\r\n'
}

@test "PostgreSQL gets a COPY that no value can end" {
    given 'a"b\n\\\\.\n\\N\n\\\\N\n' tsv-export --to postgres --into t
    expect 0 '\\set ON_ERROR_STOP on\nSET client_encoding = '\''UTF8'\'';\nCOPY "t" ("a""b") FROM STDIN;\n\\\\.\n\\N\n\\\\N\n\\.\n'
    given 'a\n' tsv-export --to postgres
    expect 2 '' '--into goes with'
}

@test "MySQL gets quotes doubled, and a value with a backslash in hex" {
    given "a\nit's\n\\\\\\\\'\n\\\\N\n" tsv-export --to mysql --into 't`'
    expect 0 "/*!\\\\C utf8mb4 */ SET NAMES utf8mb4;\nINSERT INTO \`t\`\`\` (\`a\`) VALUES\n('it''s'),\n(_utf8mb4 X'5C27'),\n(NULL);\n"
}

@test "MySQL's statements are the same for any threads" {
    seq 0 300000 >t.tsv
    tsv-export --to mysql --into t --threads 1 t.tsv >one.sql
    tsv-export --to mysql --into t --threads 3 t.tsv | cmp - one.sql
    [[ $(grep -c '^(' one.sql) == 300000 && $(grep -c ^INSERT one.sql) -gt 1 ]]
}

@test "a full disk is an error in every format" {
    for format in csv json hive table {postgres,mysql}' --into t'; do
        given 'a\n1\n' bash -c "tsv-export --to $format >/dev/full"
        expect 1 '' 'No space left'
    done
}

@test "an option of another format is misuse" {
    given 'a\n' tsv-export --to json --plain
    expect 2 '' 'are for --to csv'
    given 'a\n' tsv-export --to table --delimiter ,
    expect 2 '' '--delimiter is for'
    given 'a\n' tsv-export --plain --text a
    expect 2 '' 'does not go with'
}

@test "Python reads back the same values, for any blocks and threads" {
    python3 "$ROOT/tests/property/row_tools.py" export
}
