"""Sorting, windows and medians from file to file, also in little memory; and the growth subject."""

import shutil
import subprocess
from datetime import date, timedelta
from pathlib import Path

from . import day, figures, measure
from .commands import duckdb, lines, make_tables, read_tsv
from .measure import RUNS, Entrant, fingerprint, race, run

SMALL_MIB = 256


def against(work, ours, peers):
    """The peers have all the memory they like, also in the race with our small run."""
    entrants = [
        Entrant("pipehouse", f"{ours} >out/rows", lines),
        Entrant(f"pipehouse in {SMALL_MIB}M", f"{ours} --memory {SMALL_MIB}M >out/rows", lines),
        *(Entrant(name, f"{words} >out/rows", lines, peer=True) for name, words in peers.items()),
    ]
    free, small, *others = race(entrants, synced=False)
    yield figures.speed(work, free, others, at_least=2)
    yield figures.speed(f"{work}, in {SMALL_MIB}M", small, others, at_least=2)
    yield figures.memory(f"{work}, in {SMALL_MIB}M", small, SMALL_MIB, "the limit")


def signals():
    """Writes signals.tsv, and returns its size in words and a query that reads it."""
    rows = make_tables(share=1)
    return f"{rows:,} rows", read_tsv("signals.tsv")


def sort():
    size, table = signals()
    gnu = r"""(head -n 1 signals.tsv && tail -n +2 signals.tsv | sort -s -t "$(printf '\t')" -k 1,2 -S 25%)"""
    peers = {"DuckDB": duckdb(f"FROM {table} ORDER BY mdn, start_time"), "GNU sort": gnu}
    yield from against(f"tsv-sort, {size}", "tsv-sort --by mdn,start_time signals.tsv", peers)


def window():
    """The order has the columns that the functions read, so that ties cannot change the rows."""
    size, table = signals()
    order = "start_time,county_id,biz_type"
    ours = f"tsv-window --by mdn --order {order} --rank n --lag county_id --running-sum biz_type signals.tsv"
    query = f"""
        SELECT *, rank() OVER w, lag(county_id) OVER w, sum(biz_type) OVER (w ROWS UNBOUNDED PRECEDING)
        FROM {table} WINDOW w AS (PARTITION BY mdn ORDER BY {order})"""
    yield from against(f"tsv-window, {size}", ours, {"DuckDB": duckdb(query)})


def median():
    size, table = signals()
    for key in ["county_id", "mdn"]:
        keys = fingerprint(f"SELECT DISTINCT {key} FROM {table}")["rows"]
        ours = f"groupcount --by {key} --median longi --scale 5 signals.tsv"
        query = f"SELECT {key}, median(longi::DECIMAL(9, 5)) FROM {table} GROUP BY ALL"
        yield from against(f"groupcount --median, {size}, {keys:,} keys", ours, {"DuckDB": duckdb(query)})


def growth():
    """The last day of eight, so that there is a week of devices to carry."""
    rows, days = round(day.ROWS["mall"] * day.SCALE), 8
    last = date.fromisoformat(day.DAY)
    first = last - timedelta(days - 1)
    subprocess.run(["generate", "ods", "mall", "1", str(rows), str(first), str(days)], check=True)

    def build(subject, until):
        return run(f"{subject}, {until}", f"pipehouse {subject} WAREHOUSE=out ODS=ods DAY={until}", synced=True)

    build("mall", last - timedelta(1))
    build("growth", last - timedelta(1))
    costs = []
    for _ in range(RUNS):
        costs.append([build("mall", last), build("growth", last)])
        for partition in Path("out").glob(f"*/*/dt={last}"):
            shutil.rmtree(partition)
    mall, ours = map(measure.median, zip(*costs, strict=True))
    yield figures.slowdown(f"growth, {rows:,} rows a day", ours, mall, at_most=0.25)
