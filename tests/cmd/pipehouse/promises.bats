#!/usr/bin/env bats
# What a build promises, as pipehouse-warehouse(5) lists it.
# shellcheck disable=SC2154 # bats sets $stderr
load ../../suite
load ../../warehouse

DWD=dwd_res_regn_mergelocation_msk_d
SIGNAL='u\t20180503080000,20180503200000\t8340121\t\t\t\t117210031885040\t\t\t\n'

# bats test_tags=slow
@test "after kill -9 at 50 moments no partition is partial, and the rerun equals a clean build" {
    deliver first 2018-05-01 1 tour mall web dims
    python3 "$ROOT/tests/property/crash.py" first 2018-05-01
}

@test "after a write error the old partitions stay, and the rerun equals a clean build" {
    deliver w 2018-05-01 1 tour
    build tour DAY=20180501
    cp -r w old
    cp w/ods/ods_dpi/day_id=20180501/{part-00000,again}
    given '' bash -c 'ulimit -f 100; pipehouse tour WAREHOUSE=w DAY=20180501'
    expect 1 '' 'File too large'
    [[ $stderr == *"$DWD/day_id=20180501: not built"*'run again'* ]]
    same_tables w old
    [ -z "$(ls -A w/.tmp)" ]
    build tour DAY=20180501
    pipehouse tour WAREHOUSE=clean ODS=w/ods DAY=20180501
    same_tables w clean
}

