CREATE TABLE ads_user_action_convert_day (
    total_visitor_m_count BIGINT, order_u_count BIGINT, visitor2order_convert_ratio DECIMAL(20, 2),
    payment_u_count BIGINT, order2payment_convert_ratio DECIMAL(20, 2))
PARTITIONED BY (dt STRING) TBLPROPERTIES ('pipehouse.suppress' = 'none');

INSERT OVERWRITE TABLE ads_user_action_convert_day PARTITION (dt = '${DAY}')
SELECT day_count, buyers, 100 * cast(buyers AS DECIMAL(18, 0)) / nullif(day_count, 0),
    payers, 100 * cast(payers AS DECIMAL(18, 0)) / nullif(buyers, 0)
FROM (
    SELECT count(if(order_count > 0, 1, NULL)) AS buyers, count(if(payment_count > 0, 1, NULL)) AS payers
    FROM dws_user_action WHERE dt = '${DAY}') actions
CROSS JOIN ads_uv_count WHERE dt = '${DAY}';
