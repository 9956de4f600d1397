"""join-dim against a dictionary of lists."""

from collections import defaultdict
from pathlib import Path

from streams import encode, random_key, run, seeds

for case, rng in enumerate(seeds(16)):
    kind = ["inner", "left", "semi", "anti"][case % 4]
    duplicates = ["first", "last", "all", "error"][case // 4]
    width, different = rng.choice([1, 2]), rng.choice([20, 600])
    dimension = [[random_key(rng, different), random_key(rng, 1), random_key(rng, 9)] for _ in range(800)]
    rows = [[random_key(rng, different), random_key(rng, 1), n] for n in range(rng.choice([1, 1500]))]
    Path("dim").write_bytes(encode(["xyv", *dimension]))
    command = ["join-dim", "--dim", "dim", "--key", "a=x,b=y"[: 4 * width - 1], "--duplicates", duplicates]
    command += ["--unmatched", "rest"] + [f"--{kind}"] * (kind != "inner") + ["--take", "v"] * (case % 4 < 2)

    values, conflict = defaultdict(list), None
    for line, row in enumerate(dimension, 2):
        if all(row[:width]):
            known = values[tuple(row[:width])]
            known.append(row[2])
            conflict = conflict or (known[0] != row[2] and line)
    if duplicates == "error" and case % 4 < 2:
        assert f"dim:{conflict}: ".encode() in run(rng, command, encode(["abn", *rows]), status=1)
        continue

    joined, rest = [[*"abn", *["v"] * (case % 4 < 2)]], ["abn"]
    for row in rows:
        matches = values.get(tuple(row[:width]), [])
        chosen = {"first": matches[:1], "last": matches[-1:]}.get(duplicates, matches)
        rest += [row] * (not matches)
        if kind in ("semi", "anti"):
            joined += [row] * (bool(matches) == (kind == "semi"))
        else:
            joined += [[*row, value] for value in chosen or [None] * (kind == "left")]
    assert run(rng, command, encode(["abn", *rows]), also=["rest"]) == [encode(joined), encode(rest)], command
