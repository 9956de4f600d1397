"""groupcount against dictionaries and Python's decimals."""

from collections import defaultdict
from decimal import ROUND_HALF_UP, Decimal

from streams import encode, random_key, run, seeds


def aggregate(rows):
    numbers = [row[2] for row in rows if row[2] is not None]
    texts = [row[3] for row in rows if row[3] is not None]
    total = sum(map(Decimal, numbers))
    mean = (total / len(numbers)).quantize(Decimal("0.01"), ROUND_HALF_UP) + 0 if numbers else None
    return {
        "count": len(rows),
        "sum": total if numbers else None,
        "mean": mean,
        "min": min(sorted(numbers), key=Decimal, default=None),
        "max": max(sorted(numbers), key=Decimal, default=None),
        "least": min(texts, key=str.encode, default=None),
        "greatest": max(texts, key=str.encode, default=None),
        "distinct": len(set(texts)),
    }


def ranked(rows, column, function):
    def measure(row):
        value = row[column]
        if value is None:
            return (False, 0)
        return (True, value.encode() if function in ("least", "greatest") else Decimal(value))

    places = {value: place for place, value in enumerate(sorted(set(map(measure, rows)), reverse=True), 1)}
    return sorted(([*row, places[measure(row)]] for row in rows), key=lambda row: row[-1])


for case, rng in enumerate(seeds(16)):
    size, different = (40000, 30000) if case == 0 else (rng.choice([0, 30, 1500]), rng.choice([3, 1000]))
    rows = [
        [
            random_key(rng, different),
            random_key(rng, 2),
            rng.choice([None, str(rng.randrange(-9, 9)), f"{rng.uniform(-99, 99):.{rng.randrange(4)}f}"]),
            random_key(rng, 50),
        ]
        for _ in range(size)
    ]
    by = rng.choice([1, 2])
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[:by])].append(row)
    functions = rng.sample(list(aggregate([])), rng.randint(1, 8))
    keys = sorted(groups, key=lambda key: [(v is not None, (v or "").encode()) for v in key])
    results = {key: aggregate(groups[key]) for key in keys}
    wanted = [[*key, *(results[key][f] for f in functions)] for key in keys]
    header = [*"ab"[:by], *functions]
    command = ["groupcount", "--by", ",".join("ab"[:by])]
    for f in functions:
        command += [f"--{f}", f if f == "count" else f"{f}={'n' if f in ('sum', 'mean', 'min', 'max') else 't'}"]
    if case % 2:
        command, header, wanted = [*command, "--rank"], [*header, "rank"], ranked(wanted, by, functions[0])
    assert run(rng, command, encode(["abnt", *rows])) == encode([header, *wanted]), command
