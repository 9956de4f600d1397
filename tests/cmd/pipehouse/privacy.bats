#!/usr/bin/env bats
# The mask key, the rights of files, and the targets person and erase.
# shellcheck disable=SC2016,SC2028,SC2154
load ../../suite
load ../../warehouse

GONE=13800000007

# seen DAY: ten subscribers spend that day of June in a park, and the night in a town.
seen() {
    local user hour place
    for user in {0..9}; do
        for hour in 01 05 09 13 17 21; do
            place='341003\t\t\t\t118165030130040'
            [[ $hour != 0[15] && $hour != 21 ]] || place='341002\t\t\t\t118335029715040'
            printf '1380000000%s\t2021060%s%s0000\t%b\t\t\t\n' "$user" "$1" "$hour" "$place"
        done
    done
}

# signalling DAY...
signalling() {
    local day
    mkdir -p w/ods/ods_usertag/month_id=202106
    [ -e w/ods/ods_usertag/month_id=202106/a ] ||
        printf '1380000000%s\t张三\t1\t30\t\t\t\t\t\t\t117210031795040\t340104\n' {0..9} >w/ods/ods_usertag/month_id=202106/a
    for day; do
        mkdir -p "w/ods/ods_oidd/day_id=2021060$day"
        seen "$day" >"w/ods/ods_oidd/day_id=2021060$day/a"
    done
}

# shop [LINE...]: a subject of one's own. The lines go into the schema of dwd_sale.
shop() {
    mkdir -p w/pipelines/shop
    printf '%s\n' '@partition dt' 'note text' 'buyer id masked' | tee w/pipelines/shop/{ods,dwd}_sale.schema >/dev/null
    printf '%s\n' "$@" >>w/pipelines/shop/dwd_sale.schema
    printf '%s\n' '@partition dt' 'sales integer' >w/pipelines/shop/ads_sales.schema
    echo 'tsv-union --from hive --schema "${0%.sh}.schema" ${MASK_KEY_FILE:+--mask-key "$MASK_KEY_FILE"} "$@"' >w/pipelines/shop/dwd_sale.sh
    echo 'groupcount --count sales "$@"' >w/pipelines/shop/ads_sales.sh
    printf '%s/%%: %s/%%\n\t$(call build,shop/%s.sh)\n' dwd_sale ods/ods_sale dwd_sale ads_sales dwd_sale ads_sales >w/pipelines/shop/rules.mk
    printf 'MAX_REJECTS = 100%%\n' >w/pipehouse.conf
    echo $GONE >ids
}

SALES=w/ods/ods_sale/dt=2021-06-01

sales() {
    raw ods_sale/dt=2021-06-01/"$1" "$2"
}

figures() {
    find w/ads -name 'part*' ! -path '*last_pay*' -exec md5sum {} + | sort
}

nowhere() {
    run grep -rl "$1" w
    [ -z "$output" ] || return
    run find w -name '*.gz' -exec zgrep -l "$1" {} +
    [ -z "$output" ]
}

# goes_on TARGET [SETTING=VALUE...]: the warehouse is sound, and that build has nothing to do.
goes_on() {
    pipehouse verify WAREHOUSE=w || return
    build "$@"
    built
}

@test "a warehouse that was built with a key takes no other, also if only its manifests tell" {
    shop @people
    sales a "tea\t$GONE\n"
    echo one >one && echo two >two
    build shop DAY=2021-06-01 MASK_KEY_FILE=one
    snapshot w/dwd >before
    for forgotten in nothing w/.state; do
        rm -rf $forgotten
        build shop DAY=2021-06-01
        expect 1 '' 'built with a mask key, and none is set. Set MASK_KEY_FILE'
        build shop DAY=2021-06-01 MASK_KEY_FILE=two FORCE=1
        expect 1 '' 'built with another key than'
        build erase PEOPLE=ids
        expect 1 '' 'built with a mask key'
    done
    snapshot w/dwd | diff before -
    raw ods_web_log/day=2021-06-01/hour=09/a '/shop/a\n'
    build web DAY=2021-06-01
    [ "$status" = 0 ]
}

@test "the first build with a key names the partitions that stay in clear" {
    shop @people
    sales a "tea\t$GONE\n"
    raw ods_sale/dt=2021-06-02/a "tea\t$GONE\n"
    build shop FROM=2021-06-01 TO=2021-06-02
    echo one >key
    build shop DAY=2021-06-02 MASK_KEY_FILE=key
    [[ $status == 0 && $stderr == *'still in clear'*$':\n  dwd_sale/dt=2021-06-01' ]]
    build shop DAY=2021-06-01
    expect 1 '' 'built with a mask key'
}

