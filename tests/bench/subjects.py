"""A day's build of each subject against engines that write the same tables, as text or as Parquet."""

from . import day, figures
from .measure import race

FORMS = ["tsv", "parquet"]


def against_engines(subject, at_least, more_peers=()):
    work = f"{subject}, {day.generate(subject):,} rows"
    ours, *peers = race([day.pipehouse(subject), *(day.duckdb(subject, form) for form in FORMS), *more_peers])
    leanest = min(peers, key=lambda cost: cost.mib)
    return [figures.speed(work, ours, peers, at_least), figures.memory(work, ours, leanest.mib, leanest.name)]


def tour():
    return against_engines("tour", 4, map(day.polars, FORMS))


def mall():
    return against_engines("mall", 5)


def web():
    return against_engines("web", 5)
