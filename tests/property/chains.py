"""chains.py pipes|columns: holds --then against pipes, or whole columns against single rows."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from streams import AWKWARD, encode, random_key, seeds

NUMBERS = [None, "", "x", " 7", "-0.5", ".5", "5.", "1e3", "9" * 18, "-9223372036854775808", "0." + "3" * 12]
DAYS = [None, "", "2021-02-30", "2021/6/1", "2021-06-01 08:00:00"]


def number(rng):
    return rng.choice(NUMBERS) if rng.random() < 0.05 else f"{rng.uniform(-9, 99):.{rng.choice([0, 2, 2, 5])}f}"


def day(rng):
    return rng.choice(DAYS) if rng.random() < 0.05 else f"2021-06-{rng.randint(1, 30):02}"


def document(rng):
    return rng.choice(AWKWARD) if rng.random() < 0.05 else json.dumps({"a": [number(rng)] * rng.randint(0, 3)})


def write_table(rng):
    different, count = rng.choice([3, 50, 5000]), rng.choice([0, 5, 700, 3000])
    rows = [[random_key(rng, different), number(rng), number(rng), day(rng), document(rng)] for _ in range(count)]
    Path("input").write_bytes(encode([["k", "n", "m", "d", "j"], *rows]))
    Path("keyed.schema").write_text("k text key\nn decimal(2)\nm text\nd date\nj text\nnew text optional\n")
    Path("names").write_bytes(encode([["k", "name"], *([i % 40, rng.choice(AWKWARD)] for i in range(60))]))


def amount(rng, depth=2):
    if depth == 0 or rng.random() < 0.3:
        return rng.choice(["n", "m", "n", "1.5", "3", "length(k)"])
    a, b = amount(rng, depth - 1), amount(rng, depth - 1)
    return rng.choice([f"({a} {rng.choice('+-**/')} {b})", f"cast({a} as {rng.choice(['tinyint', 'decimal(5,2)'])})"])


def condition(rng, depth=2):
    if depth and rng.random() < 0.6:
        return f"({f' {rng.choice(JUNCTIONS)} '.join(condition(rng, depth - 1) for _ in range(rng.randint(2, 3)))})"
    sign = rng.choice(["<", "<=", "=", "!=", ">=", ">"])
    return rng.choice(
        [
            f"{amount(rng)} + 0 {sign} {amount(rng)}",
            f"{amount(rng)} BETWEEN 1 AND 50.5",
            f"d {sign} date '2021-06-15'",
            f"k {sign} '1'",
            "k IN ('1', 'a', 'a-long-shared-prefix-2')",
            "k NOT LIKE '%-%1'",
        ]
    )


JUNCTIONS = ["AND", "OR"]
ALL = "--keep k,n,m,d,j"


def random_steps(rng):
    """One or two filters that take the table's five columns, and give them again."""
    join = rng.choice([["--left", "--duplicates", "all"], ["--duplicates", "last"], ["--full", "--test", "n > 9"]])
    return rng.choice(
        [
            [["tsv-where", "--test", condition(rng)]],
            [["tsv-where", "--gt", "n:20", "--starts", "k:a", *rng.sample(["--any", "--invert"], rng.randint(0, 2))]],
            [["tsv-map", "--calc", f"n={amount(rng)}", "--calc", f"m={amount(rng)}"]],
            [["tsv-map", "--calc", "big=repeat(k, 900)", "--calc", "m=n + length(big)", "--drop", "big"]],
            [["tsv-map", "--capture", "k:^([^-]+)", "--matched", "--calc", "k=url_decode(k)", "--default", "n:0"]],
            [["tsv-map", "--rename", "n=m,m=n", "--keep", "j,d,m,n,k"]],
            [["tsv-sort", "--by", rng.choice(["k", "n:num:desc", "d,m"]), *rng.choice([[], ["--limit", "600"]])]],
            [["tsv-union", "--schema", "keyed.schema"], ["tsv-map", *ALL.split()]],
            [
                ["join-dim", "--dim", "names", "--key", "k", "--take", "name", *join],
                ["tsv-map", "--keep", "k,n,m,d,j=name"],
            ],
            [["groupcount", "--by", "k,d", "--sum", "n=n", "--max", "m=m", "--least", "j=j"]],
            [["groupcount", "--by", "d", "--distinct", "k=k", "--median", "n=n", "--count", "m", "--greatest", "j=j"]],
            [
                ["jsonflat", "--field", "j", "--explode", "$.a", "--take", "e=@,j=$"],
                ["tsv-map", "--keep", "k,n=e,m,d,j"],
            ],
        ]
    )


def last_steps(rng):
    """These use only some columns, or write others."""
    return rng.choice(
        [
            [],
            [["tsv-map", "--keep", "d"]],
            [["groupcount", "--each", "k,d", "--mean", "m", "--rank"]],
            [["tsv-map", "--keep", "j"], ["jsonflat", "--field", "j"], ["tsv-map", "--const", "one=1"]],
        ]
    )


def outcome(rng, commands):
    """What a pipeline writes, what each of its filters counts, and why they reject rows."""
    shutil.rmtree("tally", ignore_errors=True)
    os.mkdir("tally")
    environment = os.environ | {
        "PIPEHOUSE_TALLY": "tally",
        "PIPEHOUSE_BLOCK": str(rng.choice([300, 4099, 1 << 18])),
        "PIPEHOUSE_THREADS": str(rng.choice([1, 2, 5])),
        "PIPEHOUSE_MEMORY": rng.choice(["1G", "1G", "20K"]),
    }
    text = Path("input").read_bytes()
    for words in commands:
        done = subprocess.run(words, input=text, env=environment, capture_output=True, check=False)
        if b"a sum is too large" in done.stderr:
            return None, None, None
        assert done.returncode == 0, (words, done.stderr)
        text = done.stdout
    tallies = [file for file in Path("tally").iterdir() if file.suffix != ".rejects"]
    rejects = sorted(Path().glob("rejects*"))
    reasons = [[line.split(b"\t")[2] for line in file.read_bytes().split(b"\n")[:-1]] for file in rejects]
    for file in rejects:
        file.unlink()
    return text, sorted(file.read_text() for file in tallies), reasons


def check_pipes(rng):
    steps = [step for _ in range(rng.randint(2, 4)) for step in random_steps(rng)] + last_steps(rng)
    steps = [[*step, "--rejects", f"rejects{i}"] for i, step in enumerate(steps)]
    chain = [word for step in steps for word in ["--then", *step]][1:]
    for joined, piped in zip(outcome(rng, [chain]), outcome(rng, steps), strict=True):
        assert joined == piped, (chain, joined[:900], piped[:900])


def check_columns(rng):
    """coalesce has no quick way, so what is inside it is evaluated row by row."""
    test, value, options = condition(rng), f"{amount(rng)} * 1", rng.choice([["--lenient"], ["--rejects", "rejects"]])
    for command, text in [(["tsv-where", "--test"], "{}"), (["tsv-map", "--calc"], "x={}")]:
        inner = test if text == "{}" else value
        quick, slow = ([*command, text.format(form), *options] for form in [inner, f"coalesce({inner})"])
        assert outcome(rng, [quick]) == outcome(rng, [slow]), quick


for generator in seeds(int(sys.argv[2]) if sys.argv[2:] else 15):
    write_table(generator)
    {"pipes": check_pipes, "columns": check_columns}[sys.argv[1]](generator)
