"""stress.py ROUNDS: loads, deliveries, builds and prunes at once, ended by TERM or KILL at seeded moments.

Every file has a shop of its own, so the rankings tell which files were counted, and how often.
"""

import datetime
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from streams import seeds

FIRST = datetime.date(2021, 6, 1)
ROUNDS_A_WAREHOUSE = 10


def start(*words, warehouse="w"):
    command = ["pipehouse", *words, f"WAREHOUSE={warehouse}"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, **quiet, start_new_session=True)


def run(*words, warehouse="w"):
    process = start(*words, warehouse=warehouse)
    said = process.communicate()[1]
    assert process.returncode == 0, (words, said)


def hour_of(day, root="w/ods"):
    return Path(root, f"ods_web_log/day={day}/hour=09")


def shops(files):
    return Counter(line.split("/")[-1] for file in files for line in file.read_text().splitlines())


def raw_files(day):
    return [file for file in hour_of(day).glob("[!.]*") if file.suffix != ".tmp"]


def counted(day):
    table = Path(f"w/ads/ads_web_log/day={day}/hour=09/part-00000.tsv")
    rows = table.read_text().splitlines()[1:] if table.exists() else []
    return Counter({row.split("\t")[0]: int(row.split("\t")[1]) for row in rows})


class World:
    def __init__(self):
        for folder in ["w", "clean"]:
            shutil.rmtree(folder, ignore_errors=True)
        self.days = []
        self.given = {}  # for each day, the files that the warehouse has accepted

    def deliver(self, day, name):
        """As a feed does. If prune has just removed the empty folder, the feed hears of it."""
        unfinished = hour_of(day) / f"{name}.tmp"
        with suppress(FileNotFoundError):
            hour_of(day).mkdir(parents=True, exist_ok=True)
            unfinished.write_text(f"/shop/{name}\n")
        if unfinished.exists():
            unfinished.rename(hour_of(day) / name)
            self.given[day].add(name)

    def feed(self, plan):
        for pause, day, name in plan:
            time.sleep(pause)
            self.deliver(day, name)

    def start_load(self, day, name):
        names = {f"{name}-{part}" for part in range(3)}
        shutil.rmtree(name[-1], ignore_errors=True)
        os.mkdir(name[-1])
        for each in names:
            Path(name[-1], each).write_text(f"/shop/{each}\n")
        return start("load", "TABLE=ods_web_log", f"SOURCE={name[-1]}", f"DAY={day}", "HOUR=9"), day, names

    def check_load(self, process, day, names):
        """A load that was ended is there whole or not at all."""
        there = names & set(shops(raw_files(day)) | counted(day))
        assert there == names or (not there and process.returncode), (names, there)
        self.given[day] |= there

    def play(self, number, rng):
        today = str(FIRST + datetime.timedelta(len(self.days)))
        self.days.append(today)
        self.given[today] = set()
        self.deliver(today, f"first{number}")
        recent = self.days[-3:]  # the first of these is being pruned
        plan = [(rng.uniform(0, 0.03), rng.choice(recent), f"feed{number}-{i}") for i in range(6)]
        feed = threading.Thread(target=self.feed, args=[plan])
        feed.start()
        loads = [self.start_load(rng.choice(recent), f"load{number}{letter}") for letter in "ab"]
        prune = ["prune", f"DAY={today}", "KEEP_RAW_DAYS=1", "KEEP_DETAIL_DAYS=1"]
        processes = [start("daily", f"DAY={today}"), start(*prune), *(load[0] for load in loads)]
        for process in rng.sample(processes, rng.randint(1, 4)):
            time.sleep(rng.expovariate(40))
            end(process, rng)
        feed.join()
        for process in processes:
            said = process.communicate()[1]
            assert process.returncode <= 0, said
        run("daily", f"DAY={today}")
        for load in loads:
            self.check_load(*load)
        for day in recent:
            assert set(shops(raw_files(day)) | counted(day)) == self.given[day], day
        if rng.random() < 0.5:
            run(*prune)

    def compare_with_clean_build(self):
        """A file that came after its day was pruned is kept, but not counted: it is put back first."""
        for day, names in self.given.items():
            is_behind = set(counted(day)) != names
            for root in ["clean/ods", *["w/ods"] * is_behind]:
                hour_of(day, root).mkdir(parents=True, exist_ok=True)
                for name in names - {file.name for file in hour_of(day, root).iterdir()}:
                    assert root == "clean/ods" or name in counted(day), name
                    (hour_of(day, root) / name).write_text(f"/shop/{name}\n")
        for warehouse in ["w", "clean"]:
            run("daily", f"DAY={self.days[-1]}", warehouse=warehouse)
        run("verify")
        subprocess.run(["diff", "-r", "w/ads", "clean/ads"], check=True)
        assert os.listdir("w/ods") == ["ods_web_log"] and not os.listdir("w/.tmp")


def end(process, rng):
    way = rng.choice(["term", "term", "kill", "kill all"])
    if way == "kill all":
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    else:
        process.send_signal(signal.SIGTERM if way == "term" else signal.SIGKILL)
    if way == "term":
        process.wait()
        with suppress(ProcessLookupError):
            os.killpg(process.pid, 0)
            raise AssertionError("a process has outlived pipehouse")


for number, rng in enumerate(seeds(int(sys.argv[1]))):
    if number % ROUNDS_A_WAREHOUSE == 0:
        world = World()
    world.play(number, rng)
    if number % ROUNDS_A_WAREHOUSE == ROUNDS_A_WAREHOUSE - 1:
        world.compare_with_clean_build()
