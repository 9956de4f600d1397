"""sql_duckdb.py SEEDS: holds random queries against DuckDB, and against their own --explain scripts.

The tables are small, with NULLs and duplicates, and one is empty. Both programs get the same text, but for semi and
anti joins. A table expression is its text and its columns, and a column is its name and its kind.
"""

import itertools
import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from decimal import Decimal, InvalidOperation
from pathlib import Path

from streams import encode, seeds

COLUMNS = {"k": "INT", "n": "BIGINT", "d": "DECIMAL(9, 2)", "s": "STRING", "p": "STRING"}
KINDS = {"INT": "whole", "BIGINT": "whole", "DECIMAL(9, 2)": "decimal", "STRING": "text"}
CONSTANTS = {"whole": ["0", "1", "2", "3"], "decimal": ["1.0", "2.50", "0.25"], "text": ["'a'", "'b'", "''", "'茶'"]}
JOINS = ["JOIN"] * 3 + ["LEFT JOIN"] * 2 + ["RIGHT JOIN", "FULL JOIN", "CROSS JOIN", "LEFT SEMI JOIN", "LEFT ANTI JOIN"]


class Queries:
    def __init__(self, rng):
        self.rng = rng
        self.numbers = itertools.count()
        self.tables = {name: [(column, KINDS[kind]) for column, kind in COLUMNS.items()] for name in "abce"}

    def chance(self, share):
        return self.rng.random() < share

    def kind(self):
        return self.rng.choice(["whole", "whole", "decimal", "text"])

    def column(self, columns, kind):
        return self.rng.choice([name for name, own in columns if own == kind] or CONSTANTS[kind])

    def value(self, columns, kind, depth):
        if depth <= 0 or self.chance(0.55):
            return self.column(columns, kind)
        a, b = self.column(columns, kind), self.value(columns, kind, depth - 1)
        forms = [
            lambda: f"coalesce({a}, {self.rng.choice(CONSTANTS[kind])})",
            lambda: f"CASE WHEN {self.condition(columns, depth - 1)} THEN {a} ELSE {b} END",
            lambda: f"({a} || {b})" if kind == "text" else f"({a} {self.rng.choice('+-')} {b})",
            lambda: self.scalar(columns, kind, depth - 1),
        ]
        return self.rng.choice(forms)()

    def comparison(self, left, right, depth=0, signs=("=", "=", "<", ">=", "<>", "IS NOT DISTINCT FROM")):
        kind = self.kind()
        other = "decimal" if kind == "whole" and self.chance(0.1) else kind
        return f"({self.value(left, kind, depth)} {self.rng.choice(signs)} {self.value(right, other, depth)})"

    def condition(self, columns, depth):
        forms = [
            lambda: self.comparison(columns, []),
            lambda: self.comparison(columns, columns, depth),
            lambda: f"{self.column(columns, self.kind())} IS {self.rng.choice(['', 'NOT '])}NULL",
            lambda: f"({self.condition(columns, depth - 1)} AND {self.condition(columns, depth - 1)})",
            lambda: f"({self.condition(columns, depth - 1)} OR {self.condition(columns, depth - 1)})",
            lambda: f"NOT {self.condition(columns, depth - 1)}",
            lambda: self.membership(columns, depth - 1),
            lambda: self.membership(columns, depth - 1),
        ]
        return self.rng.choice(forms if depth > 0 else forms[:3])()

    def inner_rows(self, outer, depth):
        text, columns = self.table(0)
        conditions = [self.comparison(columns, outer) for _ in range(self.rng.choice([0, 1, 1, 2]))]
        conditions += [self.condition(columns + outer, depth)] * self.chance(0.4)
        return f"FROM {text} WHERE {' AND '.join(conditions) or 'TRUE'}", columns

    def scalar(self, outer, kind, depth):
        rows, columns = self.inner_rows(outer, depth)
        own = [name for name, its in columns if its == kind]
        if own and self.chance(0.2):
            return f"(SELECT {own[0]} {rows} ORDER BY 1 DESC NULLS LAST LIMIT 1)"
        return f"(SELECT {self.aggregate(columns, kind)} {rows})" if own else self.column([], kind)

    def membership(self, outer, depth):
        rows, columns = self.inner_rows(outer, depth)
        negation, (column, kind) = self.rng.choice(["", "NOT "]), self.rng.choice(columns)
        rows += f" GROUP BY {column} HAVING count(*) > 1" * self.chance(0.2)
        if self.chance(0.5):
            return f"{negation}EXISTS (SELECT 1 {rows})"
        return f"{self.column(outer, kind)} {negation}IN (SELECT {column} {rows})"

    def aggregate(self, columns, kind):
        value = self.column(columns, kind)
        forms = [f"min({value})", f"max({value})"] + [f"sum({value})", f"sum(DISTINCT {value})"] * (kind != "text")
        other = self.rng.choice(columns)[0]
        return self.rng.choice(forms + ["count(*)", f"count({other})", f"count(DISTINCT {other})"] * (kind == "whole"))

    def order(self, names):
        ways = ["NULLS FIRST", "NULLS LAST", "DESC NULLS FIRST", "DESC NULLS LAST"]
        return "ORDER BY " + ", ".join(f"{name} {self.rng.choice(ways)}" for name in names)

    def window(self, columns, kind):
        """Only functions that give tied rows one value, so that there is one right answer."""
        names = [name for name, _ in self.rng.sample(columns, len(columns))]
        by = f"PARTITION BY {names[0]} " * self.chance(0.7)
        value = self.column(columns, kind)
        forms = [f"max({value}) OVER ({by})", f"min({value}) OVER ({by}{self.order(names[-1:])})"]
        if kind == "whole":
            forms += [f"{rank}() OVER ({by}{self.order(names[-2:])})" for rank in ("rank", "dense_rank")]
            forms += [f"count({names[-1]}) OVER ({by}{self.order(names[:1])})"]
        return self.rng.choice(forms)

    def table(self, depth):
        alias = f"t{next(self.numbers)}"
        if depth > 0 and self.chance(0.4):
            kinds = [self.kind() for _ in range(self.rng.randint(1, 3))]
            return f"({self.query(kinds, depth - 1)}) {alias}", [
                (f"{alias}.c{i}", kind) for i, kind in enumerate(kinds)
            ]
        name = self.rng.choice([name for name in self.tables if name != "e" or self.chance(0.2)])
        return f"{name} {alias}", [(f"{alias}.{column}", kind) for column, kind in self.tables[name]]

    def joined(self, depth):
        text, columns = self.table(depth)
        for _ in range(self.rng.choice([0, 0, 1, 1, 2])):
            join, (other, more) = self.rng.choice(JOINS), self.table(depth)
            conditions = [self.comparison(columns, more, signs=["="])] * self.chance(0.8)
            conditions += [self.condition(columns + more, 0) for _ in range(self.rng.randrange(not conditions, 3))]
            text += f" {join} {other}" + f" ON {' AND '.join(conditions)}" * (join != "CROSS JOIN")
            columns = columns + more * ("SEMI" not in join and "ANTI" not in join)
        return text, columns

    def grouped(self, columns, kinds):
        keys = self.rng.sample(columns, self.rng.randint(0, min(2, len(columns))))
        items = [self.column(keys, kind) if self.chance(0.5) else self.aggregate(columns, kind) for kind in kinds]
        listed = ", ".join(name for name, _ in keys)
        if not keys:
            return [self.aggregate(columns, kind) for kind in kinds], ""
        group = self.rng.choice([listed, listed, f"GROUPING SETS (({listed}), ({keys[0][0]}))"])
        return items, f" GROUP BY {group}" + f" HAVING count(*) > 1 OR {self.condition(keys, 0)}" * self.chance(0.3)

    def select(self, kinds, depth):
        text, columns = self.joined(depth)
        text += f" WHERE {self.condition(columns, depth + 1)}" * self.chance(0.6)
        if self.chance(0.3):
            items, group = self.grouped(columns, kinds)
            text += group
        else:
            items = [
                self.window(columns, kind) if self.chance(0.15) else self.value(columns, kind, depth) for kind in kinds
            ]
        listed = ", ".join(f"{item} AS c{i}" for i, item in enumerate(items))
        return f"SELECT {'DISTINCT ' * self.chance(0.2)}{listed} FROM {text}"

    def query(self, kinds, depth):
        text = self.select(kinds, depth)
        if self.chance(0.2):
            operation = self.rng.choice(["UNION", "INTERSECT", "EXCEPT"]) + self.rng.choice(["", " ALL"])
            text += f" {operation} {self.select(kinds, depth)}"
        if self.chance(0.15):
            text += f" {self.order(range(1, len(kinds) + 1))} LIMIT 4 OFFSET {self.rng.randrange(3)}"
        return text

    def statement(self):
        start = ""
        if self.chance(0.4):
            kinds = ["whole", "text", "decimal"]
            start = f"WITH w AS ({self.query(kinds, 0)}) "
            self.tables["w"] = [(f"c{i}", kind) for i, kind in enumerate(kinds)]
        return start + self.query([self.kind() for _ in range(self.rng.randint(1, 3))], self.rng.randint(0, 2))


