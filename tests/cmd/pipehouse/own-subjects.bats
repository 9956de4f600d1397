#!/usr/bin/env bats
# Subjects and adapters in the user's folder, as pipehouse-subjects(7) describes them.
# shellcheck disable=SC2154,SC2016,SC2086 # bats sets $stderr; scripts and rules are written as text; $OWN is one word
load ../../suite
load ../../warehouse
load ../../shop

@test "a schema, a script and a rule make a table that every target knows" {
    sum_of ads_paid dwd_sale/%
    build daily DAY=2021-06-02 SINCE=2021-06-02
    built {dwd_sale,ads_paid}/dt=2021-06-02 dim_date/year=2021
    build check
    [[ $status == 0 && $output == *'no faults'* ]]
    pipehouse help WAREHOUSE=w | grep -x '  shop  *Sales, for DAY.'
    pipehouse lineage WAREHOUSE=w | grep -Fx $'ads_paid\tdwd_sale'
    pipehouse status WAREHOUSE=w | cut -f 1-3 | grep ^ads_paid >states
    diff states <(printf 'ads_paid\tdt=2021-06-0%b\n' '1\tmissing' '2\tbuilt' '4\tmissing')
    pipehouse ddl WAREHOUSE=w | grep -q ads_paid
    build export TABLE=ads_paid FORMAT=hive OUT=out
    [ "$(cat out/ads_paid/dt=2021-06-02/*)" = 10.00 ]
    build verify
    expect 0 '3 partitions checked, 0 faults\n'
}

@test "PIPELINES names several folders, of which the first wins, and status names what is overridden" {
    mkdir -p first/web second/web tmp
    mv $OWN second
    echo 'groupcount --by shop --rank "$@" | head -n 2' >first/web/ads_web_log.sh
    echo 'exit 1' >second/web/ads_web_log.sh
    raw ods_web_log/day=2021-06-01/hour=09/a '/shop/a\n/shop/b\n/shop/b\n'
    echo 'PIPELINES = ../first:../second' >w/pipehouse.conf
    TMPDIR=$PWD/tmp build daily DAY=2021-06-01
    holds ads_web_log 'b\t2\t1\n'
    holds dwd_sale 'tea\t1.00\nsilk\t2.00\n'
    [ -z "$(ls -A tmp)" ]
    build status
    [[ $stderr == *'overrides ours: web/ads_web_log.sh'* && $output == *'your web/ads_web_log.sh overrides ours'* ]]
    build status PIPELINES=nowhere
    expect 2 '' 'there is no folder'
}

@test "previous, history and last give other days, and later days follow a correction" {
    sum_of ads_before '$$(call previous,dwd_sale)'
    sum_of ads_so_far 'dwd_sale/% $$(call history,dwd_sale)'
    sum_of ads_three_days '$$(call last,3,dwd_sale)'
    build shop DAY=2021-06-04
    holds ads_before '\\N\n3.00\n10.00\n'
    holds ads_so_far '3.00\n13.00\n113.00\n'
    holds ads_three_days '3.00\n13.00\n110.00\n'
    raw ods_sale/dt=2021-06-01/b 'tea\t0.50\n'
    build shop DAY=2021-06-01
    built dwd_sale/dt=2021-06-01 ads_before/dt=2021-06-02 ads_so_far/dt=2021-06-0{1,2,4} ads_three_days/dt=2021-06-0{1,2}
}

@test "last alone builds no more days than it needs" {
    sum_of ads_three_days '$$(call last,3,dwd_sale)'
    build shop DAY=2021-06-04
    built dwd_sale/dt=2021-06-0{2,4} ads_three_days/dt=2021-06-04
}

@test "a shorter key stands for a day's hours, or a month's days" {
    table ads_hits 'hits integer' dws_web_log/% 'groupcount --count hits "$@"'
    sum_of ads_month dwd_sale/%
    sed -i 's/@partition dt/@partition month_id/' $OWN/ads_month.schema
    raw ods_web_log/day=2021-06-01/hour=09/a '/shop/a\n/shop/b\n'
    raw ods_web_log/day=2021-06-01/hour=10/a '/shop/a\n'
    build shop DAY=2021-06-01
    holds ads_hits '3\n'
    holds ads_month/month_id=202106 '113.00\n'
}

