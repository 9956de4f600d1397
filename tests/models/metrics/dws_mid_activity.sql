-- The subject growth, in SQL. It must give the rows of the built-in tables.
CREATE TABLE dws_mid_activity (mid_id STRING, first_date DATE, last_date DATE, streak_days BIGINT, streak_date DATE)
PARTITIONED BY (dt STRING)
TBLPROPERTIES ('pipehouse.people' = 'mid_id', 'pipehouse.latest' = 'true');

WITH seen AS (SELECT DISTINCT mid_id, true AS today FROM dwd_start_log WHERE dt = '${DAY}'),
known AS (SELECT * FROM dws_mid_activity WHERE dt = date_sub('${DAY}', 1)),
devices AS (
    SELECT nvl(known.mid_id, seen.mid_id) AS mid_id, nvl(first_date, DATE '${DAY}') AS first_date,
        if(today, DATE '${DAY}', last_date) AS last_date, streak_date,
        CASE WHEN today IS NULL THEN 0 WHEN last_date = date_sub('${DAY}', 1) THEN streak_days + 1 ELSE 1 END AS streak
    FROM known FULL JOIN seen ON known.mid_id <=> seen.mid_id)
INSERT OVERWRITE TABLE dws_mid_activity PARTITION (dt = '${DAY}')
SELECT mid_id, first_date, last_date, streak, if(streak >= 3, DATE '${DAY}', streak_date) FROM devices;
