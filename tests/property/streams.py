"""Random tables, and runs of a command under settings that must not change its output."""

import os
import random
import subprocess
from pathlib import Path

ESCAPES = str.maketrans({"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r"})
AWKWARD = [None, "", "\\N", "a\tb", "a\nb", "a b", "a", "a\0", "a\0b", "C:\\temp", "茶", "🚀", "x" * 70]


def seeds(count):
    """Generators to draw cases from; SEED in the environment starts elsewhere."""
    first = int(os.environ.get("SEED", "0"))
    for seed in range(first, first + count):
        print("seed", seed, flush=True)
        yield random.Random(seed)


def encode(rows):
    lines = ("\t".join("\\N" if v is None else str(v).translate(ESCAPES) for v in row) for row in rows)
    return "".join(line + "\n" for line in lines).encode()


def random_key(rng, different):
    return (
        rng.choice(AWKWARD)
        if rng.random() < 0.05
        else f"{rng.choice(['', 'a-long-shared-prefix-'])}{rng.randrange(different)}"
    )


def run(rng, command, data, also=(), status=0):
    """The output and the files in `also`, which three different runs must agree on."""
    Path("input").write_bytes(data)
    results = []
    for memory in ["1G", rng.choice(["200K", "2M"]), rng.choice(["1", "20K"])]:
        environment = os.environ | {
            "PIPEHOUSE_BLOCK": str(rng.choice([len(data) // 200 + 1, 4099, 1 << 18])),
            "PIPEHOUSE_SCAN": rng.choice(["portable", "avx2", "avx512"]),
        }
        words = [*command, "--threads", str(rng.choice([1, 2, 3, 7])), "--memory", memory, "input"]
        done = subprocess.run(words, env=environment, capture_output=True, check=False)
        assert done.returncode == status and bool(done.stderr) == bool(status), (words, done.stderr)
        results.append([done.stderr if status else done.stdout, *(Path(name).read_bytes() for name in also)])
        assert results[-1] == results[0], words
    return results[0] if also else results[0][0]