@test "with a key, the rejects of the mall's logs do not quote them" {
    raw ods_start_log/dt=2021-06-01/a '{"mid":"m1","g":"li@example.com"\n'
    echo one >key
    build mall DAY=2021-06-01 MASK_KEY_FILE=key MAX_REJECTS=100% TABLE=dwd_start_log
    [ "$(cut -f 2,4 w/dwd/dwd_start_log/*/_rejects.tsv)" = $'line\ttext\n1\t\\N' ]
}

@test "personal data gives nothing to other accounts, and a warehouse that did is closed" {
    umask 002
    shop @people
    printf 'tea\t%s\nbad %s\n' $GONE $GONE >file
    chmod 600 file
    build load TABLE=ods_sale SOURCE=file DAY=2021-06-01
    build shop DAY=2021-06-01
    [ "$(stat -c %a $SALES/file w/dwd/dwd_sale/*/{part*,_rejects.tsv} w/ads/ads_sales/*/part* | xargs)" = '660 660 660 664' ]
    chmod -R o+rX w/{dwd,ods/ods_sale,.tmp} && chmod o+rx w/.state
    build shop DAY=2021-06-02 ALLOW_MISSING=1
    [ -z "$(find w/dwd/* -perm /o=rwx)$(find w/{ods/ods_sale,.state,.tmp} -prune -perm /o=rwx)" ]
}

@test "an erased subscriber is in no file, counts stay, and later deliveries are filtered" {
    signalling 1 2 3
    printf '%s\tbroken\n13800000001\tbroken\n' $GONE >w/ods/ods_oidd/day_id=20210603/b
    gzip w/ods/ods_oidd/day_id=20210603/a
    printf 'MAX_REJECTS = 50%%\n' >w/pipehouse.conf
    build trips FROM=2021-06-01 TO=2021-06-03
    rm -r w/ods/ods_oidd/day_id=20210601
    figures >before
    printf '\xef\xbb\xbfmdn\r\n %s\r\n' $GONE >ids

    snapshot w | grep -v secret >files
    build person PEOPLE=ids
    [[ $status == 0 && $output == *$'==> dwm_stay_d/day_id=20210601/part-00000.tsv <==\nmdn\t'* && $output != *13800000001* ]]
    build erase PEOPLE=ids DRY_RUN=1
    planned=${output/would be /}
    snapshot w | grep -v secret | diff files -
    build erase PEOPLE=ids
    expect 0 "$planned"
    [[ $(tail -n 1 w/.state/erasures.tsv | cut -f 2-) == "finished"$'\t1\t'"$(tail -n 2 <<<"$planned" | cut -d ' ' -f 1)" ]]
    nowhere $GONE
    seen 3 | grep -v $GONE | cmp - <(zcat w/ods/ods_oidd/day_id=20210603/a.gz)
    grep -q 13800000001 w/dwd/*/day_id=20210603/_rejects.tsv
    goes_on trips FROM=2021-06-01 TO=2021-06-03
    figures | diff before -

    signalling 4
    echo broken >>w/ods/ods_oidd/day_id=20210604/a
    build trips DAY=2021-06-04
    [ "$status" = 0 ]
    figures | grep 20210601 | diff <(grep 20210601 before) -
    grep -P '^step\terase\tread=6\tused=0\tfiltered=6' w/dwd/*/day_id=20210604/_manifest
    grep -P '^rows_in\t61$' w/dwd/*/day_id=20210604/_manifest
    grep -P '^ods_oidd/day_id=20210604/a\t61\t' w/dwd/*/day_id=20210604/_rejects.tsv
    run -1 grep -r --exclude-dir=ods $GONE w
    build erase
    nowhere $GONE
    goes_on trips DAY=2021-06-04
}

@test "raw files keep their packing, their encoding and every other byte" {
    shop '@people buyer'
    for packer in lzopack gzip zstd; do printf 'tea\t%s\nsilk\t1\n' $GONE | $packer >$packer.out; done
    sales a.csv "Sales\r\nbuyer,note\r\n\"$GONE\",\"two\r\nlines \\\\n\"\r\n2,\"about $GONE\"\r\n$GONE.0,last"
    sales mac "a\t3\rb\t$GONE\rc\t4\r"
    sales hive "a\001$GONE\nb\0015\nc\001$GONE\001more\n"
    mv lzopack.out $SALES/b.lzo && mv gzip.out $SALES/c.gz && mv zstd.out $SALES/d.zst
    lzopack --index $SALES/b.lzo
    md5sum $SALES/c.gz >$SALES/c.gz.md5
    build shop DAY=2021-06-01 COMPRESS=lzo
    build erase PEOPLE=ids
    [ "$status" = 0 ]
    printf 'Sales\r\nbuyer,note\r\n2,"about %s"\r\n' $GONE | cmp - $SALES/a.csv
    printf 'a\t3\rc\t4\r' | cmp - $SALES/mac
    printf 'b\0015\n' | cmp - $SALES/hive
    [ "$(lzop -dc $SALES/b.lzo && zcat $SALES/c.gz && zstd -dc $SALES/d.zst)" = $'silk\t1\nsilk\t1\nsilk\t1' ]
    [[ -s $SALES/b.lzo.index && ! -e $SALES/c.gz.md5 ]]
    [ "$(wc -l <w/dwd/dwd_sale/dt=2021-06-01/_rejects.tsv)" = 1 ]
    holds dwd_sale "about $GONE\t2\nsilk\t1\nsilk\t1\nsilk\t1\nb\t5\na\t3\nc\t4\n"
    goes_on shop DAY=2021-06-01 COMPRESS=lzo

    rm -r $SALES
    echo '@encoding UTF-16' >>w/pipelines/shop/ods_sale.schema
    mkdir $SALES
    printf '上\t%s\n上海\t1\n' $GONE | iconv -t UTF-16 >$SALES/wide
    build erase PEOPLE=ids
    printf '上海\t1\n' | iconv -t UTF-16 | cmp - $SALES/wide
}

