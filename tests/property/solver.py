"""solver.py KIND EXACT SHOWN: attacks suppressed output with linear algebra, and fails if it finds a hidden count.

KIND is export, report, summary or bulletin. EXACT was written with SUPPRESS=0. The attacker is told which of the
sums that one might expect really hold, and a hidden count is found if those sums leave it only one value.
The same attack must succeed when only the small counts are hidden, or else it would prove nothing.
"""

import csv
import html
import json
import re
import subprocess
import sys
from collections import defaultdict, namedtuple
from fractions import Fraction
from pathlib import Path

SMALL = 15
Cell = namedtuple("Cell", "period day level zone count indicator value", defaults=["total", "all"])
COUNTS = ["arrivals", "visitors", "nights", "same_day_trips", "overnight_trips"]
ORIGINS = {"city": "Same city", "province": "Rest of province", "outside": "Other provinces", "unknown": "Unknown"}
HOLIDAY = ["2018-04-29", "2018-04-30", "2018-05-01"]


def number(text):
    return None if text in (None, "", "\\N") else int(text)


def table_cells(table, day, rows):
    for row in rows:
        row = {name: None if value in ("", "\\N") else value for name, value in row.items()}
        if table == "ads_visitor_d":
            for count in COUNTS:
                yield Cell("", day, row["level"], row["zone_id"], count), row[count]
        elif table == "ads_visitor_profile_d":
            part = row["indicator"], row["value"]
            yield Cell("", day, row["level"], row["zone_id"], "arrivals", *part), row["arrivals"]
        elif table == "ads_flow_d":
            for count, column in [("arrivals", "trips"), ("users", "users")]:
                if column in row:
                    part = row["kind"], row["from_zone_id"]
                    yield Cell("", day, row["level"], row["to_zone_id"], count, *part), row[column]
        elif table == "bulletin" and row["origin"] != "all":
            origin = "Same province" if row["level"] == row["origin"] == "province" else ORIGINS[row["origin"]]
            for count in COUNTS:
                column = "visitor_days" if count == "visitors" else count
                yield Cell("", day, row["level"], row["zone_id"], count, "origin", origin), row[column]
        elif level := re.fullmatch(r"ads_(\w+)_tourist_d", table):
            zone = row[f"d_{level[1]}_id"]
            yield Cell("", day, level[1], zone, "tourists", row["indicator"], row["value"]), row["tourist_cnt"]


def read_export(folder):
    for file in Path(folder).glob("*/*/*.csv"):
        lines = re.sub(r'"=""(.*?)"""', r'"\1"', file.read_text("utf-8-sig")).splitlines()
        yield from table_cells(file.parts[-3], file.parts[-2], csv.DictReader(lines))


def read_report(file):
    pattern = r'<template id="table/(ads_\w+|bulletin)/([^"]+)">(.*?)</template>'
    for table, key, text in re.findall(pattern, Path(file).read_text(), re.DOTALL):
        period = "holiday" if key == f"{HOLIDAY[0]}..{HOLIDAY[-1]}" else "all"
        rows = csv.DictReader(html.unescape(text).splitlines(), delimiter="\t")
        for cell, value in table_cells(table, period if ".." in key else key, rows):
            if table == "ads_visitor_profile_d" and cell.indicator == "resi_city" and cell.value:
                yield cell._replace(indicator="city of origin"), value
            elif table == "ads_visitor_profile_d" and cell.indicator == "resi_city":
                yield cell._replace(indicator="origin", value="Unknown"), value
            else:
                yield cell, value


def read_summary(file):
    return table_cells("ads_visitor_d", "all", csv.DictReader(Path(file).read_text().splitlines(), delimiter="\t"))


def read_sheets(file):
    reader = Path(__file__).parent.parent / "read_workbook.py"
    text = subprocess.run([sys.executable, reader, file], capture_output=True, text=True, check=True).stdout
    sheets = {}
    for name, body in re.findall(r"^\[(.*)\]\n((?:[^[].*\n)*)", text, re.MULTILINE):
        header, *rows = ([json.loads(cell or "null") for cell in line.split("|")] for line in body.splitlines())
        sheets[name] = [defaultdict(lambda: None, zip(header, row, strict=False)) for row in rows]
    return sheets


