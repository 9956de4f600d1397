"""One run of a pipeline script, in pieces. It leaves in the staging folder what a local run would.

Rows, rejects and counts are all a task's output, which Spark commits once however often the task
was tried. cmd/spark-task.c says what a task takes and gives.
"""

from __future__ import annotations

import codecs
import os
import re
import shutil
import subprocess
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path

from cluster import BYTES, Cluster
from pyspark.sql import DataFrame

BYTES_PER_TASK = 128 << 20
LEAST_TASKS = 2


class ScriptError(Exception):
    def __init__(self, messages: bytes) -> None:
        self.messages = messages


def data_files(inputs: list[str]) -> list[Path]:
    listed = subprocess.check_output(["pipehouse", "ask", "files", *inputs])
    return [Path(os.fsdecode(path)) for path in listed.split(b"\0")[:-1]]


def opening(number: int, file: Path, stage: Path) -> bytes | None:
    """What a task is told before a file's lines, or None if there are no lines. Spark drops a BOM."""
    with file.open("rb") as stream:
        top = stream.read(len(codecs.BOM_UTF8) + 1)
    mark = codecs.BOM_UTF8 if top.startswith(codecs.BOM_UTF8) else b""
    if top == mark:
        return None
    root = next(filter(file.is_relative_to, (str(stage), os.environ["ODS"], os.environ["WAREHOUSE"])))
    name = bytes(file.relative_to(root)).replace(b"\\", b"\\\\").replace(b"\n", b"\\n")
    return b"%d\t%d\t%b\n%b" % (number, file.stat().st_size, name, mark)


def header(folder: str) -> str:
    with subprocess.Popen(["tsv-union", folder], stdout=subprocess.PIPE) as reader:
        assert reader.stdout
        line: bytes = reader.stdout.readline()
    return line.decode().rstrip("\n")


def add_tallies(files: list[Path]) -> str:
    """The tally that one command would have left, had it been given all the pieces."""
    totals: dict[tuple[str, ...], Counter[int]] = defaultdict(Counter)
    for file in files:
        for words in (line.split("\t") for line in file.read_text("utf-8").splitlines()):
            if words[0] in ("note", "step"):
                totals[tuple(words[:3])].update(dict(enumerate(map(int, words[3:]))))
    return "".join("\t".join([*name, *map(str, counts.values())]) + "\n" for name, counts in totals.items())


def join_rejects(files: list[Path], joined: Path) -> None:
    with joined.open("wb") as output:
        for file in files:
            with file.open("rb") as rejects:
                if output.tell():
                    rejects.readline()
                shutil.copyfileobj(rejects, output)


@dataclass
class Job:
    cluster: Cluster
    stage: Path
    table: str  # that the script prints; empty if it makes several
    command: list[str]
    key: dict[str, str]  # the variables that differ from job to job, such as DAY
    origins: dict[int, bytes] = field(default_factory=dict)  # the path of each file that was read, by its number

    def run(self, split: str, inputs: list[str]) -> None:
        if split == "files":
            lines = self.cluster.pipe(self.read(inputs, "in"), [self.table, "--", *self.command], self.key)
        else:
            lines = self.run_by(split.removeprefix("by "), inputs)
        labelled = lines.selectExpr(
            r"substring_index(value, '\t', 1) AS label",
            rf"string(encode(substring(value, instr(value, '\t') + 1), '{BYTES}'))",
        )
        labelled.write.partitionBy("label").text(f"file:{self.stage}/labelled", compression="none")
        self.gather(self.stage / "labelled")

    def read(self, inputs: list[str], folder: str) -> DataFrame:
        """A partition for each file. Spark sees links, or it would unpack files by their names' endings."""
        links = self.stage / folder
        links.mkdir()
        openings: list[bytes] = []
        for file in data_files(inputs):
            if first := opening(len(openings), file, self.stage):
                (links / str(len(openings))).symlink_to(file)
                self.origins[len(openings)] = bytes(file).replace(b"\n", b"")
                openings.append(first)
        if not openings:  # the script still has a header to write
            (links / "0").write_text("\n")
            openings.append(b"0\t0\tnothing\n")
        pattern = re.sub(r"[][{}*?\\]", r"\\\g<0>", f"file:{links}")
        all_openings = "X'" + b"\0".join(openings).hex() + "'"
        return self.cluster.session.read.text(pattern, lineSep="\n").selectExpr(
            rf"""if(monotonically_increasing_id() % {1 << 33} = 0,
                    split(decode({all_openings}, '{BYTES}'), '\\x00')[int(_metadata.file_name)], '')
                 || decode(binary(value), '{BYTES}')"""
        )

    def run_by(self, key: str, inputs: list[str]) -> DataFrame:
        """All rows of a key meet in one task, sorted, so that the same input gives the same bytes."""
        headers = list(map(header, inputs))
        sides = []
        for number, folder in enumerate(inputs):
            column = headers[number].split("\t").index(key)
            lines = self.cluster.pipe(self.read([folder], f"in{number}"), ["rows", "--", "engine/spark/rows.sh"], {})
            label = r"substring_index(value, '\t', 1)"
            rows = lines.where(f"if({label} LIKE '%.failure.%', raise_error(value), {label} LIKE '%.table.%')")
            sides.append(
                rows.selectExpr(
                    rf"'{number}' || substring(value, instr(value, '\t')) AS row",
                    rf"substring_index(substring_index(value, '\t', {column + 2}), '\t', -1) AS key",
                )
            )
        tasks = max(sum(file.stat().st_size for file in data_files(inputs)) // BYTES_PER_TASK + 1, LEAST_TASKS)
        met = reduce(DataFrame.union, sides).repartition(tasks, "key").select("row").sortWithinPartitions("row")
        return self.cluster.pipe(met, [self.table, *headers, "--", *self.command], self.key)

    def gather(self, labelled: Path) -> None:
        """Parts and rejects come in the order of the input files, or else of Spark's partitions."""

        def place(file: Path) -> list[int]:
            return [int(re.findall(r"\d+", name)[0]) for name in (file.parent.name, file.name)]

        found: dict[tuple[str, str], list[Path]] = defaultdict(list)
        for file in sorted(labelled.glob("label=*/part-*"), key=place):
            _, kind, name = file.parent.name.split(".")
            if kind == "failure":
                raise ScriptError(file.read_bytes())
            found[kind, name].append(file)
        parts = [file for (kind, _), files in found.items() if kind == "table" for file in files]
        marks = b"".join(  # the checks tell feeds apart by these
            b"from\t%d\t0\t%b\n" % (part.stat().st_ino, self.origins.get(place(part)[0], b"")) for part in parts
        )
        for (kind, name), files in found.items():
            if kind == "tally":
                (self.stage / "tally" / name).write_bytes(marks + add_tallies(files).encode())
            elif kind == "rejects":
                join_rejects(files, self.stage / "tally" / f"{name}.rejects")
            else:
                (self.stage / "out" / name).mkdir()
                for number, file in enumerate(files):
                    file.rename(self.stage / "out" / name / f"part-{number:05}.tsv")
