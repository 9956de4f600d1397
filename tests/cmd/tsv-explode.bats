load ../suite

@test "items keep their text, and a row without any is dropped unless --outer" {
    local rows='k\ta\n1\t["x\\\\ty", null, {"b": 1}, "\\\\\\\\N"]\n2\t[]\n3\t\\N\n'
    given "$rows" tsv-explode --items v=a --then tsv-map --drop a
    expect 0 'k\tv\n1\tx\\ty\n1\t\\N\n1\t{"b": 1}\n1\t\\\\N\n'
    given "$rows" tsv-explode --items v=a --position p --outer --then tsv-map --keep k,p
    expect 0 'k\tp\n1\t0\n1\t1\n1\t2\n1\t3\n2\t\\N\n3\t\\N\n'
}

@test "a map gives its entries, and structs their fields" {
    given 's\na:1,b\n' tsv-explode --entries 'k,v=str_to_map(s)'
    expect 0 's\tk\tv\na:1,b\ta\t1\na:1,b\tb\t\\N\n'
    given 's\n[{"b":"x","a":1},null]\n' tsv-explode --fields 'a,b=cast(s as array<struct<a:int,b:string>>)' --then tsv-map --drop s
    expect 0 'a\tb\n1\tx\n\\N\t\\N\n'
}

@test "rows may have more members than a batch holds" {
    seq 1200 | tsv-explode --input-columns n --items 'i=sequence(1, n)' --then groupcount --omit-header --count c --sum i >got
    [ "$(<got)" = "$((1200 * 1201 / 2))"$'\t'"$((1200 * 1201 * 1202 / 6))" ]
}

@test "what is no array is a bad row, or NULL with --lenient" {
    given 'a\n[1]\nx\n[2]\n' tsv-explode --items v=a
    expect 1 'a\tv\n[1]\t1\n' 'is not an array'
    given 'a\n{"b":1}\n' tsv-explode --items v=a
    expect 1 'a\tv\n' 'a map, where an array is needed'
    given 'a\nx\n[2]\ny\n' tsv-explode --items v=a --lenient
    expect 0 'a\tv\n[2]\t2\n' 'in JSON: 2'
}

@test "misuse names its cause" {
    given 'a\n' tsv-explode --entries k=a
    expect 2 '' 'KEY,VALUE=EXPR'
    given 'a\n' tsv-explode --fields x,y=a
    expect 2 '' 'array of structs'
}
