"""staypoint against a dictionary and Python's calendar."""

from collections import defaultdict
from datetime import datetime, timedelta

from streams import encode, random_key, run, seeds

SIDES = {1: 10, 2: 20, 4: 50, 5: 100, 6: 200, 8: 500, 9: 1000}

for rng in seeds(8):
    start = datetime(rng.choice([1900, 1969, 2000, 2018, 2100]), rng.choice([2, 12]), 28)
    cells = [(rng.randrange(730000, 1350000), rng.randrange(30000, 540000), z) for z in [*SIDES] * rng.choice([1, 100])]
    rows, times, users = [], defaultdict(list), rng.choice([2, 400])
    for _ in range(rng.choice([1, 3000])):
        user, county, (x, y, z) = random_key(rng, users), rng.choice([340104, 8340104]), rng.choice(cells)
        seen = [start + timedelta(seconds=rng.randrange(5 * 86400)) for _ in range(rng.choice([1, 2]))]
        rows.append([x * 10**8 + y * 100 + z * 10, user, ",".join(f"{t:%Y%m%d%H%M%S}" for t in seen), county])
        if user:
            times[user, x + SIDES[z] // 2, y + SIDES[z] // 2, rows[-1][0], county] += seen
    wanted = [
        [user, f"{x / 1e4:.4f}", f"{y / 1e4:.4f}", grid, county, (max(seen) - min(seen)) // timedelta(minutes=1)]
        + [f"{t:%Y%m%d%H%M%S}" for t in (min(seen), max(seen))]
        for (user, x, y, grid, county), seen in times.items()
    ]
    data = encode([["grid_id", "mdn", "start_time", "county_id"], *rows])
    output, bad = run(rng, ["staypoint", "--omit-header", "--rejects", "bad"], data, also=["bad"])
    assert sorted(output.split(b"\n")) == sorted(encode(wanted).split(b"\n"))
    assert bad.count(b"\n") - 1 == sum(not row[1] for row in rows)
