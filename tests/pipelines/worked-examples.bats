#!/usr/bin/env bats
# Where the customary method and the trips differ, case by case.
load ../suite
load ../tracks

no_trip() {
    shows mdn '' tripfind --profiles homes seen
}

@test "two hours between two cells are one stay of 120 minutes, not 220, and no trip" {
    seen A 5 09:00 11:00
    seen B 5 09:10-10:50
    customary 05 220 1
    shows first_time,minutes,grid_id '20180305090000 120 117210032250040\n' staypoint --visits seen
    no_trip
}

@test "a day at home between two passages is no stay there" {
    seen A 5 08:00 18:00
    seen H 5 09:00-17:00
    customary 05 600 1
    shows county_id,minutes '340104 480\n' staypoint --visits seen
    no_trip
}

@test "a walk through ever new cells is a trip with a 7-hour visit" {
    cell=32245
    for time in {09..15}:{00,30} 16:00; do
        seen $'340121\t'"1172100${cell}040" 5 "$time"
        [ "$time" = 12:00 ] && cell=$((cell + 5)) || cell=$((cell + 15))
    done
    customary 05 0 0
    delivered 5 6
    day_upon_day 5 6
    shows hours,nights,main_county_id '7.00 0 340121\n' tsv-union trips
    shows day,arrivals,same_day_trips,hours '05 1 0 \\N\n06 0 1 7.00\n' county_visitors
}

@test "22:00 to 06:00 is one stay, one arrival and one night" {
    seen A 5 22:00-23:00
    seen A 6 00:00-06:00
    customary 05 60 0
    customary 06 360 1
    delivered 5 7
    day_upon_day 5 7
    shows day,minutes '06 480\n' tsv-union --partitions stays
    shows day,arrivals,visitor,nights '06 1 u 1\n07 0 \\N 0\n' county_visitors
}

@test "Friday to Sunday is one arrival, three visitor-days and two nights" {
    seen A 9 08:00-23:00
    seen A 10 00:00-23:00
    seen A 11 00:00-10:00
    seen H 11 12:00
    customary 09 900 1
    customary 10 1380 1
    customary 11 600 1
    day_upon_day 9 11
    shows day,arrivals,visitor,nights,overnight_trips '09 1 u 0 0\n10 0 u 1 0\n11 0 u 1 1\n' county_visitors
    shows day,hours,nights '11 51.25 2\n' tsv-union --partitions trips
}

@test "a new commuter makes four day trips, and then none" {
    for day in 5 6 7 8 9 12 13; do
        seen H "$day" 00:00-07:00 20:00-23:00
        seen A "$day" 09:00-18:00
    done
    customary 13 540 1
    day_upon_day 5 13
    shows day,hours,nights '05 11.50 0\n06 11.50 0\n07 11.50 0\n08 11.50 0\n' tsv-union --partitions trips
    shows work_grid_id,work_source,work_votes "$A detected 7\n" tsv-union places/day=13
}

@test "six nights running are one trip, and make no workplace or home" {
    seen H 5 07:00
    seen A 5 10:00-23:00
    for day in {6..10}; do seen A "$day" 00:00-23:00; done
    seen A 11 00:00-12:00
    seen H 11 14:00
    customary 08 1380 1
    shows nights,transit_nights,open '6 0 0\n' tripfind --profiles homes seen
    shows home_grid_id,work_grid_id "$H \\\\N\n" homefind --profiles homes seen
    shows home_grid_id '\\N\n' homefind seen
}

@test "a minute 50 km away is dropped as a spike" {
    seen H 5 10:00 10:02
    seen A 5 10:01
    customary 05 0 0
    shows what,why 'home given\nsighting 0.0 km: near home\nsighting dropped as a spike\nsighting 0.0 km: near home\n' \
        tripfind --profiles homes --explain u seen
}

@test "a stay ends at its last sighting" {
    seen H 5 09:00 09:40
    seen A 5 15:00
    shows last_time,open '20180305094000 0\n' staypoint --visits seen
}

@test "a gap of 19 days is no stay" {
    seen H 1 09:00
    seen H 20 09:00 10:00
    shows first_time,minutes '20180320090000 60\n' staypoint --visits seen
}
