"""The definitions of pipehouse-trips(7) at their defaults, over a whole track at once and as plainly as they go."""

import math
from collections import Counter, namedtuple
from datetime import UTC, datetime
from functools import cache
from itertools import groupby, pairwise
from time import gmtime, strftime

MINUTE, HOUR, DAY = 60, 3600, 86400
LEVELS = {"county": 1, "city": 100, "province": 10000}

Seen = namedtuple("Seen", "time grid county")
Stay = namedtuple("Stay", "first last grid county")
Trip = namedtuple("Trip", "first last metres nights main destinations hosts moves")


def instant(*date):
    return int(datetime(*date, tzinfo=UTC).timestamp())


def stamp(time):
    return strftime("%Y%m%d%H%M%S", gmtime(time))


def cell(east_km, north_km):
    """The cell of 0.005 degree that lies so far from 117 E, 32 N."""
    x, y = int(1170000 + east_km / 0.00944), int(320000 + north_km / 0.011132)
    return (x - x % 50) * 10**8 + (y - y % 50) * 100 + 40


@cache
def metres(a, b):
    (x1, y1), (x2, y2) = ([math.radians((n + 25) / 1e4) for n in (g // 10**8, g % 10**8 // 100)] for g in (a, b))
    return (
        2
        * 6378137
        * math.asin(
            math.sqrt(math.sin((y1 - y2) / 2) ** 2 + math.cos(y1) * math.cos(y2) * math.sin((x1 - x2) / 2) ** 2)
        )
    )


def overlap(first, last, start, end):
    return max(0, min(last, end) - max(first, start))


def heaviest(weights):
    return min(weights, key=lambda key: (-weights[key], key))


def jumps(a, b):
    return metres(a.grid, b.grid) > max(1000, 400 / 3.6 * (b.time - a.time))


def clean(sightings):
    s = []
    for _, rivals in groupby(sorted(set(sightings)), lambda seen: seen.time):
        s.append(min(rivals, key=lambda seen: (metres(seen.grid, s[-1].grid) if s else 0, seen)))
    a = 0
    while a + 2 < len(s):
        c = next((c for c in range(a + 2, len(s)) if metres(s[a].grid, s[c].grid) <= 1000), None)
        if c and s[c - 1].time - s[a + 1].time <= 5 * MINUTE and jumps(s[a], s[a + 1]) and jumps(s[c - 1], s[c]):
            del s[a + 1 : c]
        a += 1
    for a, anchor in enumerate(s):
        soon = [i for i in range(a + 1, min(a + 302, len(s))) if s[i].time - anchor.time <= 5 * MINUTE]
        back = next((i for i in soon if s[i][1:] == anchor[1:]), a)
        if all(metres(anchor.grid, seen.grid) <= 3000 for seen in s[a:back]):
            s[a:back] = [anchor._replace(time=seen.time) for seen in s[a:back]]
    return s


def stays(s):
    found, i = [], 0
    while i < len(s):
        k = i
        while k + 1 < len(s) and metres(s[i].grid, s[k + 1].grid) <= 1000 and s[k + 1].time - s[k].time <= 12 * HOUR:
            k += 1
        if s[k].time - s[i].time < 30 * MINUTE:
            i += 1
            continue
        cells, places = Counter(), Counter()
        for a, b in pairwise(s[i : k + 1]):
            cells[a.grid] += b.time - a.time
            places[a[1:]] += b.time - a.time
        found.append(
            Stay(s[i].time, s[k].time, *heaviest({p: n for p, n in places.items() if p[0] == heaviest(cells)}))
        )
        i = k + 1
    return found


def stayed(all_stays, first, last):
    return max((overlap(stay.first, stay.last, first, last) for stay in all_stays), default=0)


def host(s, all_stays, midnight, divisor):
    hours, shares = (midnight, midnight + 6 * HOUR), Counter()
    for a, b in pairwise(s):
        middle = (a.time + b.time) // 2
        shares[a.county // divisor] += overlap(a.time, middle, *hours)
        shares[b.county // divisor] += overlap(middle, b.time, *hours)
    slept = stayed(all_stays, max(hours[0], s[0].time), min(hours[1], s[-1].time))
    return heaviest(shares) if slept and max(shares.values()) >= 3 * HOUR else None


def describe_trip(s, all_stays, home):
    first, last = s[0].time, s[-1].time
    nights = [day * DAY for day in range(first // DAY, last // DAY + 1) if first <= day * DAY + 4 * HOUR <= last]
    destinations, hosts, moves = {}, {}, {}
    for level, divisor in LEVELS.items():
        seconds, route = Counter(), []
        for zone, visit in groupby(s, lambda seen, divisor=divisor: seen.county // divisor):
            times = [seen.time for seen in visit]
            seconds[zone] += times[-1] - times[0]
            if times[-1] - times[0] >= 3 * HOUR and stayed(all_stays, times[0], times[-1]) >= 30 * MINUTE:
                route.append(zone)
        destinations[level] = {zone: seconds[zone] for zone in route}
        hosts[level] = [host(s, all_stays, midnight, divisor) for midnight in nights]
        moves[level] = {(a, b) for a, b in pairwise(route) if a != b}
    main = heaviest(destinations["county"]) if destinations["county"] else None
    return Trip(
        first, last, round(max(metres(home, seen.grid) for seen in s)), len(nights), main, destinations, hosts, moves
    )


def trips(s, home, work):
    runs, all_stays = [[]], stays(s)
    for seen in s:
        away = metres(home, seen.grid) > 10000 and not (work and metres(work, seen.grid) <= 2000)
        if runs[-1] and (not away or seen.time - runs[-1][-1].time > 24 * HOUR):
            runs.append([])
        runs[-1] += [seen] * away
    long = (run for run in runs if run and run[-1].time - run[0].time > 6 * HOUR)
    return [
        describe_trip(run, all_stays, home)
        for run in long
        if stayed(all_stays, run[0].time, run[-1].time) >= 30 * MINUTE
    ]


def table(text):
    names, *rows = (line.split("\t") for line in text.splitlines())
    return [dict(zip(names, row, strict=True)) for row in rows]
