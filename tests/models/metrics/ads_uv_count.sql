CREATE TABLE ads_uv_count (day_count BIGINT, wk_count BIGINT, mn_count BIGINT)
PARTITIONED BY (dt STRING) TBLPROPERTIES ('pipehouse.suppress' = 'none');

INSERT OVERWRITE TABLE ads_uv_count PARTITION (dt = '${DAY}')
SELECT count(if(last_date = '${DAY}', 1, NULL)),
    count(if(last_date >= date_sub(next_day('${DAY}', 'MO'), 7), 1, NULL)),
    count(if(last_date >= trunc('${DAY}', 'MM'), 1, NULL))
FROM dws_mid_activity WHERE dt = '${DAY}';
