-- The tables of pipehouse-mall(5). A cumulative table is stated over all days at once, so that it
-- shares no method with the build, which goes day by day.
CREATE MACRO lines(files) AS TABLE
FROM read_csv(files, delim = E'\x01', quote = '', escape = '', header = false, auto_detect = false, columns = {line: 'TEXT'},
    hive_partitioning = true, hive_types_autocast = false);

-- The shape, for from_json, of an object that has text under these keys.
CREATE MACRO texts(keys) AS '{"' || replace(keys, ' ', '": "TEXT", "') || '": "TEXT"}';

CREATE VIEW dwd_start_log AS
SELECT mid AS mid_id, uid AS user_id, vc AS version_code, vn AS version_name, l AS lang, sr AS source, os, ar AS area, md AS
    model, ba AS brand, sv AS sdk_version, g AS gmail, hw AS height_width, t AS app_time, nw AS network, ln AS lng, la AS
    lat, entry, open_ad_type, action, loading_time, detail, extend1, dt
FROM read_ndjson('ods/ods_start_log/*/*', ignore_errors = true, hive_partitioning = true, hive_types_autocast = false, columns = {
    mid:'TEXT', uid:'TEXT', vc:'TEXT', vn:'TEXT', l:'TEXT', sr:'TEXT', os:'TEXT', ar:'TEXT', md:'TEXT', ba:'TEXT',
    sv:'TEXT', g:'TEXT', hw:'TEXT', t:'TEXT', nw:'TEXT', ln:'TEXT', la:'TEXT', entry:'TEXT', open_ad_type:'TEXT',
    action:'TEXT', loading_time:'TEXT', detail:'TEXT', extend1:'TEXT'})
WHERE mid IS NOT NULL;

CREATE TABLE dwd_base_event_log AS
SELECT j.cm.mid AS mid_id, j.cm.uid AS user_id, j.cm.vc AS version_code, j.cm.vn AS version_name, j.cm.l AS lang, j.cm.sr AS
    source, j.cm.os AS os, j.cm.ar AS area, j.cm.md AS model, j.cm.ba AS brand, j.cm.sv AS sdk_version, j.cm.g AS gmail,
    j.cm.hw AS height_width, j.cm.t AS app_time, j.cm.nw AS network, j.cm.ln AS lng, j.cm.la AS lat,
    event_json ->> 'en' AS event_name, event_json, server_time, dt
FROM (SELECT j, unnest(j.et) AS event_json, server_time, dt
      FROM (SELECT server_time, dt, from_json(body,
                '{"et": ["JSON"], "cm": ' || texts('mid uid vc vn l sr os ar md ba sv g hw t nw ln la') || '}') AS j
            FROM (SELECT split_part(line, '|', 1) AS server_time, dt, regexp_replace(line, '^\d+\|', '') AS body
                  FROM lines('ods/ods_event_log/*/*'))
            WHERE json_valid(body)));

-- | TYPE              | KEYS | RENAME
-- | display           | action goodsid place extend1 category |
-- | newsdetail        | entry action goodsid showtype news_staytime loading_time type1 category |
-- | loading           | action loading_time loading_way extend1 extend2 type type1 |
-- | ad                | entry action content detail source behavior newstype show_style | RENAME (source_1 AS ad_source)
-- | notification      | action type ap_time content | RENAME (type AS noti_type)
-- | active_foreground | push_id access |
-- | active_background | active_source |
-- | comment           | comment_id userid p_comment_id content addtime other_id praise_count reply_count |
-- | favorites         | id course_id userid add_time |
-- | praise            | id userid target_id type add_time |
-- | error             | errorBrief errorDetail |
CREATE VIEW dwd_${TYPE}_log AS
SELECT * $RENAME FROM (SELECT * EXCLUDE (event_name, event_json, server_time, dt),
                              unnest(from_json(event_json, '{"kv": ' || texts('$KEYS') || '}').kv), server_time, dt
                       FROM dwd_base_event_log WHERE event_name = '$TYPE');

CREATE TABLE dwd_user_info AS
SELECT * EXCLUDE (filename) FROM read_csv('ods/ods_user_info/*/*', $SQOOP_TEXT, filename = true, columns = {
    id: 'TEXT', name: 'TEXT', birthday: 'TEXT', gender: 'TEXT', email: 'TEXT', user_level: 'TEXT', create_time: 'TIMESTAMP'})