# bats test_tags=slow
@test "shuffled days, a late file under an old mtime and a removed file end as a clean build does" {
    deliver w 2018-04-29 5 tour mall web dims
    starts=(w/ods/ods_start_log/dt=2018-04-30/*) payments=(w/ods/ods_payment_info/dt=2018-04-29/*)
    echo '{"mid":"wrong"}' >"${starts[0]%/*}/mistake"
    split -n l/2 "${payments[0]}" half. && mv half.aa "${payments[0]}"
    mv w/ods/ods_dpi/day_id=20180430/part-00001 late
    for day in 05-01 04-29 05-03 04-30 05-02; do
        pipehouse daily WAREHOUSE=w "DAY=2018-$day"
    done
    touch -d 2018-01-01 half.ab late
    mv half.ab "${payments[0]%/*}"
    mv late w/ods/ods_dpi/day_id=20180430
    rm "${starts[0]%/*}/mistake"
    pipehouse daily WAREHOUSE=w DAY=2018-04-30
    pipehouse backfill WAREHOUSE=clean ODS=w/ods FROM=2018-04-29 TO=2018-05-03 THREADS=1 MEMORY=30M
    same_tables w clean

    snapshot w >before
    build backfill FROM=2018-04-29 TO=2018-05-03
    built
    snapshot w | diff before -
    run ! grep -rlF -e "$BATS_TEST_TMPDIR" -e "$(date +%F)" -e THREADS -e MEMORY w/{ads,dim,dwd,dwm,dws}
}

# bats test_tags=slow
@test "history outlives raw data, and a new day reads none of the old" {
    deliver w 2018-04-29 6 tour mall web
    pipehouse backfill WAREHOUSE=clean ODS=w/ods FROM=2018-04-29 TO=2018-05-04
    build backfill FROM=2018-04-29 TO=2018-05-03
    find w/ods -type f -regextype egrep -regex '.*=2018-?(04-?29|04-?30|05-?01)/.*' -delete
    build backfill FROM=2018-04-29 TO=2018-05-03
    built
    [[ $stderr == *'dwd_start_log/dt=2018-04-29 is retired'* ]]

    # LeakSanitizer cannot work in a traced process.
    LSAN_OPTIONS=detect_leaks=0 strace -f -e trace=open,openat -o opened pipehouse daily WAREHOUSE=w DAY=2018-05-04
    same_tables w clean
    grep '/ods/' opened | grep -v O_DIRECTORY >raw-files
    grep -q 2018-05-04 raw-files
    run ! grep -Ev '=2018-?05-?04/' raw-files
    pipehouse status WAREHOUSE=w | grep -P "^$DWD\tday_id=20180429\tretired\t"
}

@test "only FORCE=1 rebuilds a retired partition, from what remains" {
    raw ods_oidd/day_id=20180503/a "$SIGNAL"
    raw ods_dpi/day_id=20180503/b "v$SIGNAL"
    build tour DAY=20180503
    rm w/ods/ods_dpi/day_id=20180503/b
    build tour DAY=20180503
    built
    raw ods_dpi/day_id=20180503/straggler "w$SIGNAL"
    build tour DAY=20180503
    built
    [[ $stderr == *'other raw files came after its own were deleted'* ]]
    rm w/ods/ods_dpi/day_id=20180503/straggler
    build tour DAY=20180503 FORCE=1
    holds "$DWD/day_id=20180503" "$SIGNAL"

    rm w/ods/ods_oidd/day_id=20180503/a
    build tour DAY=20180503 FORCE=1
    holds "$DWD/day_id=20180503" "$SIGNAL"
}

@test "a large table may be deleted along with its raw data" {
    deliver w 2018-05-01 2 mall
    pipehouse mall WAREHOUSE=clean ODS=w/ods DAY=2018-05-02
    build mall DAY=2018-05-01
    rm -r {w/ods/ods_event_log,{w,clean}/dwd/dwd_base_event_log}/dt=2018-05-01
    build mall DAY=2018-05-02
    same_tables w clean
}

@test "a changed setting or file rebuilds just what depends on it" {
    raw ods_oidd/day_id=20180503/a "$SIGNAL"
    raw ods_usertag/month_id=201805/a 'u\tn\t1\t30\ti\t1\tb\t1\t1\t1\t117210031795040\t8340104\n'
    build tour DAY=20180503
    build tour DAY=20180503 COUNTY_KM=11 THREADS=1 SHOP_PATTERN='(x)'
    built dws_{county,city,province}_tourist_msk_d/day_id=20180503 ads_county_tourist_d/day_id=20180503

    touch -r w/ods/ods_oidd/day_id=20180503/a when
    raw ods_oidd/day_id=20180503/a "${SIGNAL/8340121/8340122}"
    touch -r when w/ods/ods_oidd/day_id=20180503/a
    pipehouse status WAREHOUSE=w | grep -P '^dwm_staypoint_msk_d\tday_id=20180503\tstale\t1\t1\t0\t'
    build tour DAY=20180503 COUNTY_KM=11
    built {$DWD,dwm_staypoint_msk_d,dws_{county,city,province}_tourist_msk_d}/day_id=20180503
}

@test "a changed pipeline rebuilds its table, and one that breaks its schema is not published" {
    mkdir copy && cp -RL "$BUILD"/{bin,libexec,pipelines} copy
    raw ods_web_log/day=2018-05-03/hour=09/a '/shop/a\n/shop/b\n'
    build web DAY=20180503
    sed -i 's/--rank$/& | head -n 2/' copy/pipelines/web/ads_web_log.sh
    PATH=$PWD/copy/bin:$PATH build web DAY=20180503
    built ads_web_log/day=2018-05-03/hour=09
    holds ads_web_log 'a\t1\t1\n'
    pipehouse verify WAREHOUSE=w
    sed -i 's/--rank//' copy/pipelines/web/ads_web_log.sh
    PATH=$PWD/copy/bin:$PATH build web DAY=20180503
    expect 1 '' 'not those of ads_web_log.schema'
}

@test "earlier days are built first and later ones follow, with a line that says so" {
    for day in 1 2 3; do raw "ods_start_log/dt=2018-05-0$day/a" "{\"mid\":\"d$day\"}\n"; done
    build mall DAY=2018-05-03
    [[ $stderr == *'earlier days come first: 2 days, 2018-05-01 to 2018-05-02'* ]]
    raw ods_start_log/dt=2018-05-01/late '{"mid":"d3"}\n'
    build mall DAY=2018-05-01
    [[ $stderr == *'later days that were built follow'* ]]
    holds ads_new_mid_count '2018-05-01\t2\n2018-05-02\t1\n2018-05-03\t0\n'
    build mall DAY=2018-05-03 SINCE=2018-05-02
    holds ads_pay_user_ratio/dt=2018-05-03 '0\t2\t0.00\n'
}

@test "a table that reads another subject's cumulative table follows it, on the days that it has" {
    mkdir -p w/pipelines/own
    printf '@partition dt\nn integer\n' >w/pipelines/own/ads_own.schema
    echo 'tsv-map --calc n=new_mid_count --keep n "$@"' >w/pipelines/own/ads_own.sh
    printf 'ads_own/%%: ads_new_mid_count/%%\n\t$(call build,own/ads_own.sh)\n' >w/pipelines/own/rules.mk
    for day in 1 2 3 4; do raw "ods_start_log/dt=2018-05-0$day/a" "{\"mid\":\"d$day\"}\n"; done
    build own FROM=2018-05-02 TO=2018-05-04
    holds ads_own '1\n1\n1\n'
    raw ods_start_log/dt=2018-05-01/late '{"mid":"d2"}\n{"mid":"d4"}\n'
    build own DAY=2018-05-03
    holds ads_own '0\n1\n0\n'
}

@test "past MAX_REJECTS the build fails with the reasons, and the old partition stays" {
    raw ods_oidd/day_id=20180503/a "$SIGNAL"
    build tour DAY=20180503
    cp -r w old
    raw ods_oidd/day_id=20180503/b 'short\n'
    build tour DAY=20180503
    expect 1 '' '1: has 1 field, not 10 (first at ods_oidd/day_id=20180503/b:1)'
    same_tables w old
    build tour DAY=20180503 MAX_REJECTS=50%
    given '' cat "w/dwd/$DWD/day_id=20180503/_rejects.tsv"
    expect 0 'file\tline\treason\ttext\nods_oidd/day_id=20180503/b\t1\thas 1 field, not 10\tshort\n'
    pipehouse status WAREHOUSE=w | grep -Fx "$DWD"$'\tday_id=20180503\tbuilt\t2\t1\t1\thas 1 field, not 10 (1)\t\tfinal'
}

@test "a feed that lacks the day stops the build unless ALLOW_MISSING=1, and an empty file does not" {
    raw ods_oidd/day_id=20180503/a "$SIGNAL"
    raw ods_dpi/day_id=20180503/_SUCCESS ''
    raw ods_web_log/day=2018-05-02/hour=09/a ''
    build tour DAY=20180503
    [[ $status == 1 && $stderr == *'no data in '*/ods_dpi/day_id=20180503*ALLOW_MISSING=1* && ! -e w/dwd ]]
    build web DAY=20180503
    expect 1 '' 'ods_web_log/day=2018-05-03'
    build tour DAY=20180503 ALLOW_MISSING=1
    pipehouse status WAREHOUSE=w DAY=20180503 | grep -P "^$DWD\t.*\tbuilt\t.*missing feed ods_dpi"
    raw ods_dpi/day_id=20180503/none ''
    build tour DAY=20180503
    built "$DWD/day_id=20180503"
    build mall DAY=20180503
    expect 1 '' 'no raw data for mall'
}

