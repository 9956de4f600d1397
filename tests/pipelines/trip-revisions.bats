#!/usr/bin/env bats
# What later days do to earlier ones, and what a feed does not show.
load ../suite
load ../tracks
load ../warehouse

# revised FIRST LAST [OPTION...]: day_upon_day, and then each day's revised tables, in TABLE/day=DD/part.
revised() {
    local day table
    REVISES=1 day_upon_day "$@"
    for day in $(seq -f %02g "$1" "$2"); do
        if [ "$(tsv-where --is "day:2018-03-$day" --is-not change:warm-up --omit-header revisions)" ]; then
            bash "$ROOT/pipelines/trips/dws_trip_d.sh" "2018-03-$day" . {trips,visitors,flows,presence}/day="$day" revisions
            for table in trips:dws_trip_d visitors:dws_visitor_d flows:dws_flow_d presence:ads_presence_h; do
                mv "${table#*:}.tsv" "${table%:*}/day=$day/part"
            done
        fi
    done
}

commutes() {
    for day in "$@"; do
        seen H "$day" 00:30 07:00 20:00 23:30
        seen W "$day" 09:00-17:00
    done
}

@test "a commuter's first days are taken back from every table, and a real trip stays" {
    seen H 4 07:00 20:00
    seen A 4 09:00-17:00
    commutes {5..9}
    revised 4 9
    shows day,main_county_id '04 340121\n' tsv-union --partitions trips
    shows day,zone_id,arrivals '04 340121 1\n' county_visitors
    shows day,to_zone_id '04 340121\n04 3401\n04 34\n' tsv-union --partitions flows
    shows residents,visitors,others '0 0 1\n' tsv-where --is hour:12 presence/day=05
    shows residents,visitors,others '0 1 0\n' tsv-where --is hour:12 presence/day=04
}

@test "only the days within REVISE_DAYS are revised" {
    commutes {5..9}
    revised 5 9 --revise-days 2
    shows day '05\n06\n' tsv-union --partitions trips
}

@test "of a trip that went by the workplace, the rest stands" {
    seen H 5 07:00
    seen W 5 09:00-17:00
    seen A 5 19:00-23:00
    seen A 6 00:00-06:00
    seen W 6 09:00-17:00
    seen H 6 20:00
    commutes {7..9}
    revised 5 9 --end-hours 0
    shows day,first_time,last_time,nights '06 20180305190000 20180306060000 1\n' tsv-union --partitions trips
    shows day,zone_id,arrivals,nights,overnight_trips '06 340121 1 1 1\n' county_visitors
}

@test "a mover's nights are taken back, and a trip from the new home is found among them" {
    seen H 1 01:00 07:00 20:00
    for day in {2..13}; do seen A "$day" 00:30 07:00 20:00 23:30; done
    seen C 10 10:00-17:00
    printf 'mdn\tresi_county_id\tresi_grid_id\nu\t%s\n' "${PLACES[A]}" >new-homes
    REVISES=1 day_upon_day 1 12
    tripfind --day 20180313 --profiles new-homes --state state/day=12 --write revisions=found --write presence=p seen >/dev/null
    shows day,first_time,home_county_id,main_county_id '2018-03-10 20180310082852 340121 340122\n' tsv-where --is change:trip found
    shows residents,visitors '1 -1\n' tsv-where --is day:2018-03-04 --is hour:3 found
    shows day "$(printf '2018-03-%02d\\n' {1..12})" bash -c 'tsv-where --is change:take-back found | groupcount --by day'
}

@test "trips are found for the days before a home was known" {
    for day in {1..16}; do seen H "$day" 00:30 07:00 20:00 23:30; done
    seen A 3 09:00-17:00
    printf 'mdn\tresi_grid_id\n' >homes
    shows home_county_id,main_county_id '340104 340121\n' tripfind --profiles homes seen
    shows hours '' tripfind --profiles homes --revise-days 0 seen
}

@test "a trip and a night belong to their own day, though they are known later" {
    delivered 5 9
    seen H 5 08:00 09:00
    seen A 5 10:00-23:00
    seen A 6 02:00
    seen A 7 01:00-14:00
    revised 5 9
    shows day,last_time '07 20180307140000\n' tsv-union --partitions trips
    shows day,visitor,nights,overnight_trips,seen_hour,closed_hour '05 u 0 0 17 \\N\n06 u 1 0 3 \\N\n07 u 1 1 2 24\n' county_visitors
}

