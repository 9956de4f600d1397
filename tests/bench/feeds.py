"""Signalling as carriers deliver it: with a tower's coordinates, or with a station's id."""

import json
import math
import random
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from reference import sql

from . import day, figures
from .commands import lines
from .measure import Entrant, race

TOWERS = 50_000
ZONES_A_SIDE, CORNERS = 10, 2000
TEXT = r"DELIMITER '\t', QUOTE '', NULLSTR '\N'"


def write_zones(path):
    """Wavy discs on a square of 1 degree. They do not touch, and each has as many corners as a county."""
    features = []
    for number in range(ZONES_A_SIDE**2):
        column, row = divmod(number, ZONES_A_SIDE)
        ring = []
        for corner in range(CORNERS):
            angle = math.tau * corner / CORNERS
            radius = 0.47 + 0.02 * math.sin(37 * angle + number)
            x, y = column + 0.5 + radius * math.cos(angle), row + 0.5 + radius * math.sin(angle)
            ring.append([round(120 + x / ZONES_A_SIDE, 6), round(30 + y / ZONES_A_SIDE, 6)])
        geometry = {"type": "Polygon", "coordinates": [[*ring, ring[0]]]}
        features.append({"type": "Feature", "properties": {"adcode": 330100 + number}, "geometry": geometry})
    Path(path).write_text(json.dumps({"type": "FeatureCollection", "features": features}))


def write_sightings(path, rows):
    dice = random.Random(1)
    towers = [f"{120 + dice.random():.6f}\t{30 + dice.random():.6f}" for _ in range(TOWERS)]
    with open(path, "w") as file:
        file.write("id\tlon\tlat\n")
        file.writelines(f"{row}\t{dice.choice(towers)}\n" for row in range(rows))


def zonefind():
    rows = round(10_000_000 * day.SCALE)
    write_zones("zones.json")
    write_sightings("all.tsv", rows)
    write_sightings("tenth.tsv", rows // 10)
    command = "zonefind --zones zones.json --point lon,lat {} >out/rows"
    peer = shlex.join([sys.executable, str(Path(__file__).with_name("zones_shapely.py"))])
    ours, *peers = race(
        [
            Entrant("pipehouse", command.format("all.tsv"), lines),
            Entrant("Shapely", f"{peer} zones.json all.tsv out/rows", lines, peer=True),
        ],
        synced=False,
    )
    [tenth] = race([Entrant("a tenth of the rows", command.format("tenth.tsv"), lines)], synced=False)
    work = f"zonefind, {rows:,} rows"
    yield figures.speed(work, ours, peers, at_least=5)
    yield figures.Figure(
        f"{work}: memory",
        f"{ours.mib:.0f} MiB",
        f"{tenth.mib:.0f} MiB, {tenth.name}",
        ours.mib / tenth.mib,
        at_most=1.2,
    )


def deliver_twice():
    """A generated day, with a station in each of its cells: as ods_oidd in `placed`, as events in `events`."""
    rows = day.generate("tour", ods="placed")
    subprocess.run(day.pipehouse("tour", settings="ODS=placed").command, shell=True, check=True, capture_output=True)
    for feed in Path("placed").glob("*/day_id=*"):
        shutil.rmtree(feed.parent)
    shutil.copytree("placed", "events")
    date = day.DAY.replace("-", "")
    folders = [f"placed/ods_oidd/day_id={date}", f"events/ods_cell_event/day_id={date}"]
    folders.append(f"events/ods_station/month_id={date[:6]}")
    for folder in folders:
        Path(folder).mkdir(parents=True)
    script = f"""
        CREATE VIEW sighting AS FROM read_csv(
            'out/dwd/*/*/part*.tsv', {sql.UNQUOTED}, header = true, all_varchar = true, hive_partitioning = false);
        CREATE TABLE station AS
            SELECT grid_id, county_id, 10000 + row_number() OVER () AS number,
                number // 100 AS lac, number AS cell_id,
                (grid_id::BIGINT // 100000000 * 0.0001 + 0.002)::TEXT AS longi,
                (grid_id::BIGINT // 100 % 1000000 * 0.0001 + 0.002)::TEXT AS lati
            FROM (SELECT DISTINCT grid_id, county_id FROM sighting);
        CREATE VIEW event AS SELECT mdn, start_time, station.* FROM sighting JOIN station USING (grid_id, county_id);
        COPY (SELECT mdn, start_time, county_id, longi, lati, lac || '-' || cell_id, grid_id, NULL, NULL, 'cell_event'
            FROM event) TO '{folders[0]}/part' ({TEXT}, HEADER false);
        COPY (SELECT mdn, start_time, lac, cell_id FROM event) TO '{folders[1]}/part' ({TEXT}, HEADER false);
        COPY (SELECT lac, cell_id, longi, lati, county_id FROM station) TO '{folders[2]}/part' ({TEXT}, HEADER false);
    """
    subprocess.run(day.duckdb_command(script), shell=True, check=True)
    return rows, Path(folders[2], "part").read_bytes().count(b"\n")


def stations():
    """The time through events includes the month's table of stations."""
    rows, count = deliver_twice()
    placed, events = race(
        [day.pipehouse("tour", "ods_oidd", "ODS=placed"), day.pipehouse("tour", "ods_cell_event", "ODS=events")]
    )
    yield figures.slowdown(f"tour, {rows:,} events at {count:,} stations", events, placed, at_most=1.5)
