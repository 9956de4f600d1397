#!/usr/bin/env bats
load ../suite

# part PATH: prints that part of o.xlsx.
part() {
    python3 -c 'import sys, zipfile; print(zipfile.ZipFile("o.xlsx").read(sys.argv[1]).decode())' "$1"
}

@test "text stays text, whatever it holds" {
    given '=a\n=cmd()\n007\n <b>&黄山 \na\\tb\\r\\n\001\n_x0041_\n' tsv-xlsx --output o.xlsx
    expect 0 ''
    workbook_holds o.xlsx '[Sheet1]' '"=a"' '"=cmd()"' '"007"' '" <b>&黄山 "' '"a\tb\r\n\u0001"' '"_x0041_"'
}

@test "numbers and dates are numbers, unless Excel would change them" {
    given 'n\tp\td\n-1.50\t0.125\t2018-05-01 06:00:00\n1234567890123456\t\\N\t1900-02-28\n' \
        tsv-xlsx --output o.xlsx --numbers n --percents p --dates d
    expect 0 ''
    workbook_holds o.xlsx '[Sheet1]' '"n"|"p"|"d"' '-1.5|0.125|43221.25' '"1234567890123456"||"1900-02-28"'
    part xl/styles.xml | grep -F 'formatCode="0.0%"' | grep -F 'formatCode="yyyy-mm-dd hh:mm:ss"'
}

@test "a schema's doubles are numbers" {
    printf '%s\n' 'x double' 'id id' >t.schema
    given 'x\tid\n0.125\t7\n' tsv-xlsx --output o.xlsx --schema t.schema
    workbook_holds o.xlsx '[Sheet1]' '"x"|"id"' '0.125|"7"'
}

@test "each sheet has its own files, options and chart, and a frozen header" {
    printf 'k\tn\na\t1\nb\t2\nc\t3\n' >t.tsv
    given 'n\n1\n' tsv-xlsx --output o.xlsx --sheet 汇总 \
        --sheet "it's" --numbers n --chart bar --labels k --series n --chart-rows 2 t.tsv
    expect 0 ''
    workbook_holds o.xlsx '[汇总]' '"n"' '"1"' "[it's]" '"k"|"n"' '"a"|1' '"b"|2' '"c"|3'
    part xl/charts/chart1.xml | grep -F "'it''s'!\$B\$2:\$B\$3"
    part xl/worksheets/sheet2.xml | grep 'ySplit="1".*state="frozen"'
}

@test "what a sheet cannot hold is refused, and the older file stays" {
    echo old >o.xlsx
    seq 0 1048576 >long.tsv
    given '' tsv-xlsx --output o.xlsx long.tsv
    expect 1 '' 'more than the 1,048,575 rows'
    given "a\n$(printf %032768d 0)\n" tsv-xlsx --output o.xlsx
    expect 1 '' 'longer than the 32,767 characters'
    given 'n\nmany\n' tsv-xlsx --output o.xlsx --numbers n
    expect 1 '' 'many'
    given 'n\n' tsv-xlsx --output o.xlsx --sheet a/b
    expect 2 '' 'a sheet cannot be named "a/b"'
    [[ $(echo o.xlsx*) == o.xlsx && $(<o.xlsx) == old ]]
}

@test "names that Excel does not allow for a sheet are refused" {
    printf 'a\n1\n' >a.tsv
    for name in history HISTORY éTÉ ΟΔΟΣ "'a" "a'" 'a[' "$(printf '😀%.0s' {1..16})"; do
        given '' tsv-xlsx --output o.xlsx --sheet Été a.tsv --sheet οδος a.tsv --sheet "$name" a.tsv
        expect 2 '' "\"$name\""
    done
    given '' tsv-xlsx --output o.xlsx --sheet Été a.tsv --sheet Ete a.tsv --sheet 'History 2' a.tsv
    expect 0 ''
}

# bats test_tags=slow
@test "a full sheet has its last row" {
    seq 0 1048575 | tsv-xlsx --output o.xlsx --numbers 0
    part xl/worksheets/sheet1.xml | grep -o 'r="A1048576"[^>]*><v>1048575<'
}

@test "a second run gives the same bytes, and keeps the file's permissions" {
    given 'a\n1\n' tsv-xlsx --output o.xlsx
    cp o.xlsx first.xlsx
    chmod 600 o.xlsx
    given 'a\n1\n' tsv-xlsx --output o.xlsx
    expect 0 ''
    cmp first.xlsx o.xlsx
    [ "$(stat -c %a o.xlsx)" = 600 ]
}
