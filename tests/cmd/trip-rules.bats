#!/usr/bin/env bats
# The rules for harder lives, each with the setting that turns it off.
load ../suite
load ../tracks
load ../warehouse

# at_home DAY...: through the night and the evening.
at_home() {
    for day in "$@"; do seen H "$day" 00:30 07:00 20:00 23:30; done
}

# trip_days FORMAT [OPTION...]: the days of March on which the user's trips begin.
trip_days() {
    given '' bash -o pipefail -c 'tripfind --profiles homes --omit-header "$@" seen | grep -oP "^u\t201803\K.." | xargs' - "${@:2}"
    [ "$output" = "$1"$'\n' ] || { echo "found: $output" && false; }
}

# named SETTING: --explain names its rule and the tally counts one user for it, unless the setting is 0.
named() {
    local option=${1,,}
    mkdir on off
    PIPEHOUSE_TALLY=on tripfind --profiles homes --explain u seen | grep -P "\trule\t.*\($1\)$"
    grep -P "users touched by the rule: .*\($1\)\t1$" on/*
    PIPEHOUSE_TALLY=off tripfind --profiles homes "--${option//_/-}=0" seen >/dev/null
    grep -P "users touched by the rule: .*\($1\)\t0$" off/*
}

@test "weeks of nights elsewhere overrule the profile's home" {
    for day in {1..20}; do seen A "$day" 00:30 07:00 20:00 23:30; done
    seen C 17 10:00-17:00
    shows main_county_id,home_county_id '340122 340121\n' tripfind --profiles homes --device-days 0 seen
    shows nights,open '20 1\n' tripfind --profiles homes --device-days 0 --move-percent 0 seen
    seen C 1 12:00 13:00
    named MOVE_PERCENT
}

@test "a holiday of 16 nights is no move and makes no regular place" {
    at_home {1..8} 26
    seen H 9 07:00
    seen A 9 12:00 20:00
    for day in {10..24}; do seen A "$day" 00:30 07:00 13:00 20:00; done
    seen A 25 00:30 07:00
    seen H 25 10:00
    shows nights,open '16 0\n' tripfind --profiles homes seen
}

@test "a place that is visited in three weeks is regular, whatever the weekday" {
    at_home {1..31}
    for day in 3 6 18 22 31; do seen A "$day" 09:00-17:00; done
    seen C 25 09:00-17:00
    trip_days '03 06 18 25' --revise-days 0
    trip_days '25'
    trip_days '03 06 18 22 25 31' --regular-hours 0
    named REGULAR_HOURS
}

@test "three visits are taken back only if they fall on one weekday" {
    at_home {1..20}
    for day in 3 10 17; do seen A "$day" 09:00-17:00; done
    for day in 4 11 16; do seen C "$day" 09:00-17:00; done
    trip_days '04 11 16'
}

@test "a place from which one has gone to work four times is a lodging" {
    for day in {5..9}; do
        at_home "$day"
        seen W "$day" 09:00-17:00
    done
    at_home 10 11
    for day in {12..16} 19; do
        seen W "$day" 09:00-17:00
        seen A "$day" 20:00 23:30
        seen A $((day + 1)) 00:30 07:00
    done
    trip_days '05 06 07 08 12 13 14 15' --revise-days 0
    trip_days ''
    trip_days '12 13 14 15 16 19' --regular-hours 0
}

@test "a workplace reaches as far as the towers around it" {
    tower=$'340111\t117400031795040' # 3.8 km from W
    for day in {5..9} 12; do at_home "$day"; done
    for day in {5..9}; do
        seen W "$day" 09:00-12:00 14:00-17:00
        seen "$tower" "$day" 13:00
    done
    seen "$tower" 12 09:00-17:00
    trip_days ''
    trip_days '12' --tower-spacings 0
    named TOWER_SPACINGS
}

# drives DAY: to a new place each day.
drives() {
    seen $'340121\t'"$((117000 + $1 * 50))032245040" "$1" 09:00-17:00
}

@test "someone who is away on most workdays is at work on them, but not on a day off" {
    at_home {5..26}
    for day in {5..9} {12..16} {19..24}; do drives "$day"; done
    trip_days '05 06 07 08 09 12 13 14 15 16 19 24' --revise-days 0
    trip_days '24'
    trip_days '05 06 07 08 09 12 13 14 15 16 19 20 21 22 23 24' --road-percent 0
    named ROAD_PERCENT
}

@test "time on the road is work or a trip as a whole, by the day on which it began" {
    at_home {5..22} 28
    for day in {5..9} {12..16} {19..22}; do drives "$day"; done
    seen H 23 07:00
    seen C 23 10:00-23:00
    seen C 24 00:00-12:00
    seen H 24 15:00 23:00
    seen H 25 07:00
    seen F 25 15:00 23:00
    for day in 26 27; do seen F "$day" 01:00 07:00 13:00 18:00; done
    shows nights,main_county_id '2 310106\n' bash -c 'tripfind --profiles homes seen | tsv-where --starts first_time:2018032'
}

# A guest without a home, who comes on the 5th and stays a night.
newcomer() {
    delivered 1 8
    seen C 5 12:00 14:00
    seen A 5 16:00-23:00
    seen A 6 00:00-10:00
    printf 'mdn\tresi_grid_id\tnumber_attr\nu\t\\N\t%s\n' "$1" >homes
}

@test "a newcomer is a visitor of unknown origin" {
    newcomer '\N'
    shows hours,max_distance,nights,home_county_id,main_county_id '22.00 \\N 1 \\N 340121\n' tripfind --profiles homes seen
    shows hours '' tripfind --profiles homes --newcomer-percent 0 seen
    shows hours '' tripfind --profiles homes --newcomer-days 5 --revise-days 0 seen
    shows hours '22.00\n' tripfind --profiles homes --newcomer-days 5 seen
    named NEWCOMER_PERCENT
    day_upon_day 1 8
    shows day,home_county_id,arrivals,nights '05 \\N 1 0\n06 \\N 0 1\n07 \\N 0 0\n' county_visitors
}

@test "a newcomer comes from the city of the number, by its code or its name, and is no visitor in it" {
    printf 'city_id\tcity\tcity_short_name\tprovince\n320100\t南京市\t南京\t江苏省\n110100\t市辖区\t\\N\t北京市\n500100\t市辖区\t\\N\t重庆市\n' >cities
    for case in 3201:320100 83201:320100 320102:320100 南京:320100 南京市:320100 北京市:110100 '市辖区:\\N' '江苏省:\\N' '32:\\N'; do
        newcomer "${case%:*}"
        shows home_county_id "${case#*:}\n" tripfind --profiles homes --cities cities seen
    done
    newcomer 3201
    day_upon_day 1 8
    shows level,from_zone_id 'city 3201\nprovince 32\ncounty \\N\n' tsv-where --is kind:home flows
    newcomer 3401
    shows hours '' tripfind --profiles homes seen
}

@test "a device makes no trips and is not present" {
    for day in {1..6}; do seen A "$day" 00:00-23:00; done
    shows nights '' tripfind --profiles homes seen
    shows nights,open '6 1\n' tripfind --profiles homes --device-days 0 seen
    named DEVICE_DAYS
    day_upon_day 1 6
    shows hour '' cat presence/day=06/part
}

@test "a trip's ends are estimated, within a bound and without a new night" {
    # Each way is 50 minutes, of which 40 are beyond 10 km. Half of the other 70 makes 75.
    seen H 10 08:00 16:00
    seen A 10 10:00-14:00
    shows first_time,last_time,hours '20180310084457 20180310151503 6.50\n' tripfind --profiles homes seen
    shows hours '' tripfind --profiles homes --end-hours 0 seen
    named END_HOURS
    rm seen
    seen H 9 18:00
    seen A 10 05:00-12:00
    seen H 10 23:00
    shows first_time,last_time,nights '20180310040001 20180310150000 0\n' tripfind --profiles homes seen
}

@test "time that travel does not explain is a stay" {
    seen A 10 09:00
    seen C 10 16:00
    shows hours '7.00\n' tripfind --profiles homes seen
    shows hours '' tripfind --profiles homes --travel-kmh 0 seen
    named TRAVEL_KMH
}

@test "an unseen night near home was spent at home, unless both days are days off" {
    seen A 6 09:00-17:00
    seen A 7 09:00-17:00
    shows hours,nights '11.00 0\n10.75 0\n' tripfind --profiles homes seen
    shows hours,nights '32.00 1\n' tripfind --profiles homes --commute-km 50 seen
    named COMMUTE_KM
    seen A 6 20:00
    shows hours,nights '32.00 1\n' tripfind --profiles homes seen
    rm seen
    seen A 10 09:00-17:00
    seen A 11 09:00-17:00
    shows hours,nights '32.00 1\n' tripfind --profiles homes seen
}

@test "a lost day does not end a trip, but a day on which only others are seen does" {
    seen A 9 10:00-23:00
    seen A 11 00:00-10:00
    shows hours,nights '48.00 2\n' tripfind --profiles homes seen
    shows hours,nights '13.00 0\n10.00 1\n' tripfind --profiles homes --lost-days 0 seen
    named LOST_DAYS
    delivered 10 10
    shows hours,nights '13.00 0\n10.00 1\n' tripfind --profiles homes seen
}

@test "in the warehouse, a lost day is unknown time, and an unknown origin is NULL" {
    newcomer '\N'
    seen A 6 11:00-23:00
    seen A 8 00:00-10:00
    delivered 9 10
    deliver_seen
    rm -r w/ods/ods_oidd/day_id=20180307
    raw ods_usertag/month_id=201803/part "other\t\\\\N\t1\t30\t\\\\N\t3401\t\\\\N\t1\t1\t1\t$H\t8340104\n"
    pipehouse backfill WAREHOUSE=w FROM=20180301 TO=20180310 ALLOW_MISSING=1 2>log
    shows hours,nights,home_county_id '70.00 3 \\N\n' tsv-union w/dws/dws_trip_d
    shows day_id,arrivals,visitors,nights '20180305 1 1 0\n20180306 0 1 1\n20180308 0 1 2\n' \
        bash -c 'tsv-union --partitions w/ads/ads_visitor_d | tsv-where --is level:county'
    shows value,arrivals '\\N 1\n' tsv-where --is level:county --is indicator:resi_city w/ads/ads_visitor_profile_d
    grep -P 'lost data \(LOST_DAYS\)\t1$' w/dwm/dwm_trip_d/day_id=20180307/_manifest
}
