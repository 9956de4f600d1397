"""tour_polars.py tsv|parquet: the tables of reference/tour.sql for one day, on Polars, from ods into out."""

import sys
from itertools import pairwise
from pathlib import Path

import polars as pl
from polars import col

form = sys.argv[1]


def scan(tables: list[str], names: str, numbers: list[str]) -> pl.LazyFrame:
    files = [file for table in tables for file in Path("ods", table).glob("*/*")]
    schema = {name: pl.Int64 if name in numbers else pl.String for name in names.split()}
    return pl.scan_csv(
        files, separator="\t", has_header=False, quote_char=None, null_values="\\N", schema=schema, ignore_errors=True
    )


def sink(table: str, frame: pl.LazyFrame) -> pl.LazyFrame:
    if form == "parquet":
        return frame.sink_parquet(f"out/{table}.{form}", compression="lz4", maintain_order=False, lazy=True)
    return frame.sink_csv(
        f"out/{table}.{form}", separator="\t", null_value="\\N", quote_style="never", maintain_order=False, lazy=True
    )


def store(table: str, frame: pl.LazyFrame) -> pl.LazyFrame:
    kept = frame.collect(engine="streaming").lazy()
    sink(table, kept).collect(engine="streaming")
    return kept


def centre(grid: pl.Expr) -> tuple[pl.Expr, pl.Expr]:
    half = (grid % 100).replace_strict({10: 5, 20: 10, 40: 25, 50: 50, 60: 100, 80: 250, 90: 500}, default=None)
    return (grid // 10**8 + half) / 1e4, (grid // 100 % 10**6 + half) / 1e4


def metres(a: pl.Expr, b: pl.Expr) -> pl.Expr:
    xa, ya, xb, yb = (angle.radians() for angle in (*centre(a), *centre(b)))
    return 2 * 6378137 * (((ya - yb) / 2).sin() ** 2 + ya.cos() * yb.cos() * ((xa - xb) / 2).sin() ** 2).sqrt().arcsin()


def city(county: pl.Expr) -> pl.Expr:
    return (
        pl.when((county // 10000 % 100).is_in([11, 12, 31, 50]))
        .then(county // 10000 * 100 + 1)
        .otherwise(county // 100)
    )


def band(value: pl.Expr, edges: list[int]) -> pl.Expr:
    labels = [f"<{edges[0]}", *(f"[{a},{b})" for a, b in pairwise(edges)), f">={edges[-1]}"]
    return value.cut(edges, labels=labels, left_closed=True)


def decimal(value: pl.Expr, places: int) -> pl.Expr:
    return value.cast(pl.Decimal(9, places))


def instant(text: pl.Expr) -> pl.Expr:
    return text.str.to_datetime("%Y%m%d%H%M%S", strict=False)


feeds = "mdn start_time county_id longi lati bsid grid_id biz_type event_type data_source"
merged = (
    scan(["ods_oidd", "ods_wcdr", "ods_ddr", "ods_dpi"], feeds, ["county_id", "grid_id"])
    .with_columns(a=instant(col("start_time").str.head(14)), b=instant(col("start_time").str.tail(14)))
    .filter(
        col("mdn") != "", col("county_id").is_between(100000, 8999999), col("a").is_not_null(), col("b").is_not_null()
    )
    .filter((col("grid_id") % 100).is_in([10, 20, 40, 50, 60, 80, 90]))
)
longi, lati = centre(col("grid_id"))
stays = (
    merged.group_by("mdn", "grid_id", "county_id")
    .agg(t0=pl.min_horizontal("a", "b").min(), t1=pl.max_horizontal("a", "b").max())
    .select(
        "mdn",
        decimal(longi, 4).alias("longi"),
        decimal(lati, 4).alias("lati"),
        "grid_id",
        "county_id",
        duration=(col("t1") - col("t0")).dt.total_minutes(),
        grid_first_time=col("t0").dt.strftime("%Y%m%d%H%M%S"),
        grid_last_time=col("t1").dt.strftime("%Y%m%d%H%M%S"),
    )
)
_, kept = pl.collect_all([sink("dwd_res_regn_mergelocation_msk_d", merged.drop("a", "b")), stays], engine="streaming")
stays = store("dwm_staypoint_msk_d", kept.lazy())

profile = "mdn name gender age id_number number_attr trmnl_brand trmnl_price packg conpot resi_grid_id resi_county_id"
tags = scan(["ods_usertag"], profile, ["age", "resi_grid_id", "resi_county_id"])
tags = store("dim_usertag_msk_m", tags.filter(col("age").is_between(0, 150).fill_null(True)).unique("mdn"))
away = (
    stays.join(tags, on="mdn")
    .group_by("mdn", "county_id", "resi_county_id")
    .agg(minutes=col("duration").sum(), distance=metres(col("grid_id"), col("resi_grid_id")).max())
    .collect(engine="streaming")
    .lazy()
)
county = col("county_id")
for level, zone, least in [("county", county, 1e4), ("city", city(county), 1e5), ("province", county // 10000, 3e5)]:
    key = f"d_{level}_id"
    tourists = store(
        f"dws_{level}_tourist_msk_d",
        away.group_by("mdn", col("resi_county_id").alias("source_county_id"), zone.alias(key))
        .agg(col("minutes").sum(), col("distance").max())
        .filter(col("minutes") > 180, col("distance") > least)
        .select(
            "mdn",
            "source_county_id",
            key,
            d_stay_time=decimal(col("minutes") / 60, 2),
            d_max_distance=col("distance").round().cast(pl.Int64),
        ),
    )
    wide = tourists.join(tags, on="mdn", how="left").select(
        key,
        "gender",
        "number_attr",
        "trmnl_brand",
        "conpot",
        total=pl.lit("all"),
        age=band(col("age"), list(range(20, 70, 5))),
        resi_city=city(col("source_county_id")),
        stay_hours=band(col("d_stay_time").cast(pl.Float64), [3, 6, 9, 12, 15, 18]),
        distance_km=band(col("d_max_distance") / 1000, [10, 50, 80, 120, 200, 400, 800]),
    )
    long = wide.cast(pl.String).unpivot(index=key, variable_name="indicator")
    store(f"ads_{level}_tourist_d", long.group_by(key, "indicator", "value").len("tourist_cnt"))