def read_bulletin(file):
    sheets = read_sheets(file)

    def cell(row, count, *part, period="", day="all"):
        return Cell(period, day, row["Level"].lower(), row["Zone id"], count, *part)

    for row in sheets["Summary"]:
        part = () if row["Origin"] == "All" else ("origin", row["Origin"])
        for count in ["Visitors", "Arrivals", "Visitor-days", "Nights", "Same-day trips", "Overnight trips"]:
            for period in ["", " (compared)"]:
                yield cell(row, count.lower(), *part, period=period), row[count + period]
    for row in sheets["Days"]:
        for count, column in [("visitor-days", "Visitors"), ("arrivals", "Arrivals"), ("nights", "Nights")]:
            yield cell(row, count, day=row["Day"]), row[column]
    for row in sheets["Top origins"]:
        yield cell(row, "arrivals", "city of origin", row["Code of origin"]), row["Arrivals"]
    for row in sheets["Profile"]:
        yield cell(row, "arrivals", row["Indicator"], row["Group"]), row["Arrivals"]


def above(zone):
    if zone and len(zone) == 7 and zone[1:3] in ("11", "12", "31", "50"):
        return zone[:3] + "01"
    return zone and zone[:-2]


def totals(cell):
    """The cells that this one may be a part of, each with a name for the sum."""
    if cell.indicator != "total":
        yield cell._replace(indicator="total", value="all"), cell.indicator
    if cell.day not in ("all", "holiday"):
        yield cell._replace(day="all"), "days"
    if cell.day in HOLIDAY:
        yield cell._replace(day="holiday"), "days"
    if cell.zone != "all":
        yield cell._replace(zone="all"), "level"
    if cell.level != "province":
        value = above(cell.value) if cell.indicator in ("home", "onward") else cell.value
        if cell.level == "city" and value in ("Same city", "Rest of province"):
            value = "Same province"
        level = "city" if cell.level == "county" else "province"
        yield cell._replace(level=level, zone=above(cell.zone), value=value), "zones"
    if cell.indicator == "home" and cell.level != "province":
        city = above(cell.value) if cell.level == "county" else cell.value
        yield cell._replace(indicator="resi_city", value=city), "homes"
    if cell.indicator == "resi_city" and cell.level == "province":
        yield cell._replace(indicator="home", value=above(cell.value)), "homes"
    if cell.indicator == "city of origin":
        own = cell.zone[1:]
        origin = "Same province" if cell.level == "province" else "Rest of province"
        if cell.value[:2] != own[:2]:
            origin = "Other provinces"
        elif cell.value[:4] == own[:4]:
            origin = "Same city"
        yield cell._replace(indicator="origin", value=origin), "cities"
    if re.match("same.day|overnight", cell.count):
        yield cell._replace(count="arrivals"), "trips"


def true_sums(exact):
    parts = defaultdict(list)
    for cell in exact:
        for total in totals(cell):
            parts[total].append(cell)
    for (total, _), cells in parts.items():
        if exact.get(total) == sum(exact[cell] for cell in cells):
            yield {total: -1} | dict.fromkeys(cells, 1)


def subtract(row, other, times):
    for cell, coefficient in other.items():
        row[cell] = row.get(cell, 0) - times * coefficient
        if not row[cell]:
            del row[cell]


def determined(sums, hidden):
    """Gauss-Jordan elimination. A cell is determined if it ends up alone in its row."""
    rows = {}
    for equation in sums:
        row = {cell: Fraction(sign) for cell, sign in equation.items() if cell in hidden}
        for pivot in [cell for cell in row if cell in rows]:
            subtract(row, rows[pivot], row[pivot])
        if row:
            pivot = next(reversed(row))
            row = {cell: coefficient / row[pivot] for cell, coefficient in row.items()}
            for other in rows.values():
                if pivot in other:
                    subtract(other, row, other[pivot])
            rows[pivot] = row
    return [pivot for pivot, row in rows.items() if len(row) == 1]


def main(kind, *files):
    read = {"export": read_export, "report": read_report, "summary": read_summary, "bulletin": read_bulletin}[kind]
    exact, shown = ({cell: number(value) for cell, value in read(file)} for file in files)
    small = {cell for cell, value in exact.items() if 1 <= value <= SMALL}
    hidden = {cell for cell in exact if shown.get(cell) is None}
    assert small <= hidden, small - hidden
    assert all(shown[cell] == exact[cell] for cell in exact.keys() - hidden)
    large = sum(value > SMALL for value in exact.values())
    assert len(hidden - small) < large / 2, "most of the large counts are hidden"

    sums = defaultdict(list)  # no sum joins two days of an export, so each day is solved by itself
    for equation in true_sums(exact):
        sums[next(iter(equation))[:2] if kind == "export" else ""].append(equation)
    assert any(determined(group, small) for group in sums.values()), "the attack finds nothing even in an easy case"
    found = [cell for group in sums.values() for cell in determined(group, hidden)]
    assert not found, [(cell, exact[cell]) for cell in found]
    print(f"{len(hidden)} hidden counts, {sum(map(len, sums.values()))} sums; {len(hidden - small)} of {large} large")


main(*sys.argv[1:])
