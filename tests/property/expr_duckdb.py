"""expr_duckdb.py numbers|conditions|texts|dates SEEDS: holds random expressions against DuckDB on random rows.

An expression is a pair: our text, and DuckDB's. The two differ only where Hive and DuckDB do.
"""

import json
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path

from streams import encode, run, seeds

# A form is our text, or a pair. Each capital after a $ stands for a random expression of that kind:
# a Number, a Condition, a Text, a Pattern for LIKE, a Regular expression, a Date, a Whole number, or a Size.
FORMS = {
    "N": [
        *("($N + $N)", "($N - $N)", "$N - $N + $N", "(a * $N)", "($N * c)", "(- $N)", "abs($N)"),
        *("cast($N as decimal(28, 1))", "cast($N as decimal(28, 5))"),
        ("($N % b)", "($N % nullif(b, 0))"),
        ("round($N, 2)", "round($N, 2)::DECIMAL(28, 2)"),
        ("floor($N)", "floor($N + 0.0)"),  # of an integer, it would be a double
        ("ceil($N)", "ceil($N + 0.0)"),
        "round($N)",
        ("round($N, -1)", "round($N::DECIMAL(37, 18), -1)::DECIMAL(28, 0)"),
        "trunc($N)",
    ],
    "C": [
        *("($C AND $C)", "($C OR $C)", "$C OR $C AND $C", "(NOT $C)", "(($C) IS NULL)", "(($C) IS NOT TRUE)"),
        *("$N + 0 < $N", "$N >= $N + 0", "$N + 0 = $N", "$N + 0 != $N", "$N IS NOT NULL"),
        *("$N BETWEEN $N AND $N + 0", "$N NOT BETWEEN -5 AND $N", "c IN (3, -1, 0, 2.0)", "c NOT IN (1, $N)"),
        *("coalesce($N, $N) > 0", "nullif(c, 1) < 2", "if($C, $N, $N) <= 1"),
        *("s = t", "$T < 'b'", "s IN ('a', '', t)", "$T LIKE $P", "$T NOT LIKE $P"),
        ("s <=> t", "(s IS NOT DISTINCT FROM t)"),
        ("$T RLIKE $R", "regexp_matches($T, $R)"),
        ("least(a + 0, b) < greatest(c, 1)", "if(a + b + c IS NULL, NULL, least(a, b) < greatest(c, 1))"),
    ],
    "T": [
        *("lower($T)", "upper($T)", "trim($T)", "ltrim($T)", "rtrim($T)", "($T || $T)", "concat_ws('-', $T, $T)"),
        *("lpad($T, $S, '茶x')", "rpad($T, $S, '0')", "replace($T, $T, $T)", "substr($T, 1 + $S, $S)"),
        *("cast(length($T) as string)", "cast(instr($T, $T) as string)", "coalesce($T, $T)", "nullif($T, 'a')"),
        *("CASE WHEN $C THEN $T WHEN $C THEN $T END", "CASE $T WHEN 'a' THEN $T WHEN t THEN 'b' ELSE $T END"),
        "regexp_extract($T, $R, 1)",
        ("concat($T, $T, $T)", "($T || $T || $T)"),
        ("substr(s, -2)", "if(length(s) < 2, '', substr(s, -2))"),
        "coalesce(split_part($T, 'a', $W), '')",
        ("regexp_replace($T, $R, '<$1>')", r"regexp_replace($T, $R, '<\1>', 'g')"),
        ("url_decode(u, 'path')", "url_decode(u)"),
        ("url_decode(u)", "url_decode(replace(u, '+', ' '))"),
    ],
    "D": [
        ("to_date($D)", "$D::DATE"),
        ("date_add($D, c * 40)", "($D::DATE + c::INT * 40)"),
        ("date_sub($D, $W)", "($D::DATE - $W)"),
        ("trunc($D, 'WEEK')", "date_trunc('week', $D)::DATE"),
        ("trunc($D, 'MM')", "date_trunc('month', $D)::DATE"),
        ("trunc($D, 'Q')", "date_trunc('quarter', $D)::DATE"),
        ("trunc($D, 'YEAR')", "date_trunc('year', $D)::DATE"),
        "last_day($D)",
    ],
    "part of a date": [
        *("year($D)", "quarter($D)", "month($D)", "day($D)", "weekofyear($D)", "hour(d)", "minute(d)", "second(e)"),
        ("dayofweek($D)", "dayofweek($D) + 1"),
        ("weekday($D)", "isodow($D) - 1"),
        ("datediff($D, $D)", "$D::DATE - $D::DATE"),
        ("date_format($D, 'yyyy/MM/dd HH:mm:ss')", "strftime($D, '%Y/%m/%d %H:%M:%S')"),
        ("date_format($D, 'E EEEE u d MMM MMMM yy DDD hh a')", "strftime($D, '%a %A %u %-d %b %B %y %j %I %p')"),
    ],
}
LEAVES = {
    "N": ["a", "b", "c", "a", "b", "2", "0.5", "1.25"],
    "C": ["a > 0", "c = 1", "s = 'a'", "t IS NULL"],
    "T": ["s", "t", "s", "t", "'a'", "''", "'茶'", "'it''s'"],
    "P": ["'a%'", "'%a'", "'%a%b%'", "'_'", "'%_茶_%'", "'%'", "''", "'__%a'", "regexp_extract(t, '[a%_茶]+', 0)"],
    "R": ["'(a+)'", "'^(.)'", "'([^a ]+) '", "'(茶|É)b?'", "'a(b)?'"],
    "D": ["d", "e"],
    "W": ["1", "2", "3", "-1", "-2"],
    "S": ["0", "1", "2", "7", "abs(c)"],
}
COLUMNS = {"a": "DECIMAL(19, 2)", "b": "DECIMAL(19, 3)", "c": "INT", "s": "TEXT", "t": "TEXT", "u": "TEXT"}
COLUMNS |= {"d": "TIMESTAMP", "e": "TIMESTAMP"}
KINDS = {"numbers": ["N"], "conditions": ["C"], "texts": ["T"], "dates": ["D", "part of a date"]}


