"""groupcount's quantiles, deviations and correlations against Python's fractions, to the last of up to 38 digits."""

from collections import defaultdict
from fractions import Fraction
from math import floor, isqrt

from streams import encode, run, seeds


def spell(units, scale):
    digits = str(abs(units)).zfill(scale + 1)
    return "-" * (units < 0) + (f"{digits[:-scale]}.{digits[-scale:]}" if scale else digits)


def quantile(numbers, fraction, scale):
    position = Fraction(fraction) * (len(numbers) - 1)
    low, high = numbers[floor(position)], numbers[min(floor(position) + 1, len(numbers) - 1)]
    exact = low + (high - low) * (position % 1)
    return spell(floor(abs(exact) * 10**scale + Fraction(1, 2)) * (-1 if exact < 0 else 1), scale)


def deviation(numbers, scale):
    if len(numbers) < 2:
        return None
    mean = sum(numbers) / len(numbers)
    variance = sum((number - mean) ** 2 for number in numbers) / (len(numbers) - 1)
    return spell((isqrt(floor(4 * variance * 100**scale)) + 1) // 2, scale)


def correlation(pairs, scale):
    if not pairs:
        return None
    mean_x, mean_y = (sum(numbers) / len(pairs) for numbers in zip(*pairs, strict=True))
    together = sum((x - mean_x) * (y - mean_y) for x, y in pairs)
    apart = sum((x - mean_x) ** 2 for x, _ in pairs) * sum((y - mean_y) ** 2 for _, y in pairs)
    if not apart:
        return None
    size = (isqrt(floor(4 * together**2 / apart * 100**scale)) + 1) // 2
    return spell(-size if together < 0 else size, scale)


for rng in seeds(16):
    whole, places = rng.choice([(1, 0), (2, 3), (3, 17), (19, 0), (17, 17), (33, 1), (0, 34)])
    scale = rng.choice([0, 2, 37 - max(whole, 3)])
    usual = rng.randrange(10 ** (whole + places))
    rows, groups, pairs = [], defaultdict(list), defaultdict(list)
    for _ in range(rng.choice([5, 60, 3000])):
        own = rng.choice([places, rng.randint(0, places)])
        near = (usual + rng.randrange(200)) // 10 ** (places - own)
        rows.append([rng.randrange(9) ** 2 // 20, spell(rng.choice([-1, 1]) * rng.choice([near, near // 7]), own)])
        groups[rows[-1][0]].append(Fraction(rows[-1][1]))
    for row in rows:
        row.append(rng.choice([row[1], rng.choice(rows)[1], "-2.5", None]))
        if row[2] is not None:
            pairs[row[0]].append((Fraction(row[1]), Fraction(row[2])))
    fraction = rng.choice(["0", "0.1", "0.75", "0.333333333333333333", "1"])
    wanted = [
        [
            key,
            quantile(sorted(numbers), "0.5", scale),
            quantile(sorted(numbers), fraction, scale),
            deviation(numbers, scale),
            correlation(pairs[key], scale),
        ]
        for key, numbers in sorted(groups.items())
    ]
    aggregates = f"--median v --quantile v:{fraction} --stddev v --correlation v,w"
    command = f"groupcount --omit-header --by k {aggregates} --scale {scale}"
    assert run(rng, command.split(), encode(["kvw", *rows])) == encode(wanted), command
