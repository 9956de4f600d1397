"""A day's build of each subject against engines that write the same tables, as text or as Parquet."""

from . import day, figures
from .measure import Entrant, race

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
    return against_engines("tour", 5, map(day.polars, FORMS))


def mall():
    return against_engines("mall", 7)


def web():
    return against_engines("web", 6)
