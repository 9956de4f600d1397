"""Builds three generated days, across a month's end, and holds every table against the SQL reference.

Run by `make test-reference`. SEED in the environment gives other data.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
from itertools import groupby
from pathlib import Path

from reference import edges, sql

DAYS = ["2018-04-30", "2018-05-01", "2018-05-02"]
GROWTH_DAYS = [DAYS[0], *(f"2018-05-{day:02}" for day in range(1, 11))]  # it looks a week back
ROWS = {"tour": 30000, "mall": 3000, "growth": 3000, "web": 10000, "dims": 1}


def build(subject):
    seed = os.environ.get("SEED", "1")
    source, days = sql.RESTS_ON.get(subject, subject), GROWTH_DAYS if subject == "growth" else DAYS
    subprocess.run(["generate", "ods", source, seed, str(ROWS[subject]), days[0], str(len(days))], check=True)
    edges.plant(source)
    for day in [DAYS[0], "2028-01-01"] if subject == "dims" else days:
        words = ["pipehouse", subject, "WAREHOUSE=.", f"DAY={day}"]
        done = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
        if done.returncode:
            sys.exit(f"{done.stdout}failed: {' '.join(words)}")


def in_order(table, rows):
    def order(row):
        if table == "ads_web_log":
            return int(row["rank"]), row["shop"]
        return [(value is not None, value or "") for value in row.values()]

    partitions = (list(part) for _, part in groupby(rows, lambda row: [row.get(k) for k in (*sql.DAY_KEYS, "hour")]))
    return all(part == sorted(part, key=order) for part in partitions)


def faults(table):
    ours, theirs = sql.built(".", table), sql.written("out", table, "parquet")
    [found] = sql.query(f"""
        CREATE TABLE ours AS {ours};
        CREATE TABLE theirs AS {theirs};
        SELECT (SELECT 'no rows' FROM theirs HAVING count(*) = 0) AS "the reference",
               (SELECT list(column_name) FROM (DESCRIBE ours)) AS columns,
               (SELECT list(column_name) FROM (DESCRIBE theirs)) AS wanted,
               (SELECT any_value(r) FROM (FROM theirs EXCEPT ALL FROM ours) r) AS "a missing row",
               (SELECT any_value(r) FROM (FROM ours EXCEPT ALL FROM theirs) r) AS "an extra row" """)
    if found["columns"] == found["wanted"]:
        del found["columns"], found["wanted"]
    found["out of order"] = table.startswith("ads_") and not in_order(table, sql.query(ours))
    return [f"{what}: {value}" for what, value in found.items() if value]


def main():
    passed = failed = 0
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("out").mkdir()
        for subject in ROWS:
            build(subject)
            sql.query(sql.script(subject, "parquet"))
            for table in sql.tables(subject):
                found = faults(table)
                print(f"{'not ok' if found else 'ok'} {table}", *found, sep="\n    ", flush=True)
                passed, failed = passed + (not found), failed + bool(found)
    print(f"{passed} passed, {failed} failed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
