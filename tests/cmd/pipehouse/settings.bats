#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats sets $stderr
load ../../suite
load ../../warehouse

with_make() {
    given '' env -u MAKEFLAGS -u MAKELEVEL make -s -C "$ROOT" "BUILD=$BUILD" "$@"
}

@test "paths, file names and settings are text, through make too" {
    odd="$PWD/a b'c\"d \$(shell touch $PWD/ran) \`touch ran\` 100% {} #; 仓库"
    mkdir "$odd" -p
    printf '/s/$x/1\n/shop/a\n' >"$odd/-it's \$(touch ran) 日志"
    with_make load "WAREHOUSE=$odd" TABLE=ods_web_log "SOURCE=$odd/-it's \$(touch ran) 日志" DAY=20180503 HOUR=09
    ((status == 0))
    with_make daily "WAREHOUSE=$odd" DAY=20180503 "SHOP_PATTERN=^/s/(\\\$x)|\$(shell touch $PWD/ran)|'; touch $PWD/ran; '"
    built {dwd,dws,ads}_web_log/day=2018-05-03/hour=09 dim_date/year=2018
    given '' tsv-union "$odd/ads"
    expect 0 'shop\tcount\trank\n$x\t1\t1\n'

    deliver "$odd" 2018-05-03 1 tour mall dims
    pipehouse daily "WAREHOUSE=$odd" DAY=20180503
    pipehouse verify "WAREHOUSE=$odd"
    [[ ! -e ran && ! -e $ROOT/ran && ! -e $ROOT/pipelines/ran ]]
}

@test "a folder of ODS that is no partition is pointed out, and never run" {
    raw 'ods_web_log/day=2018-05-03/hour=$(shell touch ran)/a' '/shop/a\n'
    raw ods_web_log/day=2018-05-03/hour=09/a '/shop/a\n'
    build web DAY=20180503
    built {dwd,dws,ads}_web_log/day=2018-05-03/hour=09
    [[ $stderr == *'hour=$(shell touch ran) is not read'* && ! -e $ROOT/pipelines/ran ]]
}

@test "an impossible value or an unknown setting is refused" {
    for case in DAY=2018-02-30 DAY=2018-5-3 DAY=today COMPRESS=zip THREADS=0 MEMORY=much MAX_REJECTS=few FORCE=yes; do
        build tour "$case"
        expect 2 '' "${case%=*} takes "
    done
    with_make tour DAYS=20180503
    expect 2 '' 'there is no setting "DAYS"'
    build backfill FROM=20180503 TO=20180501
    expect 2 '' 'is after TO'
    build backfill
    expect 2 '' 'needs FROM and TO'
    [ ! -e w ]
}

@test "the command line beats pipehouse.conf, and the environment counts for nothing" {
    raw ods_web_log/day=2018-05-03/hour=09/a '/shop/a/b#c\n'
    printf '\xef\xbb\xbf# ours\r\nDAY = 20180503\r\n\r\nSHOP_PATTERN="/([^/]#.)$"\r\n' >w/pipehouse.conf
    SHOP_PATTERN='(.)' COMPRESS=lzo DAY=20200101 build web
    holds dws_web_log/day=2018-05-03/hour=09/part-00000.tsv 'b#c\n'
    build web SHOP_PATTERN='(p)'
    holds dws_web_log 'p\n'
}

@test "pipehouse.conf is parsed, not run" {
    mkdir w
    for case in 'DAYZ=1|there is no setting "DAYZ"' 'touch ran|not NAME=VALUE' 'THREADS=$(touch ran)|THREADS takes'; do
        printf '# first\n%s\n' "${case%|*}" >w/pipehouse.conf
        build dims
        expect 2 '' "pipehouse.conf:2: ${case#*|}"
    done
    [[ ! -e ran && ! -e $ROOT/pipelines/ran ]]
}

@test "a # after a value is a comment, or else the value needs quotes" {
    raw ods_web_log/day=2018-05-03/hour=09/a '/store/tea\n'
    printf '%s\n' 'DAY = 20180503  # a Thursday' "SHOP_PATTERN = '^/store/([^ #]+)'  # it's ours" >w/pipehouse.conf
    build web
    holds dws_web_log 'tea\n'
    for line in 'SHOP_PATTERN = ^/store/(.+) # ours' 'ODS=/data# ours'; do
        echo "$line" >w/pipehouse.conf
        build web
        expect 2 '' 'pipehouse.conf:1: the # could begin a comment'
    done
}

@test "a range of more than 20 years is refused" {
    build backfill FROM=2018-04-27 TO=2108-04-27
    expect 2 '' 'more than the limit of 20 years'
}

@test "DAY is yesterday unless it is given" {
    day=$(date -d '12:00 yesterday' +%F)
    raw "ods_web_log/day=$day/hour=00/a" '/shop/a\n'
    build web
    built {dwd,dws,ads}_web_log/day="$day"/hour=00
}

@test "cores and memory are shared as jobs start and end" {
    mkdir -p w/pipelines/web
    sed "2a echo \$HOUR \$PIPEHOUSE_THREADS \$PIPEHOUSE_MEMORY >>'$PWD/shares'" "$ROOT/pipelines/web/dwd_web_log.sh" \
        >w/pipelines/web/dwd_web_log.sh
    for hour in {00..23}; do raw "ods_web_log/day=2018-05-03/hour=$hour/a" '/shop/a\n'; done
    build web DAY=20180503 THREADS=16 MEMORY=8G TABLE=dwd_web_log
    # Sixteen start at once, and one on the side with an eighth of the memory. The others share the cores that those leave.
    awk '$3 > $2 * 2 ^ 29 { side++; wrong += $2 > 1 || $3 > 2 ^ 30; next } { threads[$2 > 1]++ }
        END { exit wrong || !side || threads[0] != 16 || threads[1] != 8 - side }' shares

    rm shares
    yes /shop/a | head -n 20000000 >w/ods/ods_web_log/day=2018-05-03/hour=12/a
    build web DAY=20180503 THREADS=16 MEMORY=8G TABLE=dwd_web_log FORCE=1
    awk '$1 == 12 && $2 >= 8 { found = 1 } END { exit !found }' shares
}
