"""The tables stated in SQL, for DuckDB, and queries that read any program's tables as the same text.

A SUBJECT.sql reads the folder ods. Its tables and views that are named as a warehouse's are its results.
"""

import json
import re
import subprocess
from pathlib import Path
from string import Template

DAY_KEYS = ("day_id", "month_id", "dt", "day", "year")
RESTS_ON = {"growth": "mall"}
PARTITIONED = "hive_partitioning = true, hive_types_autocast = false"
UNQUOTED = r"delim = '\t', quote = '', escape = ''"
RAW = f"{UNQUOTED}, {PARTITIONED}, header = false, auto_detect = false, ignore_errors = true"
DIALECTS = {"HIVE_TEXT": RAW + r", nullstr = '\N'", "SQOOP_TEXT": RAW + r", nullstr = ['\N', 'null']"}
RESULT = re.compile(r"^CREATE (VIEW|TABLE) ((?:dwd|dwm|dws|dim|ads)_\w+)", re.MULTILINE)
UNESCAPE = r"""CREATE MACRO unescape(v) AS if(contains(v, '\'), array_to_string(
    [replace(replace(replace(s, '\t', chr(9)), '\n', chr(10)), '\r', chr(13)) FOR s IN split(v, '\\')], '\'), v)"""


def statements(subject):
    """A statement under a table of `-- |` lines stands for one for each row, with $COLUMN filled in."""
    for text in Path(__file__).with_name(f"{subject}.sql").read_text(encoding="utf-8").split(";\n")[:-1]:
        rows = [[cell.strip() for cell in line.split("|")[1:]] for line in text.split("\n") if line.startswith("-- |")]
        names, *cases = rows or [[], []]
        for case in cases:
            yield Template(text).substitute(DIALECTS | dict(zip(names, case, strict=True)))


def tables(subject):
    return [made[2] for made in map(RESULT.search, statements(subject)) if made]


def script(subject, form):
    """Writes each table to out/TABLE.FORM. The form is parquet, or for a single day tsv, which leaves the day out."""
    lines = ["SET preserve_insertion_order = false"]
    if subject in RESTS_ON:
        lines.extend(statements(RESTS_ON[subject]))
    for statement in statements(subject):
        lines.append(statement)
        if not (made := RESULT.search(statement)):
            continue
        kind, table = made.groups()
        file = f"'out/{table}.{form}'"
        if form == "tsv":
            columns = f"COLUMNS(lambda c: c NOT IN {DAY_KEYS})"
            lines.append(rf"COPY (SELECT {columns} FROM {table}) TO {file} (DELIMITER '\t', NULLSTR '\N')")
        else:
            lines.append(f"COPY {table} TO {file} (COMPRESSION lz4)")
            if kind == "VIEW":  # reading it back costs less than computing it again
                lines.append(f"CREATE OR REPLACE VIEW {table} AS FROM {file}")
    return ";\n".join(lines) + ";\n"


def query(text):
    """The rows of the last statement, as dictionaries."""
    words = ["duckdb", "-no-init", "-bail", "-jsonlines"]
    done = subprocess.run(words, input=f"{UNESCAPE};\n{text};\n".encode(), stdout=subprocess.PIPE, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def as_text(table, rows):
    """DuckDB reprints JSON and pipehouse keeps its source text, so both are reprinted."""
    json_text = "REPLACE (json(event_json)::TEXT AS event_json)" if table == "dwd_base_event_log" else ""
    return f"SELECT * {json_text} FROM (SELECT COLUMNS(*)::TEXT FROM ({rows}))"


def built(warehouse, table):
    """A query for a table that pipehouse has built, with its partition keys."""
    files = f"{warehouse}/{table[:3]}/{table}/**/part*.tsv"
    options = rf"{UNQUOTED}, {PARTITIONED}, header = true, all_varchar = true, nullstr = '\N'"
    return as_text(table, f"SELECT unescape(COLUMNS(*)) FROM read_csv('{files}', {options})")


def written(folder, table, form):
    """A query for a table that a peer has written."""
    file = f"'{folder}/{table}.{form}'"
    options = r"""delim = '\t', quote = '"', escape = '"', header = true, all_varchar = true, nullstr = '\N'"""
    rows = f"read_csv({file}, {options}, allow_quoted_nulls = false)" if form == "tsv" else file
    return as_text(table, f"FROM {rows}")
