# The language of tsv-map --calc and tsv-where --test. tests/peers holds it against DuckDB.
# shellcheck disable=SC2016
load ../suite
load ../expressions

ROW='n\tid\ts\tempty\tnothing\ttime\todd name\n2.55\t007\t茶\\t叶a\t\t\\N\t2020-02-29 23:05:09\tx\n'

@test "arithmetic goes on from a quotient's exact value" {
    gives <<'END'
floor(1200 / 3600 * 60) => 20
60 * (id / 21) >= 20 => true
1 / id + 2 / id + 4 / id => 1
1 / id * 100 => 14.285714285714
1 - 1 / 3 - 2 / 3 => 0
(1 / id) / (1 / 21) => 3
1 / (id * 1e13) * 7e13 => 1
-(1 / id) * 7 => -1
abs(-1 / id) * 7 => 1
coalesce(1 / id, 0) * 7 => 1
coalesce(1 / id + nothing, 2) * 7 => 14
cast(1 / id as double) * 7 => 1
cast(10 / id as int) * 7 => 7
id / 4 * 2.50 => 4.3750
1 / id / (id - 7) => \N
END
}

@test "a number may have an exponent, and an empty number or date is NULL" {
    gives <<'END'
1.25E7 => 12500000
'0E-8' + 0 => 0.00000000
cast('-2.5e-05' as double) => -0.000025
1e+37 => 10000000000000000000000000000000000000
try_cast('1e38' as double) => \N
try_cast('1e' as double) => \N
try_cast('e5' as double) => \N
empty + 1 => \N
to_date(empty) => \N
END
}

@test "a date is compared with text as a date, and two hyphens begin a comment" {
    gives <<'END'
to_date(time) < '2020-10-1' => true
to_date(time) IN ('2020/2/29', '20200301') => true
cast(time as timestamp) > '2020-2-29 9:00' => true
n -- id => 2.55
n - -1 => 3.55
'a--b' => a--b
END
    given 'n\n1\n' tsv-map --calc $'n=n -- it\'s one\n + 1'
    expect 0 'n\n2\n'
}

@test "patterns are read as Java reads them" {
    gives <<'END'
regexp_replace('茶tea', '[\\u4e00-\\u9fa5]', '') => tea
regexp_replace('😀a', '\\uD83D\\uDE00', '') => a
regexp_replace('茶tea', '\p{Alpha}', '') => 茶
regexp_replace('茶tea1', '[\P{Alnum}\p{Digit}]', '') => tea
regexp_replace('茶。t', '\p{IsHan}', '') => 。t
regexp_replace('茶T1', '\p{IsLu}|\p{IsAlphabetic}', '') => 1
regexp_replace('a-b.c/d', '[\w-.]', '') => /
regexp_replace('tea1', '[a-z&&[^aeiou]]+', '') => ea1
regexp_replace('a1]-', '[a-z[0-9]]', '') => ]-
regexp_replace('a]^[', '[]^]|\Q[\E', '') => a
regexp_replace('A1', '\\0101', '') => 1
regexp_replace('a\rb', '.', '') => \r
'É' RLIKE '(?iu)é' => true
END
    fails 2 '' <<'END'
s RLIKE '(?U)\w' => has the flag U
s RLIKE '[^a[b]]' => versions of Java read differently
s RLIKE '\p{InGreek}' => does not compile
END
}

@test "arithmetic is exact, and keeps its places" {
    gives <<'END'
0.1 + 0.2 => 0.3
n * 6 => 15.30
n - n => 0.00
1 + 2 * -id - (3 - 1) => -15
2 / (id - 4) => 0.666666666667
n / 0.05 => 51
n / 0 => \N
n % 0 => \N
-id % 4 => -3
pmod(-id, 4) => 1
-id div 2 => -3
round(-n, 1) => -2.6
round(n, 3) => 2.550
round(id * 50, -2) => 400
round(-n / 100, 1) => 0.0
floor(-n) || ' ' || ceil(-n) || ' ' || trunc(-n, 1) || ' ' || abs(-n) => -3 -2 -2.5 2.55
END
}

@test "arithmetic agrees with Python's fractions up to 38 digits, and overflow is a bad row" {
    python3 "$ROOT/tests/property/expr_exact.py" arithmetic 2
}