@test "a build goes on past a failure, and ends by naming what failed" {
    raw ods_web_log/day=2018-05-03/hour=08/a '\x1f\x8bcut'
    raw ods_web_log/day=2018-05-03/hour=09/a '/shop/a\n'
    build web DAY=20180503
    [[ $status == 1 && $output == *hour=09* && $stderr == *$'These failed:\n  '*/day=2018-05-03/hour=08 ]]
}

@test "a table that cannot be put in its place keeps those made from it from being published" {
    raw ods_web_log/day=2018-05-03/hour=09/a '/shop/a\n'
    ln -s nowhere w/dws
    build web DAY=20180503
    [[ $status == 1 && $stderr == *'dws_web_log/day=2018-05-03/hour=09: cannot create'* && ! -e w/ads ]]
    rm w/dws
    build web DAY=20180503
    built {dws,ads}_web_log/day=2018-05-03/hour=09
}

@test "a build is finished though nobody reads its progress" {
    raw ods_web_log/day=2018-05-03/hour=09/a '/shop/a\n'
    exec 8> >(:)
    wait $!
    pipehouse web WAREHOUSE=w DAY=20180503 >&8
    holds ads_web_log/day=2018-05-03/hour=09 'a\t1\t1\n'
}

@test "a rejected row is traced to a stored file, though that was read before it was published" {
    raw ods_web_log/day=2018-05-03/hour=09/a "$(printf 'a%.0s' {1..40})!\n"
    build web DAY=20180503 'SHOP_PATTERN=(*LIMIT_MATCH=5)^(a+)+$' MAX_REJECTS=100%
    given '' cut -f 1,2 w/dws/dws_web_log/*/*/_rejects.tsv
    expect 0 'file\tline\ndwd/dwd_web_log/day=2018-05-03/hour=09/part-00000.tsv\t2\n'
}

@test "a cut gzip or lzop file publishes nothing" {
    raw ods_oidd/day_id=20180503/a "$SIGNAL"
    for packer in gzip lzop; do
        $packer <w/ods/ods_oidd/day_id=20180503/a | head -c -4 >w/ods/ods_oidd/day_id=20180503/b
        build tour DAY=20180503
        [[ $status == 1 && $stderr == *"b: $packer data is cut short"* && ! -e w/dwd ]]
    done
}

