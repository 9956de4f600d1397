#!/usr/bin/env bats
# Packed files: reading them with several threads, COMPRESS and PACK_DAYS.
# shellcheck disable=SC2154 # bats sets $stderr
load ../../suite
load ../../warehouse

@test "packed files that are unpacked side by side give their rows in order, whatever the memory" {
    for i in 1 2 3 4 5; do
        { echo n && seq "${i}00000" "${i}99999"; } >"plain$i"
    done
    gzip -1 <plain1 >a && gzip -1 <plain2 >b && zstd <plain3 >c && lzop <plain4 >d && gzip -1 <plain5 >e
    for memory in 8M 1G; do
        tsv-union --threads 3 --memory $memory a b c d e | cmp - <(echo n && seq 100000 599999)
    done
}

@test "damage in a later file is reported after the rows before it" {
    { echo n && seq 200000; } | gzip -1 >first
    head -c 20000 first >second
    run -1 --separate-stderr sh -c 'tsv-union --threads 2 first second >out'
    [ "$stderr" = 'tsv-union: second: gzip data is cut short' ]
    head -n 200100 out | cmp - <(echo n && seq 200000 && seq 99)
}

@test "zstd frames of all sizes may follow each other, and each is checked" {
    seq 500000 >numbers
    split -b 300000 -d numbers piece
    cat piece0[2-6] >large
    zstd -q piece?? large
    { cat piece0[01].zst large.zst && zstd <piece07 && zstd </dev/null && cat piece0[89].zst piece1?.zst; } >frames
    tsv-union --threads 3 frames | cmp - numbers
    head -c -1 frames >short
    run -1 --separate-stderr sh -c 'tsv-union short >/dev/null'
    [ "$stderr" = 'tsv-union: short: zstd data is cut short' ]
    { cat piece00.zst && head -c -4 piece01.zst && printf '\0\0\0\0'; } >wrong
    run -1 --separate-stderr sh -c 'tsv-union wrong >/dev/null'
    [ "$stderr" = 'tsv-union: wrong: zstd data is damaged' ]
}

# visits DAY...: three visits in one hour of each of those days of June.
visits() {
    local day
    for day; do raw "ods_web_log/day=2021-06-0$day/hour=09/a" '/shop/tea\n/shop/silk\n/shop/tea\n'; done
    build backfill FROM="2021-06-0$1" TO="2021-06-0$day" TABLE=ads_web_log
}

nothing_is_stale() {
    build backfill FROM=2021-06-01 TO=2021-06-03 TABLE=ads_web_log DRY_RUN=1
    expect 0 ''
    pipehouse verify WAREHOUSE=w
}

FIRST=day=2021-06-01/hour=09

