"""A generated day, and the entrants that build a subject's tables from it."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from reference import sql

from .measure import Entrant, fingerprint

SCALE = float(os.environ.get("SCALE") or 1)
DAY = "2018-05-03"
ROWS = {"tour": 10_000_000, "mall": 1_000_000, "web": 20_000_000}


def generate(subject, share=1, ods="ods"):
    """Writes that share of the subject's rows, and says how many that is."""
    rows = round(ROWS[subject] * SCALE * share)
    subprocess.run(["generate", ods, subject, "1", str(rows), DAY, "1"], check=True)
    return rows


def raw_files(ods):
    return sorted(file for file in Path(ods).rglob("*") if file.is_file())


def fingerprints(subject, query, layer):
    """Without the day, which only some entrants write."""
    columns = f"COLUMNS(lambda c: c NOT IN {sql.DAY_KEYS})"
    tables = [table for table in sql.tables(subject) if table.startswith(layer)]
    return lambda: {table: fingerprint(f"SELECT {columns} FROM ({query(table)})") for table in tables}


def pipehouse(subject, name="pipehouse", settings="ODS=ods", launcher="", layer=""):
    """Only the tables of `layer` are compared, if one is given."""
    command = f"{launcher} pipehouse {subject} WAREHOUSE=out DAY={DAY} {settings}"
    return Entrant(name, command, fingerprints(subject, lambda table: sql.built("out", table), layer))


def peer(subject, name, command, form, layer=""):
    rows = fingerprints(subject, lambda table: sql.written("out", table, form), layer)
    return Entrant(f"{name} writing {form}", command, rows, peer=True)


def duckdb_command(script):
    return f"duckdb -no-init -bail -c {shlex.quote(script)}"


def duckdb(subject, form, layer=""):
    return peer(subject, "DuckDB", duckdb_command(sql.script(subject, form)), form, layer)


def polars(form):
    command = shlex.join([sys.executable, str(Path(__file__).with_name("tour_polars.py")), form])
    return peer("tour", "Polars", command, form)