@test "NULL is unknown, as in SQL" {
    gives <<'END'
nothing + 1 => \N
nothing = nothing => \N
nothing <=> NULL => true
NOT nothing = 1 => \N
nothing = 1 AND n < 0 => false
nothing = 1 AND n > 0 => \N
nothing = 1 OR n > 0 => true
id IN (1, NULL) => \N
id NOT IN (7, NULL) => false
n BETWEEN 3 AND nothing => false
empty IS NULL => false
(nothing > 1) IS NOT TRUE => true
concat('a', nothing) => \N
concat_ws('-', id, nothing, empty) => 007-
greatest(1, nothing) => \N
if(nothing > 1, 'a', 'b') => b
CASE nothing WHEN NULL THEN 1 END => \N
'\\N' => \\N
END
}

@test "the expression settles how values are compared, and the values never do" {
    gives <<'END'
id = 7 => true
id = '7' => false
id < '1' => true
id IN (9, 7.0, 8) => true
cast(id as decimal) > n => true
cast(id as string) > n => false
coalesce(id, 0) => 007
coalesce(id, 0) + 0 => 7
nullif(id, 8) => 007
nullif(id, 7) => \N
least(id, 10) => 7
to_date('2020/2/29') = time => true
END
    given 'a\tb\n7\t7.0\n7\t7\n' tsv-where --test 'a = b'
    expect 0 'a\tb\n7\t7\n'
    fails 2 '' <<'END'
n < id => cast(n as decimal)
n BETWEEN id AND id => cast(n as decimal)
greatest(n, id) => cast(n as string)
coalesce(n, id) >= id => say which
END
}

@test "casts round, cut and check" {
    gives <<'END'
cast(-n as int) => -2
cast(n as decimal(2, 1)) => 2.6
cast(id as decimal(5, 2)) => 7.00
cast(n > 1 as int) => 1
cast('20200229' as timestamp) => 2020-02-29 00:00:00
try_cast(s as int) => \N
try_cast(time as date) => 2020-02-29
END
}

@test "text is counted in characters, without the stream's escapes" {
    gives <<'END'
length(s) => 4
substr(s, 2, 2) => \t叶
substr(s, -2) => 叶a
substr(s, 0, 1) => 茶
substr(s, 9) =>
instr(s, '叶') => 3
upper('éa茶') || lower('ÉA') => ÉA茶éa
lpad(id, 6, '茶-') => 茶-茶007
rpad(s, 1, '0') => 茶
trim('  a b ') => a b
replace(s, '\t', '\n') => 茶\n叶a
split_part('a::b::c', '::', 2) || split_part('a,b', ',', -2) || split_part(s, ',', 2) => ba
'it''s' || "\"" || '\u8336' || `odd name` => it's"茶x
END
}

@test "LIKE and regular expressions" {
    gives <<'END'
s LIKE '___a' => true
s LIKE '叶%' => false
'50%' LIKE '%\%' AND '50' NOT LIKE '%\%' => true
id RLIKE '\d{3}' AND id RLIKE '\\d$' => true
regexp_extract(time, '(\d+):(\d+)', 2) => 05
regexp_extract(time, 'x(.)') =>
regexp_replace(time, '(\d+)-', '$1\$') => 2020$02$29 23:05:09
regexp_replace('茶叶', '', '-') => -茶-叶-
END
}

@test "url_decode reads paths and queries, and loses nothing" {
    gives <<'END'
url_decode('%E8%8c%B6+a%2Bb') => 茶 a+b
url_decode('c++%20%e8%8c%b6', 'path') => c++ 茶
url_decode('100%+%2') => 100% %2
url_decode('%b2%e8%20x') => %B2%E8 x
url_decode('a%09%2541') => a\t%41
END
}

@test "dates have Hive's functions" {
    gives <<'END'
date_add(time, 1) => 2020-03-01
date_sub(time, 60) => 2019-12-31
datediff('2021-02-28', time) => 365
add_months(time, 1) => 2020-03-31
add_months('2021-01-30', 1) => 2021-02-28
trunc(time, 'week') => 2020-02-24
trunc(time, 'MM') => 2020-02-01
trunc(time, 'YEAR') => 2020-01-01
next_day(time, 'SA') => 2020-03-07
last_day('2100-02-03') => 2100-02-28
concat_ws(' ', year(time), month(time), day(time), hour(time), minute(time), second(time)) => 2020 2 29 23 5 9
concat_ws(' ', dayofweek(time), weekday(time), weekofyear('2021-01-03'), hour('8:05')) => 7 5 53 8
date_format(time, "yyyy年M月d日'T'hh a") => 2020年2月29日T11 PM
END
}

