"""respell.py PROGRAM SCHEMAS ODS: saves each file below ODS again, as that program would."""

import codecs
import csv
import gzip
import io
import subprocess
import sys
from pathlib import Path

NULLS = {"\\N", "null"}
LINE_TABLES = {"ods_start_log", "ods_event_log", "ods_web_log"}


def columns_of(table):
    (schema,) = Path(sys.argv[2]).glob(f"*/{table}.schema")
    described = subprocess.check_output(["tsv-union", "--describe", "--schema", schema], text=True)
    entries = [line.split("\t") for line in described.splitlines()]
    return {name: kind.partition("(")[0] for what, name, kind, *_ in entries if what == "column"}


def cells(rows, columns, spell):
    """A row of the wrong width stays as it is."""
    kinds = list(columns.values())
    return [list(map(spell, row, kinds)) if len(row) == len(kinds) else row for row in rows]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_lines(rows, separator="\t", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def no_value(kind):
    """Spreadsheets and pandas write NULL as nothing, which in a text column is the empty string."""
    return "\\N" if kind == "text" else ""


def windows(rows, columns, _table):
    """Two files with marks, joined by copy."""
    header = [list(columns)] if columns else []
    halves = rows[: len(rows) // 2], rows[len(rows) // 2 :]
    return ".txt", b"".join(codecs.BOM_UTF8 + as_lines(header + half, end="\r\n").encode() for half in halves) + b"\x1a"


def excel(rows, columns, _table):
    def spell(value, kind):
        if value in NULLS:
            return no_value(kind)
        if kind in ("id", "grid"):
            return f'="{value}"'
        if kind == "time":
            return value.removesuffix(".0").replace("-0", "/").replace("-", "/")
        return value

    if not columns:
        return ".txt", as_lines([*rows, [" "], [""]], end="\r\n").encode()
    blank = [""] * (len(columns) - 1)
    header = [name.replace("_", " ").title() for name in columns]
    sheet = [["Export", *blank], header, *cells(rows, columns, spell), ["", *blank], ["合计", "12.50", *blank[1:]]]
    return ".csv", codecs.BOM_UTF8 + ("sep=;\r\n" + as_csv(sheet, delimiter=";")).encode()


def pandas(rows, columns, _table):
    def spell(value, kind):
        if value in NULLS:
            return no_value(kind)
        is_number = value.isdigit() and len(value) < 16 and not value.startswith("0")
        return f"{value}.0" if is_number and kind != "text" else value

    if not columns:
        return ".gz", gzip.compress(as_lines(rows).encode())
    indexed = [[str(i), *row] for i, row in enumerate(cells(rows, columns, spell))]
    return ".csv.gz", gzip.compress(as_csv([["", *columns], *indexed], lineterminator="\n").encode())


def mysql(rows, columns, _table):
    def spell(value, kind):
        if value not in NULLS:
            return value
        if kind == "text" and "longi" in columns:  # a feed's text columns are kept as they came
            return "\\N"
        return "0000-00-00 00:00:00" if kind == "time" else "NULL"

    if not columns:
        return ".txt", as_lines(rows).encode() + bytes(512)
    return ".tsv", as_lines([list(columns), *cells(rows, columns, spell)]).encode()


def hive(rows, columns, table):
    header = [[f"{table}.{name}" for name in columns]] if columns else []
    text = as_lines(header + rows, separator="\1")
    return ".zst", subprocess.check_output(["zstd"], input=text.encode())


program = {save.__name__: save for save in (windows, excel, pandas, mysql, hive)}[sys.argv[1]]
for folder in Path(sys.argv[3]).iterdir():
    columns = {} if folder.name in LINE_TABLES else columns_of(folder.name)
    for file in [path for path in folder.rglob("*") if path.is_file()]:
        lines = file.read_text("utf-8").removesuffix("\n").split("\n")
        ending, saved = program([line.split("\t") if columns else [line] for line in lines], columns, folder.name)
        file.unlink()
        file.with_name(file.stem + ending).write_bytes(saved)
