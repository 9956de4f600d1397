"""The ten group-by questions of the H2O db-benchmark, from text file to text file, beside DuckDB and Polars."""

import shlex
import statistics
import sys
from pathlib import Path
from typing import NamedTuple

from reference import sql

from . import day, figures
from .commands import duckdb
from .measure import Entrant, fingerprint, race

ROWS = 10_000_000
GROUPS = 100
TYPES = {
    **dict.fromkeys(["id1", "id2", "id3"], "TEXT"),
    **dict.fromkeys(["id4", "id5", "id6", "v1", "v2"], "INT"),
    "v3": "DOUBLE",
}


class Question(NamedTuple):
    by: str
    ours: str
    query: str


def grouped(by, options, aggregates, then=""):
    """Our rounded results get about as many decimals as the peers' doubles have."""
    ours = f"groupcount --by {by} {options} --scale 14 x.tsv {then}"
    return Question(by, ours, f"SELECT {by}, {aggregates} FROM x GROUP BY ALL")


QUESTIONS = [
    grouped("id1", "--sum v1", "sum(v1)"),
    grouped("id1,id2", "--sum v1", "sum(v1)"),
    grouped("id3", "--sum v1 --mean v3", "sum(v1), avg(v3)"),
    grouped("id4", "--mean v1 --mean v2 --mean v3", "avg(v1), avg(v2), avg(v3)"),
    grouped("id6", "--sum v1 --sum v2 --sum v3", "sum(v1), sum(v2), sum(v3)"),
    grouped("id4,id5", "--median v3 --stddev v3", "median(v3), stddev(v3)"),
    grouped("id3", "--max v1 --min v2", "max(v1) - min(v2)", "| tsv-map --calc 'span=max_v1 - min_v2' --keep id3,span"),
    Question(
        "id6",
        "tsv-window --by id6 --order v3:num:desc --top 2 x.tsv | tsv-map --keep id6,v3",
        "SELECT id6, unnest(max(v3, 2)) FROM x GROUP BY id6",
    ),
    grouped("id2,id4", "--correlation r=v1,v2", "corr(v1, v2) ** 2", "| tsv-map --calc 'r=r * r'"),
    grouped("id1,id2,id3,id4,id5,id6", "--sum v3 --count n", "sum(v3), count(*)"),
]


def make_table():
    """Writes x.tsv, the same each time, and says how many rows it has."""
    rows = round(ROWS * day.SCALE)
    many = max(rows // GROUPS, 1)
    sizes = {"id1": GROUPS, "id2": GROUPS, "id3": many, "id4": GROUPS, "id5": GROUPS, "id6": many, "v1": 5, "v2": 15}
    draws = (f"hash(hash(i, '{name}')) % {size}::UBIGINT + 1::UBIGINT AS {name}" for name, size in sizes.items())
    sql.query(f"""
        CREATE MACRO id(number, digits) AS 'id' || lpad(number::TEXT, digits, '0');
        COPY (SELECT * REPLACE (id(id1, 3) AS id1, id(id2, 3) AS id2, id(id3, 10) AS id3)
              FROM (SELECT {", ".join(draws)}, (hash(hash(i, 'v3')) % 100_000_000::UBIGINT)::INT * 0.000001 AS v3
                    FROM range({rows}) t(i))) TO 'x.tsv' (DELIMITER '\t')""")
    return rows


def answer(keys):
    """Doubles are not exact, so numbers are cut to six decimals, at a point that no simple fraction is near."""
    with open("out/rows", encoding="utf-8") as file:
        columns = {f"c{i}": "TEXT" if i < keys else "DOUBLE" for i in range(file.readline().count("\t") + 1)}
    values = [name if kind == "TEXT" else f"floor({name} * 1e6 + 1 / pi())" for name, kind in columns.items()]
    table = f"read_csv('out/rows', {sql.UNQUOTED}, header = true, auto_detect = false, columns = {columns})"
    return {"answer": fingerprint(f"SELECT {', '.join(values)} FROM {table}")}


def entrants(number, question):
    table = f"read_csv('x.tsv', {sql.UNQUOTED}, header = true, auto_detect = false, columns = {TYPES})"
    commands = {
        "pipehouse": f"{question.ours} >out/rows",
        "DuckDB": duckdb(f"WITH x AS (FROM {table}) {question.query}") + " >out/rows",
        "Polars": shlex.join([sys.executable, str(Path(__file__).with_name("h2o_polars.py")), str(number)]),
    }
    keys = question.by.count(",") + 1
    return [Entrant(name, words, lambda: answer(keys), peer=name != "pipehouse") for name, words in commands.items()]


def h2o():
    rows, ratios = make_table(), []
    for number, question in enumerate(QUESTIONS, 1):
        print(f" question {number}", file=sys.stderr)
        ours, *peers = race(entrants(number, question), synced=False)
        figure = figures.speed(f"H2O {number}, by {question.by}", ours, peers, at_least=1)
        ratios.append(figure.ratio)
        yield figure
    mean = statistics.geometric_mean(ratios)
    yield figures.Figure(f"H2O, {rows:,} rows: geometric mean", "", "the faster peer of each", mean, at_least=2)
