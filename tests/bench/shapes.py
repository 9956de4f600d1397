"""The same day of signalling in other shapes, which a program tuned to the generator would be slow on."""

import hashlib
import shutil
from functools import cache
from itertools import count
from pathlib import Path

from . import day, figures
from .conditions import tour
from .measure import race

COLUMNS = b"mdn start_time county_id longi lati bsid grid_id biz_type event_type data_source".split()


def with_ids(spell):
    """A shape in which the nth subscriber is called spell(n)."""
    numbers = count()
    new_id = cache(lambda old: old and spell(next(numbers)).encode())

    def reshape(lines):
        return [new_id(old) + tab + rest for old, tab, rest in (line.partition(b"\t") for line in lines)]

    return reshape, reshape


def digest(n):
    return hashlib.sha256(b"%d" % n).hexdigest()


def reversed_columns(lines):
    return [b"\t".join(line.split(b"\t")[::-1]) for line in [b"\t".join(COLUMNS), *lines]]


def skewed(lines):
    return [line if n % 10 else b"0" * 32 + line[line.index(b"\t") :] for n, line in enumerate(lines)]


def chinese():
    """In the ids, and in place of the feed's name."""
    rename, _ = with_ids(lambda n: f"用户{n:07}号")
    feed = "移动信令".encode()
    return lambda lines: [line.rpartition(b"\t")[0] + b"\t" + feed for line in rename(lines)], rename


def deliver(reshape_signals, reshape_profiles):
    """Copies ods to shaped, passing each file's lines through one of the two."""
    shutil.rmtree("shaped", ignore_errors=True)
    for file in day.raw_files("ods"):
        reshape = reshape_profiles if "ods_usertag" in file.parts else reshape_signals
        copy = Path("shaped", *file.parts[1:])
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(b"\n".join([*reshape(file.read_bytes().splitlines()), b""]))


def shapes():
    rows = day.generate("tour", 0.3)
    same_tourists = {
        "ids of 11 digits": with_ids(lambda n: f"138{n:08}"),
        "ids of 64 digits": with_ids(digest),
        "ids of mixed lengths": with_ids(lambda n: f"{n}-{digest(n)[: n % 58]}"),
        "columns reversed": (reversed_columns, list),
        "sorted by user": (sorted, sorted),
        "Chinese text": chinese(),
    }
    usual = tour("usual shape")
    for name, shape in same_tourists.items():
        deliver(*shape)
        plain, shaped = race([usual, tour(name, "ODS=shaped")])
        yield figures.slowdown(f"tour, {rows:,} rows, {name}", shaped, plain, at_most=1.3)

    # This shape has other tourists, so DuckDB says which.
    [plain] = race([usual])
    deliver(skewed, list)
    shutil.rmtree("ods")
    Path("shaped").rename("ods")
    shaped, _ = race([tour("a tenth from one user"), day.duckdb("tour", "parquet", layer="ads")])
    yield figures.slowdown(f"tour, {rows:,} rows, {shaped.name}", shaped, plain, at_most=1.3)