@test "a hole in a city that the user was in does not cut a trip, and one in another city does" {
    for case in '3401|1 3' '\N|1 3' '3101|2 2'; do
        rm -rf seen holes trips
        delivered 5 9
        seen H 5 08:00 09:00
        seen A 5 10:00-23:00
        seen A 6 00:00-09:00
        seen A 7 15:00-23:00
        seen A 8 00:00-09:00
        seen H 8 11:00
        mkdir holes
        for hour in {10..23}; do printf '%s\t%s\t\\N\n' "$hour" "${case%|*}"; done | sed '1i hour\tcity_id\tfeed' >holes/06
        day_upon_day 5 9
        shows count,nights "${case#*|}\n" groupcount --count count --sum nights=nights trips
    done
    given 'hour\tcity_id\n24\t3401\n' tripfind --day 20180305 --holes - --omit-header seen
    expect 1 '' 'is not an hour'
}

@test "a trip that a hole cuts short is estimated into it, unless only one feed is lost" {
    seen H 5 07:00 08:00
    seen A 5 09:00-11:00
    seen H 6 01:00
    for case in '\N|05\n' 'wifi|'; do
        rm -rf holes revisions
        mkdir holes
        for hour in {12..23}; do printf '%s\t\\N\t%s\n' "$hour" "${case%|*}"; done | sed '1i hour\tcity_id\tfeed' >holes/05
        revised 5 6
        shows day "${case#*|}" tsv-union --partitions trips
    done
}

# east N: a place N times 5 km east of one that is far from home.
east() {
    printf '330102\t%d030290040' $((120000 + $1 * 50))
}

@test "someone who falls silent at speed spends no night there" {
    seen "$(east 0)" 5 16:00
    seen "$(east 8)" 5 16:20
    seen "$(east 8)" 6 15:00
    seen "$(east 0)" 6 15:20
    shows nights '' tripfind --profiles homes seen
    shows nights '1\n' tripfind --profiles homes --leave-hours 0 seen
    shows nights '1\n' tripfind --profiles homes --leave-kmh 200 seen
}

@test "someone who falls silent at the edge of the feed spends no night there, but inside it does" {
    for case in 10:1 21:; do
        printf 'mdn\tstart_time\tcounty_id\tgrid_id\n' >seen
        printf '%s\n' 12{00..10}5003{00..08}50040 | sed 's/.*/other&\t20180306120000\t330102\t&/' >>seen
        seen "$(east "${case%:*}")" 5 16:00
        seen "$(east "${case%:*}")" 6 15:00
        given '' bash -c 'tripfind --profiles homes --omit-header seen | cut -f 6 | xargs'
        expect 0 "${case#*:}\n"
    done
}

@test "a trip that is open in a state of format 2 goes on, and revises no earlier day" {
    delivered 13 14
    seen C 13 00:30-09:00
    tripfind --day 20180313 --state "$ROOT/tests/trip-state-2.tsv" --profiles homes --write state=next --write revisions=r13 \
        --write places=places seen >/dev/null
    shows format '3\n' tsv-where --is mdn:u next
    shows work_county_id,work_votes '340111 5\n' tsv-where --is mdn:u places
    shows last_time,nights,main_county_id '20180313090000 3 340121\n' \
        tripfind --day 20180314 --state next --profiles homes --write revisions=r14 seen
    shows change 'warm-up\nwarm-up\n' tsv-union r13 r14
}

@test "the warm-up counts days with data, and the day that ends it ends it for the days before" {
    delivered 1 1
    delivered 20 27
    seen H 1 12:00
    REVISES=1 day_upon_day 1 1
    mkdir tally
    PIPEHOUSE_TALLY=tally tripfind --day 20180320 --state state/day=01 seen >/dev/null
    grep -P '\twarm-up: .*\t1$' tally/*
    rm -r revisions
    REVISES=1 day_upon_day 20 25 --regular-weeks 1 --vote-days 4 --revise-days 2
    shows day,change "$(printf '2018-03-%s warm-up\\n' {20..23})2018-03-22 warmed-up\n2018-03-23 warmed-up\n" tsv-union revisions
}

@test "in two builds and in one backfill, the warehouse has the same revised figures" {
    seen H 4 07:00 20:00
    seen A 4 09:00-17:00
    commutes {5..7}
    deliver_seen
    raw ods_usertag/month_id=201803/part "u\t\\\\N\t1\t30\t\\\\N\t3401\t\\\\N\t1\t1\t1\t$H\t8340104\n"
    echo 'WORK_VOTES = 2' >w/pipehouse.conf
    cp -r w at-once
    pipehouse trips WAREHOUSE=w DAY=2018-03-06 2>log
    shows zone_id '8340121\n8340111\n8340111\n' tsv-where --is level:county w/ads/ads_visitor_d
    pipehouse trips WAREHOUSE=w DAY=2018-03-07 2>log
    shows zone_id '8340121\n' tsv-where --is level:county w/ads/ads_visitor_d
    pipehouse trips WAREHOUSE=at-once FROM=2018-03-04 TO=2018-03-07 2>log
    for layer in dws ads; do diff -r -x '_*' w/$layer at-once/$layer; done
}
