#!/usr/bin/env bats
# ENGINE=spark, on a standalone cluster of two executor processes.
load ../suite
load ../warehouse
load spark

# await PATTERN FILE: prints what matches, once the file has it.
await() {
    for _ in {1..600}; do
        grep -m 1 -oP "$1" "$2" && return
        sleep 0.2
    done
    cat "$2" >&2 && false
}

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    configure_spark
    mkdir armed scratch
    local daemon=("$SPARK_HOME/bin/spark-class") address=(--host 127.0.0.1 --port 0 --webui-port 0)
    "${daemon[@]}" org.apache.spark.deploy.master.Master "${address[@]}" >master.log 2>&1 3>&- &
    echo $! >master.pid
    CLUSTER=$(await 'Starting Spark master at \Kspark://\S+' master.log)
    # Executors have neither our commands nor pyspark's Python on their PATH.
    PATH=$BATS_TEST_DIRNAME/ambush:$(dirname "$(realpath "$(command -v java)")"):/usr/bin:/bin TMPDIR=$PWD/scratch \
        AMBUSH=$PWD "${daemon[@]}" org.apache.spark.deploy.worker.Worker "${address[@]}" --cores 2 --memory 2g \
        --work-dir "$PWD/work" "$CLUSTER" >worker.log 2>&1 3>&- &
    echo $! >worker.pid
    await 'Successfully registered' worker.log
    export CLUSTER
}

teardown_file() {
    cat "$BATS_FILE_TMPDIR"/{worker,master}.pid | xargs kill
}

# arm SCRIPT...: the first executor to run each of these is killed.
arm() {
    rm -f "$BATS_FILE_TMPDIR/killed"
    (cd "$BATS_FILE_TMPDIR/armed" && touch "$@")
}

killed() {
    [ "$(sort -u "$BATS_FILE_TMPDIR/killed" | wc -l)" = "$1" ]
}

