# Hive's functions and types. The examples are in functions.txt.
# shellcheck disable=SC2016
load suite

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

# fails STATUS OUTPUT: each line of standard input is an expression, " => ", and a part of the message.
fails() {
    local example
    while IFS= read -r example; do
        echo "$example"
        given "$ROW" tsv-map --calc "r=${example% => *}" --keep r
        expect "$1" "$2" "${example##* => }"
    done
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
