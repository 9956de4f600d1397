"""planted.py [EACH]: makes up EACH people of every kind in people.py, and prints how well their trips are found. It
fails if they fall short, or if day upon day gives other trips than one pass. It works in the current folder, with the
commands on PATH.
"""

import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

from people import DAYS, KINDS, MONDAY, LostDay, Trip, county
from streams import encode, seeds
from tracks import DAY, cell, instant, stamp, table

SCORED = range(MONDAY, MONDAY + (DAYS - 2) * DAY)
RULES = [
    "move-percent",
    "regular-hours",
    "road-percent",
    "newcomer-percent",
    "device-days",
    "end-hours",
    "travel-kmh",
    "commute-km",
    "lost-days",
    "leave-hours",
    "revise-days",
]
# pipehouse-trips(7) says why sightings alone cannot settle these.
UNSETTLED = ["a day's feed is lost", "drives through", "changes planes", *(name for name in KINDS if "5 times" in name)]


def rows(command):
    output = subprocess.check_output(["bash", "-o", "pipefail", "-c", command], text=True)
    return [line.split("\t") for line in output.splitlines()[1:]]


def time_of(text):
    return instant(int(text[:4]), *(int(text[i : i + 2]) for i in range(4, 14, 2)))


def place(point):
    return cell(point.real, point.imag), county(point)


def deliver(people):
    """Those who lose a day have a feed of their own."""
    days = defaultdict(lambda: [("mdn", "start_time", "grid_id", "county_id")])
    for person in people:
        feed = "lacking" if isinstance(person, LostDay) else "whole"
        for time, point in person.observe():
            days[Path(feed, str(time - time % DAY))].append((person.user, stamp(time), *place(point)))
    for path, sightings in days.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join("\t".join(map(str, row)) + "\n" for row in sightings))
    homes = ((person.user, *place(person.profile)) for person in people if person.profile is not None)
    Path("homes").write_bytes(encode([("mdn", "resi_grid_id", "resi_county_id"), *homes]))


def find_trips(options=""):
    found = defaultdict(list)
    for feed in ["whole", "lacking"]:
        for user, first, last, _, _, nights, *_ in rows(f"tripfind --profiles homes {options} {feed}"):
            found[user].append(Trip(user, time_of(first), time_of(last), int(nights)))
    return found


def day_upon_day(feed):
    """The trips that are left when each day's revisions have been applied."""
    trips, state = {}, ""
    for path in sorted(Path(feed).iterdir()):
        writes = "--write state=next --write revisions=revisions"
        first = rows(f"tripfind --day {stamp(int(path.name))[:8]} --profiles homes {state} {writes} {path}")
        changes = table(Path("revisions").read_text())
        for row in changes:
            if row["change"] == "take-back":
                trips.pop((row["mdn"], row["trip_time"]), None)
        added = [list(row.values())[3:12] for row in changes if row["change"] == "trip"]
        trips.update({(row[0], row[1]): row for row in first + added})
        Path("next").replace("state")
        state = "--state state"
    return sorted(trips.values())


def mistakes(count):
    return count["wrong"] + count["true"] - count["right"]


def covers(found, true):
    return min(found.last, true.last) - max(found.first, true.first) > (true.last - true.first) / 2


def scored_nights(trips, period):
    """A trip that reaches out of the scored days has only those nights that lie in them."""
    marks = range(period.start + DAY // 6, period.stop, DAY)
    return sum(min(trip.nights, sum(trip.first <= mark <= trip.last for mark in marks)) for trip in trips)


def score(people, found, period=SCORED):
    """A Counter for each kind, and one for all. A found trip can stand for only one true trip."""
    counts = {name: Counter() for name in [*KINDS, "all"]}
    for person in people:
        count, unmatched = Counter(), list(found[person.user])
        for true in person.trips:
            match = next((trip for trip in unmatched if covers(trip, true)), None)
            if match:
                unmatched.remove(match)
            if true.first in period:
                count.update(true=1, right=bool(match))
        count["wrong"] = sum(trip.first in period for trip in unmatched)
        count.update(nights=scored_nights(found[person.user], period), true_nights=scored_nights(person.trips, period))
        counts[person.user.rpartition("#")[0]].update(count)
        counts["all"].update(count)
    return counts


def percent(part, whole):
    return f"{part / whole:.0%}" if whole else "-"


def precision_and_recall(count):
    return f"{percent(count['right'], count['right'] + count['wrong']):>5}{percent(count['right'], count['true']):>7}"


def print_table(counts, without):
    """As pipehouse-trips(7) shows it."""
    print(f"{'':26}{'true':>12}{'found':>25}{'rules off':>13}")
    print(f"{'':26}trips nights false prec recall nights  prec recall")
    for name, count in counts.items():
        found = f"{count['wrong']:6}{precision_and_recall(count)}{count['nights']:7}"
        print(f"{name:26}{count['true']:5}{count['true_nights']:7}{found} {precision_and_recall(without[name])}")


def customary_method(people):
    """It knows days, not trips. A tourist's day is right if it touches any true trip."""
    command = "staypoint {} | join-dim --dim homes --key mdn | tourist-filter --level county"
    files = [path for path in Path().glob("*/[0-9]*") if int(path.name) in SCORED]
    tourists = {(row[0], int(path.name)) for path in files for row in rows(command.format(path))}
    touched = {
        trip: {(trip.user, day) for day in range(trip.first - trip.first % DAY, trip.last, DAY)}
        for person in people
        for trip in person.trips
    }
    right = tourists & set().union(*touched.values())
    hits = [bool(days & tourists) for trip, days in touched.items() if trip.first in SCORED]
    return f"precision {percent(len(right), len(tourists))}, recall {percent(sum(hits), len(hits))}"


for rng in seeds(1):
    each = int(sys.argv[1]) if sys.argv[1:] else 6
    people = [life(rng, f"{name}#{n}") for name, life in KINDS.items() for n in range(each)]
    deliver(people)
    found, plain = find_trips(), find_trips(" ".join(f"--{rule}=0" for rule in RULES))
    counts, without = score(people, found), score(people, plain)
    for scores in counts, without:
        scores["all who move"] = sum((scores[name] for name in KINDS if name.startswith("moves")), Counter())
    for week in range(3):
        period = range(MONDAY + week * 7 * DAY, MONDAY + (week + 1) * 7 * DAY)
        counts[f"all, in week {week + 1}"] = score(people, found, period)["all"]
        without[f"all, in week {week + 1}"] = score(people, plain, period)["all"]
    print_table(counts, without)
    print("the method of tour:", customary_method(people))

    early = sum((counts[f"all, in week {week}"] for week in (1, 2, 3)), Counter())
    for total in counts["all"], early:
        assert total["right"] >= 0.9 * (total["right"] + total["wrong"]), "precision"
        assert total["right"] >= 0.9 * total["true"] > 0, "recall"
        assert abs(total["nights"] / total["true_nights"] - 1) <= 0.05, "nights"
    for name in KINDS.keys() - UNSETTLED:
        assert mistakes(counts[name]) <= 2 + 0.15 * counts[name]["true"], name

    until = "--until " + stamp(MONDAY + (DAYS - 1) * DAY)[:8]
    for feed in ["whole", "lacking"]:
        closed = [row[:-1] for row in rows(f"tripfind --profiles homes {until} {feed}") if row[-1] == "0"]
        assert day_upon_day(feed) == sorted(closed), f"day upon day, {feed}"
