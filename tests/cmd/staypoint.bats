#!/usr/bin/env bats
load ../suite
load ../tracks

IN='mdn\tstart_time\tcounty_id\tgrid_id\n'
OUT='mdn\tlongi\tlati\tgrid_id\tcounty_id\tduration\tgrid_first_time\tgrid_last_time\n'

@test "a stay point runs from the earliest of all its times to the latest" {
    given "${IN}u\t20180503100300,20180503100000\t8340104\t117210031795040\nu\t20180503103000,20180503103559\t8340104\t117210031795040\n" staypoint
    expect 0 "${OUT}u\t117.2125\t31.7975\t117210031795040\t8340104\t35\t20180503100000\t20180503103559\n"
}

@test "a cell west of 100 E, a county without its 8, and a time across a leap day" {
    given "${IN}u\t20200228235900,20200301000100\t650102\t87595043790040\n" staypoint
    expect 0 "${OUT}u\t87.5975\t43.7925\t87595043790040\t650102\t1442\t20200228235900\t20200301000100\n"
}

@test "each kind of bad value is named" {
    for case in \
        'u\t20180231000000\t340104\t117210031795040|start_time' \
        'u\t20180503240000\t340104\t117210031795040|start_time' \
        'u\t20180503000000\t7340104\t117210031795040|county_id' \
        'u\t20180503000000\t\t117|county_id' \
        'u\t20180503000000\t040104\t117210031795040|county_id' \
        'u\t20180503000000\t340104\t117210031795030|grid_id' \
        'u\t20180503000000\t340104\t117210031795041|grid_id' \
        'u\t20180503000000\t340104\t180010031795040|grid_id' \
        'u\t20180503000000\t340104\t117210090005040|grid_id' \
        '\t20180503000000\t340104\t117210031795040|mdn'; do
        given "$IN${case%|*}\n" staypoint
        expect 1 "$OUT" "-:2: column ${case#*|}: "
    done
}

@test "staypoint agrees with a naive version, whatever the threads and memory" {
    python3 "$ROOT/tests/property/staypoint.py"
}

@test "a stay is open until a gap is certain, and needs no county" {
    rows="mdn\tstart_time\tgrid_id\nu\t20180503090000,20180503093000\t$A\n"
    stay="mdn\tfirst_time\tlast_time\tminutes\tgrid_id\tcounty_id\tlongi\tlati\topen\nu\t20180503090000\t20180503093000\t30\t$A\t\\\\N\t117.2125\t32.2475"
    given "${rows}v\t20180503212959\t$A\n" staypoint --visits
    expect 0 "$stay\t1\n"
    given "${rows}v\t20180503213000\t$A\n" staypoint --visits
    expect 0 "$stay\t0\n"
    given "${rows}u\t20180504000000\t$A\n" staypoint --visits --until 2018-05-03 --stay-gap-hours 14
    expect 0 "$stay\t0\n"
}

@test "ping-pong with a quick return does not cut a stay, and cleaning is counted" {
    seen A 5 09:00 09:20 09:25 09:25 09:40 09:42
    seen P 5 09:22 09:40
    seen H 5 09:41
    mkdir tally
    PIPEHOUSE_TALLY=tally staypoint --visits seen >stays
    shows minutes '42\n' cat stays
    given '' bash -c 'cut -f 3- tally/* | grep -e ^sightings -e ^files'
    expect 0 'sightings dropped as a repeat\t1\nsightings dropped for another place in the same second\t1\nsightings dropped as a spike\t1\nsightings moved as ping-pong\t1\nfiles\t9\t9\t0\t0\t1\n'
    shows minutes '' staypoint --visits --pingpong-minutes 4 seen
}

@test "--visits keeps a crowd of sightings in any order, a span of twenty hours, and the first and last years" {
    {
        printf '%b' "$IN"
        for time in 0{8,7}{59..10}{50,00,30}; do printf 'crowd\t20180503%s\t340104\t%s\n' "$time" "$A"; done
        printf "%s\t%s\t340104\t$A\n" crowd 20190101000000 long 20180503010000,20180503210000 \
            first 00010101000000,00010101010000 last 99991231220000,99991231230000
    } >rows
    staypoint --visits --stay-gap-hours 21 rows | tsv-sort --by mdn >stays
    shows mdn,first_time,minutes 'crowd 20180503071000 109\nfirst 00010101000000 60\nlast 99991231220000 60\nlong 20180503010000 1200\n' cat stays
}

@test "--visits names bad values, and its thresholds are checked" {
    for case in "u\t201805030800\t340104\t$A|start_time" "u\t20180503080000\t34\t$A|county_id" \
        'u\t20180503080000\t340104\t\\N|grid_id' "\t20180503080000\t340104\t$A|mdn"; do
        given "$IN${case%|*}\n" staypoint --visits --omit-header
        expect 1 '' "-:2: column ${case#*|}: "
    done
    given "$IN" staypoint --stay-km 2
    expect 2 '' '--stay-km needs --visits'
    given "$IN" staypoint --visits --stay-gap-hours 9000
    expect 2 '' '--stay-gap-hours takes at most 8784'
    given "$IN" staypoint --visits --until 2018-02-30
    expect 2 '' '--until takes a day'
}

@test "in real signalling, the towers show the stays that GPS shows" {
    needs_test_data hangzhou/signalling.csv
    python3 "$ROOT/tests/property/gps_stays.py" "$DATA/hangzhou/signalling.csv"
}

@test "one user with more cells than the memory holds has the same stay points" {
    awk 'BEGIN { for (i = 0; i < 60000; i++) printf "u\t20180503%02d0000\t340104\t%d031795040\n", i % 23, 100000 + i * 7 % 20000 }' >rows
    points=(staypoint --input-columns 'mdn,start_time,county_id,grid_id' rows)
    "${points[@]}" >free
    [ "$(wc -l <free)" = 20001 ]
    "${points[@]}" --memory 1M | cmp free -
}
