#!/usr/bin/env bats
load ../suite

# ring WEST SOUTH EAST NORTH
ring() {
    echo "[[$1,$2],[$3,$2],[$3,$4],[$1,$4],[$1,$2]]"
}

# feature PROPERTIES TYPE COORDINATES
feature() {
    echo "{\"type\":\"Feature\",\"properties\":$1,\"geometry\":{\"type\":\"$2\",\"coordinates\":$3}}"
}

# The features on standard input, a line each, become the file zones.
collect() {
    echo "{\"type\":\"FeatureCollection\",${1-}\"features\":[$(paste -sd,)]}" >zones
}

# find_in POINTS [OPTION...]
find_in() {
    given "x\ty\n$1" zonefind --zones zones --point x,y --omit-header "${@:2}"
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    {
        feature '{"id":"lake"}' Polygon "[$(ring 120 30 121 31),$(ring 120.4 30.4 120.6 30.6)]"
        feature '{"id":7}' MultiPolygon "[[$(ring 120.9 30 122 31)],[$(ring 122 30 123 31)],[$(ring 125 30 126 31)]]"
    } | collect
}

@test "a hole is outside, a border is inside, and the first zone counts" {
    find_in '120.1\t30.1\n120.5\t30.5\n120.4\t30.5\n120\t30\n120.95\t30.5\n125.5\t30.5\n124\t30.5\n120.1\t30.1\n'
    expect 0 '120.1\t30.1\tlake\n120.4\t30.5\tlake\n120\t30\tlake\n120.95\t30.5\tlake\n125.5\t30.5\t7\n120.1\t30.1\tlake\n'
}

@test "--all gives each zone once, and --left keeps misses and absent points" {
    find_in '120.95\t30.5\n122\t30.5\n124\t30.5\n\\N\t30\n120\t\n120.95\t30.5\n' --all --left
    expect 0 '120.95\t30.5\tlake\n120.95\t30.5\t7\n122\t30.5\t7\n124\t30.5\t\\N\n\\N\t30\t\\N\n120\t\t\\N\n120.95\t30.5\tlake\n120.95\t30.5\t7\n'
}

@test "the point's columns may be apart or in either order, and spelt in any usual way" {
    given 'y\tn\tx\n 30.1\ta\t+1.201e2\n' zonefind --zones zones --point x,y --take zone=id
    expect 0 'y\tn\tx\tzone\n 30.1\ta\t+1.201e2\tlake\n'
    given 'y\tx\n30.1\t120.1\n' zonefind --zones zones --point x,y
    expect 0 'y\tx\tid\n30.1\t120.1\tlake\n'
}

