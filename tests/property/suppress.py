"""tsv-suppress against a reader who subtracts."""

from collections import defaultdict

from streams import encode, run, seeds
from subtraction import assert_protected


def split(rng, total, most):
    sizes = rng.choice([[1], [most], [1, 2, most, most + 1], [0, 1, 3, most, 40, 90], [most + 1, 70]])
    parts = []
    while sum(parts) < total:
        parts.append(min(rng.choice(sizes), total - sum(parts)))
    return parts


for rng in seeds(6):
    most, rows = rng.choice([15, 15, 4]), []
    for zone in range(150):
        total = rng.choice([rng.randrange(1, 40), rng.randrange(200), most * rng.randrange(1, 5)])
        rows.append([zone, "total", "all", total])
        for indicator in "abc"[: rng.randint(1, 3)]:
            parts = split(rng, total, most)
            values = rng.sample([None, *range(len(parts))], len(parts))
            rows += [[zone, indicator, value, part] for value, part in zip(values, parts, strict=True)]
    command = f"tsv-suppress --input-columns z,i,v,n --omit-header --count n --parts i,v --by z --up-to {most}".split()
    in_order = run(rng, command, encode(rows)).splitlines()
    rng.shuffle(rows)
    lines = run(rng, command, encode(rows)).splitlines()
    assert sorted(lines) == sorted(in_order)

    zones = defaultdict(lambda: defaultdict(dict))
    for (zone, indicator, value, count), line in zip(rows, lines, strict=True):
        hidden = line.endswith(b"\tn")
        assert line + b"\n" == encode([[zone, indicator, value, *([None, "n"] if hidden else [count, None])]])
        zones[zone][indicator][value] = count, None if hidden else count
    for indicators in zones.values():
        total = indicators.pop("total")["all"]
        for parts in indicators.values():
            assert_protected(total, list(parts.values()), most)
        nulls = [parts[None] for parts in indicators.values() if len(parts) > 1 and parts.get(None, [0])[0]]
        assert len({shown is None for _, shown in nulls}) <= 1, indicators
        cells = [total, *(cell for parts in indicators.values() for cell in parts.values())]
        if not any(1 <= count <= most for count, _ in cells):
            assert all(count == shown for count, shown in cells), indicators
