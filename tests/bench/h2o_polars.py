"""h2o_polars.py N: answers question N of h2o.py about x.tsv, in out/rows."""

import sys

import polars as pl

SCHEMA = {
    **dict.fromkeys(["id1", "id2", "id3"], pl.String),
    **dict.fromkeys(["id4", "id5", "id6", "v1", "v2"], pl.Int32),
    "v3": pl.Float64,
}

x = pl.scan_csv("x.tsv", separator="\t", quote_char=None, schema=SCHEMA)
answers = [
    x.group_by("id1").agg(pl.sum("v1")),
    x.group_by("id1", "id2").agg(pl.sum("v1")),
    x.group_by("id3").agg(pl.sum("v1"), pl.mean("v3")),
    x.group_by("id4").agg(pl.mean("v1", "v2", "v3")),
    x.group_by("id6").agg(pl.sum("v1", "v2", "v3")),
    x.group_by("id4", "id5").agg(median=pl.median("v3"), deviation=pl.std("v3")),
    x.group_by("id3").agg(pl.max("v1") - pl.min("v2")),
    x.group_by("id6").agg(pl.col("v3").top_k(2)).explode("v3", empty_as_null=False),
    x.group_by("id2", "id4").agg(pl.corr("v1", "v2") ** 2),
    x.group_by("id1", "id2", "id3", "id4", "id5", "id6").agg(pl.sum("v3"), pl.len()),
]
answers[int(sys.argv[1]) - 1].sink_csv("out/rows", separator="\t", maintain_order=False)