def expression(rng, kind, depth):
    if depth == 0 or kind not in FORMS:
        leaf = rng.choice(LEAVES[kind])
        return leaf, leaf
    form = rng.choice(FORMS[kind])
    ours, theirs = (form, form) if isinstance(form, str) else form
    for inner in [piece[0] for piece in ours.split("$")[1:] if piece[0] in LEAVES]:
        our_part, their_part = expression(rng, inner, rng.randrange(depth))
        if inner == "N":
            our_part, their_part = f"({our_part})", f"({their_part})"
        ours = ours.replace("$" + inner, our_part, 1)
        theirs = theirs.replace("$" + inner, their_part, 1)
    return ours, theirs


def number(rng, places):
    size = 10 ** rng.choice([1, 3, 5])
    units = rng.choice([0, 5 * 10 ** (places - 1), rng.randrange(size), rng.randrange(size)])
    return f"{'-' if units and rng.random() < 0.4 else ''}{units // 10**places}.{units % 10**places:0{places}}"


def random_row(rng):
    def text():
        return "".join(rng.choices("aaabB  %_\t\\N茶éÉЖ🚀", k=rng.choice([0, 1, 1, 3, 6, 20])))

    def time():
        day = datetime(rng.choice([1900, 1969, 2000, 2020, 2021, 2100]), 1, 1)
        return str(day + timedelta(days=rng.choice([-2, 0, 58, rng.randrange(365)]), seconds=rng.randrange(172800)))

    url = "".join(rng.choices(["a", "+", "/", "%20", "%2B", "%25", "%09", "%E8%8C%B6", "%c3%a9", "茶"], k=4))
    row = [number(rng, 2), number(rng, 3), rng.randint(-3, 3), text(), text(), url, time(), time()]
    return [None if rng.random() < 0.1 else value for value in row]


def duckdb(rows, expressions):
    records = (dict(zip(COLUMNS, row, strict=True)) for row in rows)
    Path("rows.json").write_text("".join(json.dumps(record) + "\n" for record in records))
    selected = ", ".join(f"({text})::TEXT AS r{i}" for i, text in enumerate(expressions))
    query = f"SELECT {selected} FROM read_ndjson('rows.json', columns = {COLUMNS})"
    words = ["duckdb", "-no-init", "-bail", "-jsonlines"]
    done = subprocess.run(words, input=query.encode(), stdout=subprocess.PIPE, check=True)
    return [list(json.loads(line).values()) for line in done.stdout.splitlines()]


def check(rng, kinds):
    rows = [random_row(rng) for _ in range(200)]
    pairs = [expression(rng, rng.choice(kinds), rng.randint(1, 3)) for _ in range(60)]
    answers = duckdb(rows, [theirs for _, theirs in pairs])
    table = encode([COLUMNS, *rows])

    options = [f"--calc=r{i}={ours}" for i, (ours, _) in enumerate(pairs)]
    lines = run(rng, ["tsv-map", "--omit-header", *options, "--drop", ",".join(COLUMNS)], table).split(b"\n")[:-1]
    for row, line, answer in zip(rows, lines, answers, strict=True):
        for pair, got, wanted in zip(pairs, line.split(b"\t"), encode([answer])[:-1].split(b"\t"), strict=True):
            assert got == wanted, (pair, row, got.decode(), wanted.decode())

    if kinds == ["C"]:
        kept = [row for row, answer in zip(rows, answers, strict=True) if answer[0] == "true"]
        assert run(rng, ["tsv-where", "--test", pairs[0][0]], table) == encode([COLUMNS, *kept]), pairs[0]


for generator in seeds(int(sys.argv[2])):
    check(generator, KINDS[sys.argv[1]])
