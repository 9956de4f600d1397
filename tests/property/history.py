"""history.py RUNS STEPS: random housekeeping on a warehouse of every cumulative subject.

The model is a second folder of raw data that keeps all that was ever validly delivered. After each step the days are
built, and every stored ADS partition must equal that of a clean build of the model; or else the build has failed, and
named a partition of that day or an earlier one.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from streams import seeds

DAYS = [f"2018-05-0{n}" for n in range(1, 8)]
RUNS, STEPS = map(int, sys.argv[1:])
GENERATE = Path(shutil.which("pipehouse")).resolve().parents[1] / "libexec" / "generate"


def of_day(folder, day):
    return sorted(path for key in (day, day.replace("-", "")) for path in Path(folder).glob(f"*/*={key}"))


def days_named(text):
    return ["-".join(day) for day in re.findall(r"=(2018)-?(05)-?(0\d)", text)]


def figures(warehouse):
    return {file.relative_to(warehouse): file.read_bytes() for file in Path(warehouse).glob("ads/*/*/part*")}


class World:
    def __init__(self, rng):
        self.rng, self.days, self.log = rng, [], []
        for folder in ("w", "clean"):
            shutil.rmtree(folder, ignore_errors=True)
            shutil.copytree("source0/ods_usertag", f"{folder}/ods/ods_usertag")

    def words(self, target, warehouse="w", settings=()):
        days = [f"FROM={DAYS[0]}", f"TO={self.days[-1]}"] if target == "backfill" else [f"DAY={self.days[-1]}"]
        return ["pipehouse", target, f"WAREHOUSE={warehouse}", "MAX_REJECTS=100%", *days, *settings]

    def run(self, *arguments):
        return subprocess.run(self.words(*arguments), capture_output=True, text=True, check=False)

    def copy(self, partition):
        for warehouse in ("w", "clean"):
            shutil.copytree(partition, Path(warehouse, "ods", *partition.parts[1:]), dirs_exist_ok=True)

    def deliver(self):
        if len(self.days) < len(DAYS):
            self.days.append(DAYS[len(self.days)])
            for partition in of_day("source0", self.days[-1]):
                self.copy(partition)

    def correct(self):
        """Only a day that still has all its raw data can be corrected."""
        day = self.rng.choice(self.days)
        if len(of_day("w/ods", day)) == len(of_day("source0", day)):
            partition = self.rng.choice(of_day(f"source{self.rng.randrange(2)}", day))
            self.copy(partition)
            return partition

    def delete(self):
        day = self.rng.choice(self.days)
        layers = self.rng.sample(["ods", "dwd", "dwm", "dws", "dim", "ads"], self.rng.randint(1, 6))
        share = self.rng.choice([0.3, 1])
        for layer in layers:
            for partition in of_day(f"w/{layer}", day):
                if self.rng.random() < share:
                    shutil.rmtree(partition)
        return day, layers, share

    def damage(self):
        files = sorted(Path("w").glob("[ad]??/*/*=2018*/[p_][am]*"))
        file = self.rng.choice(files)
        text, kind = file.read_bytes(), self.rng.choice(["cut", "edit", "remove", "copy"])
        if kind == "remove":
            file.unlink()
        elif kind == "copy":
            (file.parent / "part-00000.tsv.bak").write_bytes(text)
        else:
            file.write_bytes(text[: len(text) // 2] if kind == "cut" else text[:-2] + b"#\n")
        return kind, file

    def prune(self):
        settings = [f"KEEP_RAW_DAYS={self.rng.randint(1, 3)}", f"KEEP_DETAIL_DAYS={self.rng.randint(1, 3)}"]
        if self.rng.random() < 0.3:
            self.kill_soon(self.words("prune", "w", settings), 0.2)
        else:
            assert self.run("prune", "w", settings).returncode == 0
        return settings

    def kill(self):
        what = self.rng.choice([self.deliver, self.correct])()
        self.kill_soon(self.words("backfill"), 0.5)
        return what

    def kill_soon(self, words, seconds):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(words, start_new_session=True, **quiet)
        time.sleep(self.rng.uniform(0, seconds))
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def step(self, action):
        self.log.append((action.__name__, action()))
        built = self.run("backfill", "w", self.rng.choice([[], ["ALLOW_MISSING=1"]]))
        assert self.run("backfill", "clean").returncode == 0
        ours, theirs = figures("w"), figures("clean")
        wrong = [path for path in theirs if ours.get(path) != theirs[path] and path.name == "part-00000.tsv"]
        assert built.returncode in (0, 1), built.stderr
        if wrong:
            first = min(days_named(" ".join(map(str, wrong))))
            failed = built.stderr.partition("These failed:")[2]
            assert min(days_named(failed), default="~") <= first, (self.log, wrong, built.stderr)
        return built.returncode == 0


for number in range(2):
    for subject, rows in [("tour", 200), ("mall", 20)]:
        subprocess.run([GENERATE, f"source{number}", subject, str(number), str(rows), DAYS[0], "7"], check=True)

complete = 0
for rng in seeds(RUNS):
    world = World(rng)
    world.deliver()
    world.deliver()
    assert world.step(world.deliver)
    actions = [world.deliver, world.correct, world.delete, world.delete, world.damage, world.prune, world.kill]
    for _ in range(STEPS):
        complete += world.step(rng.choice(actions))
print(f"{complete} of {RUNS * STEPS} builds were complete")
assert complete, "every build failed"
