#!/usr/bin/env bats
load suite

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