@test "packed tables have the text and counts of plain ones, and the same bytes for any threads" {
    "$BUILD/libexec/generate" ods tour 7 30000 2018-05-01 1
    for each in none:2 zstd:1 zstd:3 lzo:3; do
        PIPEHOUSE_BLOCK=${each#*:}0000 pipehouse tour "WAREHOUSE=$each" ODS=ods DAY=2018-05-01 "COMPRESS=${each%:*}" "THREADS=${each#*:}"
    done
    same_tables zstd:1 zstd:3
    cd none:2
    for part in */*/*/part-00000.tsv; do
        zstd -dc "../zstd:3/$part.zst" | cmp - "$part"
        lzop -dc "../lzo:3/$part.lzo" | cmp - "$part"
        [ -s "../lzo:3/$part.lzo.index" ]
        manifests=({.,../zstd:3}/"${part%/*}/_manifest")
        diff <(grep -E '^(rows|step|count|input)' "${manifests[0]}") <(grep -E '^(rows|step|count|input)' "${manifests[1]}")
        grep -Fx "$(sed -n 's/^text/file/p' "${manifests[1]}")" "${manifests[0]}"
    done
    grep -q ^count dwd/*/*/_manifest
    pipehouse verify WAREHOUSE=../zstd:3
    pipehouse verify WAREHOUSE=../lzo:3
}

@test "a table is packed while it is written if its script ends in exec, and else afterwards" {
    mkdir -p w/pipelines/shop
    printf '@partition dt\nitem text\n' | tee w/pipelines/shop/{ods,dwd}_sale.schema
    # shellcheck disable=SC2016
    printf 'dwd_sale/%%: ods/ods_sale/%%\n\t$(call build,shop/dwd_sale.sh)\n' >w/pipelines/shop/rules.mk
    raw ods_sale/dt=2021-06-01/a 'item\ntea\n'
    # shellcheck disable=SC2016
    for script in 'tsv-union "$1"; echo silk' 'printf "item\ntea\n"; exec tsv-map --calc "item='"'silk'"'" --omit-header "$1"'; do
        printf '# rows: checked\n%s\n' "$script" >w/pipelines/shop/dwd_sale.sh
        pipehouse shop WAREHOUSE=w DAY=2021-06-01 COMPRESS=zstd
        [ "$(zstd -dc w/dwd/dwd_sale/*/part-00000.tsv.zst)" = $'item\ntea\nsilk' ]
    done
    # shellcheck disable=SC2016
    printf '# rows: checked\nexec tsv-union "$1"\n' >w/pipelines/shop/dwd_sale.sh
    { echo item && yes tea | head -n 1000000; } >w/ods/ods_sale/dt=2021-06-01/a
    (ulimit -f 1000 && pipehouse shop WAREHOUSE=w DAY=2021-06-01 COMPRESS=zstd)
    grep -x $'rows_out\t1000000' w/dwd/dwd_sale/*/_manifest
}

@test "prune packs old detail, keeps its other files and their rights, and makes nothing stale" {
    visits 1 2 3
    cd w/dwd/dwd_web_log
    cp $FIRST/part-00000.tsv "$OLDPWD/text" && echo mine >$FIRST/_notes && chmod 604 $FIRST/part* && chmod 701 $FIRST
    cd "$OLDPWD"
    build prune DAY=2021-06-03 PACK_DAYS=1 DRY_RUN=1
    expect 0 "would pack dwd_web_log/$FIRST\nwould pack dws_web_log/$FIRST\n"
    build prune DAY=2021-06-03 PACK_DAYS=1
    expect 0 "packed dwd_web_log/$FIRST\npacked dws_web_log/$FIRST\n"
    zstd -dc w/dwd/dwd_web_log/$FIRST/part-00000.tsv.zst | cmp - text
    [ "$(stat -c %a w/dwd/dwd_web_log/$FIRST/{,part*} && cat w/dwd/dwd_web_log/$FIRST/_notes)" = $'701\n604\nmine' ]
    nothing_is_stale
    build prune DAY=2021-06-03 PACK_DAYS=1
    expect 0 ''
    rm -r w/dwd/dwd_web_log/day=2021-06-01
    build web DAY=2021-06-01
    built dwd_web_log/$FIRST
    nothing_is_stale
}

@test "prune does not pack a damaged partition" {
    visits 1
    sed -i s/silk/milk/ w/dws/dws_web_log/$FIRST/part-00000.tsv
    build prune DAY=2021-06-03 PACK_DAYS=1
    expect 0 "packed dwd_web_log/$FIRST\n" "dws_web_log/$FIRST is not packed: its file part-00000.tsv is damaged"
    run -1 pipehouse verify WAREHOUSE=w
}

@test "a prune that is killed at any of its renames leaves whole partitions, and none stale" {
    visits 1 2 3
    for call in rename:1 renameat2:1 rename:2 rename:3; do
        LSAN_OPTIONS=detect_leaks=0 run strace -f -o calls -e "inject=${call%:*}:signal=KILL:when=${call#*:}" \
            pipehouse prune WAREHOUSE=w DAY=2021-06-05 PACK_DAYS=1
        grep -q 'killed by SIGKILL' calls
        nothing_is_stale
    done
    build prune DAY=2021-06-05 PACK_DAYS=1
    [ "$(find w/dw? -name 'part*' -printf '%f\n' | uniq -c)" = '      6 part-00000.tsv.zst' ]
    nothing_is_stale
}
