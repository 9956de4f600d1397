"""disclosure.py attack|use FIRST LAST: judges what leaves the warehouse WAREHOUSE, of those days.

attack  takes the bulletins of every range of the days, reports, summaries and exports. It solves for each day's
        counts by least squares, and must not hit the hidden ones more often than their rounding alone would.
use     holds the period's bulletin against the exact one.
"""

import html
import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from datetime import date, timedelta
from itertools import combinations, combinations_with_replacement
from pathlib import Path

COUNTS = ["arrivals", "visitor_days", "nights", "same_day_trips", "overnight_trips"]
ORIGINS = ["city", "province", "outside", "unknown"]


def pipehouse(*words):
    command = ["pipehouse", *words, "WAREHOUSE=" + os.environ["WAREHOUSE"]]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def parsed(text):
    columns, *rows = (line.split("\t") for line in text.splitlines())
    return [{name: None if field == "\\N" else field for name, field in zip(columns, row, strict=True)} for row in rows]


def bulletin(days, *settings):
    return parsed(pipehouse("bulletin", f"FROM={days[0]}", f"TO={days[-1]}", "AGAINST=none", *settings))


def figures(rows, days, **renamed):
    """Each shown figure as (level, zone, count), its origin, its days and its value."""
    for row in rows:
        for count in COUNTS:
            column = renamed.get(count, count)
            value = row.get(column) or row.get(f"{column}_addend")
            if value is not None and row["zone_id"] != "all":
                yield (row["level"], row["zone_id"], count), row.get("origin", "all"), tuple(days), int(value)


def exported(table, day):
    file = pipehouse("export", f"TABLE={table}", f"DAY={day}", "FORMAT=hive", "OUT=lake").strip()
    header = next(Path(os.environ["WAREHOUSE"]).glob(f"ads/{table}/*/part*")).read_text().partition("\n")[0]
    return parsed(header + "\thidden\n" + Path(file).read_text().replace("\1", "\t"))


def reported(days):
    page = pipehouse("report", f"FROM={days[0]}", f"TO={days[-1]}", "OUT=-")
    for table, first, last, text in re.findall(r'id="table/(\w+)/([\d-]+)\.*([\d-]*)">(.*?)</template>', page, re.S):
        span = [day for day in days if first <= day <= (last or first)]
        if span and table == "bulletin":
            yield from figures(parsed(html.unescape(text)), span)
        elif span and table == "ads_visitor_d":
            yield from figures(parsed(html.unescape(text)), span, visitor_days="visitors")


def in_workbook(days):
    pipehouse("bulletin", f"FROM={days[0]}", f"TO={days[-1]}", "BULLETIN_LANGUAGE=en", "OUT=b.xlsx")
    reader = Path(__file__).parents[1] / "read_workbook.py"
    sheets = subprocess.check_output([sys.executable, reader, "b.xlsx"], text=True)
    for line in sheets.partition("[Days]\n")[2].partition("\n[")[0].splitlines()[1:]:
        level, zone, _, _, serial, *counts = line.split("|")
        row = dict(zip(["visitor_days", "arrivals", "nights"], [count or None for count in counts], strict=False))
        row |= {"level": json.loads(level).lower(), "zone_id": json.loads(zone)}
        yield from figures([row], [str(date(1899, 12, 30) + timedelta(int(serial)))])


def published(days):
    for first, last in combinations_with_replacement(range(len(days)), 2):
        yield from figures(bulletin(days[first : last + 1]), days[first : last + 1])
    for span in days, days[1:]:
        yield from reported(span)
        yield from figures(parsed(pipehouse("trip-summary", f"FROM={span[0]}", f"TO={span[-1]}")), span)
    yield from in_workbook(days)
    for day in days:
        yield from figures(exported("ads_visitor_d", day), [day], visitor_days="visitors")
        totals = [row for row in exported("ads_visitor_profile_d", day) if row["indicator"] == "total"]
        yield from figures(totals, [day])


