#!/usr/bin/env bats
# Tables that are made in one process with the table that they read.
# shellcheck disable=SC2154,SC2016 # bats sets $stderr; scripts are written as text
load ../../suite
load ../../warehouse

# A subject of three tables in a line. Each script notes whether it was asked, or run.
line_of_tables() {
    local folder=w/pipelines/line table input=ods/ods_n
    mkdir -p $folder
    printf '@about Numbers.\n@partition dt\nn text -- A number\n' >$folder/ods_n.schema
    echo '# Three tables in a line, for DAY.' >$folder/rules.mk
    for table in dwd_n dwm_n dws_n; do
        cp $folder/{ods_n,$table}.schema
        printf '%s/%%: %s/%%\n\t$(call build,line/%s.sh)\n' $table $input $table >>$folder/rules.mk
        printf '# rows: checked\n# hand-over: yes\necho "%s ${PIPEHOUSE_ASK:+asked}" >>%s/log\nexec %s "$@"\n' \
            $table "$PWD" "$1" >$folder/$table.sh
        input=$table
        shift
    done
}

READ='tsv-union --from hive --input-columns n'

@test "a line of tables is made in one process, and a reject has its line in the stored table" {
    line_of_tables "$READ" 'tsv-where --is-not n:2' 'tsv-where --gt n:0'
    raw ods_n/dt=2021-06-01/a '1\n2\n\n3\n'
    raw ods_n/dt=2021-06-01/b '2\nx\n4\n'
    build line DAY=2021-06-01 MAX_REJECTS=50
    built {dwd_n,dwm_n,dws_n}/dt=2021-06-01
    diff log <(printf '%s asked\n' dwd_n dwm_n dws_n)
    holds dwm_n '1\n3\nx\n4\n'
    holds dws_n '1\n3\n4\n'
    diff w/dws/dws_n/*/_rejects.tsv - <<<$'file\tline\treason\ttext
dwm/dwm_n/dt=2021-06-01/part-00000.tsv\t4\tcolumn n: is not a number\tx'
}

@test "two tables are handed the same rows, and each has its own rejects" {
    line_of_tables "$READ" 'tsv-where --gt n:1' 'tsv-where --lt n:2'
    sed -i 's|^dws_n/%: dwm_n|dws_n/%: dwd_n|' w/pipelines/line/rules.mk
    raw ods_n/dt=2021-06-01/a '1\n\nx\n2\n'
    build line DAY=2021-06-01 MAX_REJECTS=50
    diff <(sort log) <(printf '%s asked\n' dwd_n dwm_n dws_n)
    holds dwm_n '2\n'
    holds dws_n '1\n'
    for table in dwm dws; do
        diff w/$table/${table}_n/*/_rejects.tsv - <<<$'file\tline\treason\ttext
dwd/dwd_n/dt=2021-06-01/part-00000.tsv\t3\tcolumn n: is not a number\tx'
    done
}

