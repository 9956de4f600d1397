"""row_tools.py map|where|route|export: holds a command against naive Python on seeded tables."""

import csv
import io
import json
import math
import operator
import os
import random
import subprocess
import sys
import tempfile
from fractions import Fraction
from pathlib import Path
from urllib.parse import unquote

ESCAPES = str.maketrans({"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r"})


def stream(rows):
    fields = (
        ["\\N" if v is None else v.translate(ESCAPES) for v in row] for row in rows
    )
    return "".join("\t".join(row) + "\n" for row in fields)


def run(rng, words, rows):
    return subprocess.run(
        [*words, "--threads", str(rng.randint(1, 4))],
        input=stream(rows).encode(),
        stdout=subprocess.PIPE,
        env={**os.environ, "PIPEHOUSE_BLOCK": str(rng.choice([17, 300, 1 << 18]))},
        check=True,
    ).stdout.decode()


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
    assert run(rng, words.split(), rows) == stream(wanted)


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
    assert run(rng, words, [["n", "t"], *rows]) == stream(
        row for row in rows if kept(*row)
    )


def check_route(rng):
    rows = [[text(rng), str(i)] for i in range(200)]
    wanted = {}
    for row in rows:
        name = "__HIVE_DEFAULT_PARTITION__" if row[0] is None else row[0]
        wanted[f"k={name}"] = wanted.get(f"k={name}", "k\tv\n") + stream([row])
    with tempfile.TemporaryDirectory() as folder:
        words = [
            "tsv-route",
            "--by",
            "k",
            "--into",
            folder + "/k={}",
            "--memory",
            rng.choice(["1K", "1G"]),
        ]
        run(rng, words, [["k", "v"], *rows])
        assert {
            unquote(p.name): p.read_bytes().decode() for p in Path(folder).iterdir()
        } == wanted


def check_export(rng):
    rows = [["a", "b"]] + [[text(rng), text(rng)] for _ in range(300)]
    lines = run(rng, ["tsv-export", "--to", "json"], rows).splitlines()
    assert [json.loads(line) for line in lines] == [
        {"a": a, "b": b} for a, b in rows[1:]
    ]
    records = csv.reader(
        io.StringIO(run(rng, ["tsv-export", "--plain"], rows), newline="")
    )
    assert list(records) == [[value or "" for value in row] for row in rows]


CHECKS = {
    "map": check_map,
    "where": check_where,
    "route": check_route,
    "export": check_export,
}

for seed in range(20):
    print("seed", seed)
    CHECKS[sys.argv[1]](random.Random(seed))
