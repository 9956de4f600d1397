"""planted.py [PEOPLE]: makes up three weeks of lives whose trips are known, observes them as a carrier would, and
prints how well the trips are found. It fails if, after a week's warm-up, precision or recall is below 98% or the
nights are off by more than 2%. It works in the current folder, with the commands on PATH.
"""

import math
import subprocess
import sys
from bisect import bisect
from collections import defaultdict, namedtuple
from pathlib import Path

from streams import encode, seeds
from tracks import DAY, HOUR, MINUTE, cell, instant, stamp

MONDAY, DAYS, WARM_UP = instant(2018, 3, 5), 21, 7
KINDS = ["resident", "commuter", "night shift", "day tripper", "overnight guest", "train passenger"]

Planted = namedtuple("Planted", "user first last nights")  # the time beyond 10 km from home


def county(point):
    """Counties are squares of 30 km; places are complex numbers of km."""
    return 340000 + int(point.real // 30 % 90) * 100 + int(point.imag // 30 % 90)


class Life:
    """Times and places, with straight journeys between them."""

    def __init__(self, rng, user, kind):
        self.rng, self.user, self.kind, self.trips = rng, user, kind, []
        self.home = complex(rng.uniform(-100, 100), rng.uniform(-100, 100))
        self.work = self.near(self.home, 3, 35)
        self.times, self.places = [MONDAY], [self.home]
        for day in range(DAYS):
            if self.times[-1] < MONDAY + day * DAY + (10 if kind == "night shift" else 7) * HOUR:
                self.live(MONDAY + day * DAY, day % 7 < 5, DAYS - day > 6)
        self.wait_until(MONDAY + DAYS * DAY)

    def near(self, point, least, most):
        angle = self.rng.uniform(0, math.tau)
        return point + self.rng.uniform(least, most) * complex(math.cos(angle), math.sin(angle))

    def wait_until(self, time):
        self.times.append(max(time, self.times[-1] + 1))
        self.places.append(self.places[-1])

    def wait(self, least, most):
        self.wait_until(self.times[-1] + self.rng.uniform(least, most) * HOUR)

    def leave(self, midnight, earliest, latest):
        self.wait_until(midnight + self.rng.uniform(earliest, latest) * HOUR)

    def go(self, point, kmh):
        self.times.append(self.times[-1] + 1 + abs(point - self.places[-1]) / kmh * HOUR)
        self.places.append(point)

    def see_sights(self, centre, hours):
        for _ in range(sights := self.rng.randint(1, 3)):
            self.go(self.near(centre, 0, 4), 20)
            self.wait(hours / sights, hours / sights)

    def day_trip(self, midnight):
        centre = self.near(self.home, 20, 120)
        self.leave(midnight, 7, 10)
        self.go(centre, 60)
        self.see_sights(centre, self.rng.uniform(2, 10))
        self.go(self.home, 60)

    def holiday(self, midnight, hotel, kmh, latest):
        self.leave(midnight, 7, latest)
        self.go(hotel, kmh)
        for _ in range(self.rng.randint(1, 3)):
            self.leave(self.times[-1] // DAY * DAY + DAY, 8, 10)
            self.see_sights(hotel, self.rng.uniform(3, 9))
            self.go(hotel, 20)
        self.go(self.home, kmh)

    def live(self, midnight, weekday, has_time):
        rng, start = self.rng, len(self.times)
        works = weekday and self.kind in ("commuter", "night shift")
        travels = rng.random() < (0.03 if self.kind in KINDS[:3] else 0.2 if weekday else 0.5)
        if works and rng.random() < 0.97:  # else a day off, at home
            self.leave(midnight, *((7, 8.5) if self.kind == "commuter" else (20.5, 22)))
            self.go(self.work, 35)
            self.wait(8, 9.5)
            self.go(self.home, 35)
        elif works or not travels:
            self.leave(midnight, 9, 18)
            self.go(self.near(self.home, 0.5, 7), 15)
            self.wait(0.3, 3)
            self.go(self.home, 15)
        else:
            if self.kind == "overnight guest" and has_time:
                self.holiday(midnight, self.near(self.home, 30, 300), 80, 18)
            elif self.kind == "train passenger" and has_time:  # fast trains, and slow ones through the night
                self.holiday(midnight, self.near(self.home, 300, 1100), rng.choice([90, 300]), 22)
            else:
                self.day_trip(midnight)
            moments = range(int(self.times[start]), int(self.times[-1]), MINUTE)
            first, last = (
                next(t for t in way if abs(self.place_at(t) - self.home) > 10) for way in (moments, moments[::-1])
            )
            nights = sum(first <= day + 4 * HOUR <= last for day in range(midnight, last, DAY))
            self.trips.append(Planted(self.user, first, last, nights))

    def place_at(self, time):
        i = min(bisect(self.times, time), len(self.times) - 1)
        part = (time - self.times[i - 1]) / (self.times[i] - self.times[i - 1])
        return self.places[i - 1] + (self.places[i] - self.places[i - 1]) * min(part, 1)

    def observe(self):
        """30 to 50 sightings a day at random, fewer by night."""
        rng, time, per_hour = self.rng, MONDAY, self.rng.uniform(30, 50) / (16 + 8 * 0.4) / 1.09
        while (time := time + int(rng.expovariate(per_hour) * HOUR)) < MONDAY + DAYS * DAY - 5 * MINUTE:
            if not 7 <= time % DAY // HOUR < 23 and rng.random() > 0.4:
                continue
            here, luck = self.near(self.place_at(time), 0, 0.3), rng.random()
            stray = self.near(here, 20, 500) if luck < 0.005 else self.near(here, 1, 3)
            if luck < 0.0025 or 0.005 <= luck < 0.045:  # a spike or ping-pong, with a quick return
                back = time + rng.randint(70, 240)
                yield from [
                    (time, here),
                    (time + rng.randint(5, 60), stray),
                    (back, here + self.place_at(back) - self.place_at(time)),
                ]
            else:  # or without one
                yield time, stray if luck < 0.085 else here


def rows(command):
    output = subprocess.check_output(["bash", "-o", "pipefail", "-c", command + " --omit-header"], text=True)
    return [line.split("\t") for line in output.splitlines()]


def time_of(text):
    return instant(int(text[:4]), *(int(text[i : i + 2]) for i in range(4, 14, 2)))


def hours(trip):
    return (trip.last - trip.first) / HOUR


def match(planted, found):
    """Pairs them off, one to one: a found trip must cover more than half of a planted one."""
    by_user, pairs = defaultdict(list), {}
    for trip in planted:
        by_user[trip.user].append(trip)
    for trip in found:
        for true in by_user[trip.user]:
            if min(trip.last, true.last) - max(trip.first, true.first) > (true.last - true.first) / 2:
                pairs[trip] = true
    return pairs


def report(name, planted, hits, found, right, nights):
    figures = 100 * len(found & right) / len(found), 100 * len(planted & hits) / len(planted)
    print(
        f"{name:32} {len(planted):6} {figures[0]:8.1f}% {figures[1]:6.1f}%",
        "      -" if nights is None else f"{nights:+6.1f}%",
    )
    return *figures, nights


def measure(rng, people):
    lives = [Life(rng, f"user{n}", KINDS[n % len(KINDS)]) for n in range(people)]
    days = defaultdict(lambda: ["mdn\tstart_time\tgrid_id\tcounty_id\n"])
    for life in lives:
        for time, point in life.observe():
            days[time - time % DAY].append(
                f"{life.user}\t{stamp(time)}\t{cell(point.real, point.imag)}\t{county(point)}\n"
            )
    Path("days").mkdir(exist_ok=True)
    for day, sightings in days.items():
        Path(f"days/{day}").write_text("".join(sightings))
    homes = ([life.user, cell(life.home.real, life.home.imag), county(life.home)] for life in lives)
    Path("homes").write_bytes(encode([["mdn", "resi_grid_id", "resi_county_id"], *homes]))

    planted = [trip for life in lives for trip in life.trips]
    found = [
        Planted(row[0], time_of(row[1]), time_of(row[2]), int(row[5])) for row in rows("tripfind --profiles homes days")
    ]
    pairs = match(planted, found)

    def judge(name, begins, shortest, longest=math.inf):
        true, ours = (
            {t for t in trips if t.first in begins and shortest <= hours(t) < longest} for trips in (planted, found)
        )
        nights = [sum(t.nights for t in trips if t.first in begins) for trips in (found, planted)]
        error = 100 * (nights[0] / nights[1] - 1) if longest == math.inf else None
        return report(name, true, set(pairs.values()), ours, set(pairs), error)

    print(f"{people} people, {sum(map(len, days.values())) / people / DAYS:.0f} sightings a day")
    print(f"{'':32} {'trips':>6} precision  recall  nights")
    cold, warm = range(MONDAY, MONDAY + WARM_UP * DAY), range(MONDAY + WARM_UP * DAY, MONDAY + DAYS * DAY)
    figures = judge("8 hours or more, after a week", warm, 8)
    judge("8 hours or more, the first week", cold, 8)
    judge("6 to 8 hours, after a week", warm, 6, 8)

    # The customary method knows days, not trips. A tourist's day is right if it touches any planted trip.
    customary = "staypoint days/{} | join-dim --dim homes --key mdn | tourist-filter --level county"
    tourists = {(row[0], day) for day in days if day in warm for row in rows(customary.format(day))}
    touched = {
        trip: {(trip.user, day) for day in days if trip.first < day + DAY and day <= trip.last} for trip in planted
    }
    hits = {trip for trip in planted if touched[trip] & tourists}
    long = {trip for trip in planted if trip.first in warm and hours(trip) >= 8}
    report("the customary method", long, hits, tourists, set().union(*touched.values()), None)
    return figures


for rng in seeds(1):
    precision, recall, nights = measure(rng, int(sys.argv[1]) if sys.argv[1:] else 360)
    assert precision >= 98 and recall >= 98 and abs(nights) <= 2
