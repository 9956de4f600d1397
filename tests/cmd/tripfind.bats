#!/usr/bin/env bats
load ../suite
load ../tracks

@test "a trip lasts more than six hours, and is open until its end is seen" {
    seen A 5 09:00-15:00
    shows hours '' tripfind --profiles homes seen
    seen A 5 15:01
    given '' tripfind --profiles homes seen
    expect 0 'mdn\tfirst_time\tlast_time\thours\tmax_distance\tnights\ttransit_nights\thome_county_id\tmain_county_id\topen\nu\t20180305090000\t20180305150100\t6.02\t50094\t0\t0\t340104\t340121\t1\n'
    seen H 5 17:00
    shows hours,open '6.02 0\n' tripfind --profiles homes --end-hours 0 seen
    shows hours '' tripfind seen
    shows hours '' tripfind --profiles homes --trip-km 51 seen
}

@test "a ride without a stay is no trip, and a night on the way is in transit" {
    seen C 5 23:40
    seen A 6 00:10
    seen $'340203\t118360031795040' 6 02:00
    seen F 6 07:00
    shows hours '' tripfind --profiles homes seen
    seen F 6 07:30
    shows hours,nights,transit_nights,main_county_id '7.83 1 1 \\N\n' tripfind --profiles homes seen
}

@test "a zone is arrived in once, and flows lead from home and onward" {
    seen A 10 06:00-09:00 15:00-18:00
    seen C 10 10:00-14:00 19:00-22:00
    seen H 10 23:30
    day_upon_day 10 10 --end-hours 0
    shows level,kind,from_zone_id,to_zone_id \
        'county home 340104 340121\ncity home 3401 3401\nprovince home 34 34\ncounty home 340104 340122\ncounty onward 340121 340122\ncounty onward 340122 340121\n' \
        tsv-union flows
    shows zone_id,arrivals,hours '340121 1 6.00\n340122 1 7.00\n' county_visitors
    shows main_county_id '340122\n' tsv-union trips
}

@test "a night is counted on its morning even if the user is not seen again" {
    seen A 5 20:00-23:00
    seen A 6 00:00-05:00
    delivered 5 7
    day_upon_day 5 7
    shows day,nights,overnight_trips '06 1 0\n07 0 1\n' county_visitors
    shows nights '1\n' tsv-union trips
}

@test "at each hour a user is in one county, by a stay or the nearest sighting" {
    seen H 10 05:30 07:30
    seen C 10 09:00
    seen A 10 11:00 16:00
    seen H 10 19:10
    USER_NAME=stranger seen A 10 12:30
    day_upon_day 10 10
    shows county_id,hour,residents,visitors,others \
        "$(printf '340104 %s 1 0 0\\n' 5 6 7 8 19 20)340121 11 0 1 0\n340121 12 0 1 1\n340121 13 0 1 1\n$(printf '340121 %s 0 1 0\\n' 14 15 16 17)340122 9 0 0 1\n340122 10 0 0 1\n" \
        tsv-union presence
}

@test "a late sighting is dropped and counted, and an early one waits for its day" {
    seen A 4 23:00
    seen A 5 08:00
    seen A 7 08:00 10:00
    mkdir tally
    PIPEHOUSE_TALLY=tally tripfind --day 20180305 --profiles homes --write state=5 seen >trips
    given '' bash -c 'cut -f 3- tally/* | grep -e ^files -e late -e warm-up'
    expect 0 'sightings kept for a later day\t2\nsightings dropped as late\t1\nwarm-up: habits may count as trips; days with data\t0\nfiles\t4\t3\t1\t0\t1\n'
    tripfind --day 20180307 --state 5 --write stays=stays /dev/null
    shows first_time,minutes '20180307080000 120\n' cat stays
}

@test "a user who is long gone leaves the state" {
    seen H 5 01:00 05:00
    day_upon_day 5 5
    tripfind --day 20180403 --state state --write state=kept /dev/null
    shows mdn 'u\n' cat kept
    tripfind --day 20180404 --state kept --write state=gone /dev/null
    shows mdn '' cat gone
}

@test "a state in format 1 is read, a damaged one is named, and a later one is refused" {
    state=$ROOT/tests/trip-state-1.tsv
    seen C 13 00:30-09:00
    seen H 13 12:00
    shows first_time,hours,nights,main_county_id '20180310080000 73.00 3 340121\n' \
        tripfind --day 20180313 --state "$state" --profiles homes --end-hours 0 --write places=places seen
    shows home_votes,work_votes '6 5\n' tsv-where --is mdn:u places

    seen H 14 01:00 05:00
    tripfind --day 20180313 --state "$state" --profiles homes --write state=next seen >/dev/null
    mkdir tally
    PIPEHOUSE_TALLY=tally tripfind --day 20180314 --state next --profiles homes --write state=last --write places=places /dev/null
    grep -P '\twarm-up: .*\t2$' tally/*
    shows mdn,format 'u 3\n' tsv-where --is mdn:u last
    shows home_source,work_votes 'profile 5\n' tsv-where --is mdn:u places

    given '' tripfind --day 20180312 --state "$state" seen
    expect 1 '' 'column day: is not a day before --day'
    sed '2s/,340122/,x/' "$state" >damaged
    given '' tripfind --day 20180313 --state damaged seen
    expect 1 '' 'damaged:2: column unchecked: is not as tripfind writes it'
    sed '2s/\t1\t/\t4\t/' "$state" >later
    given '' tripfind --day 20180313 --state later seen
    expect 1 '' 'later release'
    given '' tripfind --day 20180313 --state "$state" --state "$state" --omit-header seen
    expect 1 '' 'two rows of state'
}

@test "options that contradict each other are refused, and no input is overwritten" {
    seen H 5 01:00
    for case in '--state s|need --day' '--day 20180305 --write tours=t|--write takes trips' '--day 20180305 --write state|TABLE=FILE' \
        '--profiles homes --places homes|not both' '--night-at 7|--night-at must lie' '--vote-days 61|at most 60' '--work-votes 1.5|whole number' \
        '--day 20180305 --profiles homes --write places=homes --omit-header|would be overwritten'; do
        read -ra words <<<"${case%|*}"
        given '' tripfind "${words[@]}" seen
        expect 2 '' "${case#*|}"
    done
}

@test "stays and trips are those of the definitions, for any order of rows, days, threads and memory" {
    python3 "$ROOT/tests/property/trips.py"
}

# bats test_tags=slow
@test "in many kinds of life, trips are found with 90% precision and recall from the first week, also day upon day" {
    python3 "$ROOT/tests/property/planted.py"
}
