CREATE TABLE ads_user_retention_day_rate (
    create_date DATE, retention_day BIGINT, new_mid_count BIGINT, retention_count BIGINT, retention_ratio DECIMAL(10, 2))
PARTITIONED BY (dt STRING) TBLPROPERTIES ('pipehouse.suppress' = 'none');

INSERT OVERWRITE TABLE ads_user_retention_day_rate PARTITION (dt = '${DAY}')
SELECT first_date, datediff('${DAY}', first_date), devices, back, 100 * cast(back AS DECIMAL(18, 0)) / devices
FROM (
    SELECT first_date, count(*) AS devices, count(if(last_date = '${DAY}', 1, NULL)) AS back
    FROM dws_mid_activity WHERE dt = '${DAY}' GROUP BY first_date) days
WHERE datediff('${DAY}', first_date) IN (1, 2, 3, 7);
