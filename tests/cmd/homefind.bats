#!/usr/bin/env bats
load ../suite
load ../tracks

W=117360031795040

# nights PLACE DAY...
nights() {
    for day in "${@:2}"; do seen "$1" "$day" 01:00 05:00; done
}

# workdays PLACE DAY...
workdays() {
    for day in "${@:2}"; do
        seen H "$day" 07:00
        seen "$1" "$day" 09:00 12:00
    done
}

@test "a home needs four votes that span 14 days, and cells within 1 km are pooled" {
    nights H 1 2 14
    given '' homefind seen
    expect 0 'mdn\thome_grid_id\thome_county_id\thome_source\thome_votes\twork_grid_id\twork_county_id\twork_source\twork_votes\nu\t\\N\t\\N\t\\N\t\\N\t\\N\t\\N\t\\N\t\\N\n'
    nights G 13
    shows home_grid_id,home_county_id,home_source,home_votes "$H 340104 detected 4\n" homefind seen
    shows home_grid_id '\\N\n' homefind --home-span-days 15 seen
    shows home_grid_id '\\N\n' homefind --home-km 0.5 seen
}

@test "a home needs more than half of the votes, and they last 30 days" {
    nights H 1 5 10 14 20
    nights A 2 3 4 6
    shows home_votes '5\n' homefind --until 2018-03-30 seen
    shows home_votes '\\N\n' homefind --until 2018-03-31 seen
    shows home_votes '' homefind --until 2018-04-19 seen
}

@test "a night's vote needs two hours from 20:00 to 08:00, before or after midnight" {
    seen H 1 18:00 22:00
    seen C 1 23:00
    seen H 8 06:00 11:00
    seen C 8 23:00
    seen A 9 03:00
    seen H 9 06:01 11:00
    shows home_source,home_votes 'profile 2\n' homefind --profiles homes seen
}

@test "a silent night votes for the evening's place, though the stay there was too short to vote" {
    seen H 1 21:00 22:00
    seen W 2 09:00
    shows home_votes '1\n' homefind --profiles homes seen
}

@test "half the votes make a workplace, once no workday has counted for two weeks" {
    workdays W 5 6
    shows work_votes '\\N\n' homefind --profiles homes --until 2018-03-19 seen
    shows work_votes '2\n' homefind --profiles homes --until 2018-03-20 seen
}

@test "a profile's home stands until weeks of nights overrule it, and two of them are refused" {
    nights A {1..13}
    shows home_grid_id,home_source,home_votes "$H profile 0\n" homefind --profiles homes seen
    nights A 14
    shows home_grid_id,home_source,home_votes "$A detected 14\n" homefind --profiles homes seen
    shows home_source 'profile\n' homefind --profiles homes --move-percent 0 seen
    printf 'u\t\\N\t\\N\nunseen\t%s\n' "${PLACES[A]}" >>homes
    shows mdn,home_grid_id "u $H\n" homefind --profiles homes --profiles homes --move-percent 0 seen
    printf 'u\t%s\n' "${PLACES[A]}" >>homes
    given '' homefind --profiles homes --omit-header seen
    expect 1 '' 'two different homes'
}

@test "a workplace needs four workdays, and more than half of those with a sighting near home" {
    workdays W 5 6 7 10 11
    shows work_votes '\\N\n' homefind --profiles homes seen
    printf 'date_id\tis_workday\n20180310\ty\n' >calendar
    shows work_grid_id,work_votes "$W 4\n" homefind --profiles homes --calendar calendar seen
    workdays W 8
    workdays G 12 13 14
    seen F 15 09:00 18:00
    shows work_votes '4\n' homefind --profiles homes seen
    workdays G 16
    shows work_votes '\\N\n' homefind --profiles homes seen
}

@test "a night shift votes once, also on Friday and on every other night" {
    for day in 5 7 9 12; do
        seen H "$day" 12:00 21:00
        seen W "$day" 22:00-23:00
        seen W $((day + 1)) 00:00-06:00
        seen H $((day + 1)) 07:00
    done
    shows work_grid_id,work_votes "$W 4\n" homefind --profiles homes seen
}

@test "a bad profile or calendar row is named" {
    nights H 1
    given 'mdn\tresi_grid_id\nu\t117\n' homefind --profiles - seen
    expect 1 '' '-:2: column resi_grid_id: is not a grid id'
    given 'date_id\tis_workday\n20180310\tyes\n' homefind --calendar - seen
    expect 1 '' '-:2: column is_workday: is neither y nor n'
}

# 41 cells from west to east, five minutes in each. Those at the ends are 1.9 km from the middle.
@test "many cells are pooled as few are, out to the full distance on both sides" {
    for day in 5 6 7 8 9; do
        seen H "$day" 07:00
        for i in {0..41}; do
            printf 'u\t201803%02d%02d%02d00\t340111\t%d%d10\n' "$day" $((9 + i / 12)) $((i % 12 * 5)) \
                $((1173400 + 10 * i)) $((317940 + i % 2 * 10))
        done >>seen
    done
    shows work_county_id '340111\n' homefind --profiles homes --work-hours 3.4 seen
    shows work_county_id '\\N\n' homefind --profiles homes --work-hours 3.4 --work-km 1.85 seen
}

@test "a phone that is seen twice a day has a home and a workplace" {
    for day in {5..19}; do
        seen W "$day" 13:00
        seen H "$day" 21:00
    done
    shows home_county_id,home_votes '340104 14\n' homefind seen
    shows work_county_id,work_votes '340111 10\n' homefind --profiles homes seen
}