@test "a large table that nothing reads again is stored whole, or not at all, with any threads" {
    line_of_tables "$READ" tsv-union 'tsv-where --gt n:0'
    raw ods_n/dt=2021-06-01/a ''
    seq 900001 >w/ods/ods_n/dt=2021-06-01/a
    given '' bash -c 'ulimit -f 3000; pipehouse line WAREHOUSE=w DAY=2021-06-01'
    [[ $status == 1 && $stderr == *'File too large'* && ! -e w/dwd ]]
    build line DAY=2021-06-01 THREADS=3
    for table in dwd dwm dws; do
        cmp w/$table/${table}_n/*/part-00000.tsv <(echo n && seq 900001)
    done
    pipehouse verify WAREHOUSE=w
}

@test "a large table waits for a taker's small input, and other tables do not" {
    line_of_tables "$READ" tsv-union 'join-dim --semi --key n "$1" --dim "$2"; :'
    folder=w/pipelines/line
    sed -i 's|^dws_n/%: dwm_n/%|& dwd_few/%|' $folder/rules.mk
    for name in few other; do
        cp $folder/ods_{n,$name}.schema
        cp $folder/{ods_n,dwd_$name}.schema
        printf 'dwd_%s/%%: ods/ods_%s/%%\n\t$(call build,line/%s.sh)\n' $name $name $name >>$folder/rules.mk
    done
    echo "timeout 20 sh -c 'until [ -e $PWD/begun ]; do sleep 0.01; done' && $READ \"\$@\"" >$folder/few.sh
    echo "touch $PWD/begun; echo n" >$folder/other.sh
    raw ods_few/dt=2021-06-01/a '7\n'
    raw ods_other/dt=2021-06-01/a '%9000000s\n'
    raw ods_n/dt=2021-06-01/a '7\n'
    yes "$(printf %01000d 1)" | head -n 40000 >>w/ods/ods_n/dt=2021-06-01/a || true
    build line DAY=2021-06-01 THREADS=4 MEMORY=4G
    diff log <(printf '%s asked\n' dwd_n dwm_n dws_n)
    holds dws_n '7\n'
}

@test "a table that fails does not take its inputs with it, and says why once" {
    line_of_tables "$READ" tsv-union 'groupcount --sum n=n'
    raw ods_n/dt=2021-06-01/a '99999999999999999999999999999999999999\n1\n'
    build line DAY=2021-06-01
    [[ $status == 1 && $(grep -c 'a sum is too large' <<<"$stderr") == 1 ]]
    [ ! -e w/dws ]
    holds dwm_n '99999999999999999999999999999999999999\n1\n'
}

@test "a table that is not published hands nothing on" {
    line_of_tables "$READ --then tsv-where --gt n:0 --then tsv-union" tsv-union tsv-union
    sed -i 's/ --then\(.*\) "$@"/ "$@" --then\1/' w/pipelines/line/dwd_n.sh
    raw ods_n/dt=2021-06-01/a '1\nx\n'
    build line DAY=2021-06-01
    [[ $status == 1 && $stderr == *'50% of the rows were rejected'* ]]
    [ "$(ls w)" = $'ods\npipelines' ]
}

@test "a script that reads more than the table before it runs alone" {
    line_of_tables "$READ" 'tsv-union "$@"' tsv-union
    raw ods_n/dt=2021-06-01/a '1\n'
    build line DAY=2021-06-01
    holds dws_n '1\n1\n'
}

@test "the files, rejects and counts are the same with and without it, for any threads and memory" {
    RANDOM=${SEED:-1}
    line_of_tables "$READ" 'tsv-where --match "n:[^7]$"' 'tsv-map --calc n=n+1'
    raw ods_n/dt=2021-06-01/a "$(seq 20000 | sed '0~97s/^/x/')"
    deliver w 2021-06-01 1 web mall tour
    mkdir 4G 32M
    for memory in 4G 32M; do cp -a w/* $memory; done
    common=(daily DAY=2021-06-01 'SUBJECTS=line web mall tour' MAX_REJECTS=5)
    PIPEHOUSE_HAND_OVER=0 pipehouse "${common[@]}" WAREHOUSE=w
    grep -q 'x19982$' w/dws/dws_n/*/_rejects.tsv
    for memory in 4G 32M; do
        PIPEHOUSE_BLOCK=$((500 + RANDOM)) pipehouse "${common[@]}" WAREHOUSE=$memory MEMORY=$memory THREADS=$((1 + RANDOM % 5))
        same_tables w $memory
    done
}

# bats test_tags=slow
@test "stay points and trips share a shuffle, for any threads and memory, and on a day with a hole" {
    "$BUILD/libexec/generate" w/ods tour 5 30000 2021-06-01 3
    sed -i '/\t20210603\(1[0-5]\)/d' w/ods/ods_*/day_id=20210603/*
    cp -a w 4G
    cp -a w 26M
    # A copy of the script that notes each real run.
    for warehouse in w 4G 26M; do
        mkdir -p $warehouse/pipelines/trips
        sed '/^exec/i [ "${PIPEHOUSE_ASK-}" ] || echo "$day" >>"$RUNS"' "$ROOT/pipelines/trips/dwm_trip_d.sh" \
            >$warehouse/pipelines/trips/dwm_trip_d.sh
    done
    for day in 2021-06-0{1,2,3}; do
        common=(daily "DAY=$day" 'SUBJECTS=tour trips')
        RUNS=$PWD/w.runs PIPEHOUSE_HAND_OVER=0 pipehouse "${common[@]}" WAREHOUSE=w
        RUNS=$PWD/4G.runs pipehouse "${common[@]}" WAREHOUSE=4G MEMORY=4G THREADS=2
        RUNS=$PWD/26M.runs pipehouse "${common[@]}" WAREHOUSE=26M MEMORY=26M THREADS=3
    done
    same_tables w 4G
    same_tables w 26M
    # The first day's profiles were not there yet.
    diff 4G.runs <(printf '2021-06-0%s\n' 1 3)
    diff 26M.runs 4G.runs
}
