"""staypoint --visits and tripfind on hostile tracks: against the definitions, and day upon day against one pass."""

import subprocess
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

from streams import encode, run, seeds
from tracks import DAY, HOUR, LEVELS, MINUTE, Seen, cell, clean, instant, stamp, stays, table, trips

FIRST, DAYS = instant(2018, 3, 5), 8
HOME, WORK = (0, 0, 340104), (15, 0, 340111)
TOWNS = [
    HOME,
    HOME,
    WORK,
    (9.8, 0, 340104),
    (17, 0, 340111),
    (0, 50, 340121),
    (1, 50, 340122),
    (90, 0, 340203),
    (400, 0, 320104),
]
AS_SEEN = ["--end-hours=0", "--travel-kmh=0", "--commute-km=0", "--lost-days=0", "--leave-hours=0"]
HEADER = ["mdn", "start_time", "grid_id", "county_id"]


def wander(rng):
    """Gaps and steps lie about every threshold, and much happens around midnight."""
    time, town, track = FIRST + rng.randrange(2 * DAY), HOME, []
    while time < FIRST + DAYS * DAY:
        town = rng.choice(TOWNS) if rng.random() < 0.09 else town
        east, north, county = rng.choice(TOWNS) if rng.random() < 0.08 else town
        track.append(
            Seen(
                time, cell(east + rng.choice([0] * 9 + [0.5, 0.5, 1, 2.9]), north + rng.choice([0] * 7 + [0.6])), county
            )
        )
        gaps = [
            0,
            5,
            MINUTE,
            150,
            5 * MINUTE,
            30 * MINUTE,
            rng.randrange(HOUR),
            HOUR,
            3 * HOUR,
            12 * HOUR,
            DAY,
            DAY + 1,
        ]
        gap = rng.choices(gaps, [2, 3, 5, 3, 2, 5, 8, 6, 2, 0.3, 0.1, 0.1])[0]
        to_midnight = -time % DAY
        time += to_midnight - rng.randrange(400) if 400 < to_midnight < gap else gap
    return track


def rows_of(rng, tracks):
    """Each with the time of its first sighting. Two in one place may share a row, days apart."""
    rows = []
    for user, track in tracks.items():
        for seen in track:
            other = rng.choice(track)
            both = [seen, other] if other[1:] == seen[1:] and rng.random() < 0.1 else [seen]
            rows.append((min(both).time, [user, ",".join(stamp(s.time) for s in both), seen.grid, seen.county]))
    return rows


def lines(rows, *names):
    return sorted(tuple(row[name] for name in names) for row in rows)


def texts(rows):
    return sorted(tuple("\\N" if value is None else str(value) for value in row) for row in rows)


def closed(rows):
    return sorted(tuple(row.values())[:-1] for row in rows if row["open"] == "0")


def day_upon_day(rng, rows, options):
    written = defaultdict(list)
    for day in range(FIRST, FIRST + (DAYS + 2) * DAY, DAY):
        today = [row for time, row in rows if day <= time < day + DAY]
        if not today and day < FIRST + (DAYS + 1) * DAY:
            continue
        names = ["stays", "visitors", "flows", "places", "state"]
        words = ["tripfind", "--day", stamp(day)[:8], *options, *(f"--write={name}={name}" for name in names)]
        words += ["--state=before"] * bool(written) + [
            "--threads",
            str(rng.choice([1, 3])),
            "--memory",
            rng.choice(["1G", "100K"]),
        ]
        written["trips"] += table(subprocess.check_output(words, input=encode([HEADER, *today])).decode())
        for name in names:
            written[name] += table(Path(name).read_text())
        written["last places"] = table(Path("places").read_text())
        Path("state").replace("before")
    return written


