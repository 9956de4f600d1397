"""tsv-window's frames and groupcount's aggregates against their definitions, worked out row by row."""

import json
import random
import statistics
import subprocess
import sys
from fractions import Fraction

NULL = "\\N"


def field(value):
    if isinstance(value, list):
        return json.dumps(value, separators=(",", ":"))
    return NULL if value is None else str(value)


def rounded(value):
    """To four places, as a number of ten-thousandths."""
    return int(abs(Fraction(value)) * 10000 + Fraction(1, 2)) * (1 if value >= 0 else -1)


def known(function, least=1):
    def result(values):
        values = [value for value in values if value is not None]
        return function(values) if len(values) >= least else None

    return result


def exact(function, least=1):
    return known(lambda values: Fraction(function(list(map(Fraction, values)))), least)


COMMON = {
    "sum": known(sum),
    "mean": exact(statistics.mean),
    "min": known(min),
    "max": known(max),
    "least": known(lambda values: min(map(str, values))),
    "greatest": known(lambda values: max(map(str, values))),
    "distinct": known(lambda values: len(set(values)), 0),
    "variance": exact(statistics.variance, 2),
    "variance-pop": exact(statistics.pvariance),
    "stddev-pop": exact(statistics.pstdev),
    "collect-list": known(lambda values: list(map(str, values)), 0),
    "collect-set": known(lambda values: list(dict.fromkeys(map(str, values))), 0),
}
OF_GROUPS = COMMON | {
    "sum-distinct": known(lambda values: sum(set(values))),
    "mean-distinct": exact(lambda values: statistics.mean(set(values))),
    "first": known(lambda values: values[0]),
    "last": known(lambda values: values[-1]),
}
OF_FRAMES = COMMON | {
    "count": known(len, 0),
    "first": lambda values: values[0] if values else None,
    "last": lambda values: values[-1] if values else None,
    "first --skip-nulls": OF_GROUPS["first"],
    "last --skip-nulls": OF_GROUPS["last"],
    "nth": lambda values: values[1] if values[1:] else None,
}


def options(functions, frame=()):
    for i, name in enumerate(functions):
        option, *more = name.split()
        yield from [f"--{option}", f"r{i}=v" + (":2" if option == "nth" else ""), *more, *frame]


def check(command, rows, expected):
    text = "g\to\tv\n" + "".join("\t".join(map(field, row)) + "\n" for row in rows)
    lines = subprocess.check_output([*command, "--scale", "4", "--omit-header"], input=text, text=True).splitlines()
    for line, wanted in zip(lines, expected, strict=True):
        for got, value in zip(line.split("\t"), wanted, strict=True):
            same = rounded(Fraction(got)) == rounded(value) if isinstance(value, Fraction) else got == field(value)
            assert same, (command, line, wanted)


def distance(kind, sign, group, own, other):
    """None between two NULLs, which are always in each other's range."""
    a, b = group[own][1], group[other][1]
    if kind == "rows":
        return other - own
    if a is None or b is None:
        return None if a == b else (other - own) * float("inf")
    return sign * (b - a)


def windows(rows, groups):
    kind, sign = random.choice(["rows", "range"]), random.choice([1, -1])
    low, high = (
        random.choice([end, end, 0 if i else end, None])
        for i, end in enumerate(sorted(random.choices(range(-3, 4), k=2)))
    )
    if low is not None and high is not None:
        low = min(low, high)
    expected = []
    for members in groups:
        group = sorted(members, key=lambda row: sign * (-99 if row[1] is None else row[1]))
        for own, row in enumerate(group):
            gaps = [(distance(kind, sign, group, own, other), group[other][2]) for other in range(len(group))]
            values = [
                value
                for gap, value in gaps
                if gap is None or ((low is None or gap >= low) and (high is None or gap <= high))
            ]
            expected.append([*row, *(function(values) for function in OF_FRAMES.values())])
    frame = [f"--{kind}", ":".join("" if end is None else str(end) for end in (low, high))]
    check(
        ["tsv-window", "--by", "g", "--order", "o:num" + ":desc" * (sign < 0), *options(OF_FRAMES, frame)],
        rows,
        expected,
    )


def sometimes(value):
    return value if random.random() < 0.8 else None


for seed in range(int(sys.argv[1])):
    random.seed(seed)
    rows = [
        (random.choice("aaab"), sometimes(random.randrange(12)), sometimes(random.randrange(-3, 12)))
        for _ in range(seed % 30)
    ]
    groups = [[row for row in rows if row[0] == name] for name in sorted({row[0] for row in rows})]
    windows(rows, groups)
    results = [
        [group[0][0], *(function([row[2] for row in group]) for function in OF_GROUPS.values())] for group in groups
    ]
    check(["groupcount", "--by", "g", *options(OF_GROUPS)], rows, results)