@test "a subject may choose its goals, and a function that is not defined is named" {
    sum_of ads_so_far 'dwd_sale/% $$(call history,dwd_sale)'
    sum_of ads_unasked dwd_sale/%
    printf '%s\n' 'shop.sources := ods_sale' 'shop.goals = ads_so_far/$(DAY)' >>$OWN/rules.mk
    build shop DAY=2021-06-02
    built dwd_sale/dt=2021-06-0{1,2} ads_so_far/dt=2021-06-02
    holds ads_so_far '13.00\n'
    echo 'shop.goals = $(call each,ads_so_far,$(DAY))' >>$OWN/rules.mk
    build shop DAY=2021-06-02
    expect 1 '' 'shop/rules.mk:10: there is no function each'
}

@test "a script has the day being built, and may end with head" {
    table ads_day 'sold date' dwd_sale/% 'printf "sold\n%s" "$DAY"'
    table ads_first 'item id' dwd_sale/% 'tsv-map --keep item "$1" | cat | head -n 2'
    seq 300000 | sed 's/$/\t1/' >w/ods/ods_sale/dt=2021-06-01/a
    build backfill FROM=2021-06-01 TO=2021-06-02
    holds ads_day '2021-06-01\n2021-06-02\n'
    holds ads_first '1\ntea\n'
    grep -q $'^step\ttsv-map\tread=300000\t' w/ads/ads_first/dt=2021-06-01/_manifest
    grep -qx $'rows_out\t1' w/ads/ads_day/dt=2021-06-01/_manifest
    build shop DAY=2021-06-01
    built
}

@test "a row that does not fit the schema, or a failure in <( ), publishes nothing" {
    table ads_wrong 'item id key\npaid decimal(2)' dwd_sale/% "printf 'item\tpaid\ntea\tlots\n'"
    table ads_twice 'item id key' dwd_sale/% "printf 'item\ntea\ntea\n'"
    table ads_half 'item id' dwd_sale/% 'cat <(echo item; cat nowhere)'
    build shop DAY=2021-06-01
    [[ $status == 1 && $stderr == *'column paid'* && $stderr == *'does not fit shop/ads_twice.schema'* && ! -e w/ads ]]
}

