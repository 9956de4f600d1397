-- The tables of pipehouse-growth(5). Each day looks at whole lists of days, where the build carries a summary.
CREATE MACRO ratio(part, whole) AS if(whole > 0, (20000 * part + whole) // (2 * whole) * 0.01, NULL);

-- For each day and device, how many days ago it was seen.
CREATE TABLE devices AS
SELECT today.dt, mid_id, list(DISTINCT today.dt::DATE - start.dt::DATE) AS ago, list_min(ago) AS latest, list_max(ago) AS age
FROM days today JOIN dwd_start_log start ON start.dt <= today.dt GROUP BY today.dt, mid_id;

CREATE TABLE ads_uv_count AS
SELECT countif(latest = 0)::BIGINT AS day_count, countif(latest < isodow(dt::DATE))::BIGINT AS wk_count,
       countif(latest < day(dt::DATE))::BIGINT AS mn_count, dt
FROM devices GROUP BY dt;

CREATE TABLE ads_user_retention_day_rate AS
SELECT dt::DATE - age::INT AS create_date, age AS retention_day, count(*) AS new_mid_count,
       countif(latest = 0)::BIGINT AS retention_count, ratio(retention_count, new_mid_count) AS retention_ratio, dt
FROM devices WHERE age IN (1, 2, 3, 7) GROUP BY dt, age;

CREATE TABLE ads_silent_count AS SELECT countif(len(ago) = 1 AND age >= 7)::BIGINT AS silent_count, dt FROM devices GROUP BY dt;

CREATE TABLE ads_wastage_count AS SELECT countif(latest >= 7)::BIGINT AS wastage_count, dt FROM devices GROUP BY dt;

CREATE TABLE ads_continuity_uv_count AS
SELECT countif(list_bool_or([list_has_all(ago, [n, n + 1, n + 2]) FOR n IN range(5)]))::BIGINT AS continuity_count, dt
FROM devices GROUP BY dt;

CREATE TABLE ads_gmv_sum_day AS
SELECT coalesce(orders, 0) AS gmv_count, coalesce(ordered, 0) AS gmv_amount, coalesce(paid, 0) AS gmv_payment, dt
FROM days
LEFT JOIN (SELECT dt, count(*) AS orders, sum(total_amount) AS ordered
           FROM dwd_order_info WHERE create_time::DATE = dt::DATE GROUP BY dt) USING (dt)
LEFT JOIN (SELECT dt, sum(total_amount) AS paid FROM dwd_payment_info WHERE payment_time::DATE = dt::DATE GROUP BY dt) USING (dt);

CREATE TABLE ads_user_action_convert_day AS
SELECT total_visitor_m_count, order_u_count, ratio(order_u_count, total_visitor_m_count) AS visitor2order_convert_ratio,
       payment_u_count, ratio(payment_u_count, order_u_count) AS order2payment_convert_ratio, dt
FROM (SELECT dt, countif(order_count > 0)::BIGINT AS order_u_count, countif(payment_count > 0)::BIGINT AS payment_u_count
      FROM dws_user_action GROUP BY dt)
JOIN (SELECT dt, count(DISTINCT mid_id) AS total_visitor_m_count FROM dwd_start_log GROUP BY dt) USING (dt);
