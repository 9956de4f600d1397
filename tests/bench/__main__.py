"""make bench [PARTS='tour join ...'] [SCALE=1] [RUNS=3]: prints a table of ratios, each beside its bar.

Each run is shown on standard error as it ends. The status is 1 if a command fails or two give
different rows; a missed bar is only marked. The argument is a folder on disk to work in.
"""

import contextlib
import os
import re
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from . import bulletin, commands, conditions, day, expressions, feeds, figures, h2o, measure, shapes, subjects, verbs

PARTS = {
    part.__name__: part
    for part in [
        *(subjects.tour, subjects.daily, subjects.mall, subjects.web, subjects.models),
        *(commands.groupcount, commands.join, commands.jsonflat, expressions.expressions),
        *(verbs.sort, verbs.window, verbs.median, verbs.growth, h2o.h2o),
        *(feeds.zonefind, feeds.stations),
        *(conditions.cores, conditions.lzop, conditions.gzip, conditions.compressed),
        *(shapes.shapes, conditions.large),
        *(conditions.trips, conditions.idle, conditions.erase, bulletin.bulletin),
    ]
}


def output(*words):
    return subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True).stdout


def setting(folder):
    processor = re.search(r"Model name: *(.*)", output("lscpu"))[1]
    gib = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    files = output("df", "--output=fstype", folder).split()[-1]
    programs = {"DuckDB": "duckdb", "tsv-utils": "tsv-join", "Miller": "mlr", "datamash": "datamash", "jq": "jq"}
    versions = [
        name + " " + re.search(r"\d[\d.]+", output(program, "--version"))[0] for name, program in programs.items()
    ]
    return (
        f"{processor}, {len(os.sched_getaffinity(0))} CPUs, {gib:.0f} GiB, {files}, Linux {os.uname().release}\n"
        f"Polars {version('polars')}, {', '.join(versions)}\n"
        f"Scale {day.SCALE:g}, the median of {measure.RUNS}"
    )


def main(folder):
    names = os.environ.get("PARTS", "").split() or list(PARTS)
    if not set(names) <= set(PARTS):
        sys.exit(f"bench: PARTS takes some of: {' '.join(PARTS)}")
    os.environ["LC_ALL"] = "C"
    heading, results = setting(folder), []
    try:
        for name in names:
            print(name, file=sys.stderr)
            with tempfile.TemporaryDirectory(prefix="bench.", dir=folder) as work, contextlib.chdir(work):
                os.environ["TMPDIR"] = work
                results.extend(PARTS[name]())
    finally:  # a part that fails should not cost the figures of those before it
        if results:
            print(f"\n{heading}\n\n{figures.table(results)}")


main(Path(sys.argv[1]).resolve())