@test "a changed helper or setting rebuilds just its tables, and a changed comment nothing" {
    mkdir w/pipelines/common
    echo 'least=0' >w/pipelines/common/limits.sh
    printf 'item\ntea\n' >$OWN/wanted.tsv
    echo 'SHOP_LEAST number 0' >$OWN/settings
    table ads_dear 'item id' dwd_sale/% 'source common/limits.sh; tsv-where --gt "price:$least" "$1" | tsv-map --keep item'
    table ads_wanted 'item id' dwd_sale/% 'join-dim --dim "${0%/*}/wanted.tsv" --key item "$1" | tsv-map --keep item'
    table ads_least 'least text' dwd_sale/% 'echo least; echo "$SHOP_LEAST #1"'
    build shop DAY=2021-06-01
    sed -i -e '1i# Prices include tax.\n' -e '$s/$/  # "as of" today/' $OWN/*.sh w/pipelines/common/limits.sh
    sed -i -e '1i@about Described at last.' -e '$s/$/ -- A column/' $OWN/*.schema
    build shop DAY=2021-06-01
    built
    echo 'least=1' >w/pipelines/common/limits.sh
    build shop DAY=2021-06-01
    built ads_dear/dt=2021-06-01
    echo silk >>$OWN/wanted.tsv
    build shop DAY=2021-06-01
    built ads_wanted/dt=2021-06-01
    sed -i 's/#1/#2/' $OWN/ads_least.sh
    build shop DAY=2021-06-01
    built ads_least/dt=2021-06-01
    build shop DAY=2021-06-01 SHOP_LEAST=5
    holds ads_least '5 #2\n'
}

@test "a setting counts in shell arithmetic, where it needs no dollar sign, but not as a word of text" {
    echo 'SHOP_LEAST number 1' >$OWN/settings
    table ads_cents 'n text' dwd_sale/% 'echo n; echo $(((1 + (2 * 3)) * SHOP_LEAST))'
    table ads_large 'n text' dwd_sale/% 'echo n; if ((SHOP_LEAST > 9)); then echo yes; else echo no; fi'
    table ads_digits 'n text' dwd_sale/% 'echo n; echo "${#SHOP_LEAST}"'
    table ads_word 'n text' dwd_sale/% 'echo n; echo $((SHOP_LEAST_2 + MY_SHOP_LEAST)) SHOP_LEAST'
    sed -i '1a SHOP_LEAST_2=1 MY_SHOP_LEAST=2' $OWN/ads_word.sh
    build shop DAY=2021-06-01
    holds ads_cents '7\n'
    build shop DAY=2021-06-01 SHOP_LEAST=10
    built ads_{cents,large,digits}/dt=2021-06-01
    holds ads_cents '70\n'
    holds ads_large 'yes\n'
    holds ads_digits '2\n'
}

@test "a setting counts when awk, Python or printenv reads it" {
    echo 'SHOP_LEAST number 1' >$OWN/settings
    echo 'BEGIN { print "n"; print ENVIRON["SHOP_LEAST"] }' >$OWN/least.awk
    echo 'import os; print("n"); print(os.environ.get("SHOP_LEAST"))' >$OWN/least.py
    table ads_inline 'n text' dwd_sale/% "awk '$(cat $OWN/least.awk)'"
    table ads_awk 'n text' dwd_sale/% 'awk -f shop/least.awk'
    table ads_python 'n text' dwd_sale/% 'python3 shop/least.py'
    table ads_printenv 'n text' dwd_sale/% 'echo n; printenv SHOP_LEAST'
    build shop DAY=2021-06-01
    build shop DAY=2021-06-01 SHOP_LEAST=10
    for name in inline awk python printenv; do holds "ads_$name" '10\n'; done
}

@test "text that only looks like a comment counts as code" {
    mapfile -t lines <<'END'
echo $'it\'s' 'shop #1'
echo shop\ #1
echo "\$( #1"
echo "`echo "shop #1"`"
echo "$(case a in a) echo "shop #1" ;; esac)"
END
    lines+=($'true;# it\'s\necho \'shop #1\'')
    for i in "${!lines[@]}"; do table "ads_$i" 'n text' dwd_sale/% "echo n; ${lines[i]}"; done
    build shop DAY=2021-06-01
    sed -i 's/#1/#2/' $OWN/ads_?.sh
    build shop DAY=2021-06-01
    built ads_{0..5}/dt=2021-06-01
    [ "$(cat w/ads/ads_?/*/part* | grep -c '#2$')" = 6 ]
}

@test "a comment after a shift or an escaped quote is still a comment" {
    table ads_shift 'n text' dwd_sale/% "echo n; cat <<<\$((1 << 2))\$'\\'' # one"
    build shop DAY=2021-06-01
    holds ads_shift "4'\n"
    sed -i 's/# one/# two/' $OWN/ads_shift.sh
    build shop DAY=2021-06-01
    built
}

@test "the line 'rows: checked' may be a script's first" {
    table ads_trusted 'n integer' dwd_sale/% 'echo n; echo many'
    sed -i '1i# rows: checked' $OWN/ads_trusted.sh
    build shop DAY=2021-06-01
    holds ads_trusted 'many\n'
}

