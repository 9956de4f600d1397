#!/usr/bin/env bash
# STATIONS...: a row per base station that has a county, with the columns of a sighting there.
# rows: checked
set -euo pipefail
source "${0%/*}/../engine/messages.sh"
work=$(mktemp -d)
trap 'rm -r -- "$work"' EXIT

# A code that ends in 00 is a city's or a province's, but these few have no counties.
UNDIVIDED='441900|442000|460300|460400|620200|710000|810000|820000'
COUNTY="^8?([1-9][0-9]{3}(?!00)[0-9]{2}|$UNDIVIDED)([.]0*)?\$"

# examples EXPRESSION: its first few values, on one line.
examples() {
    tsv-map --calc "example=$1" --keep example --omit-header | sed -n 1,3p | paste -sd ';' | sed 's/;/; /g'
}

tsv-union --from hive --schema "${0%/*}/ods_station.schema" ${ENCODING:+--encoding "$ENCODING"} "$@" >"$work/listed"

# Rows for the bands of one station may differ a little, but not by the side of a cell.
clashes=$(tsv-map --calc 'county=county_id % 1000000' <"$work/listed" |
    groupcount --by lac,cell_id --min west=longi --max east=longi --min south=lati --max north=lati \
        --min one=county --max other=county |
    tsv-where --test 'east - west >= 0.005 OR north - south >= 0.005 OR one <> other' |
    examples "concat(lac, '-', cell_id, if(one <> other, concat(' in the counties ', one, ' and ', other),
        concat(' at longi ', west, ' to ', east, ', lati ', south, ' to ', north)))")
[ -z "$clashes" ] || fail "ods_station has stations with one id in different places, such as $clashes. Remove the wrong rows. If the lists are of several carriers, let an adapter put the carrier in lac"

tsv-map --calc 'unplaced=if(county_id IS NULL, 1, 0)' <"$work/listed" |
    tsv-window --by lac,cell_id --order unplaced --top 1 >"$work/stations"

if [ "${COUNTY_BORDERS-}" ]; then
    zonefind --zones "$COUNTY_BORDERS" --zones-datum "${BORDERS_DATUM:-wgs84}" \
        --point longi,lati --datum "${STATION_DATUM:-wgs84}" --take adcode --left <"$work/stations" >"$work/found"
    others=$(tsv-where --test "county_id IS NULL AND trim(adcode) <> '' AND trim(adcode) NOT RLIKE '$COUNTY'" <"$work/found" |
        groupcount --by adcode --keys-only | examples adcode)
    [ -z "$others" ] || fail "$COUNTY_BORDERS has stations in zones that are not counties, such as $others. COUNTY_BORDERS needs the counties' borders, not those of cities or provinces; several files may be joined with cat"
    tsv-map --calc "county_id=coalesce(county_id, nullif(trim(adcode), ''))" <"$work/found" >"$work/stations"
fi

tsv-where --not-null county_id <"$work/stations" |
    tsv-map --grid grid_id=longi,lati --calc "bsid=concat(lac, '-', cell_id)" \
        --calc biz_type=NULL --calc event_type=NULL --const data_source=cell_event |
    tsv-union --schema "${0%.sh}.schema"
