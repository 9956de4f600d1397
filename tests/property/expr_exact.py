"""expr_exact.py arithmetic|zones SEEDS: holds tsv-map against Python where DuckDB is no judge.

DuckDB divides in floating point, and gives up before 38 digits.
"""

import math
import sys
from datetime import datetime, timedelta, timezone
from fractions import Fraction
from zoneinfo import ZoneInfo

from streams import encode, run, seeds


class TooManyDigitsError(Exception):
    pass


def written(value, places):
    digits = str(abs(value * 10**places))
    if len(digits) > 38 or places > 38:
        raise TooManyDigitsError
    digits = digits.zfill(places + 1)
    return "-" * (value < 0) + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def rounded(value, places):
    unit = Fraction(10) ** -places
    return math.floor(abs(value) / unit + Fraction(1, 2)) * unit * (-1 if value < 0 else 1)


def quotient(a, b):
    value = rounded(a / b, 12)
    if value != a / b:
        written(value, 12)  # what is rounded needs room for all its places
    return written(value, next(places for places in range(13) if (value * 10**places).denominator == 1))


def number(rng):
    digits = rng.choice([1, 2, 5, 18, 19, 20, 37, 38])
    units = rng.choice([rng.randrange(10**digits), 10**digits - 1, 5 * 10 ** (digits - 1), 2**63, 2**63 - 1])
    places = rng.choice([0, 0, 2, 12, 13, 19, 38])
    return Fraction(units * rng.choice([1, -1]), 10**places), places


# Each is given two numbers, and the places of each.
OPERATIONS = {
    "a + b": lambda a, b, p, q: written(a + b, max(p, q)),
    "a - b": lambda a, b, p, q: written(a - b, max(p, q)),
    "a * b": lambda a, b, p, q: written(a * b, p + q),
    "a / b": lambda a, b, *_: quotient(a, b) if b else None,
    "a div b": lambda a, b, *_: written(math.trunc(a / b), 0) if b else None,
    "a % b": lambda a, b, p, q: written(a - b * math.trunc(a / b), max(p, q)) if b else None,
    "pmod(a, b)": lambda a, b, p, q: written(a % b, max(p, q)) if b else None,
    "round(a, 2)": lambda a, *_: written(rounded(a, 2), 2),
    "round(a, -3)": lambda a, *_: written(rounded(a, -3), 0),
    "floor(a)": lambda a, *_: written(math.floor(a), 0),
    "ceil(a)": lambda a, *_: written(math.ceil(a), 0),
    "a < b + 0": lambda a, b, *_: str(a < b).lower(),
}


def check_arithmetic(rng):
    pairs = [(number(rng), number(rng)) for _ in range(1000)]
    table = encode([["a", "b"], *([written(*a), written(*b)] for a, b in pairs)])
    for text, operation in OPERATIONS.items():
        wanted = []
        for (a, p), (b, q) in pairs:
            try:
                wanted.append([written(a, p), written(b, q), operation(a, b, p, q)])
            except TooManyDigitsError:
                continue
        got = run(rng, ["tsv-map", "--omit-header", "--rejects", "bad", "--calc", f"r={text}"], table)
        assert got == encode(wanted), (text, sorted(set(got.splitlines()) ^ set(encode(wanted).splitlines()))[:4])


def check_zones(rng):
    """Every quarter of an hour of a year, and the second before some, so that no change of the clocks is missed."""
    zone = rng.choice(["Asia/Shanghai", "Europe/Berlin", "America/St_Johns", "Australia/Lord_Howe", "Pacific/Apia"])
    year = datetime(rng.choice([1942, 1988, 2011, 2021, 2050]), 1, 1, tzinfo=timezone.utc)
    instants = [year + timedelta(seconds=900 * i - rng.randrange(2)) for i in range(35040)]
    rows, wanted = [["a", "b", "c", "d"]], []
    for instant in instants:
        epoch = round(instant.timestamp())
        abroad = instant.astimezone(timezone(timedelta(minutes=rng.randrange(-720, 720))))
        rows.append([epoch, epoch * 1000 + rng.randrange(1000), abroad.isoformat(), f"{abroad:%d/%b/%Y:%T %z}"])
        wanted.append([f"{instant.astimezone(ZoneInfo(zone)):%F %T}"] * 4)
    options = [f"--time={form}" for form in ["a:epoch", "b:epoch-ms", "c:iso", "d:%d/%b/%Y:%T %z"]]
    assert run(rng, ["tsv-map", "--omit-header", "--zone", zone, *options], encode(rows)) == encode(wanted), zone


for generator in seeds(int(sys.argv[2])):
    {"arithmetic": check_arithmetic, "zones": check_zones}[sys.argv[1]](generator)
