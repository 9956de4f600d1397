# Hive's functions and types. The examples are in functions.txt.
# shellcheck disable=SC2016,SC2154
load ../suite
load ../expressions

ROW='n\tid\tempty\tnothing\ttime\ttags\turl\tdoc\n2.55\t007\t\t\\N\t2020-02-29 23:05:09\t["tea", "silk","tea"]\t'
ROW+='http://me@a.example:80/p/q?kk=v&k=1#top\t {"Data": {"id":7, "paid":"9.5"}, "a.b":null, "list":[{"k":"a"},{"k":"\\u8336"}]}\n'

@test "each function gives Hive's result" {
    local example options=() expected=()
    while IFS= read -r example; do
        options+=(--calc "r${#expected[@]}=${example% =>*}")
        expected+=("$example")
    done < <(grep ' => ' "$BATS_TEST_DIRNAME/functions.txt")
    # shellcheck disable=SC2059
    printf "$ROW" | TIME_ZONE=Asia/Shanghai tsv-map --omit-header "${options[@]}" | cut -f9- | tr '\t' '\n' >results
    printf '%s\n' "${expected[@]% =>*}" | paste - results | sed 's/\t/ => /' | diff - <(printf '%s\n' "${expected[@]}")
}

@test "a call that cannot be right is refused before any row is read" {
    fails 2 '' <<'END'
named_struct('a', 1).b => no field b; there are: a
array(1, true) => another type
map(1) => needs a value
array(1)['x'] => is not a number
map_keys(array(1)) => is no map
size(1) => where an array, a map or a struct is needed
cast(array(1) as map<int,int>) => another shape
from_utc_timestamp(time, 'Asia/Beijing') => no such time zone
sha2(id, 160) => 224, 256, 384 or 512
get_json_object(doc, 'a.b') => is not a path
printf('%s %s', id) => more places
parse_url(url, 'PORT') => parse_url takes
date_trunc('age', time) => a unit is
END
}

@test "a value that a function cannot read makes a bad row" {
    fails 1 'r\n' <<'END'
get_json_object(url, '$.a') => is not JSON
url[0] => is not an array, a map or a struct
cast(tags as array<int>) => is not a number
cast(doc as array<int>) => another shape
unix_timestamp(time, 'yyyy/MM') => is not a time in the format
from_unixtime(id * 1e15) => outside the years
unhex(id || 'FF0') => does not decode
grid_lon(id) => is not a grid id
county_city(id) => county
repeat(url, 1000000) => limit of 16 MiB
END
}

@test "each row may have a pattern of its own" {
    seq 3000 | tsv-where --input-columns n --omit-header --test "regexp_replace('a' || n, '^a(' || n % 1500 || ')$', '\$1') = n" >got
    seq 1499 | cmp - got
    given 'p\n(\n' tsv-where --lenient --test "'a' RLIKE p"
    expect 1 'p\n' 'is not a regular expression'
}

@test "--lenient gives NULL for what cannot be converted, and counts it by column" {
    given 'a\tb\nx\t1\ny\t2020-13-01\n3\t\n' tsv-map --lenient --omit-header --calc 'r=nvl(cast(a as int), 0) + size(b)' --calc 't=try_cast(a as date)'
    expect 0 'x\t1\t-1\t\\N\ny\t2020-13-01\t-1\t\\N\n3\t\t2\t\\N\n' 'because a is not a number: 2'
    [ "$(grep -c warning <<<"$stderr")" = 2 ]
}

@test "--lenient has Hive's week years, long products and counts with a fraction" {
    given 'x\n0.33333333333333333\n' tsv-map --lenient --omit-header --calc "y=date_format('2020-12-27', 'YYYY')" \
        --calc 'p=round(x * x * x, 15)' --calc "s=substr('abc', 5 / 2)" --keep y,p,s
    expect 0 '2021\t0.037037037037037\tbc\n'
}
