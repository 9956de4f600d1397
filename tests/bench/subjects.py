"""A day's build of each subject against engines that write the same tables, as text or as Parquet."""

import subprocess
from pathlib import Path

from reference import sql

from . import day, figures
from .measure import Entrant, fingerprint, race

FORMS = ["tsv", "parquet"]


def against_engines(subject, at_least, more_peers=()):
    work = f"{subject}, {day.generate(subject):,} rows"
    copy = Entrant("a synced copy", "find ods -type f -exec cat {} + >out/copy", rows=None)
    ours, floor, *peers = race([day.pipehouse(subject), copy, *(day.duckdb(subject, f) for f in FORMS), *more_peers])
    leanest = min(peers, key=lambda cost: cost.mib)
    yield figures.speed(work, ours, peers, at_least)
    yield figures.slowdown(work, ours, floor)
    yield figures.memory(work, ours, leanest.mib, leanest.name)


def tour():
    return against_engines("tour", 6, map(day.polars, FORMS))


def daily():
    """All that is built of signalling each night, with a key. The peer makes only tour."""
    work = f"tour, trips and a key, {day.generate('tour'):,} rows"
    Path("key").write_text("a key for the benchmark\n")
    night = Entrant("pipehouse", f"pipehouse daily WAREHOUSE=out DAY={day.DAY} ODS=ods MASK_KEY_FILE=key", rows=None)
    ours, peer = race([night, day.polars("tsv")])
    yield figures.speed(work, ours, [peer], at_least=2)
    yield figures.memory(work, ours, 400, "the goal")


def mall():
    return against_engines("mall", 9)


def web():
    return against_engines("web", 8)


def models():
    """The subject growth, built in and as .sql files. Each builds four days, in a copy of a warehouse that has mall.

    Neither builds the tables of mall again, so with ENGINE=spark the figure shows what growth alone sends there.
    """
    folder = Path(__file__).parents[1] / "models"
    rows = round(day.ROWS["mall"] * day.SCALE)
    days = "FROM=2018-05-03 TO=2018-05-06 ODS=ods"
    subprocess.run(["generate", "ods", "mall", "1", str(rows), day.DAY, "4"], check=True)
    subprocess.run(f"pipehouse mall WAREHOUSE=mall {days}", shell=True, check=True, stdout=subprocess.DEVNULL)

    def built():
        return {file.stem: fingerprint(sql.built("out", file.stem)) for file in folder.glob("*/*.sql")}

    for engine in ["local", "spark"]:
        build = f"cp -al mall/. out && pipehouse {{}} WAREHOUSE=out {days} ENGINE={engine}"
        as_sql = Entrant("SQL", build.format(f"metrics PIPELINES={folder} SUBJECTS=metrics,mall"), built)
        ours, usual = race([as_sql, Entrant("built in", build.format("growth"), built)])
        work = f"growth in SQL, {engine}, 4 days of {rows:,} rows: CPU"
        against = f"{usual.cpu:.2f} s, built in"
        yield figures.Figure(work, f"{ours.cpu:.2f} s", against, ours.cpu / usual.cpu, at_most=1.3)