WHERE id IS NOT NULL QUALIFY row_number() OVER (PARTITION BY id, dt ORDER BY filename) = 1;

CREATE TABLE dwd_order_info AS
SELECT * EXCLUDE (filename) FROM read_csv('ods/ods_order_info/*/*', $SQOOP_TEXT, filename = true, columns = {
    id: 'TEXT', total_amount: 'DECIMAL(16,2)', order_status: 'TEXT', user_id: 'TEXT', payment_way: 'TEXT', out_trade_no: 'TEXT',
    create_time: 'TIMESTAMP', operate_time: 'TIMESTAMP'})
WHERE id IS NOT NULL QUALIFY row_number() OVER (PARTITION BY id, dt ORDER BY filename) = 1;

CREATE TABLE dwd_payment_info AS
SELECT * EXCLUDE (filename) FROM read_csv('ods/ods_payment_info/*/*', $SQOOP_TEXT, filename = true, columns = {
    id: 'TEXT', out_trade_no: 'TEXT', order_id: 'TEXT', user_id: 'TEXT', alipay_trade_no: 'TEXT', total_amount: 'DECIMAL(16,2)',
    subject: 'TEXT', payment_type: 'TEXT', payment_time: 'TIMESTAMP'})
WHERE id IS NOT NULL QUALIFY row_number() OVER (PARTITION BY id, dt ORDER BY filename) = 1;

CREATE TABLE dws_user_action AS
SELECT user_id, sum(orders)::BIGINT AS order_count, coalesce(sum(ordered), 0) AS order_amount, sum(payments)::BIGINT AS payment_count,
       coalesce(sum(paid), 0) AS payment_amount, sum(comments)::BIGINT AS comment_count, dt
FROM (SELECT user_id, 1, total_amount, 0, 0.00, 0, dt FROM dwd_order_info WHERE create_time::DATE = dt::DATE
      UNION ALL SELECT user_id, 0, 0, 1, total_amount, 0, dt FROM dwd_payment_info WHERE payment_time::DATE = dt::DATE
      UNION ALL SELECT user_id, 0, 0, 0, 0, 1, dt FROM dwd_base_event_log WHERE event_name = 'comment')
     AS actions(user_id, orders, ordered, payments, paid, comments, dt)
WHERE user_id IS NOT NULL GROUP BY ALL;

CREATE TABLE dws_new_mid_day AS SELECT mid_id, min(dt) AS dt FROM dwd_start_log GROUP BY ALL;

CREATE TABLE dws_pay_user_detail AS
SELECT user_id, name, birthday, gender, email, user_level, p.dt
FROM (SELECT user_id, min(dt) AS dt FROM dws_user_action WHERE payment_amount > 0 GROUP BY ALL) p
LEFT JOIN dwd_user_info u ON u.id = p.user_id AND u.dt = p.dt;

CREATE TABLE days AS SELECT DISTINCT dt FROM dwd_user_info;

CREATE TABLE ads_new_mid_count AS
SELECT dt AS create_date, count(mid_id) AS new_mid_count, dt FROM days LEFT JOIN dws_new_mid_day USING (dt) GROUP BY ALL;

CREATE TABLE ads_pay_user_count AS
SELECT count(user_id) AS pay_count, dt FROM days LEFT JOIN dws_pay_user_detail USING (dt) GROUP BY ALL;

CREATE TABLE ads_pay_user_ratio AS
SELECT payers AS pay_count, devices AS user_count,
       ((payers * 20000 + devices) // (2 * devices) / 100)::DECIMAL(10, 2) AS pay_count_ratio, dt
FROM (SELECT dt, (sum(pay_count) OVER so_far)::BIGINT AS payers, (sum(new_mid_count) OVER so_far)::BIGINT AS devices
      FROM ads_pay_user_count JOIN ads_new_mid_count USING (dt) WINDOW so_far AS (ORDER BY dt));

CREATE TABLE ads_user_last_pay AS
SELECT user_id, max(a.dt) AS pay_date, d.dt FROM days d JOIN dws_user_action a ON a.dt <= d.dt AND payment_amount > 0 GROUP BY ALL;