@test "misses are counted as filtered, and bad points as rejected" {
    mkdir tally
    PIPEHOUSE_TALLY=tally find_in '120.1\t30.1\n124\t30\nnan\t30\n0x78\t30\n120,1\t30\n'
    expect 0 '120.1\t30.1\tlake\n'
    grep -hx $'step\tzonefind\tpipe\t5\t1\t1\t3\t1' tally/*
    find_in '120.1\t30.1\neast\t30\n120.2\t30.1\n'
    expect 1 '120.1\t30.1\tlake\n' ':3: column x: is not a number: "east"'
}

@test "properties keep their spelling, and one that a zone lacks is NULL" {
    {
        feature '{"code":12345678901234567890,"area":1.50,"name":"a\tb\u6e56","centre":[1, 2],"up":{"code":1}}' \
            Polygon "[$(ring 0 0 1 1)]"
        feature null Polygon "[$(ring 2 0 3 1)]"
        feature '{"name":null,"open":true}' Polygon "[$(ring 4 0 5 1)]"
    } | collect
    given 'x\ty\n0\t0\n2\t0\n4\t0\n' zonefind --zones zones --point x,y
    expect 0 'x\ty\tcode\tarea\tname\tcentre\tup\topen
0\t0\t12345678901234567890\t1.50\ta\\tb湖\t[1, 2]\t{"code":1}\t\\N
2\t0\t\\N\t\\N\t\\N\t\\N\t\\N\t\\N
4\t0\t\\N\t\\N\t\\N\t\\N\t\\N\ttrue\n'
}

@test "a file may have a BOM, a crs, heights, points, lines and empty features, and be packed" {
    {
        feature '{"id":"pin"}' Point '[0.5,0.5]'
        feature '{"id":"road"}' MultiLineString '[[[0,0],[1,1]]]'
        feature '{"id":"empty"}' Polygon '[]'
        echo '{"type":"Feature","properties":{"id":"nowhere"},"geometry":null}'
        echo '{"geometry":{"type":"GeometryCollection","geometries":[{"type":"Point","coordinates":[9,9]},' \
            '{"coordinates":[[ [0, 0, 5], [1, 0, 5.5], [1, 1, 5, null], [0, 0, 5] ]],"type":"Polygon"}]},' \
            '"properties":{"id":"hill"},"type":"Feature"}'
    } | collect '"crs":{"type":"name","properties":{"name":"urn:ogc:def:crs:OGC:1.3:CRS84"}},'
    { printf '\xef\xbb\xbf' && sed 's/,/,\r\n\t/g' zones; } | gzip >saved
    mv saved zones
    find_in '0.5\t0.5\n' --all
    expect 0 '0.5\t0.5\thill\n'
}

@test "a bare feature, a bare geometry and a file over 16 MiB are read" {
    feature '{"id":1}' Polygon "[$(ring 0 0 1 1)]" >zones
    find_in '1\t1\n'
    expect 0 '1\t1\t1\n'
    echo "{\"type\":\"Polygon\",\"coordinates\":[$(ring 0 0 1 1)]}" >zones
    find_in '1\t1\n2\t2\n'
    expect 0 '1\t1\n'
    { printf '{"type":"Feature","geometry":{"type":"Polygon","coordinates":[%17000000s' '' &&
        echo "$(ring 0 0 1 1)]},\"properties\":{\"id\":2}}"; } >zones
    find_in '1\t1\n'
    expect 0 '1\t1\t2\n'
}

@test "each datum converts to each other, to within a fifth of a metre" {
    declare -A place=([wgs84]='120.030364 30.349845' [gcj02]='120.035128 30.347486' [bd09]='120.041641 30.353388')
    for to in "${!place[@]}"; do
        read -ra box < <(awk -v d=0.000002 '{ printf "%f %f %f %f\n", $1 - d, $2 - d, $1 + d, $2 + d }' <<<"${place[$to]}")
        feature '{"id":"here"}' Polygon "[$(ring "${box[@]}")]" >zones
        for from in "${!place[@]}"; do
            find_in "${place[$from]/ /\\t}\n" --datum "$from" --zones-datum "$to"
            expect 0 "${place[$from]/ /\\t}\there\n"
        done
    done
    feature '{"id":"Paris"}' Polygon "[$(ring 2.35 48.85 2.350001 48.850001)]" >zones
    find_in '2.35\t48.85\n' --zones-datum gcj02
    expect 0 '2.35\t48.85\tParis\n'
}

@test "invalid polygons are repaired, with one warning" {
    {
        feature '{"id":"pin"}' Point '[0,0]'
        feature '{"id":"bow"}' Polygon '[[[0,0],[2,2],[2,0],[0,2],[0,0]]]'
        feature '{"id":"isles"}' Polygon "[$(ring 10 0 12 2),$(ring 13 0 14 1)]"
        feature '{"id":"bay"}' Polygon "[$(ring 20 0 24 4),$(ring 23 1 26 2)]"
        feature '{"id":"coil"}' Polygon '[[[30,0],[34,0],[34,3],[31,3],[31,1],[33,1],[33,4],[30,4],[30,0]]]'
        feature '{"id":"flat"}' Polygon '[[[40,0],[41,0],[42,0],[40,0]]]'
    } | collect
    find_in '0.2\t1\n1.8\t1\n1\t0.2\n11\t1\n13.5\t0.5\n21\t1\n23.5\t1.5\n25\t1.5\n32\t2\n41\t0\n'
    expect 0 '0.2\t1\tbow\n1.8\t1\tbow\n11\t1\tisles\n13.5\t0.5\tisles\n21\t1\tbay\n32\t2\tcoil\n' \
        'warning: invalid polygons that were repaired (first: feature 2, Self-intersection at [1, 1]): 5'
}

@test "a ring may be open, a number quoted, and whatever is null or empty holds nothing" {
    {
        printf '%s\n' null '{}' '{"type":"Feature","geometry":{}}' '{"type":"Feature"}'
        feature '{"id":1}' Polygon null
        feature '{"id":2}' MultiPolygon '[[[]],[],null,[[[0,0],[2,2],[0,0]]]]'
        feature '{"id":3}' Polygon '[[[0,0],[2,0],["2", "2.0"]],[]]'
    } | collect
    find_in '1.5\t1\n1\t1\n1\t1.5\n'
    expect 0 '1.5\t1\t3\n1\t1\t3\n'
    given '' zonefind --zones zones --list
    expect 0 'id\n3\n' 'so are no zones: 6'
}

@test "a feature's own id is taken when it is asked for, and the property has no value" {
    for properties in '{"n":1}' '{"n":2,"id":null}' '{"n":3,"id":"inner"}'; do
        feature "$properties,\"id\":12345678901234567890" Polygon "[$(ring 0 0 1 1)]"
    done >zones
    given '' zonefind --zones zones --list --take id
    expect 0 'id\n12345678901234567890\n12345678901234567890\ninner\n'
    sed -i '2,$d' zones
    find_in '1\t1\n'
    expect 0 '1\t1\t1\n'
    find_in '1\t1\n' --take id
    expect 0 '1\t1\t12345678901234567890\n'
}

@test "documents may follow each other, a line each or joined by cat" {
    {
        printf '\xef\xbb\xbf%s' "$(<zones)" "$(feature '{"id":"a\"}\\"}' Polygon "[$(ring 0 0 1 1)]")"
        printf '\r\nnull\n\x1e%s\n' "$(feature '{"id":"b"}' Polygon "[$(ring 0 0 1 1)]")"
        printf '[%s]\n\n' "$(feature '{"id":"c"}' Polygon "[$(ring 0 0 1 1)]")"
    } >joined
    given '' zonefind --zones joined --list
    expect 0 'id\nlake\n7\na"}\\\\\nb\nc\n' 'so are no zones: 1'
}

@test "a faulty file is refused with its cause" {
    refused() {
        find_in '1\t1\n'
        expect 1 '' "$1"
    }
    { feature '{}' Point '[0,0]' && echo 7; } | collect
    refused 'zones: feature 2: not GeoJSON'
    { feature '{}' Polygon "[$(ring 0 0 1 1)]" && echo '{"type":"Feature",'; } >zones
    refused 'zones: not JSON'
    feature '{}' Polygon "[$(ring 13358338 3503549 13469658 3632749)]" | collect '"crs":{"properties":{"name":"EPSG:3857"}},'
    refused 'the file is projected (EPSG:3857)'
    feature '{}' Polygon "[$(ring 30 120 31 121)]" | collect
    refused 'longitude and latitude swapped'
    feature '{}' MultiPolygon "[$(ring 0 0 1 1)]" | collect
    refused 'not nested deeply enough'
    feature '{}' Polygon "[[$(ring 0 0 1 1)]]" | collect
    refused 'a ring must be a list of positions'
    feature '{}' Polygon '[[[0,0],[2,0],["2,5","2"]]]' | collect
    refused 'a ring must be a list of positions'
    feature '{}' Point '[1,1]' | collect
    refused 'there is no polygon'
    echo '{"type":"Topology"}' >zones
    refused 'not GeoJSON'
    echo '{"type":"FeatureCollection","features":[' >zones
    refused 'ends too soon'
    printf '{"name":"\xba\xfe"}' >zones
    refused 'not UTF-8'
    rm zones
    refused 'zones: No such file'
}

@test "points that all miss get a message, which names a swap if that is the cause" {
    find_in '30.1\t120.1\n'
    expect 1 '' 'are longitude and latitude swapped?'
    feature '{"id":"Paris"}' Polygon "[$(ring 2 48 3 49)]" >zones
    find_in '48.5\t2.5\n'
    expect 1 '' 'swapped: try --point y,x'
    mkdir tally
    PIPEHOUSE_TALLY=tally find_in '13\t52\n'
    expect 0 '' 'warning: no point is in a zone. Those of zones lie between [2, 48] and [3, 49]'
    grep -hx $'note\tzonefind\twarning: rows whose points all miss the zones\t1' tally/*
    find_in ''
    expect 0 ''
}

@test "an unknown property and a name that is taken are misuse" {
    find_in '' --take adcode
    expect 2 '' 'no zone has a property adcode; there are: id'
    find_in '' --take x=id
    expect 2 '' 'the input has a column x'
    given '' zonefind --zones zones --point x
    expect 2 '' '--point LON,LAT'
}

@test "threads give the same rows, and points that all differ stay within the memory" {
    awk 'BEGIN { print "x\ty"; for (i = 0; i < 200000; i++) printf "%.6f\t30.5\n", 120 + i / 100000 }' >points
    command time -f %M -o peak zonefind --zones zones --point x,y --threads 1 --memory 8M points >one
    within_memory 20 peak
    PIPEHOUSE_BLOCK=4096 zonefind --zones zones --point x,y --threads 4 points | cmp - one
    given '' groupcount --by id --omit-header one
    expect 0 '7\t99999\nlake\t80002\n'
}

@test "the towers of Hangzhou fall in their counties" {
    needs_test_data hangzhou
    zonefind --zones "$DATA/hangzhou/counties-gcj02.geojson" --zones-datum gcj02 --point CELLLNG,CELLLAT \
        "$DATA/hangzhou/signalling.csv" >placed
    given '' groupcount --by adcode --omit-header placed
    expect 0 '330102\t688\n330103\t1072\n330104\t2149\n330105\t1945\n330106\t4606\n330108\t73\n330109\t1358\n330110\t1450\n'
}

# At 30.5 degrees north, 0.001 degree is 111.3 m to the north and 95.9 m to the west.
@test "--within measures metres on the ground, and a zone that holds the point comes first" {
    find_in '119.999\t30.5\n119.9989\t30.5\n120.2\t31.0008\n120.2\t31.001\n120.4005\t30.5\n' --within 100
    expect 0 '119.999\t30.5\tlake\n120.2\t31.0008\tlake\n120.4005\t30.5\tlake\n'
    find_in '121.0005\t30.5\n' --within 100
    expect 0 '121.0005\t30.5\t7\n'
    find_in '121.0005\t30.5\n' --within 100 --all
    expect 0 '121.0005\t30.5\tlake\n121.0005\t30.5\t7\n'
    find_in '' --within -1
    expect 2 '' --within
}

@test "--list writes each zone once, and warns of features that are none" {
    given '' zonefind --zones zones --list --take zone=id
    expect 0 'zone\nlake\n7\n'
    given '' zonefind --zones zones --list --point x,y
    expect 2 '' 'reads no rows'
    { feature '{"id":1}' Point '[120,30]' && feature '{"id":2,"name":"a\tb"}' Polygon "[$(ring 120 30 121 31)]"; } | collect
    given '' zonefind --zones zones --list
    expect 0 'id\tname\n2\ta\\tb\n' 'features that have no polygon, and so are no zones: 1'
    feature null Polygon "[$(ring 120 30 121 31)]" | collect
    given '' zonefind --zones zones --list
    expect 1 '' 'no zone has a property'
}

@test "of a repeated property the last counts, and more properties than columns need --take" {
    feature "{$(seq -f '"p%g":0' -s , 5000),\"p7\":\"last\"}" Polygon "[$(ring 120 30 121 31)]" | collect
    given '' zonefind --zones zones --list --take p7,p5000
    expect 0 'p7\tp5000\nlast\t0\n'
    given '' zonefind --zones zones --list
    expect 1 '' 'more properties than the limit of 4096 columns'
}
