# shellcheck shell=bash
# The codes and names of zones, for whatever shows them. An id is a county's, a city's or a province's,
# with or without the carrier's leading 8. An adcode is the six digits of GB/T 2260: 341000 for 83410.

# Beijing, Tianjin, Shanghai and Chongqing are each one city.
municipalities="('11', '12', '31', '50')"

# adcode_of ID: an expression for its adcode.
adcode_of() {
    echo "rpad(substr($1, 1 + length($1) % 2), 6, '0')"
}

# is_direct ADCODE: an expression that is true of the counties that a province governs directly, such
# as 429004, and of the city that their digits suggest, 429000, which does not exist.
is_direct() {
    echo "(substr($1, 3, 2) = '90')"
}

# city_of ADCODE: an expression for the adcode of its city. A direct county is its own.
city_of() {
    echo "CASE WHEN $(is_direct "$1") THEN $1
        WHEN substr($1, 1, 2) IN $municipalities THEN substr($1, 1, 2) || '0100'
        ELSE substr($1, 1, 4) || '00' END"
}

# Prints adcode and name for the zones of the region tables that are built. The official list calls
# the city of Beijing 市辖区, so such a city takes the name of its province.
zone_names() {
    local level folder folders=()
    for level in province city county; do
        folder=$(pipehouse ask path "dim_location_$level")
        [ ! -d "$folder" ] || folders+=("$folder")
    done
    printf 'id\tprovince\tcity\tcounty\n' | tsv-union - "${folders[@]}" |
        tsv-map --calc "adcode=$(adcode_of id)" \
            --calc "name=coalesce(county, if(city IN ('市辖区', '县'), NULL, city), province)" --keep adcode,name
}

# name_zones ID [ADCODE NAME]: a filter that appends the adcode and the name of the zone in column ID,
# as the columns adcode and name unless others are given. A name that is not known is NULL.
name_zones() {
    local adcode=${2:-adcode} name=${3:-name}
    tsv-map --calc "$adcode=$(adcode_of "$1")" |
        join-dim --left --dim <(zone_names) --duplicates first --key "$adcode=adcode" --take "$name=name"
}

# give_direct_counties_rows FILE: prints a table with the columns level and zone_id. In place of a city
# that does not exist, each of its counties stands at the level city too.
give_direct_counties_rows() {
    local direct
    direct=$(is_direct "$(adcode_of zone_id)")
    tsv-where --test "NOT (level = 'city' AND $direct)" "$1"
    tsv-where --test "level = 'county' AND $direct" "$1" | tsv-map --const level=city --omit-header
}
