#!/usr/bin/env bats
load ../suite

IN='mdn\tgrid_id\tcounty_id\tduration\tresi_grid_id\tresi_county_id\n'
HOME_CELL='117210031795040\t8340104'
COUNTY='mdn\tsource_county_id\td_county_id\td_stay_time\td_max_distance\n'

@test "a tourist stays more than 180 minutes, and the farthest cell is more than 10 km away" {
    given "${IN}u\t117210031885040\t8340121\t0\t$HOME_CELL\nu\t117210031800040\t8340121\t181\t$HOME_CELL
short\t117210031885040\t8340121\t180\t$HOME_CELL\nnear\t117210031880040\t8340121\t600\t$HOME_CELL\n" tourist-filter --level county
    expect 0 "${COUNTY}u\t8340104\t8340121\t3.02\t10019\n"
}

@test "the thresholds are options, and are tested before rounding" {
    given "${IN}u\t117210031800040\t8340121\t31\t$HOME_CELL\n" tourist-filter --level county --min-hours 0.5 --min-km 0.5565
    expect 0 "${COUNTY}u\t8340104\t8340121\t0.52\t557\n"
    given "${IN}u\t117210031800040\t8340121\t31\t$HOME_CELL\n" tourist-filter --level county --min-hours 0.5 --min-km 0.5566
    expect 0 "$COUNTY"
}

@test "a municipality is one city, and several levels come from one pass" {
    given "${IN}u\t121455031245040\t8310106\t100\t$HOME_CELL\nu\t121455031245040\t8310230\t100\t$HOME_CELL\n" \
        tourist-filter --level county,city,province --into '{}.tsv' --omit-header
    expect 0 ''
    given '' cat county.tsv city.tsv province.tsv
    expect 0 'u\t8340104\t83101\t3.33\t407417\nu\t8340104\t831\t3.33\t407417\n'
}

@test "users without a home cell are counted, and a home county may be NULL" {
    mkdir tally
    PIPEHOUSE_TALLY=tally given "${IN}a\t117210031885040\t8340121\t600\t\\\\N\t\\\\N\na\t117210031800040\t8340104\t600\t\\\\N\t\\\\N
b\t117210031885040\t8340121\t600\t117210031795040\t\\\\N\n" tourist-filter --level county
    expect 0 "${COUNTY}b\t\\\\N\t8340121\t10.00\t10019\n"
    grep -hx $'note\ttourist-filter\tusers without a home\t1' tally/*
}

@test "bad rows and misuse are named" {
    given "${IN}u\t117210031885040\t8340121\t-1\t$HOME_CELL\n" tourist-filter --level county
    expect 1 "$COUNTY" '-:2: column duration: is not a number of minutes: "-1"'
    given "$IN" tourist-filter --level town
    expect 2 '' '--level takes county|city|province'
}

@test "--profiles gives what a join does, for rows in any order and any threads and memory" {
    "$BUILD/libexec/generate" ods tour 3 40000 2018-05-03 1
    tables=$ROOT/pipelines/tour
    tsv-union --from hive --null NULL --schema "$tables/ods_usertag.schema" --rejects /dev/null ods/ods_usertag >profiles
    tsv-union --from hive --schema "$tables/ods_dpi.schema" --rejects /dev/null ods/ods_dpi --then staypoint >points
    join-dim --left --dim profiles --key mdn --take resi_grid_id,resi_county_id points | tourist-filter --level county >joined
    [ "$(wc -l <joined)" -gt 20 ]
    tourist-filter --level county --profiles profiles points | cmp joined -
    tsv-sort --by grid_id points --then tourist-filter --level county --profiles profiles --memory 100K --threads 3 | cmp joined -
}

@test "a profile may repeat, but not with another home, and a bad one is named" {
    points='mdn\tgrid_id\tcounty_id\tduration\nu\t117210031885040\t8340121\t600\nv\t117210031885040\t8340121\t600\n'
    printf '%b\n' 'mdn\tresi_grid_id\tresi_county_id' "u\t$HOME_CELL" "u\t$HOME_CELL" "\t$HOME_CELL" '\t117210031800040\t8340104' >profiles
    given "$points" tourist-filter --level county --profiles profiles
    expect 0 "${COUNTY}u\t8340104\t8340121\t10.00\t10019\n"
    printf 'u\t117210031800040\t8340104\n' >>profiles
    given "$points" tourist-filter --level county --profiles profiles --omit-header
    expect 1 '' 'two different homes'
    printf 'w\t117\t8340104\n' >>profiles
    given "$points" tourist-filter --level county --profiles profiles
    expect 1 '' 'profiles:7: column resi_grid_id: is not a grid id'
}
