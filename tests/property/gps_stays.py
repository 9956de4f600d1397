"""gps_stays.py FILE: holds the stays that a phone's towers show against those that its GPS shows.

FILE is the Hangzhou signalling of Huang, Wang, Xu and Cai (2023), whose rows have both positions.
"""

import subprocess
import sys
from datetime import datetime

from tracks import Stay, metres, overlap

FIND = """tsv-union "$1" |
    tsv-map --const mdn=volunteer --calc "start_time=concat(DAYS, lpad(TIMES, 6, '0'))" --grid "grid_id=$2" |
    staypoint --visits --stay-minutes "$3" | tsv-map --keep first_time,last_time,grid_id --omit-header"""


def seconds(stamp):
    return datetime.strptime(stamp + "Z", "%Y%m%d%H%M%S%z").timestamp()


def stays(columns, minutes):
    words = ["bash", "-o", "pipefail", "-c", FIND, "-", sys.argv[1], columns, str(minutes)]
    rows = map(str.split, subprocess.check_output(words, text=True).splitlines())
    return [Stay(seconds(first), seconds(last), int(grid), None) for first, last, grid in rows]


def shared_seconds(a, b):
    return overlap(a.first, a.last, b.first, b.last) if metres(a.grid, b.grid) <= 1000 else 0


def length(stay):
    return stay.last - stay.first


for minutes in [30, 10]:
    gps, towers = stays("LNG,LAT", minutes), stays("CELLLNG,CELLLAT", minutes)
    found = sum(any(shared_seconds(true, stay) > length(true) / 2 for stay in towers) for true in gps)
    shared = sum(shared_seconds(true, stay) for true in gps for stay in towers)
    of_gps, of_towers = (shared / sum(map(length, source)) for source in (gps, towers))
    print(f"{minutes} minutes: {len(gps)} stays by GPS, {len(towers)} by towers, {found} by both;", end=" ")
    print(f"they share {of_gps:.0%} and {of_towers:.0%} of their time")
    assert found >= 0.7 * len(gps) > 0 and min(of_gps, of_towers) >= 0.8