@test "people are erased from what prune has packed, and it can be packed after an erasure" {
    shop @people
    sales a "tea\t$GONE\nsilk\t1\nink\t2\n"
    build shop DAY=2021-06-01
    build erase PEOPLE=ids
    build prune DAY=2021-06-09 PACK_DAYS=1
    expect 0 'packed dwd_sale/dt=2021-06-01\n'
    goes_on shop DAY=2021-06-01
    echo 1 >ids
    build erase PEOPLE=ids
    [ "$(zstd -dc w/dwd/dwd_sale/*/part-00000.tsv.zst)" = $'note\tbuyer\nink\t2' ]
    grep -x $'text\tpart-00000.tsv\t17\t.*' w/dwd/dwd_sale/*/_manifest
    grep -x $'rows_erased\t2' w/dwd/dwd_sale/*/_manifest
    goes_on shop DAY=2021-06-01
    holds ads_sales '3\n'
}

@test "ids are given as delivered under a key, and deleted detail comes back without changing counts" {
    shop @people
    echo one >w/key && echo 'MASK_KEY_FILE = key' >>w/pipehouse.conf
    sales a "tea\t$GONE\nsilk\t1\n"
    build shop DAY=2021-06-01
    build erase PEOPLE=ids
    [ "$(tsv-map --keep note --omit-header w/dwd/dwd_sale)" = silk ]
    echo 1 >ids
    rm -r w/dwd
    build erase PEOPLE=ids
    build shop DAY=2021-06-01
    built dwd_sale/dt=2021-06-01
    holds dwd_sale ''
    holds ads_sales '2\n'
    goes_on shop DAY=2021-06-01
}

@test "the mall's users and devices go, and the same number in another column stays" {
    starts='{"mid":"m1","uid":"8","vc":"7"}\n{"mid":"m3","vc":"7" broken\n'
    raw ods_start_log/dt=2021-06-01/a "$starts"'{"uid":7,"mid":"m2"}\n{"mid":"\\u006d9"}\n{"mid":"m4","uid": "7", broken\n'
    raw ods_event_log/dt=2021-06-01/a '1|{"cm":{"mid":"m2","uid":"7"},"et":[{"en":"comment","kv":{}}]}\n'
    raw ods_user_info/dt=2021-06-01/a '7\tLi\t\t\t\t1\t2021-01-01 00:00:00\n8\tWu\t\t\t\t7\t2021-01-01 00:00:00\n'
    raw ods_payment_info/dt=2021-06-01/a '7\tx\t7\t8\ty\t5\ttea\tcard\t2021-06-01 10:00:00\n2\tx\t1\t7\ty\t5\ttea\tcard\t2021-06-01 10:00:00\n3\tx\t1\t7\tcut\n4\tx\t7\t8\tcut\n'
    build mall DAY=2021-06-01 MAX_REJECTS=100%
    figures >before
    printf '7\nm9\n' >ids
    build erase PEOPLE=ids
    [ "$status" = 0 ]
    printf %b "$starts" | cmp - w/ods/ods_start_log/*/a
    [ "$(cut -f 1 w/ods/ods_{user,payment}_info/*/a w/ods/ods_event_log/*/a | xargs)" = '8 7 4' ]
    [ "$(tail -qn +2 w/dwd/dwd_{start_log,payment_info}/*/_rejects.tsv | cut -f 2 | xargs)" = '2 4' ]
    holds ads_user_last_pay '8\t2021-06-01\n'
    holds dwm_known_mid 'm1\nm2\n'
    holds dwd_comment_log ''
    goes_on mall DAY=2021-06-01 MAX_REJECTS=100%
    figures | diff before -
}

