#!/usr/bin/env bats
# Stopping, deliveries beside other work, and what a step may publish.
# shellcheck disable=SC2154,SC2016,SC2086 # bats sets $stderr; scripts and rules are written as text; $OWN is one word
load ../../suite
load ../../warehouse
load ../../shop

HOUR=ods_web_log/day=2021-06-01/hour=09

wait_for() {
    timeout 60 bash -c 'until [ -e "$0" ]; do sleep 0.02; done' "$1"
}

@test "TERM, INT and HUP end every process, and leave no lock and no temporary file" {
    mkdir tmp
    table ads_slow 'n text' dwd_sale/% "setsid sleep 60 & echo \$! \$\$ >'$PWD/pids.tmp'; mv '$PWD/pids'{.tmp,}; wait"
    for signal in TERM:143 INT:130 HUP:129; do
        rm -f pids
        TMPDIR=tmp pipehouse shop WAREHOUSE=w DAY=2021-06-01 3>&- &
        wait_for pids
        kill "-${signal%:*}" $!
        status=0
        wait $! || status=$?
        ((status == ${signal#*:}))
        read -ra started <pids
        for pid in "${started[@]}"; do [ ! -e "/proc/$pid" ]; done
        flock --nonblock w/.state/lock true
        [ -z "$(find tmp w/.tmp -mindepth 1)" ]
    done
}

@test "a script that ignores TERM is killed" {
    table ads_deaf 'n text' dwd_sale/% "trap '' TERM; : >'$PWD/begun'; sleep 60"
    pipehouse shop WAREHOUSE=w DAY=2021-06-01 3>&- &
    wait_for begun
    kill $!
    wait $! || true
    flock --nonblock w/.state/lock true
}

@test "output that waits for its reader holds no lock, and comes whole" {
    mkdir $OWN/tasks
    printf '%s\n' '#!/bin/bash' '# Count.' '# lock: shared' 'seq 300000' >$OWN/tasks/count.sh
    build shop DAY=2021-06-01
    exec 4< <(pipehouse count WAREHOUSE=w 3>&-)
    read -r first <&4
    flock --timeout 30 w/.state/lock true
    cat <(echo "$first") - <&4 | cmp - <(seq 300000)
}

@test "a load that is killed once it is decided is finished by the next build" {
    raw $HOUR/old '/shop/old\n'
    mkdir new && echo /shop/a >new/a && echo /shop/b >new/b
    run strace -f -o calls -P "$PWD/w/ods/$HOUR/old" -e inject=/rename:signal=KILL \
        pipehouse load WAREHOUSE=w TABLE=ods_web_log SOURCE=new DAY=2021-06-01 HOUR=9 REPLACE=1
    [[ $status != 0 && -e w/ods/$HOUR/old && -e w/ods/$HOUR/a ]]
    build web DAY=2021-06-01
    holds ads_web_log 'a\t1\t1\nb\t1\t1\n'
    [ "$(ls -A w/ods)" = $'ods_sale\nods_web_log' ]
}

@test "REPLACE leaves only what it loads and deliveries on their way, and needs no FORCE" {
    raw $HOUR/first '/shop/tea\n'
    build web DAY=2021-06-01
    raw $HOUR/late.tmp '/shop/late\n'
    echo /shop/silk >corrected
    build load TABLE=ods_web_log SOURCE=corrected DAY=2021-06-01 HOUR=9 REPLACE=1
    [ "$(ls w/ods/$HOUR)" = $'corrected\nlate.tmp' ]
    build web DAY=2021-06-01
    holds ads_web_log 'silk\t1\t1\n'
    printf 'item,price,sold\nrice,3,2021-06-01\n' >days.csv
    build load TABLE=ods_sale SOURCE=days.csv SPLIT=sold REPLACE=1
    [ "$(echo w/ods/ods_sale/*/*)" = "$(echo w/ods/ods_sale/dt=2021-06-0{1/days.csv,2/a,4/a})" ]
}

@test "a folder that is loaded again with fewer or other parts names those that still count" {
    mkdir out
    load_out() { build load TABLE=ods_sale SOURCE=out DAY=2021-06-07; }
    touch out/00000{0,1}_0
    load_out
    [ -z "$stderr" ]
    rm out/000001_0
    load_out
    [[ $status == 0 && $stderr == *'REPLACE=1. They are: 000001_0'* ]]
    mv out/000000_0 out/part-0-first
    load_out
    [ -z "$stderr" ]
    mv out/part-0-{first,second}
    load_out
    [[ $stderr == *part-0-first* ]]
}

@test "prune leaves a delivery that is on its way, and says once what it keeps of people" {
    echo @people >>$OWN/dwd_sale.schema
    build daily DAY=2021-06-04
    raw ods_sale/dt=2021-06-01/late.tmp 'tea\t1\n'
    raw ods_sale/dt=2021-06-02/unbuilt 'tea\t1\n'
    build prune DAY=2021-06-09 KEEP_RAW_DAYS=1
    [[ $stderr == *'late.tmp (unfinished)'* && $stderr == *'personal data is kept past its limit, in ods_sale/dt=2021-06-02'* ]]
    [ "$(echo w/ods/ods_sale/*/*)" = "$(echo w/ods/ods_sale/dt=2021-06-0{1/late.tmp,2/a,2/unbuilt})" ]
    build prune DAY=2021-06-09 KEEP_RAW_DAYS=1
    [[ $status == 0 && -z $stderr ]]
}

@test "prune keeps what a late file of a day that is kept would need" {
    sum_of ads_three_days '$$(call last,3,dwd_sale)'
    build daily DAY=2021-06-04
    build prune DAY=2021-06-06 KEEP_RAW_DAYS=2 KEEP_DETAIL_DAYS=2
    [ "$(ls w/dwd/dwd_sale)" = $'dt=2021-06-02\ndt=2021-06-04' ]
    raw ods_sale/dt=2021-06-04/late 'tea\t0.50\n'
    build daily DAY=2021-06-04
    holds ads_three_days '3.00\n13.00\n110.50\n'
}

@test "daily takes in a late file and a night that was missed" {
    build daily DAY=2021-06-01
    raw ods_sale/dt=2021-06-01/late 'rice\t5\n'
    build daily DAY=2021-06-04
    built dwd_sale/dt=2021-06-0{1,2,4}
}

@test "daily reads no rule when nothing has changed, and still sees every change" {
    sum_of ads_paid dwd_sale/%
    build daily DAY=2021-06-04
    LSAN_OPTIONS=detect_leaks=0 strace -f -o calls -e trace=execve pipehouse daily WAREHOUSE=w DAY=2021-06-04
    (($(grep -c execve calls) == 1))
    for change in 'truncate -s 3 w/ads/ads_paid/dt=2021-06-01/part*' 'rm -r w/ads/ads_paid/dt=2021-06-02' \
        'sed -i s/1.00/4.00/ w/ods/ods_sale/dt=2021-06-01/a' 'cp -r w/ods/ods_sale/dt=2021-06-0{2,3}' \
        "echo true >>$OWN/ads_paid.sh" 'echo COMPRESS=lzo >w/pipehouse.conf'; do
        bash -c "$change"
        build daily DAY=2021-06-04
        [[ $status == 0 && $output == *ads_paid* ]]
    done
    holds ads_paid '6.00\n10.00\n10.00\n100.00\n'
}

@test "an earlier day that cannot be built is spoken of once, and built when it can be" {
    raw ods_sale/dt=2021-06-02/a 'tea\tlots\n'
    build daily DAY=2021-06-04
    [[ $status == 1 && $stderr == *'100% of the rows were rejected'* ]]
    build daily DAY=2021-06-04
    expect 0 ''
    pipehouse status WAREHOUSE=w | cut -f 2-6,8- |
        grep -Fx $'dt=2021-06-02\tmissing\t1\t\\N\t1\t100% of the rows were rejected\tnot built'
    build daily DAY=2021-06-02
    ((status == 1))
    build daily DAY=2021-06-04 MAX_REJECTS=100
    built dwd_sale/dt=2021-06-02
}

@test "an earlier day that lacks a feed is a warning, given once" {
    cp $OWN/ods_{sale,refund}.schema
    table dwd_refund 'item id\nprice decimal(2)' ods/ods_refund/% 'tsv-union --schema "${0%.sh}.schema" "$@"'
    raw ods_refund/dt=2021-06-02/a 'tea\t1\n'
    build daily DAY=2021-06-02
    [[ $status == 0 && $stderr == *'warning: dwd_refund/dt=2021-06-01 is not built, since there is no data'* ]]
    build daily DAY=2021-06-02
    expect 0 ''
}

@test "a command that fails in the middle of a script publishes nothing" {
    sum_of ads_paid dwd_sale/%
    echo 'tsv-union "$1" | awk "NR > 2 { exit 3 } 1" | groupcount --sum paid=price' >$OWN/ads_paid.sh
    build shop DAY=2021-06-01
    [[ $status == 1 && ! -e w/ads ]]
}

@test "values are stored in the form of their types, and a second header is refused" {
    table ads_typed 'sold date\npaid decimal(2)' dwd_sale/% "printf 'sold\tpaid\n2021-06-01 09:30:00\t5\n'"
    table ads_twice 'item id' dwd_sale/% 'for _ in 1 2; do tsv-map --keep item "$1"; done'
    build shop DAY=2021-06-01
    [[ $status == 1 && $stderr == *'ads_twice'*'line 4 of the script'*'second header'* ]]
    holds ads_typed '2021-06-01\t5.00\n'
}

@test "a stored row that a later step rejects is a warning" {
    table ads_year 'y integer' dwd_sale/% 'tsv-map --calc "y=year(if(item = '"'tea', item, '2021-06-01'"'))" --keep y "$1"'
    build shop DAY=2021-06-01 MAX_REJECTS=50
    [[ $status == 0 && $stderr == *'ads_year/dt=2021-06-01: warning: stored rows are left out'*': 1'* ]]
}

@test "a script may find a table by its path only if its rule lists it" {
    table ads_copy 'item id\nprice decimal(2)' ods/ods_sale/% 'cat "$WAREHOUSE/dwd/dwd_sale/dt=$DAY"/part*'
    for target in check shop; do
        build $target DAY=2021-06-01
        [[ $status == 1 && $stderr == *'shop/ads_copy.sh:2: it reads dwd_sale from the warehouse'* ]]
    done
    sed -i 's,^\(ads_copy/%:\).*,\1 dwd_sale/%,' $OWN/rules.mk
    build shop DAY=2021-06-02
    holds ads_copy 'tea\t10.00\n'
}

@test "check refuses keys and rules that no build could make" {
    sum_of ads_paid dwd_sale/%
    for case in 'dt region|shop/ads_paid.schema:1: ' 'dt hour|shop/rules.mk:4: ads_paid is kept by the hour' \
        '|shop/rules.mk:4: no rule makes ads_paid'; do
        sed -i "1s/.*/@partition ${case%|*}/" $OWN/ads_paid.schema
        for target in shop check; do
            build $target DAY=2021-06-01
            [[ $status != 0 && $stderr == *ads_paid* ]]
        done
        [[ $stderr == *"${case#*|}"* ]]
    done
}

@test "retired days are read and exported by name after their table has changed" {
    table ads_sum 'item id\npaid decimal(2)' dwd_sale/% 'groupcount --by item --sum paid=price "$@"'
    table ads_all 'paid decimal(2)\nsales integer' '$$(call last,7,ads_sum)' 'groupcount --sum paid=paid --count sales "$@"'
    echo COMPRESS=lzo >w/pipehouse.conf
    build daily DAY=2021-06-04
    build prune DAY=2021-06-04 KEEP_RAW_DAYS=1 KEEP_DETAIL_DAYS=1
    printf '@partition dt\nsales integer\npaid decimal(2)\n' >$OWN/ads_sum.schema
    sed -i 's/--by item/--count sales/' $OWN/ads_sum.sh
    sed -i 's/--count sales/--sum sales=sales/' $OWN/ads_all.sh
    build daily DAY=2021-06-04
    holds ads_all/dt=2021-06-04 '113.00\t1\n'
    build export TABLE=ads_sum FORMAT=hive OUT=lake
    [ "$(cat lake/ads_sum/dt=2021-06-0[24]/part* | tr '\1' ,)" = $'\\N,10.00\n1,100.00' ]
}

# bats test_tags=slow
@test "loads, deliveries, builds and prunes at once, ended at random, lose no row" {
    python3 "$ROOT/tests/property/stress.py" 30
}
