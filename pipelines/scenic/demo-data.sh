#!/usr/bin/env bash
# ODS: the demo's made-up scenic areas, around places that its tourists go to. They are no raw table,
# so they are written to the warehouse, and named in its pipehouse.conf.
set -euo pipefail

# area ID NAME WEST SOUTH EAST NORTH
area() {
    printf '{"type": "Feature", "properties": {"id": "%s", "name": "%s"},\n' "$1" "$2"
    printf ' "geometry": {"type": "Polygon", "coordinates": [%s]}}' "[[$3, $4], [$5, $4], [$5, $6], [$3, $6], [$3, $4]]"
}

[ -z "$SCENIC_AREAS" ] || exit 0
cat >"$WAREHOUSE/demo-scenic.geojson" <<END
{"type": "FeatureCollection", "features": [
$(area S1 云海峰景区 118.15 30.13 118.21 30.19),
$(area S2 柳岸湖公园 120.13 30.24 120.16 30.27),
$(area S3 青石古村 117.92 29.92 117.97 29.96),
$(area S4 灯影老街 118.79 32.00 118.81 32.02)
]}
END
printf '\n%s\n' SCENIC_AREAS=demo-scenic.geojson >>"$WAREHOUSE/pipehouse.conf"
