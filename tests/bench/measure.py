"""Runs commands side by side and tells what each costs. A command writes into the folder out."""

import os
import shutil
import signal
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from reference import sql

RUNS = int(os.environ.get("RUNS") or 3)
SAMPLE_SECONDS = 0.02
OUTRUN = 1.5  # a peer that takes this many times as long as another is not run again


class Entrant(NamedTuple):
    name: str
    command: str
    rows: Callable[[], dict] | None  # the fingerprints of what it has written, by table
    peer: bool = False
    inputs: tuple[Path, ...] = ()  # read before each run, if the others may push them out of the cache


class Cost(NamedTuple):
    name: str
    seconds: float
    cpu: float
    mib: float


def fingerprint(query):
    """Stands for a query's rows, in any order."""
    return sql.query(f"SELECT count(*) AS rows, sum(hash(*COLUMNS(*))) AS hash FROM ({query})")[0]


def session_mib(session):
    """The memory of a session's processes. Mapped files do not count: they are the page cache's."""
    pages = 0
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError):  # it has just ended
            if os.getsid(int(pid)) == session:
                _, resident, mapped, *_ = Path(f"/proc/{pid}/statm").read_bytes().split()
                pages += int(resident) - int(mapped)
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def run(name, command, synced=False):
    """If `synced`, the clock runs until all that was written is on disk."""
    os.sync()
    start, samples, ended = time.monotonic(), [0], threading.Event()
    with open("log", "wb") as log:
        child = subprocess.Popen(command, shell=True, stdout=log, stderr=log, start_new_session=True)

    def sample():
        while not ended.wait(SAMPLE_SECONDS):
            samples.append(session_mib(child.pid))

    try:
        threading.Thread(target=sample).start()
        _, child.returncode, usage = os.wait4(child.pid, 0)
    except KeyboardInterrupt:  # which a session of its own does not hear
        os.killpg(child.pid, signal.SIGTERM)
        child.wait()
        raise
    finally:
        ended.set()
    if child.returncode:
        sys.exit(f"{Path('log').read_text(errors='replace')}bench: failed: {command}")
    if synced:
        os.sync()
    cost = Cost(name, time.monotonic() - start, usage.ru_utime + usage.ru_stime, max(samples))
    print(f"  {name:28}{cost.seconds:8.2f} s{cost.cpu:8.2f} s CPU{cost.mib:7.0f} MiB", file=sys.stderr)
    return cost


def median(costs):
    """The median times and the greatest memory of several runs."""
    names, seconds, cpu, mib = zip(*costs, strict=True)
    return Cost(names[0], statistics.median(seconds), statistics.median(cpu), max(mib))


def race(entrants, synced=True, runs=RUNS):
    """Each entrant's median cost. They take turns, and must give the rows of the first, if they give any."""
    costs = {entrant: [] for entrant in entrants}
    wanted = None
    for turn in range(runs):
        for entrant in entrants:
            shutil.rmtree("out", ignore_errors=True)
            os.mkdir("out")
            if entrant.inputs:
                subprocess.run(["cat", *entrant.inputs], stdout=subprocess.DEVNULL, check=True)
            costs[entrant].append(run(entrant.name, entrant.command, synced))
            if turn == 0 and entrant.rows:
                got = entrant.rows()
                wanted = wanted or got
                if wrong := {table: (got[table], wanted[table]) for table in wanted if got[table] != wanted[table]}:
                    sys.exit(f"bench: {entrant.name} and {entrants[0].name} give different rows: {wrong}")
        best = min((costs[e][0].seconds for e in entrants if e.peer), default=0)
        entrants = [e for e in entrants if not e.peer or costs[e][0].seconds <= OUTRUN * best]
    shutil.rmtree("out")
    return [median(results) for results in costs.values()]
