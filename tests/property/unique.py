"""The key check of tsv-union against a set."""

from pathlib import Path

from streams import encode, random_key, run, seeds

Path("schema").write_text("k text required key\nn integer\n")
for rng in seeds(6):
    rows = [[random_key(rng, 900), rng.choice([1, 2, 3, 4, "bad"])] for _ in range(2000)]
    seen, kept, rejected = set(), ["kn"], []
    for line, (key, number) in enumerate(rows, 2):
        if key is None or number == "bad" or key in seen:
            rejected.append(line)
        else:
            seen.add(key)
            kept.append([key, number])
    command = ["tsv-union", "--schema", "schema"]
    output, bad = run(rng, [*command, "--rejects", "bad"], encode(["kn", *rows]), also=["bad"])
    assert output == encode(kept)
    assert [int(line.split(b"\t")[1]) for line in bad.splitlines()[1:]] == rejected
    assert f"input:{rejected[0]}: ".encode() in run(rng, command, encode(["kn", *rows]), status=1)
