"""hive_kills.py: kills a statement at seeded moments while it replaces the partitions of two tables.

Every other time, the moment is soon after its journal has appeared, when only some partitions have been swapped.
"""

import os
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from streams import seeds

KEYS = 6


def hive(sql):
    return subprocess.run(["pipehouse", "hive", "-e", sql], stdout=subprocess.PIPE, text=True, check=True).stdout


def start(version):
    """Each version overwrites most of the partitions of a, makes a new one, and adds to those of b."""
    sql = f"""FROM source INSERT OVERWRITE TABLE a PARTITION (k) SELECT {version}, k + {version}
        INSERT INTO b PARTITION (k) SELECT {version}, k"""
    return subprocess.Popen(["pipehouse", "hive", "-e", sql], start_new_session=True)


def expected(versions):
    a = {k + version: version for version in versions for k in range(KEYS)}
    b = [f"b\t{version}\t{k}" for version in versions for k in range(KEYS)]
    return sorted([f"a\t{version}\t{k}" for k, version in a.items()] + b)


def has_journal():
    with suppress(FileNotFoundError):
        return any(Path("warehouse/hive/.work").glob("*/journal"))
    return False


hive(f"""CREATE TABLE source AS SELECT explode(array({",".join(map(str, range(KEYS)))})) AS k;
    CREATE TABLE a (version INT) PARTITIONED BY (k INT); CREATE TABLE b LIKE a""")
began = time.monotonic()
assert start(0).wait() == 0
length = time.monotonic() - began

done, half_made, undone = [0], 0, 0
for version, rng in enumerate(seeds(10), 1):
    job = start(version)
    while version % 2 and job.poll() is None and not has_journal():
        pass
    time.sleep(rng.uniform(0, length / 20 if version % 2 else length))
    with suppress(ProcessLookupError):
        os.killpg(job.pid, signal.SIGKILL)
    job.wait()
    half_made += has_journal()
    rows = sorted(hive("SELECT 'a', * FROM a UNION ALL SELECT 'b', * FROM b").splitlines())
    if rows == expected(done) and job.returncode:
        undone += 1
    else:
        done.append(version)
    assert rows == expected(done), f"version {version} left the tables neither as before nor as after"

subprocess.run(["pipehouse", "verify"], check=True)
assert not list(Path("warehouse/hive").glob("**/.work/*")), "work was left behind"
print(f"{undone} kills came before the journal, and {half_made} while it was carried out")
