CREATE TABLE ads_continuity_uv_count (continuity_count BIGINT)
PARTITIONED BY (dt STRING) TBLPROPERTIES ('pipehouse.suppress' = 'none');

INSERT OVERWRITE TABLE ads_continuity_uv_count PARTITION (dt = '${DAY}')
SELECT count(*) FROM dws_mid_activity WHERE dt = '${DAY}' AND streak_date > date_sub('${DAY}', 5);