@test "a value that cannot be used makes the row bad, and the message names it" {
    fails 1 'r\n' <<'END'
year(id) => column id: is not a date and time that exists: "007"
n * 99999999999999999999999999999999999999 => limit of 38 digits
cast(n * 100 as decimal(2)) => too large for the type: "255.00"
substr(s, n) => is not a whole number
date_add(time, 3000000) => outside the years 1 to 9999
lpad(s, 99999999999, 'x') => limit of 16 MiB
END
    for time in '2021-02-29' '2021-02-28 24:00:00' '2021-02-28 23:60:00' '2021-02-28 23:00:60' '2021-0x-28' '2021-02-28_23:00:00'; do
        given "t\n$time\n" tsv-map --calc 't=to_date(t)'
        expect 1 't\n' "is not a date and time that exists: \"$time\""
    done
}

@test "a condition guards what follows it" {
    gives <<'END'
s = '' AND s > 1 => false
if(s != '', 0, s + 1) => 0
coalesce(n, s + 1) => 2.55
END
}

@test "--test keeps what is true, and sets a bad row aside once" {
    given 'n\n1\n\\N\nten\n3\n' tsv-where --test 'n > 2 OR n < 0' --rejects bad
    expect 0 'n\n3\n'
    [ "$(grep -c 'not a number' bad)" = 1 ]
    given 'n\n1\n\\N\n3\n' tsv-where --invert --test 'n > 2'
    expect 0 'n\n1\n\\N\n'
    given 'n\n1\n' tsv-where --test 'n + 1'
    expect 2 '' 'n + 1 is a number, where a condition is needed'
}

@test "--calc sees the columns as the options before it left them" {
    given 'a\tb\n1\tx\\ty\n' tsv-map --rename n=a --calc 'n = n + 1' --calc 'c=concat(b, n)' --calc 'd=length(c)'
    expect 0 'n\tb\tc\td\n2\tx\\ty\tx\\ty2\t4\n'
    given 'a\n1\n' tsv-map --calc 'a >= 1'
    expect 2 '' '--calc takes NAME=EXPR'
}

@test "misuse is refused before any row" {
    fails 2 '' <<'END'
n + => expected a value, but the expression ends
(n + 1 => expected ), but
n id => expected an operator or the end, not id
'abc => never closed
nosuch(n) => no function nosuch
substr(s) => substr takes 2 to 3 arguments, not 1
concat(s，s) => type signs and spaces in ASCII
n + 'x' => 'x' is not a number
1e => this is no number
cast(n as money) => expected a type
s RLIKE '(' => the pattern does not compile
str_to_map(s, id) => the same for every row
regexp_extract(s, 'a') => has no group 1
regexp_replace(s, '(a)', '\\1') => write a group as $1
date_format(time, 'YYYY-MM-dd') => a format is like
date_format(time, '%Y') => a format is like
trunc(time, 'decade') => a unit is
END
}

@test "the message points at the place, also after wide characters" {
    given "$ROW" tsv-where --test "s = '茶' or nosuch > 1"
    expect 2 '' $'at character 12 of the expression:\n    s = \'茶\' or nosuch > 1\n                ^'
}

@test "nesting has a limit, which a long list or chain of OR does not meet" {
    nested() { printf "%.0s$1" $(seq "$3") && printf n && printf "%.0s$2" $(seq "$3"); }
    gives <<END
$(nested 'abs(' ')' 999) => 2.55
$(printf 'id = %d OR ' {3000..8}) id = 7 => true
id IN ($(seq -s, 5000 -1 1)) => true
END
    fails 2 '' <<END
$(nested '(' ')' 20000) => limit of 1000 levels
$(nested '- ' '' 20000) => limit of 1000 levels
$(nested '' '+1' 20000) => limit of 1000 levels
END
}

@test "memory does not grow with rows" {
    { echo n && seq 2000000; } |
        env time -o peak -f %M tsv-map --threads 2 --calc "r=upper(lpad(n * 1.5, 40, 'x'))" | tail -n 1 >last
    [ "$(<last)" = "2000000	$(printf 'X%.0s' {1..31})3000000.0" ]
    within_memory 32 peak
}
