"""Made-up people whose trips are known, and what a carrier sees of them. Places are complex numbers of km.

A trip is more than 6 hours spent beyond 10 km from the real home, neither for work nor as a weekly habit.
"""

import cmath
import math
from bisect import bisect
from collections import namedtuple

from tracks import DAY, HOUR, MINUTE, instant

MONDAY, DAYS = instant(2018, 7, 2), 42  # six weeks without a public holiday
LOST = MONDAY + 33 * DAY  # a Saturday
PROVINCE_KM = 200  # how far a feed of one province reaches
WEEKDAYS = range(5)

Trip = namedtuple("Trip", "user first last nights")


def county(point):
    """Counties are squares of 30 km."""
    return 340000 + int(point.real // 30 % 90) * 100 + int(point.imag // 30 % 90)


class Person:
    """Times and places, with straight journeys between them. Each kind of life overrides a little."""

    sightings = 40  # a day
    sleeps_offline = False
    workdays = WEEKDAYS
    travels = 0.45  # on that share of the days off
    sightseeing = 5, 10  # hours of a day trip
    reach = math.inf  # of the feed

    def __init__(self, rng, user):
        self.rng, self.user, self.trips = rng, user, []
        self.home = self.profile = self.near(0, 0, 100)
        self.work = self.near(self.home, 3, 35)
        self.countryside = None  # a centre, and the km between towers around it
        self.settle()
        self.times, self.places = [MONDAY], [self.home]
        for self.day in range(DAYS):
            self.midnight = MONDAY + self.day * DAY
            if self.times[-1] < self.midnight + 10 * HOUR:
                self.live()
        self.wait_until(MONDAY + DAYS * DAY)

    def settle(self):
        pass

    def live(self):
        if self.works_on(self.day):
            self.go_to_work()
        else:
            self.take_day_off()

    def works_on(self, day):
        return day % 7 in self.workdays

    def go_to_work(self):
        self.errand(self.work, (7, 8.5), (8, 9.5))

    def take_day_off(self):
        free = next(n for n in range(1, 5) if n == 4 or self.works_on(self.day + n) or self.day + n >= DAYS - 1)
        if self.day >= DAYS - 1 or self.rng.random() >= self.travels:
            far = self.rng.random() < 0.25
            self.errand(self.near(self.home, *((11, 20) if far else (0.5, 7))), (9, 16), (0.3, 3))
        elif free > 1 and self.rng.random() < 0.5:
            self.holiday(self.destination(30, 300), self.rng.randint(1, free - 1))
        else:
            self.day_trip()

    # Movement

    def near(self, point, least, most):
        return point + cmath.rect(self.rng.uniform(least, most), self.rng.uniform(0, math.tau))

    def destination(self, least, most):
        while abs((point := self.near(self.home, least, most)) - self.work) < 15:
            pass
        return point

    def wait_until(self, time):
        self.times.append(max(time, self.times[-1] + 1))
        self.places.append(self.places[-1])

    def wait(self, least, most):
        self.wait_until(self.times[-1] + self.rng.uniform(least, most) * HOUR)

    def leave(self, earliest, latest):
        self.wait_until(self.midnight + self.rng.uniform(earliest, latest) * HOUR)

    def sleep(self, earliest, latest):
        """Until the next morning, also after an arrival in the small hours."""
        morning = (self.times[-1] - 5 * HOUR) // DAY * DAY + DAY
        self.wait_until(morning + self.rng.uniform(earliest, latest) * HOUR)

    def go(self, point, kmh):
        self.times.append(self.times[-1] + 1 + abs(point - self.places[-1]) / kmh * HOUR)
        self.places.append(point)

    def errand(self, place, leaves, hours):
        self.leave(*leaves)
        self.go(place, 35)
        self.wait(*hours)
        self.go(self.home, 35)

    def see_sights(self, centre, hours):
        for _ in range(sights := self.rng.randint(1, 3)):
            self.go(self.near(centre, 0, 4), 20)
            self.wait(hours / sights, hours / sights)

    def day_trip(self):
        centre = self.destination(20, 100)
        self.leave(7, 10)
        left = self.times[-1]
        self.go(centre, kmh := self.rng.uniform(40, 90))
        self.see_sights(centre, max(2, self.rng.uniform(*self.sightseeing) - abs(centre - self.home) / kmh))
        self.go(self.home, kmh)
        self.note_trip(left)

    def holiday(self, hotel, nights, kmh=80, leaves=(7, 15)):
        self.leave(*leaves)
        left = self.times[-1]
        self.go(hotel, kmh)
        for _ in range(nights):
            self.sleep(8, 10)
            self.see_sights(hotel, self.rng.uniform(3, 7))
            self.go(hotel, 20)
        self.go(self.home, kmh)
        self.note_trip(left)

    def note_trip(self, left):
        def is_away(time):
            return abs((place := self.place_at(time)) - self.home) > 10 and abs(place) < self.reach

        moments = range(int(left), int(self.times[-1]), 2 * MINUTE)
        first, last = (next(filter(is_away, way)) for way in (moments, moments[::-1]))
        nights = sum(first <= midnight + 4 * HOUR <= last for midnight in range(self.midnight, last, DAY))
        if last - first > 6 * HOUR:
            self.trips.append(Trip(self.user, first, last, nights))

    def place_at(self, time):
        i = min(bisect(self.times, time), len(self.times) - 1)
        part = (time - self.times[i - 1]) / (self.times[i] - self.times[i - 1])
        return self.places[i - 1] + (self.places[i] - self.places[i - 1]) * min(part, 1)

    # The network

    def tower(self, place):
        """Towers stand in a square lattice, and a phone does not always take the nearest."""
        is_rural = self.countryside and abs(place - self.countryside[0]) < 8
        spacing = self.countryside[1] if is_rural else 0.5
        heard = self.near(place, 0, 0.6 * spacing) / spacing
        return complex(round(heard.real), round(heard.imag)) * spacing

    def is_recorded(self, time):
        is_night = not 7 <= time % DAY // HOUR < 23
        share = (0 if self.sleeps_offline else 0.4) if is_night else 1
        return self.rng.random() < share and abs(self.place_at(time)) < self.reach

    def observe(self):
        """Sightings at random times. One in twelve is a spike or ping-pong, and half of those return at once."""
        rng, time = self.rng, MONDAY
        per_hour = self.sightings * rng.uniform(0.75, 1.25) / (16 if self.sleeps_offline else 19.2) / 1.09
        while (time := time + int(rng.expovariate(per_hour) * HOUR)) < MONDAY + DAYS * DAY - 5 * MINUTE:
            if not self.is_recorded(time):
                continue
            here, luck = self.tower(self.place_at(time)), rng.random()
            stray = self.near(here, 20, 500) if luck < 0.005 else self.near(here, 1, 3)
            if luck < 0.0025 or 0.005 <= luck < 0.045:
                back = time + rng.randint(70, 240)
                yield time, here
                yield time + rng.randint(5, 60), stray
                yield back, here + self.place_at(back) - self.place_at(time)
            else:
                yield time, stray if luck < 0.085 else here


KINDS = {}


def kind(name):
    return lambda life: KINDS.setdefault(name, life)


kind("commuter")(Person)


@kind("night shift")
class NightShift(Person):
    def go_to_work(self):
        self.errand(self.work, (20.5, 22), (8, 9.5))


@kind("retired")
class Retired(Person):
    workdays, travels = (), 0.15


@kind("far by train")
class TrainPassenger(Retired):
    travels = 0.08

    def holiday(self, hotel, nights):
        super().holiday(self.destination(300, 1100), nights, self.rng.choice([90, 300]), (7, 22))


@kind("long holiday")
class LongHoliday(Person):
    def live(self):
        if self.day == 23:
            self.holiday(self.destination(100, 600), self.rng.randint(9, 15))
        else:
            super().live()


@kind("trips of about 7 hours")
class ShortTrips(Person):
    sightseeing = 5, 7

    def holiday(self, hotel, nights):
        self.day_trip()


@kind("seen 12 times a day")
class SeldomSeen(Person):
    sightings, sleeps_offline = 12, True


@kind("seen 5 times a day")
class RarelySeen(Person):
    sightings, sleeps_offline = 5, True


@kind("a day's feed is lost")
class LostDay(Person):
    def observe(self):
        return (seen for seen in super().observe() if not LOST <= seen[0] < LOST + DAY)


@kind("country workplace")
class CountryWork(Person):
    def settle(self):
        self.work = self.near(self.home, 15, 35)
        self.countryside = self.work, self.rng.uniform(2, 4)


@kind("villager")
class Villager(Person):
    def settle(self):
        self.work = self.near(self.home, 0.2, 2)
        self.countryside = self.home, self.rng.uniform(3, 7)


@kind("works Wednesday to Sunday")
class WeekendWork(Person):
    workdays = range(2, 7)


@kind("two workplaces")
class TwoJobs(Person):
    def settle(self):
        self.other_work = self.near(self.home, 12, 40)

    def go_to_work(self):
        self.errand(self.other_work if self.day % 7 in (1, 3) else self.work, (7, 8.5), (7, 9))


@kind("rota of 2 days in 5")
class Rota(Person):
    travels = 0.2

    def settle(self):
        self.phase = self.rng.randrange(5)

    def works_on(self, day):
        return (day + self.phase) % 5 < 2

    def go_to_work(self):
        self.errand(self.work, (18, 19) if (self.day + self.phase) % 5 else (6, 7), (12, 12.5))


@kind("lodges near work")
class Lodger(Person):
    def settle(self):
        self.work = self.near(self.home, 70, 200)
        self.room = self.near(self.work, 1, 8)

    def go_to_work(self):
        self.leave(*((5, 6) if self.day % 7 == 0 else (7.5, 8.5)))
        self.go(self.work, 70)
        self.leave(17, 19)
        self.go(self.home if self.day % 7 == 4 else self.room, 70)


@kind("Sundays at the parents'")
class Sundays(Person):
    workdays = 0, 1, 2, 3, 4, 6

    def settle(self):
        self.parents = self.near(self.home, 15, 50)

    def go_to_work(self):
        self.errand(self.parents if self.day % 7 == 6 else self.work, (7, 9), (7, 9))


@kind("van driver")
class VanDriver(Person):
    def go_to_work(self):
        self.leave(6.5, 8)
        while self.times[-1] < self.midnight + 17 * HOUR:
            self.go(self.near(self.work, 0, 25), 30)
            self.wait(0.1, 0.8)
        self.go(self.home, 35)


@kind("long-haul driver")
class LongHaul(Person):
    def go_to_work(self):
        self.leave(5, 9)
        for _ in range(self.rng.randint(0, 5 - self.day % 7)):
            self.go(self.near(self.home, 100, 350), 65)
            self.sleep(5, 7)
        self.go(self.near(self.home, 50, 150), 65)
        self.wait(1, 3)
        self.go(self.home, 65)


@kind("profile has an old home")
class Moved(Person):
    def settle(self):
        self.profile = self.near(self.home, 12, 500)


@kind("moves house, same job")
class Moving(Person):
    def settle(self):
        self.moving_day = self.rng.randrange(5, 30)

    def live(self):
        if self.day >= self.moving_day and self.home == self.profile:
            self.home = self.near(self.home, 12, 30)
        super().live()


@kind("moves house, new job")
class MovingFar(Moving):
    def settle(self):
        self.moving_day = self.rng.randrange(3, 14)

    def live(self):
        if self.day >= self.moving_day and self.home == self.profile:
            self.home = self.near(self.home, 60, 150)
            self.work = self.near(self.home, 3, 20)
        Person.live(self)


@kind("moves, seen 5 times a day")
class RarelySeenMoving(MovingFar):
    sightings, sleeps_offline = 5, True


@kind("old home, seen 5 times")
class RarelySeenMoved(Moved):
    sightings, sleeps_offline = 5, True


@kind("changes job")
class NewJob(Person):
    def live(self):
        if self.day == 14:
            self.work = self.near(self.home, 12, 35)
        super().live()


@kind("two homes")
class TwoHomes(Person):
    """Three nights a week at a partner's, and days off from either home."""

    def settle(self):
        self.homes = self.home, self.near(self.home, 15, 45)

    def live(self):
        self.home = self.homes[self.day % 7 in (2, 3, 4)]
        super().live()


@kind("weekends at a cottage")
class Cottage(Person):
    def settle(self):
        self.cottage = self.near(self.home, 40, 100)

    def take_day_off(self):
        if self.day % 7 == 5:
            trips = len(self.trips)
            self.holiday(self.cottage, 1)
            del self.trips[trips:]


@kind("profile has no home")
class NoHome(Person):
    def settle(self):
        self.profile = None


@kind("visitor without a profile")
class Visitor(Person):
    reach = PROVINCE_KM

    def settle(self):
        self.home, self.profile = self.near(0, 260, 700), None

    def live(self):
        if self.day < DAYS - 7 and self.rng.random() < 0.05:
            self.holiday(self.near(0, 0, 170), self.rng.randint(1, 4), self.rng.choice([90, 250]))


@kind("feed of the destination")
class Guest(Visitor):
    """The feed covers one resort, and the profiles know where its guests live."""

    reach = 25

    def settle(self):
        self.home = self.profile = self.near(0, 80, 500)

    def live(self):
        if self.day < DAYS - 7 and self.rng.random() < 0.05:
            self.holiday(self.near(0, 0, 18), self.rng.randint(1, 4))


@kind("there and back by train")
class Crosses(Visitor):
    """Sleeps just beyond the feed's area, and is back in it within a day."""

    sightings = 80

    def settle(self):
        self.home = self.profile = self.near(0, 260, 300)

    def live(self):
        if self.day < DAYS - 3 and self.rng.random() < 0.07:
            self.leave(12, 16)
            self.go(-self.home, 120)
            self.sleep(8, 12)
            self.go(self.home, 120)


@kind("drives through")
class DrivesThrough(Visitor):
    def live(self):
        if self.rng.random() < 0.1:
            self.leave(5, 20)
            start, end = self.places[-1], -self.places[-1]
            for part in (0.2, 0.4, 0.6, 0.8):
                self.go(start + (end - start) * part, 95)
                self.wait(0.1, 0.9)
            self.go(end, 95)


@kind("changes planes")
class ChangesPlanes(Visitor):
    def live(self):
        if self.rng.random() < 0.03:
            self.leave(6, 14)
            onward = -self.places[-1]
            self.go(0j, 800)
            self.wait(1.5, 9)
            self.go(onward, 800)


@kind("meter")
class Meter(Person):
    def settle(self):
        self.profile = self.rng.choice([None, self.near(self.home, 15, 300)])

    def live(self):
        pass