# Every partition's rows, rejects and counts. Only the hashes of files, and their samples, may differ between engines.
contents() (
    cd "$1" || return
    for manifest in {ads,dim,dw?}/*/*/_manifest; do
        echo "== $manifest"
        grep -vP '^(file|text|checksum|input|history|sample|count)\t' "$manifest"
        grep ^count "$manifest" | cut -f 2 | sort -u
        tsv-union "${manifest%/*}" | if [[ $manifest == ads/* ]]; then cat; else sort; fi
        [ ! -e "${manifest%/*}/_rejects.tsv" ] || cat "${manifest%/*}/_rejects.tsv"
    done
)

# Raw files in all the shapes that a trip through Spark could spoil.
deliver_awkwardly() {
    "$BUILD/libexec/generate" "$1" tour 7 20000 2018-05-01 1
    "$BUILD/libexec/generate" "$1" mall 7 2000 2018-05-01 1
    local feed=$1/ods_oidd/day_id=20180501 row='\t20180501080000\t8340104\t1\t2\tb\t117210031795040\t\\N\t\t'
    lzop -U "$feed/part-00000"
    gzip "$feed/part-00001" "$1"/ods_event_log/*/part-00000
    # shellcheck disable=SC2059
    {
        printf "\xef\xbb\xbf张\\\\三${row}a\r\nbad\xff\r\n\r\ncr\rin${row}\x01\r\nlast${row}b" >"$feed/a 'b' \$c%20:*{张},.txt"
        printf "mdn${row}x\nshort\n" >"$feed/named.deflate.txt"
    }
    : >"$feed/empty"
    printf '\xef\xbb\xbf' >"$feed/only-a-bom"
    printf '{"mid":"a\\tb\\r\\n\\\\N"}\n{"mid":""}\n{"mid":\n' >"$1/ods_start_log/dt=2018-05-01/more"
}

@test "with an executor killed in a check of raw files and in each shuffle, a build has the rows, rejects and counts of a local one" {
    place="it's \$a 100% [仓库]"
    deliver_awkwardly "$place/ods"
    settings=("ODS=$place/ods" DAY=2018-05-01 CITY_KM=50)
    pipehouse daily WAREHOUSE=local "${settings[@]}"
    arm dwd_res_regn_mergelocation_msk_d.sh dwm_staypoint_msk_d.sh dws_LEVEL_tourist_msk_d.sh
    run -0 --separate-stderr pipehouse daily "WAREHOUSE=$place" "${settings[@]}" ENGINE=spark "SPARK_MASTER=$CLUSTER"
    [ -z "$stderr" ]
    killed 3
    diff <(contents local) <(contents "$place")
    grep -F $'张},.txt\t2\t' "$place"/dwd/dwd_res*/*/_rejects.tsv
    [ -f "$place/dwm/dwm_staypoint_msk_d/day_id=20180501/part-00001.tsv" ]
    pipehouse verify "WAREHOUSE=$place"
    [ -z "$(find "$place/.tmp" "$BATS_FILE_TMPDIR/scratch" -mindepth 1)" ]

    # Nothing is due for either engine, and so this master is never called.
    given '' pipehouse daily "WAREHOUSE=$place" "${settings[@]}"
    expect 0 ''
    given '' pipehouse daily "WAREHOUSE=$place" "${settings[@]}" ENGINE=spark SPARK_MASTER=nonsense
    expect 0 ''
}

@test "with no master a local one builds packed and masked tables, and bad data leaves the old partition" {
    "$BUILD/libexec/generate" w/ods tour 7 5000 2018-05-01 3
    echo secret >key
    settings=(ODS=w/ods FROM=2018-05-01 TO=2018-05-03 COMPRESS=lzo MASK_KEY_FILE=key)
    find w/ods -path '*=20180502/*' -type f -exec truncate -s 0 {} +
    pipehouse tour WAREHOUSE=local "${settings[@]}"
    pipehouse tour WAREHOUSE=w "${settings[@]}" FROM=2018-05-03
    gzip <w/ods/ods_dpi/day_id=20180503/part-00000 | head -c -4 >w/ods/ods_dpi/day_id=20180503/cut.gz
    run -1 --separate-stderr pipehouse tour WAREHOUSE=w "${settings[@]}" ENGINE=spark
    [[ $stderr == 'tsv-union: ods_dpi/day_id=20180503/cut.gz: gzip data is cut short'*'not built'* ]]
    diff <(contents local) <(contents w)
    [ -f w/dwm/dwm_staypoint_msk_d/day_id=20180501/part-00001.tsv.lzo ]
}

# The first test and the same check of a local build say as much, in less time.
# bats test_tags=slow
@test "the acceptance check agrees on every table of tour, on days when an executor is killed and on days when none is" {
    cd "$ROOT"
    [ -x ../shared/accept/check ] || skip 'the acceptance check is not at hand'
    arm dws_LEVEL_tourist_msk_d.sh
    ../shared/accept/check --rows 10000 tour ENGINE=spark "SPARK_MASTER=$CLUSTER"
    killed 1
}

@test "tables that are written in SQL are split as their plans allow, and have the rows of a local build" {
    deliver local 2018-04-30 2 mall
    mkdir -p own/more
    cat >own/more/lines.sql <<'END'
CREATE TABLE dwd_length (n INT) PARTITIONED BY (dt STRING);
INSERT OVERWRITE TABLE dwd_length PARTITION (dt = '${DAY}') SELECT length(line) FROM ods_start_log WHERE dt = '${DAY}';
END
    echo '{"mid":"late"}' >local/ods/ods_start_log/dt=2018-05-01/late
    settings=(ODS=local/ods FROM=2018-04-30 TO=2018-05-01)
    pipehouse backfill WAREHOUSE=local PIPELINES=own "${settings[@]}" >/dev/null
    pipehouse mall WAREHOUSE=w "${settings[@]}" >/dev/null
    pipehouse backfill WAREHOUSE=w "${settings[@]}" "PIPELINES=own:$ROOT/tests/models" SUBJECTS=metrics,more,mall \
        ENGINE=spark "SPARK_MASTER=$CLUSTER" MEMORY=1K >/dev/null
    same_growth local w
    diff <(tsv-union local/dwd/dwd_length) <(tsv-union w/dwd/dwd_length)
    [ -f w/dws/dws_mid_activity/dt=2018-05-01/part-00001.tsv ]
    [ -f w/dwd/dwd_length/dt=2018-05-01/part-00001.tsv ]

    # Rows that fit in MEMORY are not shuffled, and so this master is never called.
    rm -r w/dws/dws_mid_activity
    pipehouse metrics WAREHOUSE=w "${settings[@]}" "PIPELINES=own:$ROOT/tests/models" ENGINE=spark SPARK_MASTER=nonsense \
        SUBJECTS=metrics,more,mall >/dev/null
    same_growth local w
}
