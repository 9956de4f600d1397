"""zonefind.py CASES: holds zonefind against Shapely, on random zones with holes, parts and overlaps."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import shapely
from shapely.geometry import mapping

SIDE = 12


def lattice_point(dice, step):
    """Eighths are exact in binary, so many of these lie exactly on an edge."""
    return 120 + dice.randrange(SIDE * step) / step / 8, 30 + dice.randrange(SIDE * step) / step / 8


def random_zone(dice):
    def patch():
        return shapely.MultiPoint([lattice_point(dice, 1) for _ in range(dice.randint(3, 5))]).convex_hull

    zone = shapely.union_all([patch() for _ in range(dice.randint(1, 3))])
    for _ in range(dice.randint(0, 3)):
        hole = shapely.Point(lattice_point(dice, 1)).buffer(dice.choice([1, 2]) / 16, cap_style="square")
        zone = zone.difference(hole)
    return zone


def polygons(zone):
    return [part for part in shapely.get_parts(zone) if part.geom_type == "Polygon" and not part.is_empty]


def wanted_rows(zones, points, options):
    parts = [polygons(zone) for zone in zones]
    for lon, lat in points:
        point = shapely.Point(lon, lat)
        found = [str(i) for i, own in enumerate(parts) if any(part.covers(point) for part in own)]
        if "--all" not in options:
            found = found[:1]
        if "--left" in options and not found:
            found = ["\\N"]
        yield from (f"{lon!r}\t{lat!r}\t{zone}" for zone in found)


def check(seed):
    dice = random.Random(seed)
    zones = [random_zone(dice) for _ in range(dice.randint(1, 15))]
    zones.append(shapely.box(120, 30, 120.125, 30.125))
    features = [{"type": "Feature", "properties": {"id": i}, "geometry": mapping(z)} for i, z in enumerate(zones)]
    text = json.dumps({"type": "FeatureCollection", "features": features}, indent=dice.choice([None, 1]))
    Path("zones.json").write_text(text)

    points = [lattice_point(dice, dice.choice([1, 2, 1000])) for _ in range(80)]
    corners = shapely.get_coordinates(zones).tolist()
    points += dice.choices(corners, k=20) + dice.choices(points, k=20)
    options = [option for option in ("--left", "--all") if dice.random() < 0.5]
    command = ["zonefind", "--zones", "zones.json", "--point", "x,y", "--omit-header", "--threads", "3", *options]
    table = "x\ty\n" + "".join(f"{lon!r}\t{lat!r}\n" for lon, lat in points)
    environment = os.environ | {"PIPEHOUSE_BLOCK": dice.choice(["200", "100000"])}
    got = subprocess.run(command, input=table, stdout=subprocess.PIPE, text=True, env=environment, check=True)
    assert got.stdout.splitlines() == list(wanted_rows(zones, points, options)), f"seed {seed}"


for case in range(int(sys.argv[1])):
    check(case)