def least_squares(equations, unknowns):
    """By the normal equations. A faint pull towards 8, the middle of what is hidden, settles what is left open."""
    rows = [[1e-6 * (i == j) for j in unknowns] + [8e-6] for i in unknowns]
    for cells, value in equations:
        for i in map(unknowns.index, cells):
            rows[i][-1] += value
            for j in map(unknowns.index, cells):
                rows[i][j] += 1
    for i, pivot in enumerate(rows):
        for row in rows:
            if row is not pivot:
                factor = row[i] / pivot[i]
                row[:] = [a - factor * b for a, b in zip(row, pivot, strict=True)]
    return {cell: rows[i][-1] / rows[i][i] for i, cell in enumerate(unknowns)}


def hit_rate(seen, truth, targets):
    """The share of the targets that come out exactly. The reader is even told which cells are zero."""
    equations = defaultdict(list)
    for figure, origin, days, value in seen:
        cells = [(part, day) for part in (ORIGINS if origin == "all" else [origin]) for day in days]
        equations[figure].append(([cell for cell in cells if truth.get((figure, *cell))], value))
    hits = 0
    for figure, own in equations.items():
        solved = least_squares(own, sorted({cell for cells, _ in own for cell in cells}))
        hits += sum(
            round(value) == truth[figure, cell[0], cell[1]]
            for cell, value in solved.items()
            if (figure, *cell) in targets
        )
    return hits / len(targets)


def rounded_days(truth):
    """Every cell once, rounded as the warehouse does it, and none hidden."""
    secret = os.environ["WAREHOUSE"] + "/.state/secret"
    lines = "".join(f"{day}\t{figure[1]}\t{value}\n" for (figure, _, day), value in truth.items())
    options = ["--input-columns", "day,zone,n", "--count", "n", "--up-to", "0", "--secret", secret]
    rows = parsed(subprocess.check_output(["tsv-suppress", *options], input=lines, text=True))
    return {cell: int(row["n"]) for cell, row in zip(truth, rows, strict=True)}


def attack(days):
    exact = [each for day in days for each in figures(bulletin([day], "SUPPRESS=0"), [day])]
    truth = {(figure, origin, day): value for figure, origin, (day,), value in exact}
    rounded = rounded_days(truth)
    seen = set(published(days))
    for figure, origin, span, value in seen:
        assert value == sum(rounded.get((figure, origin, day), 0) for day in span), (figure, origin, span, value)

    hidden = {cell for cell, value in truth.items() if value and rounded[cell] <= 15 and cell[1] != "all"}
    told = hit_rate(seen, truth, hidden)
    allowed = hit_rate([(*cell[:2], cell[2:], value) for cell, value in rounded.items()], truth, hidden)
    spans = {(figure, origin, span) for figure, origin, span, _ in seen}
    unrounded = [(*key, sum(truth.get((*key[:2], day), 0) for day in key[2])) for key in spans]
    without_rounding = hit_rate(unrounded, truth, hidden)
    print(f"{len(seen)} figures, {len(hidden)} hidden counts. Exact: {told:.1%}; ", end="")
    print(f"from every rounded count: {allowed:.1%}; from the same figures unrounded: {without_rounding:.1%}")
    assert len(hidden) > 500 and told <= allowed < 0.25 and without_rounding > 2 * told


def use(days):
    error = 4 * len(days)
    pairs = list(zip(bulletin(days, "SUPPRESS=0"), bulletin(days), strict=True))
    for exact, shown in pairs:
        for count in ["visitors", *COUNTS]:
            most = 4 if count == "visitors" else error
            if shown[count] is None:
                assert int(exact[count]) <= 20 or int(exact["visitors"]) < 20, (count, exact)
                assert exact[count] != "0" and count in shown["hidden"].split(",")
            else:
                assert abs(int(shown[count]) - int(exact[count])) <= most, (count, exact, shown)
                assert int(shown[count]) % 5 == 0 and (int(shown[count]) > 15 or not 0 < int(exact[count]) <= 20)
    for level in "county", "city":
        places = [(e["arrivals"], s["arrivals"]) for e, s in pairs if (e["level"], e["origin"]) == (level, "all")]
        busiest = [(int(exact), int(shown)) for exact, shown in sorted(places, key=lambda pair: -int(pair[0]))[:10]]
        assert len(busiest) == 10
        assert all(a[1] > b[1] for a, b in combinations(busiest, 2) if a[0] - b[0] > error), busiest


first, last = map(date.fromisoformat, sys.argv[2:])
{"attack": attack, "use": use}[sys.argv[1]]([str(first + timedelta(n)) for n in range((last - first).days + 1)])