@test "a month, last and previous read the days of a raw table" {
    script='tsv-union --from hive --schema shop/ods_sale.schema "$@" | groupcount --count n --sum paid=price'
    table ads_month 'n integer\npaid decimal(2)' ods/ods_sale/% "$script"
    sed -i 's/@partition dt/@partition month_id/' $OWN/ads_month.schema
    table ads_last 'n integer\npaid decimal(2)' '$$(call last,3,ods_sale)' "$script"
    table ads_before 'n integer\npaid decimal(2)' '$$(call previous,ods_sale)' "$script"
    build check
    [[ $status == 0 && $output == *'no faults'* ]]
    build shop DAY=2021-06-02
    holds ads_month '4\t113.00\n'
    holds ads_last '2\t3.00\n3\t13.00\n'
    holds ads_before '0\t\\N\n2\t3.00\n'
    raw ods_sale/dt=2021-06-05/a 'tea\t1000.00\n'
    build shop DAY=2021-06-05
    holds ads_month '5\t1113.00\n'
    rm -r w/ods/ods_sale/dt=2021-06-01
    raw ods_sale/dt=2021-06-06/a 'tea\t0.01\n'
    build shop DAY=2021-06-06
    [[ $stderr == *'ads_month/month_id=202106 is retired, and does not take the new files'* ]]
    holds ads_month '5\t1113.00\n'
}

@test "DRY_RUN lists what would be built and why, and TABLE builds just those tables" {
    sum_of ads_one dwd_sale/%
    sum_of ads_other dwd_sale/%
    snapshot w >before
    build shop DAY=2021-06-01 DRY_RUN=1
    built {dwd_sale,ads_one,ads_other}/dt=2021-06-01
    snapshot w | diff before -
    [ ! -e w/.state ]
    build daily DAY=2021-06-01 TABLE=ads_one
    built {dwd_sale,ads_one}/dt=2021-06-01
    raw ods_sale/dt=2021-06-01/b 'tea\t1\n'
    build shop DAY=2021-06-01 TABLE=ads_one DRY_RUN=1
    [[ $output == dwd_sale*'its raw files changed'*ads_one*'a table that it reads is stale'* ]]
}

@test "counts of people leave only if the schema says how they are hidden" {
    raw ods_oidd/day_id=20210601/a 'u\t20210601080000\t8340121\t\t\t\t117210031885040\t\t\t\n'
    table ads_cells 'grid_id grid\npeople integer' dwm_staypoint_msk_d/% 'groupcount --by grid_id --distinct people=mdn "$1"'
    build shop DAY=2021-06-01
    build export TABLE=ads_cells FORMAT=hive OUT=out
    expect 1 '' 'is made from rows of single people'
    echo '@suppress --count people' >>$OWN/ads_cells.schema
    build export TABLE=ads_cells FORMAT=hive OUT=out
    [ "$(cut -d $'\1' -f 2 out/ads_cells/*/*)" = '\N' ]
    sed -i '/^@suppress/s/$/ --key grid_id --sum grid_id=grid_id --order=people/' $OWN/ads_cells.schema
    build export TABLE=ads_cells FORMAT=hive OUT=sums
    diff -r out sums
}

@test "check names the file and line of each fault, without data" {
    rm -r w/ods
    sum_of ads_a 'ads_b/% dwd_sael/%'
    sum_of ads_b 'ads_a/% $$(call last,7,dwd_nothing)'
    sum_of ads_c ods_sale/%
    sum_of ads_d dwd_sale/%
    rm $OWN/ads_c.sh $OWN/ads_d.schema
    cp $OWN/ads_{a,lonely}.schema
    printf 'ads_web_log/%%: dwd_sale/%%\n\t$(call build,shop/ads_a.sh)\n' >>$OWN/rules.mk
    build check
    echo "$stderr"
    for fault in 'shop/rules.mk:4: there is no table dwd_sael' 'shop/rules.mk:6: there is no table dwd_nothing' \
        'shop/rules.mk:4: the rules form a cycle: ads_a needs ads_b needs ads_a' \
        'shop/rules.mk:8: there is no script shop/ads_c.sh' 'shop/rules.mk:8: a raw table is written ods/ods_sale/%' \
        'shop/rules.mk:10: there is no schema shop/ads_d.schema' 'shop/ads_lonely.schema:1: no rule makes ads_lonely' \
        'the table ads_web_log also has a rule at'; do
        [[ $status == 1 && $stderr == *"$fault"* ]]
    done
}

