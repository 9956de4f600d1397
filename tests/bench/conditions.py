"""pipehouse against itself: fewer cores, packed files, more rows, little memory and a long history."""

import datetime
import os
import shutil
import subprocess
import sys
from pathlib import Path

from . import day, figures
from .measure import RUNS, median, race, run


def tour(name, settings="ODS=ods", launcher=""):
    return day.pipehouse("tour", name, settings, launcher, layer="ads")


def cores():
    """Two threads of one core would not be two cores."""
    siblings = "/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list"
    cpus = list({Path(siblings.format(cpu)).read_text(): cpu for cpu in os.sched_getaffinity(0)}.values())
    if len(cpus) < 2:
        print("  skipped: there is only one core", file=sys.stderr)
        return
    day.generate("tour")
    two = tour("two cores", launcher=f"taskset -c {cpus[0]},{cpus[1]}")
    two, one = race([two, tour("one core", launcher=f"taskset -c {cpus[0]}")])
    yield figures.speed("tour on two cores", two, [one], at_least=1.8)


def lzop():
    day.generate("tour")
    day.generate("tour", ods="packed")
    subprocess.run(["lzop", "--delete", *day.raw_files("packed")], check=True)
    plain, packed = race([tour("plain text"), tour("lzop", "ODS=packed")])
    yield figures.slowdown("tour from lzop", packed, plain, at_most=1.7)


def gzip():
    day.generate("tour")
    day.generate("tour", ods="packed")
    subprocess.run(["gzip", *day.raw_files("packed")], check=True)
    plain, packed = race([tour("plain text"), tour("gzip", "ODS=packed")])
    yield figures.slowdown("tour from gzip", packed, plain)


def compressed():
    """The rows of packed tables are not compared here."""
    day.generate("tour")
    packed = [tour(f"COMPRESS={name}", f"ODS=ods COMPRESS={name}")._replace(rows=None) for name in ["zstd", "lzo"]]
    plain, zstd, lzo = race([tour("plain text"), *packed])
    yield figures.slowdown("tour with COMPRESS=zstd", zstd, plain, at_most=1.7)
    yield figures.slowdown("tour with COMPRESS=lzo", lzo, plain)


def large():
    few, many = day.generate("tour", ods="few"), day.generate("tour", 10)
    work = f"tour, {many:,} rows"
    small, big = (tuple(day.raw_files(ods)) for ods in ["few", "ods"])
    usual, free, bounded = race(
        [
            tour(f"{few:,} rows", "ODS=few")._replace(rows=None, inputs=small),
            tour(f"{many:,} rows")._replace(inputs=big),
            tour("MEMORY=512M", "ODS=ods MEMORY=512M")._replace(inputs=big),
        ]
    )
    theirs = usual.cpu / few * 1e9
    for name, cost in [(work, free), (f"{work}, {bounded.name}", bounded)]:
        ours = cost.cpu / many * 1e9
        against = f"{theirs:.0f} ns, {usual.name}"
        yield figures.Figure(f"{name}: CPU a row", f"{ours:.0f} ns", against, ours / theirs, at_most=1.2)
    yield figures.memory(f"{work} in {bounded.seconds:.0f} s", bounded, 512, bounded.name)


def build_month(*subjects):
    """Gives the first of the 31 days, and a day's rows. Past days lose their raw files and DWD, to spare the disk."""
    rows = round(day.ROWS["tour"] * day.SCALE)
    dates = [datetime.date.fromisoformat(day.DAY) - datetime.timedelta(back) for back in range(30, -1, -1)]
    for date in dates:
        for spent in [*Path("ods").glob("*/day_id=*"), *Path("dwd").glob("*/day_id=*")]:
            shutil.rmtree(spent)
        subprocess.run(["generate", "ods", "tour", "1", str(rows), str(date), "1"], check=True)
        run(str(date), " && ".join(f"pipehouse {subject} WAREHOUSE=. DAY={date}" for subject in subjects))
    return dates[0], rows


def trips():
    """Both subjects start from the raw files."""
    _, rows = build_month("trips")
    turns = [
        [run(s, f"pipehouse {s} WAREHOUSE=. DAY={day.DAY} FORCE=1") for s in ["trips", "tour"]] for _ in range(RUNS)
    ]
    ours, usual = map(median, zip(*turns, strict=True))
    work = f"trips after 30 days, {rows:,} rows"
    yield figures.slowdown(work, ours, usual, at_most=2.5)
    bounded = run("MEMORY=512M", f"pipehouse trips WAREHOUSE=. DAY={day.DAY} FORCE=1 MEMORY=512M")
    yield figures.memory(f"{work} in {bounded.seconds:.0f} s", bounded, 512, bounded.name)


def idle():
    """Past days keep one hour of web logs, as each hour is three more partitions to build first."""
    days = max(2, round(365 * day.SCALE))
    first = datetime.date.fromisoformat(day.DAY) - datetime.timedelta(days - 1)
    for subject in ["tour", "mall", "web", "dims"]:
        subprocess.run(["generate", "ods", subject, "1", "240", str(first), str(days)], check=True)
    for hour in list(Path("ods/ods_web_log").glob("*/*")):
        if hour.parent.name != f"day={day.DAY}" and hour.name != "hour=12":
            shutil.rmtree(hour)
    run(f"building {days} days", f"pipehouse backfill WAREHOUSE=. FROM={first} TO={day.DAY}")

    def stored():
        return {file: file.stat().st_ctime_ns for file in Path().glob("???/**/_manifest")}

    before = stored()
    seconds = median(run("nothing to do", f"pipehouse daily WAREHOUSE=. DAY={day.DAY}") for _ in range(RUNS)).seconds
    if stored() != before:
        sys.exit("bench: a run with nothing to do has built something")
    yield figures.Figure(f"nothing to do, after {days} days: time", f"{seconds:.2f} s", "0.3 s", seconds, at_most=0.3)


def erase():
    """Each turn erases other subscribers."""
    rows = round(day.ROWS["tour"] * day.SCALE / 10)
    first = datetime.date.fromisoformat(day.DAY) - datetime.timedelta(29)
    subprocess.run(["generate", "ods", "tour", "1", str(rows), str(first), "30"], check=True)
    usual = run("building them", f"pipehouse backfill WAREHOUSE=. FROM={first} TO={day.DAY}")
    choose = "tsv-map --keep mdn --omit-header dim/dim_usertag_msk_m | sort -u | sed -n 1,1000p >ids"
    turns = []
    for _ in range(RUNS):
        subprocess.run(choose, shell=True, check=True)
        turns.append(run("erase", "pipehouse erase WAREHOUSE=. PEOPLE=ids"))
    yield figures.slowdown(f"erasing 1,000 ids from 30 days of {rows:,} rows", median(turns), usual, at_most=1)
