CREATE TABLE ads_silent_count (silent_count BIGINT)
PARTITIONED BY (dt STRING) TBLPROPERTIES ('pipehouse.suppress' = 'none');

INSERT OVERWRITE TABLE ads_silent_count PARTITION (dt = '${DAY}')
SELECT count(*) FROM dws_mid_activity
WHERE dt = '${DAY}' AND first_date = last_date AND last_date <= date_sub('${DAY}', 7);