@test "a recipe that begins with spaces is named by check and by a build" {
    sed -i 's/^\t/    /' $OWN/rules.mk
    for target in check shop; do
        build $target DAY=2021-06-01
        expect 1 '' 'shop/rules.mk:3: the line below a rule must begin with a tab'
    done
}

@test "a build refuses a cycle, a clash and Windows line ends by name" {
    cp -r $OWN kept
    sum_of ads_a ads_b/%
    sum_of ads_b ads_a/%
    build shop DAY=2021-06-01
    expect 1 '' cycle
    rm -r $OWN && cp -r kept $OWN
    echo 'month := 7' >>$OWN/rules.mk
    build shop DAY=2021-06-01
    expect 1 '' 'shop/rules.mk:4: the variable month'
    cp kept/rules.mk $OWN
    cp $OWN/{dwd_sale,ads_web_log}.schema
    build shop DAY=2021-06-01
    expect 2 '' 'the table ads_web_log is also defined by'
    rm $OWN/ads_web_log.schema
    for file in $OWN/{dwd_sale.sh,rules.mk}; do
        sed -i 's/$/\r/' "$file"
        build shop DAY=2021-06-01
        [[ $status == 1 && $stderr == *"${file#w/pipelines/}"*'Windows line ends'* ]]
    done
}

@test "an adapter's columns are taken by name, and its rejects keep their raw file and line" {
    mkdir w/pipelines/feeds
    rm w/ods/ods_sale/dt=2021-06-01/a
    raw ods_sale/dt=2021-06-01/a.csv 'till,code\n7,t\n8\n9,s\n'
    printf 'code\titem\nt\ttea\ns\tsilk\n' >w/pipelines/feeds/names.tsv
    echo 'tsv-union "$@" | join-dim --dim "${0%/*}/names.tsv" --key code' >w/pipelines/feeds/ods_sale.sh
    build shop DAY=2021-06-01 MAX_REJECTS=50%
    holds dwd_sale 'tea\t\\N\nsilk\t\\N\n'
    given '' cut -f 1,2 w/dwd/dwd_sale/dt=2021-06-01/_rejects.tsv
    expect 0 'file\tline\nods_sale/dt=2021-06-01/a.csv\t3\n'
    grep -x $'rows_in\t3' w/dwd/dwd_sale/dt=2021-06-01/_manifest

    sed -i s/silk/rice/ w/pipelines/feeds/names.tsv
    pipehouse status WAREHOUSE=w DAY=2021-06-01 | grep 'stale.*adapter feeds/ods_sale.sh changed'
    echo 'tsv-map --keep price=till "$@"' >w/pipelines/feeds/ods_sale.sh
    build shop DAY=2021-06-01 MAX_REJECTS=50%
    [[ $status == 1 && $stderr == *item*'lacks a required column of ods_sale'* ]]
}