for rng in seeds(2):
    tracks = {f"user{n}": wander(rng) for n in range(40)}
    silent = FIRST + rng.randrange(2, DAYS) * DAY
    tracks = {user: [s for s in track if not silent <= s.time < silent + DAY] for user, track in tracks.items()}
    home, works = cell(*HOME[:2]), {user: rng.choice([None, cell(*WORK[:2])]) for user in tracks}
    columns = ["mdn", "home_grid_id", "home_county_id", "work_grid_id"]
    Path("fixed").write_bytes(encode([columns, *([user, home, HOME[2], work] for user, work in works.items())]))
    rows = rows_of(rng, tracks)
    plain = encode([HEADER, *(row for _, row in rows)])
    mixed = [row for _, row in rows + rng.choices(rows, k=len(rows) // 3)]
    rng.shuffle(mixed)
    cleaned = {user: clean(track) for user, track in tracks.items()}

    def one_pass(*words, plain=plain, mixed=mixed, rng=rng):
        output = subprocess.check_output(words, input=plain)
        assert run(rng, words, encode([HEADER, *mixed])) == output, "shuffled or repeated rows changed it"
        return table(output.decode())

    found = one_pass("staypoint", "--visits")
    wanted = [(user, stamp(s.first), stamp(s.last), s.grid, s.county) for user in tracks for s in stays(cleaned[user])]
    assert lines(found, "mdn", "first_time", "last_time", "grid_id", "county_id") == texts(wanted)
    assert all(a["mdn"] != b["mdn"] or a["last_time"] < b["first_time"] for a, b in pairwise(found)), "stays overlap"

    all_trips = [(user, trip) for user in tracks for trip in trips(cleaned[user], home, works[user])]
    wanted = [
        (user, stamp(t.first), stamp(t.last), t.metres, t.nights, t.hosts["county"].count(None), t.main)
        for user, t in all_trips
    ]
    found = one_pass("tripfind", "--places=fixed", *AS_SEEN)
    assert len(wanted) > 50
    assert lines(
        found, "mdn", "first_time", "last_time", "max_distance", "nights", "transit_nights", "main_county_id"
    ) == texts(wanted)

    until = "--until=" + stamp(FIRST + (DAYS + 1) * DAY)[:8]
    daily = day_upon_day(rng, rows, ["--places=fixed", *AS_SEEN])
    assert sorted(tuple(row.values()) for row in daily["stays"]) == closed(one_pass("staypoint", "--visits", until))
    assert sorted(tuple(row.values()) for row in daily["trips"]) == sorted(tuple(row.values())[:-1] for row in found)

    figures, wanted, flows = Counter(), Counter(), []
    for row in daily["visitors"]:
        for name in ["arrivals", "nights", "same_day_trips", "overnight_trips"]:
            figures[row["mdn"], row["trip_time"], int(row["zone_id"]), name] += int(row[name])
    for user, trip in all_trips:
        for level, divisor in LEVELS.items():
            for name in ["arrivals", "overnight_trips" if trip.nights else "same_day_trips"]:
                wanted.update((user, stamp(trip.first), zone, name) for zone in trip.destinations[level])
            wanted.update((user, stamp(trip.first), zone, "nights") for zone in trip.hosts[level] if zone)
            flows += [(user, level, "home", HOME[2] // divisor, zone) for zone in trip.destinations[level]]
            flows += [(user, level, "onward", *move) for move in trip.moves[level]]
    assert +figures == wanted
    assert lines(daily["flows"], "mdn", "level", "kind", "from_zone_id", "to_zone_id") == texts(flows)

    # With places that are learnt, and lost again, as the days go by.
    quick = [
        "--vote-days=4",
        "--home-votes=2",
        "--home-span-days=2",
        "--work-votes=1",
        "--work-hours=1",
        "--work-percent=30",
    ]
    daily = day_upon_day(rng, rows, quick)
    at_once = closed(one_pass("tripfind", until, "--revise-days=0", *quick))
    assert sorted(tuple(row.values()) for row in daily["trips"]) == at_once != []
    assert daily["last places"] == one_pass("homefind", until, *quick)
