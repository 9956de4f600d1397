"""row_tools.py map|where|route|export: holds a command against naive Python on seeded tables."""

import csv
import io
import json
import math
import operator
import shutil
import sys
from fractions import Fraction
from pathlib import Path
from urllib.parse import unquote

from streams import encode, run, seeds


def text(rng):
    if rng.random() < 0.1:
        return None
    return "".join(rng.choices('aN\\\t\n\r",;= ./%_东\1', k=rng.randint(0, 3)))


def number(rng, least, most):
    places = rng.choice([0, 1, 3, 7])
    return f"{rng.uniform(least, most):.{places}f}"


def check_map(rng):
    divisor = rng.choice(["1", "3", "0.7"])
    rows, wanted = [["a", "b", "x", "y"]], [["band", "percent", "grid"]]
    for _ in range(300):
        rows.append(
            [
                number(rng, 0, 9),
                number(rng, 0, 9),
                number(rng, 10, 180),
                number(rng, 0, 90),
            ]
        )
        a, b, x, y = map(Fraction, rows[-1])
        ratio = a / Fraction(divisor)
        cents = math.floor(a / b * 10000 + Fraction(1, 2)) if b else None
        wanted.append(
            [
                "<1" if ratio < 1 else "[1,2)" if ratio < 2 else ">=2",
                None if cents is None else f"{cents // 100}.{cents % 100:02}",
                f"{math.floor(x * 200) * 50}{math.floor(y * 200) * 50:06}40",
            ]
        )
    words = f"tsv-map --band band=a/{divisor}:1,2 --percent percent=a,b --grid grid=x,y --drop a,b,x,y"
    assert run(rng, words.split(), encode(rows)) == encode(wanted)


def check_where(rng):
    by_number = rng.choice(["eq", "ne", "lt", "le", "gt", "ge"])
    by_text, holds = rng.choice(
        [
            ("is", operator.eq),
            ("before", operator.lt),
            ("not-before", operator.ge),
            ("starts", str.startswith),
        ]
    )
    word, flags = text(rng) or "", rng.sample(["--any", "--invert"], rng.randint(0, 2))
    rows = [[number(rng, -3, 3), text(rng)] for _ in range(300)]

    def kept(n, t):
        tests = [
            getattr(operator, by_number)(Fraction(n), -1),
            t is not None and holds(t, word),
        ]
        return (any if "--any" in flags else all)(tests) != ("--invert" in flags)

    words = [
        "tsv-where",
        f"--{by_number}",
        "n:-1.0",
        f"--{by_text}",
        f"t:{word}",
        "--omit-header",
        *flags,
    ]
    assert run(rng, words, encode([["n", "t"], *rows])) == encode(row for row in rows if kept(*row))


def check_route(rng):
    rows = [[text(rng), i] for i in range(200)]
    wanted = {}
    for row in rows:
        name = "k=__HIVE_DEFAULT_PARTITION__" if row[0] is None else f"k={row[0]}"
        wanted[name] = wanted.get(name, b"k\tv\n") + encode([row])
    run(
        rng,
        ["tsv-route", "--by", "k", "--into", "out/k={}"],
        encode([["k", "v"], *rows]),
    )
    assert {unquote(path.name): path.read_bytes() for path in Path("out").iterdir()} == wanted
    shutil.rmtree("out")


def check_export(rng):
    rows = [["a", "b"]] + [[text(rng), text(rng)] for _ in range(300)]
    lines = run(rng, ["tsv-export", "--to", "json"], encode(rows)).splitlines()
    assert [json.loads(line) for line in lines] == [{"a": a, "b": b} for a, b in rows[1:]]
    records = csv.reader(io.StringIO(run(rng, ["tsv-export", "--plain"], encode(rows)).decode(), newline=""))
    assert list(records) == [[value or "" for value in row] for row in rows]


CHECKS = {
    "map": check_map,
    "where": check_where,
    "route": check_route,
    "export": check_export,
}

for generator in seeds(12):
    CHECKS[sys.argv[1]](generator)
