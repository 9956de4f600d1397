CREATE TABLE ads_wastage_count (wastage_count BIGINT)
PARTITIONED BY (dt STRING) TBLPROPERTIES ('pipehouse.suppress' = 'none');

INSERT OVERWRITE TABLE ads_wastage_count PARTITION (dt = '${DAY}')
SELECT count(*) FROM dws_mid_activity WHERE dt = '${DAY}' AND last_date <= date_sub('${DAY}', 7);
