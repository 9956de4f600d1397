"""tsv-map --calc and tsv-where --test beside DuckDB, from file to file, on made-up order lines."""

import os
import shlex
import subprocess
from collections.abc import Iterator

from reference import sql

from . import commands, day, figures
from .measure import Entrant, race, run

ORDERS = """SELECT
    20000000 + i // 3 AS order_id,
    TIMESTAMP '2021-01-01' + to_seconds(hash(i, 1) % 31536000) AS time,
    (hash(i, 2) % 20000 * 0.01)::DECIMAL(9, 2) AS price,
    (hash(i, 3) % 24)::INT - 2 AS quantity,
    if(hash(i, 4) % 5 = 0, NULL, (hash(i, 5) % 40 * 0.01)::DECIMAL(3, 2)) AS discount,
    ['China', 'France', 'Japan', 'United Kingdom', 'Brazil'][1 + (hash(i, 6) % 5)::INT] AS country,
    '/shop/' || ['tea', 'books', '茶叶', 'Garden'][1 + (hash(i, 7) % 4)::INT] || '/' || hash(i, 8) % 99999 AS path
"""

# Each is written in the SQL that both programs read.
CALCULATIONS = {
    "money": {"total": "round(price * quantity * (1 - coalesce(discount, 0)), 2)"},
    "text": {
        "shop": "upper(split_part(path, '/', 3))",
        "label": "concat(substr(country, 1, 2), '-', lpad(order_id, 10, '0'))",
    },
    "dates": {
        "month": "month(time)",
        "shift": "CASE WHEN hour(time) BETWEEN 8 AND 19 THEN 'day' ELSE 'night' END",
    },
}
CONDITIONS = {
    "money": "price * quantity > 500 AND country IN ('China', 'Japan')",
    "text": "path LIKE '%/tea/%' OR length(country) > 6",
}
# The shape of TPC-H's first query.
CHAIN = """tsv-where --test "time <= date '2021-12-01'" orders.tsv --then tsv-map --calc 'total=price * quantity'
    --calc 'net=total * (1 - discount)' --then groupcount --by country --sum price --sum total --sum net --count n"""
CHAIN_QUERY = """SELECT country, sum(price), sum(price * quantity), sum(price * quantity * (1 - discount)), count(*)
    FROM {} WHERE time <= date '2021-12-01' GROUP BY ALL"""
TYPES = {"price": "DECIMAL(9, 2)", "quantity": "INT", "discount": "DECIMAL(3, 2)", "time": "TIMESTAMP"}


def make_orders(name: str, rows: int) -> None:
    query = f"{ORDERS} FROM range({rows}) AS numbers(i)"
    subprocess.run(f"{commands.duckdb(query)} >{name}", shell=True, check=True)


def read_orders(used: str) -> str:
    """DuckDB is spared the work of converting the columns that it only copies."""
    with open("orders.tsv", encoding="utf-8") as file:
        columns = {name: TYPES.get(name, "TEXT") if name in used else "TEXT" for name in file.readline().split()}
    options = rf"{sql.UNQUOTED}, nullstr = '\N', header = true, auto_detect = false"
    return f"read_csv('orders.tsv', {options}, columns = {columns})"


def compare(work: str, words: list[str], query: str) -> Iterator[figures.Figure]:
    command = shlex.join(words)
    entrants = [
        Entrant("pipehouse", f"{command} orders.tsv >out/rows", commands.lines),
        Entrant("DuckDB", f"{commands.duckdb(query)} >out/rows", commands.lines, peer=True),
    ]
    ours, peer = race(entrants, synced=False)
    yield figures.speed(work, ours, [peer], at_least=2)
    tenth = run("a tenth of the rows", f"{command} tenth.tsv >rows")
    os.remove("rows")
    yield figures.memory(work, ours, 2 * max(tenth.mib, 1), "twice that for a tenth of the rows")


def expressions() -> Iterator[figures.Figure]:
    rows = round(10_000_000 * day.SCALE)
    make_orders("orders.tsv", rows)
    make_orders("tenth.tsv", rows // 10)
    for kind, columns in CALCULATIONS.items():
        words = ["tsv-map", *(f"--calc={name}={text}" for name, text in columns.items())]
        selected = ", ".join(columns.values())
        query = f"SELECT *, {selected} FROM {read_orders(selected)}"
        yield from compare(f"--calc of {kind}, {rows:,} rows", words, query)
    for kind, text in CONDITIONS.items():
        query = f"FROM {read_orders(text)} WHERE {text}"
        yield from compare(f"--test of {kind}, {rows:,} rows", ["tsv-where", "--test", text], query)
    query = CHAIN_QUERY.format(read_orders(CHAIN_QUERY))
    entrants = [
        Entrant("pipehouse", f"{' '.join(CHAIN.split())} >out/rows", commands.lines),
        Entrant("DuckDB", f"{commands.duckdb(query)} >out/rows", commands.lines, peer=True),
    ]
    ours, peer = race(entrants, synced=False)
    yield figures.speed(f"three filters with --then, {rows:,} rows", ours, [peer], at_least=2)
