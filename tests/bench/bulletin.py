"""A month's bulletin against the build of one of its days."""

from . import day, figures
from .conditions import build_month
from .measure import RUNS, median, run


def bulletin():
    """The day is built from its raw files, with only the tables that a bulletin reads."""
    first, rows = build_month("trips", "bureau")
    build = f"pipehouse trips WAREHOUSE=. DAY={day.DAY} FORCE=1 && pipehouse bureau WAREHOUSE=. DAY={day.DAY}"
    write = f"pipehouse bulletin WAREHOUSE=. FROM={first} TO={day.DAY} OUT=bulletin.xlsx"
    turns = [[run("the workbook", write), run("one day's trips", build)] for _ in range(RUNS)]
    ours, usual = map(median, zip(*turns, strict=True))
    yield figures.slowdown(f"bulletin of 31 days, {rows:,} rows each", ours, usual, at_most=1)
