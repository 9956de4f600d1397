"""zones_shapely.py ZONES INPUT OUTPUT: zonefind's work with Shapely, and Polars to read and write.

Each distinct point is looked up once. That is many times faster than asking Shapely about every row.
"""

import json
import sys
from pathlib import Path

import numpy as np
import polars as pl
import shapely
from shapely.geometry import shape

zones, source, target = sys.argv[1:]
features = json.loads(Path(zones).read_text())["features"]
rows = pl.scan_csv(source, separator="\t", infer_schema=False, quote_char=None)
points = rows.select("lon", "lat").unique().collect(engine="streaming")
tree = shapely.STRtree(shapely.points(points.cast(pl.Float64).to_numpy()))
zone, point = tree.query([shape(feature["geometry"]) for feature in features], predicate="intersects")
codes = np.array([feature["properties"]["adcode"] for feature in features])
found = points[point].with_columns(adcode=codes[zone]).unique(["lon", "lat"], keep="first")
rows.join(found.lazy(), on=["lon", "lat"], maintain_order="left").sink_csv(target, separator="\t")
