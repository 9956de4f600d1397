"""Random documents, whole and damaged, through jsonflat and through Python's json."""

import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path

KEYS = [
    "a",
    "b",
    "e",
    "a.b",
    "",
    "键",
    "eight_ch",
    "a_key_of_many_letters",
    "a_key_of_mony_letters",
]
LETTERS = 'abN /|,:{]"\\\t\n\r\0\x7fé好🚀\ud83d\ude80'
SCALARS = [
    "0",
    "-0",
    "1.50",
    "12345678901234567890",
    "-1e-9",
    "2E+3",
    "true",
    "false",
    "null",
]
PATHS = {
    "$": [],
    "$.a": ["a"],
    "$.a.b": ["a", "b"],
    '$."a.b"': ["a.b"],
    "$.键.eight_ch": ["键", "eight_ch"],
    "$.a_key_of_many_letters": ["a_key_of_many_letters"],
    "$.e[1]": ["e", 1],
    "$[0].a": [0, "a"],
}
ELEMENT_PATHS = {"@": [], "@.a": ["a"], "@.b[0]": ["b", 0]}


def space(rng):
    return rng.choice(["", "", "", "", " ", "\t", " \r "])


def string(rng, text):
    def spell(c):
        if c.isalpha() and ord(c) < 0x10000 and rng.random() < 0.05:
            return f"\\u{ord(c):04X}"
        return json.dumps(c, ensure_ascii="\ud800" <= c <= "\udfff" or rng.random() < 0.1)[1:-1]

    return '"' + "".join(map(spell, text)) + '"'


def document(rng, depth=0, key=None):
    kind = 0.4 if key == "e" and rng.random() < 0.6 else rng.random() * (0.5 + depth * 0.4)
    if kind < 0.38:
        keys = rng.choices(KEYS, k=rng.randrange(6))
        members = [space(rng) + string(rng, k) + space(rng) + ":" + document(rng, depth + 1, k) for k in keys]
        text = "{" + ",".join(members) + space(rng) + "}"
    elif kind < 0.47:
        text = "[" + ",".join(document(rng, depth + 1) for _ in range(rng.randrange(4))) + "]"
    elif rng.random() < 0.5:
        text = rng.choice(SCALARS)
    else:
        text = string(
            rng,
            rng.choices(rng.choice([LETTERS, "xyz好"]), k=rng.choice([0, 2, 9, 32, 70])),
        )
    return space(rng) + text + space(rng)


def damage(rng, text):
    at = rng.randrange(len(text))
    return text[:at] + rng.choice(["", *'"\\,:{}[]0-.eu\1']) + text[at + rng.choice([0, 1, 1, 999]) :]


class Source(str):
    """The text of a value that is neither a string nor null; `parts` is its dict or list."""

    parts = None


def sourced(text, parts=None):
    source = Source(text)
    source.parts = parts
    return source


def keeping_source(parse):
    def wrapper(place, *rest):
        parts, end = parse(place, *rest)
        return sourced(place[0][place[1] - 1 : end], parts), end

    return wrapper


def refuse(word):
    raise ValueError(word)


def last_counts(pairs):
    """Unlike dict(), puts a repeated key where it last stood."""
    members = {}
    for key, value in pairs:
        members.pop(key, None)
        members[key] = value
    return members


DECODER = json.JSONDecoder(
    parse_int=sourced,
    parse_float=sourced,
    parse_constant=refuse,
    object_pairs_hook=last_counts,
)
DECODER.parse_object = keeping_source(DECODER.parse_object)
DECODER.parse_array = keeping_source(DECODER.parse_array)
DECODER.scan_once = json.scanner.py_make_scanner(DECODER)


def parts(value):
    return value.parts if isinstance(value, Source) else None


def follow(value, steps):
    for step in steps:
        below = parts(value)
        below = dict(enumerate(below)) if isinstance(below, list) else below or {}
        value = below.get(step)
    return value


def field(value):
    if value is None:
        return "\\N"
    text = json.dumps(value) if isinstance(value, bool) else re.sub("[\ud800-\udfff]", "\ufffd", value)
    return text.translate({9: "\\t", 10: "\\n", 13: "\\r", 92: "\\\\"})


def leaves(value, name=""):
    if not isinstance(parts(value), dict) or (name and not value.parts):
        return {name[1:] or "$": value} if name or value is not None else {}
    found = {}
    for key, below in value.parts.items():
        bare = key and not re.search(r'[.["\\\0-\x1f]', key)
        found |= leaves(below, name + "." + (key if bare else quoted(key)))
    return found


def quoted(key):
    key = re.sub(r'["\\]', r"\\\g<0>", key)
    return '"' + re.sub("[\0-\x1f]", lambda c: f"\\u{ord(c[0]):04x}", key) + '"'


def agree(rng, options, rows, bad):
    wanted = "".join("\t".join(map(field, row)) + "\n" for row in rows).encode()
    for scan in "portable", "avx2", "avx512":
        settings = {
            "PIPEHOUSE_SCAN": scan,
            "PIPEHOUSE_BLOCK": str(rng.choice([61, 4000, 1 << 18])),
        }
        command = [
            "jsonflat",
            f"--threads={rng.randint(1, 5)}",
            "--rejects=bad",
            *options,
        ]
        got = subprocess.run(command, env=os.environ | settings, stdout=subprocess.PIPE, check=True)
        assert got.stdout == wanted, (command, settings)
        rejects = Path("bad").read_bytes().split(b"\n")[1:-1]
        assert [int(line.split(b"\t")[1]) for line in rejects] == sorted(bad), (
            command,
            settings,
        )


def take(paths):
    return [f"--take={path}={path}" for path in paths]


def check(seed):
    rng = random.Random(seed)
    texts = [document(rng) for _ in range(1500)]
    texts = [damage(rng, text) + " " if rng.random() < 0.3 else text for text in texts]
    # The reader would skip a blank line, and a mark before a line.
    texts = [text if text.strip() and text[0] not in "\0\f\x1a\ufeff" else "?" for text in texts]
    Path("lines").write_bytes("".join(text + "\n" for text in texts).encode())
    Path("table").write_bytes("".join(f"{field(text)}\tkept\n" for text in texts).encode())
    good, bad = {}, []
    for line, text in enumerate(texts, 1):
        try:
            good[line] = DECODER.decode(text)
        except ValueError:
            bad.append(line)

    rows = {line: [follow(v, steps) for steps in PATHS.values()] for line, v in good.items()}
    agree(rng, [*take(PATHS), "lines"], [PATHS, *rows.values()], bad)
    table = ["--input-columns=json,k", "--field=json", *take(PATHS), "table"]
    agree(rng, table, [["k", *PATHS], *(["kept", *row] for row in rows.values())], bad)

    exploded, no_array = [[*PATHS, *ELEMENT_PATHS]], []
    for line, value in good.items():
        array = follow(value, ["e"])
        if isinstance(parts(array), list):
            exploded += [rows[line] + [follow(e, s) for s in ELEMENT_PATHS.values()] for e in array.parts]
        elif array is not None:
            no_array.append(line)
    assert bad and no_array and len(exploded) > 100
    agree(rng, ["--explode=$.e", *take(exploded[0]), "lines"], exploded, bad + no_array)

    found = [leaves(value) for value in good.values()]
    names = list(dict.fromkeys(name for row in found for name in row))
    agree(
        rng,
        ["lines"],
        [names, *([row.get(name) for name in names] for row in found)],
        bad,
    )


for argument in sys.argv[1:] or ["1"]:
    check(int(argument))
