"""The reader, with each scanner, against split() and Python's UTF-8 decoder."""

import os
import subprocess
from pathlib import Path

from streams import encode, seeds

PIECES = [b"\t", b"\n", b"\r", b"\r\n", b"\\", b"\\N", b"N", b"\0", b"x" * 29, b"ab"]
PIECES += [text.encode() for text in ["é", "茶", "🚀", "\u0800", "\ud7ff", "\U0010ffff"]]
BROKEN = [b"\x80", b"\xc0\x80", b"\xe0\x80\x80", b"\xed\xa0\x80", b"\xf4\x90\x80\x80", b"\xe8\x8c", b"\xc3", b"\xff"]

for rng in seeds(12):
    weights = [6, 3, 0.2, 1, 0.5, 2, 1, 0.2, 2, 4] + [1] * 6 + [0.1] * len(BROKEN)
    data = b"a\tb\tc\n" + b"".join(rng.choices(PIECES + BROKEN, weights, k=6000)).rstrip(b"\0")
    rows, rejected = [], []
    for number, line in enumerate(data.split(b"\n"), 1):
        try:
            fields = line.removesuffix(b"\r").decode().split("\t")
        except UnicodeDecodeError:
            fields = []
        if len(fields) == 3:
            rows.append([None if field == "\\N" else field for field in fields])
        elif fields != [""]:
            rejected.append(number)
    Path("input").write_bytes(data)
    for scanner in ["portable", "avx2", "avx512"]:
        environment = os.environ | {"PIPEHOUSE_SCAN": scanner, "PIPEHOUSE_BLOCK": str(rng.choice([7, 61, 5000, 99999]))}
        command = "tsv-union --from hive --input-columns a,b,c --omit-header --rejects bad --threads 3 input"
        assert subprocess.check_output(command.split(), env=environment) == encode(rows), scanner
        assert [int(line.split(b"\t")[1]) for line in Path("bad").read_bytes().split(b"\n")[1:-1]] == rejected