def make_tables(rng):
    """Writes Hive's files and DDL. Returns the same tables for DuckDB."""
    hive = duck = ""
    values = [[0, 1, 1, 2, 3], [1, 2, 2, 9, 10], ["1", "1.00", "2.5", "-0.25"], ["a", "b", "", "茶", "a'b"], ["a", "b"]]
    for name, size in {"a": 5, "b": 12, "c": 30, "e": 0}.items():
        shutil.rmtree(name, ignore_errors=True)
        Path(name).mkdir()
        duck += f"CREATE TABLE {name} ({', '.join(' '.join(pair) for pair in COLUMNS.items())});\n"
        for number in range(size):
            row = [None if rng.random() < 0.15 else rng.choice(some) for some in values]
            folder = Path(name, f"p={row[-1] or '__HIVE_DEFAULT_PARTITION__'}")
            folder.mkdir(exist_ok=True)
            (folder / str(number)).write_bytes(encode([row[:-1]]))
            quoted = ["NULL" if value is None else "'" + str(value).replace("'", "''") + "'" for value in row]
            duck += f"INSERT INTO {name} VALUES ({', '.join(quoted)});\n"
        listed = ", ".join(" ".join(pair) for pair in list(COLUMNS.items())[:-1])
        hive += f"CREATE EXTERNAL TABLE {name} ({listed}) PARTITIONED BY (p STRING)\n"
        hive += f"ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' LOCATION '{name}';\n"
    Path("tables.sql").write_text(hive)
    return duck


