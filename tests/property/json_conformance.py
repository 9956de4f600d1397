"""Holds jsonflat against a folder of JSONTestSuite documents, as fields and as lines."""

import subprocess
import sys
from pathlib import Path


def refused(rows, *options):
    """The numbers of the lines that jsonflat rejects."""
    done = subprocess.run(
        ["jsonflat", "--take", "all=$", "--omit-header", "--rejects", "bad", *options],
        input=b"".join(row + b"\n" for row in rows),
        stdout=subprocess.PIPE,
        check=True,
    )
    bad = {int(line.split(b"\t")[1]) for line in Path("bad").read_bytes().split(b"\n")[1:-1]}
    assert done.stdout.count(b"\n") + len(bad) == len(rows)
    return bad


def check(files, spell, *options):
    bad = refused([spell(file.read_bytes()) for file in files], *options)
    wrong = [f.name for n, f in enumerate(files, 1) if (n in bad) != f.name.startswith("n_")]
    assert not wrong, wrong


def as_field(text):
    for plain, escape in (
        (b"\\", b"\\\\"),
        (b"\t", b"\\t"),
        (b"\n", b"\\n"),
        (b"\r", b"\\r"),
    ):
        text = text.replace(plain, escape)
    return b"id\t" + text


def is_line(text):
    """The reader skips blank lines, and the marks that tools leave before a line."""
    return text.strip(b" \t\r") and b"\n" not in text and not text.startswith((b"\0", b"\f", b"\xef\xbb\xbf"))


suite = sorted(Path(sys.argv[1]).glob("[yn]_*.json"), reverse=True)
assert {file.name[0] for file in suite} == {"y", "n"}
check(suite, as_field, "--input-columns", "id,json", "--field", "json")
check([file for file in suite if is_line(file.read_bytes())], bytes)
