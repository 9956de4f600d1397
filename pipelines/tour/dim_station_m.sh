#!/usr/bin/env bash
# STATIONS...: a row per base station that has a county, with the columns of a sighting there.
# rows: checked
set -euo pipefail

fill_in_counties() {
    zonefind --zones "$COUNTY_BORDERS" --zones-datum "${BORDERS_DATUM:-wgs84}" \
        --point longi,lati --datum "${STATION_DATUM:-wgs84}" --take adcode --left |
        tsv-map --calc 'county_id=coalesce(county_id, adcode)'
}

tsv-union --from hive --schema "${0%/*}/ods_station.schema" ${ENCODING:+--encoding "$ENCODING"} "$@" |
    if [ "${COUNTY_BORDERS-}" ]; then fill_in_counties; else cat; fi |
    tsv-where --test 'county_id IS NOT NULL' |
    tsv-map --calc 'longi=trim(longi)' --calc 'lati=trim(lati)' --grid grid_id=longi,lati \
        --calc "bsid=concat(lac, '-', cell_id)" --calc biz_type=NULL --calc event_type=NULL \
        --const data_source=cell_event |
    tsv-union --schema "${0%.sh}.schema"
