"""holes.py RUNS WEEKS ROWS: drops random hours, cities and feeds from generated signalling, after a whole first week.

At least 95% of the holes that take a tenth or more of a day must be flagged, and at most 1% of the whole days.
"""

import shutil
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

from streams import seeds

RUNS, WEEKS, ROWS = map(int, sys.argv[1:])
GENERATE = Path(shutil.which("pipehouse")).resolve().parents[1] / "libexec" / "generate"
TABLE = "dwd_res_regn_mergelocation_msk_d"
FEEDS = ["ods_oidd", "ods_wcdr", "ods_ddr", "ods_dpi"]


def hour_and_city(row):
    fields = [*row.split(b"\t", 3), b"", b""]
    return fields[1][8:10], fields[2][:5]


def damage(rng, day):
    """Returns the share of the day's rows that it dropped."""
    paths = sorted(Path("w/ods").glob(f"*/day_id={day:%Y%m%d}/*"))
    files = {file: file.read_bytes().splitlines(True) for file in paths}
    rows = [row for lines in files.values() for row in lines]
    kinds = rng.sample(["hours", "cities", "feeds"], rng.choice([1, 1, 2]))
    start = rng.randrange(22)
    hours = rng.choice([range(start, rng.randint(start + 1, 24)), rng.sample(range(24), rng.randint(1, 12))])
    hours = {b"%02d" % hour for hour in hours}
    cities = {hour_and_city(row)[1] for row in rng.sample(rows, rng.randint(1, 3))}
    feeds = rng.sample(FEEDS, rng.randint(1, 2))

    def is_kept(row):
        hour, city = hour_and_city(row)
        return ("hours" in kinds and hour not in hours) or ("cities" in kinds and city not in cities)

    dropped = 0
    for file, lines in files.items():
        if "feeds" not in kinds or file.parts[2] in feeds:
            kept = list(filter(is_kept, lines))
            dropped += len(lines) - len(kept)
            file.write_bytes(b"".join(kept))
    return dropped / len(rows)


whole, large = [], []
for rng in seeds(RUNS):
    shutil.rmtree("w", ignore_errors=True)
    first = date(2021, 1, 1) + timedelta(rng.randrange(365))
    days = [first + timedelta(n) for n in range(7 * WEEKS)]
    subprocess.run([GENERATE, "w/ods", "tour", *map(str, [rng.randrange(10**6), ROWS, first, len(days)])], check=True)
    lost = {day: damage(rng, day) for day in days[7:] if rng.random() < 0.5}
    settings = ["WAREHOUSE=w", f"TABLE={TABLE}", f"FROM={first}", f"TO={days[-1]}", "MAX_REJECTS=100"]
    said = subprocess.run(["pipehouse", "backfill", *settings], capture_output=True, text=True, check=True).stderr
    for day in days:
        is_flagged = f"{TABLE}/day_id={day:%Y%m%d} is incomplete" in said
        if day not in lost:
            whole.append(is_flagged)
        elif lost[day] >= 0.1:
            large.append(is_flagged)

print(f"flagged {sum(large)} of {len(large)} large holes, and {sum(whole)} of {len(whole)} whole days")
assert large and sum(large) >= 0.95 * len(large)
assert sum(whole) <= 0.01 * len(whole)
