#!/usr/bin/env bats
# The tables of growth, from days few enough to work out by hand.
# shellcheck disable=SC2154 # bats sets $stderr
load ../suite
load ../warehouse

# seen DAY DEVICE...: a day of the mall on which nothing happens but that these start the app.
seen() {
    local table device starts=
    for table in event_log user_info order_info payment_info; do
        raw "ods_$table/dt=$1/a" ''
    done
    for device in "${@:2}"; do
        starts+="{\"mid\":\"$device\"}\n"
    done
    raw "ods_start_log/dt=$1/a" "$starts"
}

@test "devices are counted by day, week and month, and by how they come back" {
    seen 2018-04-26 once streak loyal back
    seen 2018-04-27 streak loyal
    seen 2018-04-28 streak loyal loyal
    seen 2018-04-29 loyal
    seen 2018-04-30 loyal monday
    seen 2018-05-01 loyal
    seen 2018-05-02 loyal a b c
    seen 2018-05-03 loyal back a b
    build growth DAY=2018-05-03
    holds ads_uv_count/dt=2018-05-03 '4\t6\t5\n'
    holds ads_user_retention_day_rate/dt=2018-05-03 '2018-04-26\t7\t4\t2\t50.00\n2018-04-30\t3\t1\t0\t0.00\n2018-05-02\t1\t3\t2\t66.67\n'
    holds ads_silent_count/dt=2018-05-02 '0\n'
    holds ads_silent_count/dt=2018-05-03 '1\n'
    holds ads_continuity_uv_count/dt=2018-05-02 '2\n'
    holds ads_continuity_uv_count/dt=2018-05-03 '1\n'
    seen 2018-05-05
    build growth DAY=2018-05-05
    holds ads_wastage_count/dt=2018-05-05 '2\n'
    holds ads_silent_count/dt=2018-05-05 '1\n'
}

@test "a day that is left out ends a streak" {
    seen 2018-05-01 a
    seen 2018-05-02 a
    seen 2018-05-04 a
    build growth DAY=2018-05-04
    holds dws_mid_activity/dt=2018-05-04 'a\t2018-05-01\t2018-05-04\t1\t\\N\n'
}

@test "a day on which nothing happens has zeros, and no ratios" {
    seen 2018-05-01
    build growth DAY=2018-05-01
    holds ads_uv_count '0\t0\t0\n'
    holds ads_user_retention_day_rate ''
    holds ads_gmv_sum_day '0\t0.00\t0.00\n'
    holds ads_user_action_convert_day '0\t0\t\\N\t0\t\\N\n'
}

@test "GMV has the orders and payments of guests, and none of another day" {
    seen 2018-05-02
    raw ods_order_info/dt=2018-05-02/a '1\t100\t1\t7\tcard\tx\t2018-05-02 10:00:00\t2018-05-02 10:00:00
2\t20.50\t1\t\\N\tcard\tx\t2018-05-02 11:00:00\t2018-05-02 11:00:00
3\t4000\t1\t7\tcard\tx\t2018-05-01 23:00:00\t2018-05-02 09:00:00\n'
    raw ods_payment_info/dt=2018-05-02/a '1\tx\t1\t7\ty\t100\ttea\tcard\t2018-05-02 10:00:00
2\tx\t2\t\\N\ty\t0.50\ttea\tcard\t2018-05-02 11:00:00
3\tx\t3\t7\ty\t4000\ttea\tcard\t2018-05-01 23:00:00\n'
    build growth DAY=2018-05-02
    holds ads_gmv_sum_day '2\t120.50\t100.50\n'
    holds ads_user_action_convert_day '0\t1\t\\N\t1\t100.00\n'
}

@test "where early start logs are gone, daily starts from what is there and says so" {
    seen 2018-05-01 old
    seen 2018-05-02 new
    build mall DAY=2018-05-02
    rm -r w/{ods/ods,dwd/dwd}_start_log/dt=2018-05-01
    seen 2018-05-03 old new
    build daily DAY=2018-05-03
    echo "$stderr"
    [[ $status == 0 && $stderr == *dws_mid_activity*2018-05-02* ]]
    holds ads_user_retention_day_rate/dt=2018-05-03 '2018-05-02\t1\t1\t1\t100.00\n'
}
