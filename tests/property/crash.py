"""crash.py WAREHOUSE DAY: kills builds at seeded moments while they replace every partition."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from streams import seeds

ods, day = Path(sys.argv[1]) / "ods", sys.argv[2]


def start(warehouse, compress):
    words = ["pipehouse", "daily", f"WAREHOUSE={warehouse}", f"ODS={ods}", f"DAY={day}", f"COMPRESS={compress}"]
    return subprocess.Popen(words, stdout=subprocess.DEVNULL, start_new_session=True)


def partitions(warehouse):
    found = {}
    for file in Path(warehouse).glob("[!.]*/**/*"):
        if file.is_file():
            found.setdefault(file.parent.relative_to(warehouse), {})[file.name] = file.read_bytes()
    return found


began = time.monotonic()
assert start("none", "none").wait() == 0
length = time.monotonic() - began
assert start("lzo", "lzo").wait() == 0
clean = {compress: partitions(compress) for compress in ["none", "lzo"]}

old, mixed = {}, 0
for moment, rng in enumerate(seeds(50)):
    if moment % 10 == 0:
        shutil.rmtree("w", ignore_errors=True)
        old = {}
    compress = ["none", "lzo"][moment % 2]
    new = clean[compress]
    build = start("w", compress)
    time.sleep(rng.uniform(0, length))
    with suppress(ProcessLookupError):
        os.killpg(build.pid, signal.SIGKILL)
    build.wait()
    Path("w/.state").mkdir(parents=True, exist_ok=True)
    subprocess.run(["flock", "w/.state/lock", "true"], check=True)  # until the last of it has ended

    seen = partitions("w")
    for name in {*seen, *old}:
        assert seen.get(name) in (old.get(name), new[name]), name
    mixed += seen not in (old, new)
    assert start("w", compress).wait() == 0
    old = partitions("w")
    assert old == new and not os.listdir("w/.tmp")
assert mixed, "no build was caught halfway"