@test "an adapter's file is rewritten if the adapter then gives the other rows, and named if not" {
    shop '@people buyer'
    mkdir w/pipelines/feeds
    echo 'echo note,buyer | tr , "\t"; sed -E "s/^86(.{11})(.*)/\2\t\1/" "$@"' >w/pipelines/feeds/ods_sale.sh
    sales a "86${GONE}tea\n8613800000001silk\n"
    build shop DAY=2021-06-01
    build erase PEOPLE=ids
    [[ $status == 0 && $(<$SALES/a) == 8613800000001silk ]]
    goes_on shop DAY=2021-06-01

    echo 'echo note,buyer | tr , "\t"; cat "$@" | tr " ," "\n\t"' >w/pipelines/feeds/ods_sale.sh
    sales a "tea,$GONE silk,1\n"
    build shop DAY=2021-06-01
    holds dwd_sale 'silk\t1\n'
    grep -P '^step\terase\tread=1\t' w/dwd/dwd_sale/*/_manifest
    build erase PEOPLE=ids
    [[ $status == 1 && $stderr == *'dt=2021-06-01/a: it may have these people, and cannot be rewritten'* ]]
    [ "$(<$SALES/a)" = "tea,$GONE silk,1" ]
}

@test "erase names what it cannot rewrite, does the rest, and fails" {
    shop '@people buyer'
    sales a "tea\t$GONE\n"
    sales open "tea\t$GONE\n"
    sales b.tmp "tea\t$GONE\n"
    sales other.tmp 'tea\t1\n'
    cp $SALES/a elsewhere && ln -s "$PWD/elsewhere" $SALES/link
    mkdir -p w/dws/dws_old && cp elsewhere w/dws/dws_old/part
    build shop DAY=2021-06-01
    echo tea | gzip | head -c 12 >$SALES/cut.gz
    build erase PEOPLE=ids 8>>$SALES/open
    [ "$status" = 1 ]
    diff <(grep -oP '^pipehouse: /\S*/\K[^/:]+(?=:)' <<<"$stderr" | sort) <(printf '%s\n' b.tmp cut.gz link open part)
    [[ ! -s $SALES/a && -s $SALES/open && $stderr != *$GONE* ]]
    holds dwd_sale ''
    rm $SALES/cut.gz
    build shop DAY=2021-06-01
    expect 0 '' 'is not complete; run pipehouse erase again'
    echo 2 >ids
    build erase PEOPLE=ids
    [[ $status == 1 && ! -s $SALES/open ]]
}

@test "the rejects of a failed build are erased, and a damaged file stays damaged" {
    shop '@people buyer'
    sales a "tea\t$GONE\nsilk\t1\n"
    raw ods_sale/dt=2021-06-02/a "bad $GONE\n"
    build shop FROM=2021-06-01 TO=2021-06-02 MAX_REJECTS=0%
    grep -q $GONE w/.state/dwd_sale/dt=2021-06-02.rejects.tsv
    sed -i s/silk/milk/ w/dwd/dwd_sale/dt=2021-06-01/part*
    build erase PEOPLE=ids
    nowhere $GONE
    build verify
    [[ $status == 1 && $stderr == *'part-00000.tsv: is damaged'* ]]
}

# bats test_tags=slow
@test "a kill -9 at each step of an erasure leaves a sound warehouse, and erase finishes it" {
    shop '@people buyer'
    for place in ods/.committed{,/add/ods_sale/dt=2021-06-01/b} {dwd/dwd_sale/dt=2021-06-01,.state/dwd_sale/dt=2021-06-01.record.tmp}; do
        rm -rf w/{dwd,ads,.state}
        sales a "tea\t$GONE\nsilk\t1\n"
        sales b "tea\t$GONE\n"
        build shop DAY=2021-06-01
        run ! strace -f -o calls -P "$PWD/w/$place" -e inject=/rename:signal=KILL pipehouse erase WAREHOUSE=w PEOPLE=ids
        goes_on shop DAY=2021-06-01
        build erase
        nowhere $GONE
        goes_on shop DAY=2021-06-01
        holds ads_sales '3\n'
    done
}

@test "erase refuses what is no list of ids, and builds refuse a list that has lost its secret" {
    shop @people
    sales a "tea\t$GONE\n"
    build erase
    expect 2 '' 'erase needs PEOPLE'
    build erase PEOPLE=ids DAY=2021-06-01
    expect 2 '' 'all tables and days'
    printf '1\n%s,Li\n' $GONE >table
    build erase PEOPLE=table
    expect 1 '' 'table:2: the id has several fields'
    echo 1.38E+10 >rounded
    build erase PEOPLE=rounded
    expect 1 '' 'rounded:1: the id'
    build erase PEOPLE=ids
    rm w/.state/secret
    build shop DAY=2021-06-01
    expect 1 '' 'erased people would come back'
}
