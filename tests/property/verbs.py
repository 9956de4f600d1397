"""tsv-sort, tsv-window and groupcount against DuckDB. The argument is the command to try."""

import json
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

from streams import encode, random_key, run, seeds

COLUMNS = ["id", "g", "h", "t", "n", "v"]
NEAR = ["12345678901234567", "-12345678901234567", "0.99999999999999999", "-0.99999999999999999", "-9999999999999999.9"]


def small_number(rng):
    return rng.choice([None, str(rng.randrange(-3, 9)), "010", "-0.0", f"{rng.uniform(-99, 99):.{rng.randrange(4)}f}"])


def any_number(rng):
    """Some differ only past their 17th digit."""
    return rng.choice(NEAR) + rng.choice(["", "0", "1", "2", "9"]) if rng.random() < 0.2 else small_number(rng)


def tables(count):
    """The first has several pieces of small groups, and the second one huge group."""
    for case, rng in enumerate(seeds(count)):
        size = 40000 if case < 2 else rng.choice([0, 1, 30, 1500, 1500, 6000])
        groups = [3000, 1][case] if case < 2 else rng.choice([1, 3, 200])
        rows = [
            [i, random_key(rng, groups), rng.choice(["a", "b"]), random_key(rng, 9), any_number(rng), small_number(rng)]
            for i in range(size)
        ]
        for row in rows:
            row[1] = "huge" if groups == 1 and rng.random() < 0.99 else row[1]
        Path("rows.json").write_text("".join(json.dumps(dict(zip(COLUMNS, row, strict=True))) + "\n" for row in rows))
        yield rng, rows


def duckdb(query):
    types = dict.fromkeys(COLUMNS, "TEXT") | {"id": "INT"}
    script = f"CREATE TABLE rows AS FROM read_ndjson('rows.json', columns = {types}); COPY ({query}) TO 'answer.json'"
    subprocess.run(["duckdb", "-c", script], check=True)
    with open("answer.json", encoding="utf-8") as lines:
        return [list(json.loads(line, parse_float=Decimal).values()) for line in lines]


def random_order(rng):
    """As our option has it, and as SQL does."""
    words, terms = [], []
    for column in rng.sample("htnv", rng.randint(1, 3)):
        numeric, descending = column in "nv" and rng.random() < 0.8, rng.random() < 0.5
        words.append(column + ":num" * numeric + ":desc" * descending)
        terms.append(column + "::DECIMAL(38, 19)" * numeric + (" DESC NULLS LAST" if descending else " NULLS FIRST"))
    return ",".join(words), ", ".join(terms)


def compare(output, header, wanted, rounded):
    """DuckDB divides in floating point, so columns that we round must be within half a last digit of its."""
    lines = output.split(b"\n")[:-1]
    assert lines[0] + b"\n" == encode([header]) and len(lines) == len(wanted) + 1
    for line, row in zip(lines[1:], wanted, strict=True):
        for name, field, value in zip(header, line.split(b"\t"), row, strict=True):
            if name in rounded and value is not None:
                assert abs(Decimal(field.decode()) - value) <= rounded[name], (name, line, row)
            else:
                assert field + b"\n" == encode([[value]]), (name, line, row)


HALF_CENT = Decimal("0.005000001")
V = "v::DECIMAL(18, 3)"


def sort():
    for rng, rows in tables(14):
        by, order = random_order(rng)
        limit = rng.choice([None, None, 0, 1, 7, 1000])
        wanted = duckdb(f"FROM rows ORDER BY {order}, id LIMIT {'ALL' if limit is None else limit}")
        command = ["tsv-sort", "--by", by, *([] if limit is None else ["--limit", str(limit)])]
        compare(run(rng, command, encode([COLUMNS, *rows])), COLUMNS, wanted, {})


def window():
    for rng, rows in tables(16):
        by = rng.choice([[], ["g"], ["g"], ["g", "h"]])
        words, order = random_order(rng)
        group = f"PARTITION BY {', '.join(by) or 'true'}"
        back, ahead, span = (rng.choice([1, 2, 7, 900]) for _ in range(3))
        functions = {
            "row-number": ("", "row_number() OVER stable"),
            "rank": ("", "rank() OVER tied"),
            "dense-rank": ("", "dense_rank() OVER tied"),
            "lag": (f"=t:{back}", f"lag(t, {back}) OVER stable"),
            "lead": (f"=n:{ahead}", f"lead(n, {ahead}) OVER stable"),
            "running-sum": ("=v", f"sum({V}) OVER (stable ROWS UNBOUNDED PRECEDING)"),
            "moving-mean": (f"=v:{span}", f"avg({V}) OVER (stable ROWS {span - 1} PRECEDING)"),
            "share": ("=v", f"100 * {V} / nullif(sum({V}) OVER ({group}), 0)"),
        }
        chosen = rng.sample(list(functions), rng.choice([1, 2, 3, 8]))
        top = rng.choice([None, None, 1, 3])
        wanted = duckdb(f"""
            SELECT *, {", ".join(f'{functions[name][1]} AS "{name}"' for name in chosen)} FROM rows
            WINDOW tied AS ({group} ORDER BY {order}), stable AS ({group} ORDER BY {order}, id)
            QUALIFY row_number() OVER stable <= {top or len(rows)}
            ORDER BY {"".join(f"{column} NULLS FIRST, " for column in by)} {order}, id""")
        command = ["tsv-window", "--order", words, *(f"--{name}={name}{functions[name][0]}" for name in chosen)]
        command += [f"--by={column}" for column in by] + ([f"--top={top}"] if top else [])
        rounded = {"running-sum": 0, "moving-mean": HALF_CENT, "share": HALF_CENT}
        compare(run(rng, command, encode([COLUMNS, *rows])), COLUMNS + chosen, wanted, rounded)


def groupcount():
    for rng, rows in tables(12):
        by = rng.choice([[], ["g"], ["g"], ["g", "h"]])
        fraction = rng.choice(["0", "0.001", "0.25", "0.9", "1"])
        functions = {
            "median": ("=v", "median(v::DOUBLE)"),
            "quantile": (f"=v:{fraction}", f"quantile_cont(v::DOUBLE, {fraction})"),
            "stddev": ("=v", "stddev_samp(v::DOUBLE)"),
            "sum": ("=v", f"sum({V})"),
            "count": ("", "count(*)"),
            "distinct": ("=t", "count(DISTINCT t)"),
            "greatest": ("=t", "max(t)"),
        }
        command, selected = ["groupcount", *(f"--by={column}" for column in by)], list(by)
        for name, (argument, call) in functions.items():
            command += [f"--{name}={name}{argument}"]
            condition = rng.choice([None, None, "h = 'a'", "id % 7 < 2 AND t IS NOT NULL", "t > '3'", "id < 0"])
            command += ["--if", condition] if condition else []
            selected.append(f'{call} FILTER ({condition or "true"}) AS "{name}"')
        keys = "".join(f"{column} NULLS FIRST, " for column in by)
        wanted = duckdb(f"SELECT {', '.join(selected)} FROM rows GROUP BY ALL ORDER BY {keys} 1")
        rounded = {"median": HALF_CENT, "quantile": HALF_CENT, "stddev": HALF_CENT, "sum": 0}
        compare(run(rng, command, encode([COLUMNS, *rows])), [*by, *functions], wanted, rounded)


{"tsv-sort": sort, "tsv-window": window, "groupcount": groupcount}[sys.argv[1]]()