@test "with a mask key, no number gets past an adapter" {
    mkdir w/pipelines/feeds
    echo 'a secret' >key
    raw ods_oidd/day_id=20210601/a.csv 'phone,at\n13800000000,20210601080000\n13800000001\n'
    echo 'tsv-map --keep mdn=phone,start_time=at "$@" |
        tsv-map --const county_id=8340121 --const grid_id=117210031885040' >w/pipelines/feeds/ods_oidd.sh
    build tour DAY=2021-06-01 MASK_KEY_FILE=key MAX_REJECTS=50%
    ((status == 0))
    grep -qx $'rows_out\t1' w/dwd/dwd_res*/*/_manifest
    run ! grep -r 1380000000 --exclude-dir=ods w
}

@test "a table that reads the next days is revised as they come, and builds none of them early" {
    sum_of ads_paid 'dwd_sale/% $$(call next,2,dwd_sale)'
    build shop DAY=2021-06-01
    built {dwd_sale,ads_paid}/dt=2021-06-01
    holds ads_paid '3.00\n'
    build shop DAY=2021-06-02
    built dwd_sale/dt=2021-06-02 ads_paid/dt=2021-06-0{1,2}
    build shop DAY=2021-06-04
    built dwd_sale/dt=2021-06-04 ads_paid/dt=2021-06-0{2,4}
    holds ads_paid '13.00\n110.00\n100.00\n'
    build shop DAY=2021-06-01
    built
}

@test "a later day that says which days it revises runs no script for the others" {
    printf '@partition dt\nday date\nprice decimal(2)\n' >$OWN/ods_refund.schema
    table dwd_refund '@revises day\nday date\nprice decimal(2)' ods/ods_refund/% 'tsv-union --from hive --schema "${0%.sh}.schema" "$@"'
    table ads_paid 'paid decimal(2)' 'dwd_sale/% $$(call next,3,dwd_refund)' \
        '{ cat "$1"/part*; tsv-where --is "day:$DAY" --omit-header "${@:2}"; } | groupcount --sum paid=price'
    raw ods_refund/dt=2021-06-01/a ''
    raw ods_refund/dt=2021-06-02/a ''
    raw ods_refund/dt=2021-06-04/a '2021-06-01\t-2.00\n'
    build shop FROM=2021-06-01 TO=2021-06-02
    build shop DAY=2021-06-04
    built {dwd_sale,dwd_refund}/dt=2021-06-04 ads_paid/dt=2021-06-0{1,4}
    holds ads_paid '1.00\n10.00\n100.00\n'
    raw ods_refund/dt=2021-06-04/a '2021-06-02\t-4.00\n'
    build shop DAY=2021-06-04
    holds ads_paid '3.00\n6.00\n100.00\n'
    cp -r w at-once
    rm -r at-once/{ads,dwd,.state}
    pipehouse daily WAREHOUSE=at-once DAY=2021-06-04
    diff -r {w,at-once}/ads
    sed -i 's/@revises day/@revises price/' $OWN/dwd_refund.schema
    build shop DAY=2021-06-04
    expect 2 '' '@revises names no column of dates'
}

@test "the days that a rule only keeps outlive prune, and a change to them builds nothing" {
    sum_of ads_paid 'dwd_sale/% $$(call keep_last,4,dwd_sale)'
    build shop FROM=2021-06-01 TO=2021-06-04 ALLOW_MISSING=1
    raw ods_sale/dt=2021-06-02/b 'tea\t1.00\n'
    build shop FROM=2021-06-01 TO=2021-06-04 ALLOW_MISSING=1
    built {dwd_sale,ads_paid}/dt=2021-06-02
    build prune DAY=2021-06-04 KEEP_RAW_DAYS=1 KEEP_DETAIL_DAYS=1
    [ "$(cd w/dwd/dwd_sale && echo *)" = "$(echo dt=2021-06-0{2..4})" ]
}

@test "a raw table's own encoding holds for its load, its adapter and its script" {
    echo '@encoding GBK' >>$OWN/ods_sale.schema
    printf 'item,price,sold\n茶,1,2021-06-05\n' | iconv -t gbk >a.csv
    build load TABLE=ods_sale SOURCE=a.csv SPLIT=sold
    build shop DAY=2021-06-05
    holds dwd_sale '茶\t1.00\n'
    mkdir w/pipelines/feeds
    echo 'tsv-map --calc price=price*2 "$@"' >w/pipelines/feeds/ods_sale.sh
    build shop DAY=2021-06-05
    holds dwd_sale '茶\t2.00\n'
}

@test "subjects that SUBJECTS leaves out reserve no names, and build nothing" {
    sum_of ads_web_log dwd_sale/%
    raw ods_web_log/day=2021-06-01/hour=09/a '/shop/a\n'
    echo 'SUBJECTS = shop, growth' >w/pipehouse.conf
    build daily DAY=2021-06-01
    built {dwd_sale,ads_web_log}/dt=2021-06-01
    pipehouse lineage WAREHOUSE=w | grep -q ^dwd_start_log
    build web
    expect 2 '' 'there is no target "web"'
    build daily SUBJECTS=shops
    expect 2 '' 'there is no subject shops'
}
