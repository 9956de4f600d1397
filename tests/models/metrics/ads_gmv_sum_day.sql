CREATE TABLE ads_gmv_sum_day (gmv_count BIGINT, gmv_amount DECIMAL(38, 2), gmv_payment DECIMAL(38, 2))
PARTITIONED BY (dt STRING) TBLPROPERTIES ('pipehouse.suppress' = 'none');

INSERT OVERWRITE TABLE ads_gmv_sum_day PARTITION (dt = '${DAY}')
SELECT orders, nvl(ordered, 0), nvl(paid, 0)
FROM (
    SELECT count(*) AS orders, sum(total_amount) AS ordered
    FROM dwd_order_info WHERE dt = '${DAY}' AND to_date(create_time) = '${DAY}') o
CROSS JOIN (
    SELECT sum(total_amount) AS paid
    FROM dwd_payment_info WHERE dt = '${DAY}' AND to_date(payment_time) = '${DAY}') p;
