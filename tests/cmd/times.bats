# tsv-map --time and --zone.
load ../suite

export TZ=America/New_York # which must change nothing

# local_time VALUE FORMAT [OPTION...]
local_time() {
    given "t\n$1\n" tsv-map --omit-header --time "t:$2" "${@:3}"
}

@test "epoch times become local in the zone that is named, and fractions round down" {
    local_time '1622563200\n1622563199.9\n-0.5\n\\N' epoch --zone Asia/Shanghai
    expect 0 '2021-06-02 00:00:00\n2021-06-01 23:59:59\n1970-01-01 07:59:59\n\\N\n'
    local_time '1622563199999\n-1' epoch-ms --zone UTC
    expect 0 '2021-06-01 15:59:59\n1969-12-31 23:59:59\n'
    local_time 0 epoch --zone -03:30
    expect 0 '1969-12-31 20:30:00\n'
}

@test "the clocks change at the right second" {
    local_time '2021-10-31T00:59:59Z\n2021-10-31T01:00:00Z' iso --zone Europe/Berlin
    expect 0 '2021-10-31 02:59:59\n2021-10-31 02:00:00\n'
}

@test "zones agree with Python's zoneinfo" {
    python3 "$ROOT/tests/property/expr_exact.py" zones 2
}

@test "an ISO time moves only if it has an offset" {
    local_time '2021-06-01T16:00:00.5Z\n2021-06-01 16:00:00+0530\n20210601T1600-02\n2021-06-01T16:00\n2021-06-01' iso --zone Asia/Shanghai
    expect 0 '2021-06-02 00:00:00\n2021-06-01 18:30:00\n2021-06-02 02:00:00\n2021-06-01 16:00:00\n2021-06-01 00:00:00\n'
    local_time 2021-06-01T16:00:00Z iso
    expect 1 '' 'as with TIME_ZONE=Asia/Shanghai'
}

@test "a pattern reads local times, offsets and fractions" {
    local_time '03/05/2018 8:05' '%d/%m/%Y %H:%M'
    expect 0 '2018-05-03 08:05:00\n'
    local_time '2018年5月3日 12:05:09.123456 AM' '%Y年%m月%d日 %I:%M:%S.%f %p'
    expect 0 '2018-05-03 00:05:09\n'
    local_time '10/Oct/2000:13:55:36 -0700' '%d/%b/%Y:%T %z' --zone Asia/Shanghai
    expect 0 '2000-10-11 04:55:36\n'
    local_time 't=1622563200' 't=%s' --zone Asia/Shanghai
    expect 0 '2021-06-02 00:00:00\n'
}

@test "numbers that touch must have all their digits" {
    local_time '20211025 015553' '%Y%m%d %H%M%S'
    expect 0 '2021-10-25 01:55:53\n'
    local_time '20211025 15553' '%Y%m%d %H%M%S'
    expect 1 '' 'has too few digits'
    local_time 2021111 %Y%m%d
    expect 1 '' 'has too few digits'
}

@test "a time that does not exist or does not fit is a bad row" {
    local_time 31/02/2018 %d/%m/%Y
    expect 1 '' 'column t: is not a date and time that exists: "31/02/2018"'
    local_time '03/05/2018 8:05' %d/%m/%Y
    expect 1 '' "does not fit the time's pattern"
    local_time 03/05/18 %d/%m/%Y
    expect 1 '' 'needs %y'
    local_time 1622563200000 epoch --zone UTC
    expect 1 '' 'epoch-ms'
    local_time 1.62256E+12 epoch-ms --zone UTC
    expect 1 '' 'scientific notation'
    local_time 2021-06-01T25:00:00 iso
    expect 1 '' 'is not a time that exists'
}

@test "a missing or unknown zone, and a pattern that cannot give the right time, are misuse" {
    local_time 0 epoch
    expect 2 '' '--zone Asia/Shanghai'
    for zone in Asia/Shangai Asia localtime ''; do
        local_time 0 epoch --zone "$zone"
        expect 2 '' "no time zone \"$zone\""
    done
    for pattern in yyyy-MM-dd '%m-%d' '%Y-%M-%d' '%F %I:%M' '%F %Z' '%F %'; do
        local_time 0 "$pattern"
        expect 2 '' '%'
    done
    given 't\n0\n' tsv-map --zone UTC
    expect 2 '' '--zone needs a --time'
}

@test "TIME_ZONE makes a time with an offset local, wherever a time is read" {
    echo 'at time' >s.schema
    TIME_ZONE=Asia/Shanghai given '2021-06-01 10:00:00+08\n2021-06-01T16:00:00.5Z\n2021-06-01 10:00:00 -0330\n' \
        tsv-union --schema s.schema
    expect 0 'at\n2021-06-01 10:00:00\n2021-06-02 00:00:00\n2021-06-01 21:30:00\n'
    TIME_ZONE=+08:00 given 'a\tb\n1622563200\t2021-06-01 16:00:00 UTC\n' tsv-map --time a:epoch --calc 'b=to_date(b)'
    expect 0 'a\tb\n2021-06-02 00:00:00\t2021-06-02\n'
}

@test "a zone is found through a relative TZDIR" {
    ln -s "${TZDIR:-/usr/share/zoneinfo}" zones
    TZDIR=zones given 't\n1622563200\n' tsv-map --time t:epoch --zone Asia/Shanghai
    expect 0 't\n2021-06-02 00:00:00\n'
}

@test "seconds are not taken for milliseconds" {
    given 't\n1622512800\n' tsv-map --time t:epoch-ms --zone UTC
    expect 1 't\n' 'seconds need the format epoch'
}
