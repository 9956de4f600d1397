"""Single commands against the tools that people use for the same job, from file to file."""

import json
import os
import subprocess
from contextlib import suppress
from pathlib import Path

from reference import sql

from . import day, figures
from .measure import Entrant, fingerprint, race


def lines():
    options = "delim = E'\\x01', quote = '', header = true, auto_detect = false, columns = {line: 'TEXT'}"
    return {"output": fingerprint(f"FROM read_csv('out/rows', {options})")}


def against_tools(work, commands):
    """The first command is ours. Each prints a header, which is not compared."""
    entrants = [
        Entrant(name, f"{words} >out/rows", lines, peer=name != "pipehouse") for name, words in commands.items()
    ]
    ours, *peers = race(entrants, synced=False)
    return figures.speed(work, ours, peers, at_least=2)


def duckdb(query):
    options = r"DELIMITER '\t', QUOTE '', NULLSTR '\N', USE_TMP_FILE false"
    return day.duckdb_command(f"SET preserve_insertion_order = false; COPY ({query}) TO '/dev/stdout' ({options})")


def read_tsv(name):
    with open(name, encoding="utf-8") as file:
        columns = {column: "INT" if column == "biz_type" else "TEXT" for column in file.readline().split()}
    return f"read_csv('{name}', {sql.UNQUOTED}, header = true, auto_detect = false, columns = {columns})"


def make_tables(share=0.3):
    """Writes signals.tsv and profiles.tsv, which hold no bad row, for the peers' sake."""
    rows = day.generate("tour", share)
    subprocess.run(day.pipehouse("tour").command, shell=True, check=True, capture_output=True)
    for layer, name in [("dwd", "signals.tsv"), ("dim", "profiles.tsv")]:
        [part] = Path("out", layer).rglob("part*.tsv")
        os.rename(part, name)
    return rows


def groupcount():
    """Many keys are only counted, since Miller would need 4 KiB a key to sum."""
    rows, signals = make_tables(), read_tsv("signals.tsv")
    sums = {
        "pipehouse": "groupcount --by county_id --count n --sum biz_type signals.tsv",
        "tsv-utils": "tsv-summarize -H --group-by county_id --count --sum biz_type signals.tsv",
        "DuckDB": duckdb(f"SELECT county_id, count(*), sum(biz_type) FROM {signals} GROUP BY ALL"),
        "Miller": "mlr --tsv stats1 -g county_id -a count,sum -f biz_type signals.tsv",
        "datamash": "datamash -H --sort --group county_id count biz_type sum biz_type <signals.tsv",
    }
    counts = {
        "pipehouse": "groupcount --by start_time signals.tsv",
        "tsv-utils": "tsv-summarize -H --group-by start_time --count signals.tsv",
        "DuckDB": duckdb(f"SELECT start_time, count(*) FROM {signals} GROUP BY ALL"),
        "Miller": "mlr --tsv count -g start_time signals.tsv",
        "datamash": "datamash -H --sort --group start_time count start_time <signals.tsv",
    }
    for key, commands in [("county_id", sums), ("start_time", counts)]:
        keys = fingerprint(f"SELECT DISTINCT {key} FROM {signals}")["rows"]
        yield against_tools(f"groupcount, {rows:,} rows, {keys:,} keys", commands)


def join():
    """datamash has no join."""
    rows, take = make_tables(), "gender,age,trmnl_brand"
    tables = f"{read_tsv('signals.tsv')} s JOIN {read_tsv('profiles.tsv')} USING (mdn)"
    commands = {
        "pipehouse": f"join-dim --dim profiles.tsv --key mdn --take {take} signals.tsv",
        "tsv-utils": f"tsv-join -H --filter-file profiles.tsv --key-fields mdn --append-fields {take} signals.tsv",
        "DuckDB": duckdb(f"SELECT s.*, {take} FROM {tables}"),
        "Miller": f"mlr --tsv join -f profiles.tsv -j mdn --lk {take} then reorder -e -f {take} signals.tsv",
    }
    yield against_tools(f"join-dim, {rows:,} rows", commands)


def sound_lines(log):
    for line in log.read_bytes().splitlines(keepends=True):
        with suppress(ValueError):
            if "mid" in json.loads(line):
                yield line


def jsonflat():
    day.generate("mall")
    starts = [line for log in day.raw_files("ods/ods_start_log") for line in sound_lines(log)]
    Path("starts.json").write_bytes(b"".join(starts))
    keys = ["mid", "uid", "vc", "os", "md", "ba", "t", "nw", "entry", "loading_time"]
    commands = {
        "pipehouse": f"jsonflat --take '{','.join(f'{key}=$.{key}' for key in keys)}' starts.json",
        "DuckDB": duckdb(f"FROM read_ndjson('starts.json', columns = {dict.fromkeys(keys, 'TEXT')})"),
        "jq": f"jq -rn '{json.dumps(keys)}, (inputs | [.{', .'.join(keys)}]) | @tsv' starts.json",
    }
    yield against_tools(f"jsonflat, {len(starts):,} lines", commands)