@test "a second build waits, and says who holds the lock" {
    raw ods_web_log/day=2018-05-03/hour=09/a '/shop/a\n'
    mkfifo w/ods/ods_web_log/day=2018-05-03/hour=09/slow
    pipehouse web WAREHOUSE=w DAY=20180503 >first 3>&- &
    first=$!
    exec 8>w/ods/ods_web_log/day=2018-05-03/hour=09/slow # once the first build has opened it
    pipehouse dims WAREHOUSE=w DAY=20180503 >second 2>waiting 3>&- 8>&- &
    for _ in {1..600}; do [ -s waiting ] || sleep 0.1; done
    cp second too-early
    exec 8>&-
    wait "$first" $!
    grep "held by process $first (web)" waiting
    [[ ! -s too-early && $(<second) == dim_date/year=2018* ]]
}

@test "verify finds edited, missing and stray files, and FORCE=1 mends them" {
    raw ods_web_log/day=2018-05-03/hour=09/a '/shop/a\n'
    build web DAY=20180503
    build verify
    expect 0 '3 partitions checked, 0 faults\n'
    sed -i s/a/b/ w/dws/*/*/*/part-00000.tsv
    sed -i 's/^rows_out.*/rows_out\t2/' w/ads/*/*/*/_manifest
    mv w/dwd/dwd_web_log/day=2018-05-03/hour=09/part-0000{0,1}.tsv
    build verify
    expect 1 '3 partitions checked, 4 faults\n' 'dws_web_log/day=2018-05-03/hour=09/part-00000.tsv: is damaged or was edited'
    build web DAY=20180503 FORCE=1
    build verify
    expect 0 '3 partitions checked, 0 faults\n'
}

@test "a partition in format 1 is read, and one in a later format is left alone" {
    mkdir w && cp -r "$ROOT"/tests/release-1/two-partitions/* w
    build verify
    expect 0 '2 partitions checked, 0 faults\n'
    build web DAY=20180503
    holds ads_web_log '茶叶店\t2\t1\na\t1\t2\n'
    sed -i 's/^format\t1/format\t2/' w/dwd/*/*/*/_manifest
    build web DAY=20180503
    expect 1 '' 'written by a later release'
}

@test "load adds files whole or not at all, replaces by name and indexes lzop" {
    mkdir more
    echo /shop/old >a && echo /shop/new >more/a && echo /shop/b | lzop >more/b.lzo && touch more/_SUCCESS
    folder=w/ods/ods_web_log/day=2018-05-03/hour=09
    build load TABLE=ods_web_log SOURCE=a DAY=20180503 HOUR=9
    head -c -4 more/b.lzo >more/cut.lzo
    build load TABLE=ods_web_log SOURCE=more DAY=20180503 HOUR=9
    expect 1 '' 'nothing was loaded'
    [[ $(cat "$folder"/*) == /shop/old && $(ls -A w/ods) == ods_web_log ]]
    rm more/cut.lzo
    build load TABLE=ods_web_log SOURCE=more DAY=20180503 HOUR=9
    given '' ls -A "$folder"
    expect 0 'a\nb.lzo\nb.lzo.index\n'
    cmp more/a "$folder/a"

    build load TABLE=ods_usertag SOURCE=a DAY=20180503
    build load TABLE=ods_ciss_base_areas SOURCE=a
    ls w/ods/ods_usertag/month_id=201805/a w/ods/ods_ciss_base_areas/a
    build load TABLE=ods_web_log SOURCE=a
    expect 2 '' 'give HOUR'
    build load TABLE=ods_nothing SOURCE=a
    expect 2 '' 'there is no table ods_nothing'
}

# bats test_tags=slow
@test "COMPRESS=lzo stores the same rows, with Hadoop's index" {
    deliver w 2018-05-01 2 tour mall web dims
    pipehouse daily WAREHOUSE=plain ODS=w/ods DAY=2018-05-02
    build daily DAY=2018-05-02 COMPRESS=lzo
    (cd plain && find . -name 'part*') >parts
    [ -s parts ]
    while read -r part; do
        lzop -dc "w/$part.lzo" | cmp - "plain/$part"
        [[ -s w/$part.lzo.index && ! -e w/$part ]]
    done <parts
    pipehouse verify WAREHOUSE=w
}

@test "on a terminal a long step shows a bar" {
    seq 300000 >numbers
    PIPEHOUSE_PROGRESS=counting given '' bash -c 'PIPEHOUSE_BLOCK=4096 tsv-union numbers | { sleep 1; tail -n 1; }'
    expect 0 '300000\n' '% counting'
}
