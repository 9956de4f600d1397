"""join-dim's outer, cross and marking joins, with and without a further condition, against nested loops."""

from pathlib import Path

from streams import encode, random_key, run, seeds

KINDS = ["inner", "left", "right", "full", "semi", "anti", "right-semi", "right-anti", "mark=m"]


def join(kind, rows, dimension, matches):
    pairs = [[other for other in dimension if matches(row, other)] for row in rows]
    met = {id(other) for others in pairs for other in others}
    if kind in ("right-semi", "right-anti"):
        return ["xv", *(other for other in dimension if (id(other) in met) == (kind == "right-semi"))]
    if kind in ("semi", "anti"):
        return ["an", *(row for row, others in zip(rows, pairs, strict=True) if bool(others) == (kind == "semi"))]
    if kind == "mark=m":
        return ["anm", *([*row, str(bool(others)).lower()] for row, others in zip(rows, pairs, strict=True))]
    lacking = [[None, None]] * (kind in ("left", "full"))
    joined = [row + other for row, others in zip(rows, pairs, strict=True) for other in others or lacking]
    left_over = [[None, None, *other] for other in dimension if id(other) not in met]
    return ["anxv", *joined, *left_over * (kind in ("right", "full"))]


for case, rng in enumerate(seeds(2 * len(KINDS))):
    kind, tested = KINDS[case // 2], case % 2
    cross, nulls_match = rng.random() < 0.25, rng.random() < 0.5
    dimension = [[random_key(rng, rng.choice([1, 90])), rng.randrange(99)] for _ in range(1100)]
    rows = [[random_key(rng, 60), rng.randrange(9)] for _ in range(20 if cross else 600)]
    Path("dim").write_bytes(encode(["xv", *dimension]))
    command = ["join-dim", "--dim", "dim", *(["--cross"] if cross else ["--key", "a=x", "--match-empty"])]
    command += ["--match-null"] * nulls_match + ["--test", "v + 0 < n"] * tested + [f"--{kind}"] * (kind != "inner")
    command += ["--take", "x,v", "--duplicates", "all"] * (kind in ("inner", "left"))

    def matches(row, other, cross=cross, nulls_match=nulls_match, tested=tested):
        same_key = row[0] == other[0] and (nulls_match or row[0] is not None)
        return (cross or same_key) and (not tested or other[1] < row[1])

    assert run(rng, command, encode(["an", *rows])) == encode(join(kind, rows, dimension, matches)), command