def ask_duckdb(tables, queries):
    """The rows of each query, or None where DuckDB does not support it."""
    script = "".join(f".print next\nFROM ({query}) UNION ALL BY NAME SELECT 1 AS answered;\n" for query in queries)
    script = tables + script.replace("LEFT SEMI", "SEMI").replace("LEFT ANTI", "ANTI")
    words = ["duckdb", "-no-init", "-jsonlines"]
    said = subprocess.run(words, input=script, capture_output=True, text=True, check=False).stdout
    for answer in said.split("next\n")[1:]:
        rows = [json.loads(line, parse_float=str) for line in answer.splitlines()]
        yield [list(row.values())[:-1] for row in rows if not row["answered"]] if rows else None


def normal(value):
    try:
        return Decimal(value)
    except (InvalidOperation, TypeError):
        return None if value == "\\N" else value


def check(rng, query, wanted):
    words = ["tsv-sql", "-i", "tables.sql", "-e", query]
    output = subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True).stdout
    rows = [line.split("\t") for line in output.split("\n")[1:-1]]
    got, expected = (Counter(tuple(map(normal, row)) for row in some) for some in (rows, wanted))
    assert got == expected, (query, got - expected, expected - got)
    script = subprocess.run([*words, "--explain"], stdout=subprocess.PIPE, text=True, check=True).stdout
    small = os.environ | {"PIPEHOUSE_MEMORY": rng.choice(["1", "1G"]), "PIPEHOUSE_THREADS": rng.choice("13")}
    assert subprocess.check_output(["bash", "-c", script], env=small, text=True) == output, query


answered = 0
for generator in seeds(int(sys.argv[1])):
    statements = [Queries(generator).statement() for _ in range(25)]
    for statement, answer in zip(statements, ask_duckdb(make_tables(generator), statements), strict=True):
        if answer is not None:
            check(generator, statement, answer)
            answered += 1
assert answered > 20 * int(sys.argv[1]), f"DuckDB answered only {answered} queries"
