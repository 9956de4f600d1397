-- The tables of pipehouse-dims(5). The dates are those of 2018, and of 2028, which has 54 weeks and
-- lies beyond the calendar of holidays.
CREATE TABLE listed AS
FROM read_csv('ods/ods_ciss_base_areas/*', $HIVE_TEXT, columns = {
    id: 'TEXT', areaname: 'TEXT', parentid: 'TEXT', shortname: 'TEXT', lng: 'TEXT', lat: 'TEXT', rank: 'INT',
    position: 'TEXT', sort: 'TEXT'});

-- Each area with itself and all that lie above it.
CREATE TABLE lineage AS
WITH RECURSIVE up AS (
    SELECT id AS own_id, rank AS own_rank, * FROM listed
    UNION ALL SELECT own_id, own_rank, parent.* FROM up JOIN listed parent ON parent.id = up.parentid AND parent.rank < up.rank)
FROM up;

CREATE MACRO regions(wanted) AS TABLE
SELECT own_id AS id,
       any_value(id) FILTER (rank = 1) AS province_id, any_value(areaname) FILTER (rank = 1) AS province,
       any_value(shortname) FILTER (rank = 1) AS province_short_name,
       any_value(id) FILTER (rank = 2) AS city_id, any_value(areaname) FILTER (rank = 2) AS city,
       any_value(shortname) FILTER (rank = 2) AS city_short_name,
       any_value(id) FILTER (rank = 3) AS county_id, any_value(areaname) FILTER (rank = 3) AS county,
       any_value(shortname) FILTER (rank = 3) AS county_short_name,
       any_value(id) FILTER (rank = 4) AS area_id, any_value(areaname) FILTER (rank = 4) AS area,
       any_value(shortname) FILTER (rank = 4) AS area_short_name
FROM lineage WHERE own_rank = wanted GROUP BY own_id HAVING province_id IS NOT NULL;

CREATE TABLE dim_location_province AS SELECT COLUMNS('^(?:id|province)') FROM regions(1);

CREATE TABLE dim_location_city AS SELECT COLUMNS('^(?:id|province|city)') FROM regions(2);

CREATE TABLE dim_location_county AS SELECT COLUMNS('^(?:id|province|city|county)') FROM regions(3);

CREATE TABLE dim_location_areas AS FROM regions(4);

CREATE TABLE notices(kind, since, until) AS VALUES
    ('holiday', 20180101, 20180101), ('holiday', 20180215, 20180221), ('holiday', 20180405, 20180407),
    ('holiday', 20180429, 20180501), ('holiday', 20180618, 20180618), ('holiday', 20180924, 20180924),
    ('holiday', 20181001, 20181007), ('holiday', 20181230, 20181231),
    ('workday', 20180211, 20180211), ('workday', 20180224, 20180224), ('workday', 20180408, 20180408),
    ('workday', 20180428, 20180428), ('workday', 20180929, 20180930), ('workday', 20181229, 20181229);

CREATE TABLE dim_date AS
SELECT strftime(d, '%Y%m%d') AS date_id, y || '年' AS year_name_cn, strftime(d, '%Y%m') AS year_month_id,
       strftime(d, '%Y年%m月') AS year_month_cn, y || 'Q' || q AS quota_id, '第' || '一二三四'[q] || '季度' AS quota_namecn,
       y || ' Q' || q AS quota_nameen, 'Q' || q AS quota_shortnameen, y || 'W' || w AS week_in_year_id,
       y || '第' || w || '周' AS week_in_year_name_cn, y || ' W' || w AS week_in_year_name_en, isodow(d) AS weekday,
       '星期' || '一二三四五六日'[isodow(d)] AS weekday_cn, strftime(d, '%A') AS weekday_en, strftime(d, '%a') AS weekday_short_name_en,
       strftime(d, '%Y-%m-%d') AS yyyymmdd, strftime(d, '%Y年%m月%d日') AS yyyymmdd_cn,
       if(works, 'y', 'n') AS is_workday, if(isodow(d) > 5, 'y', 'n') AS is_weekend, if(kind = 'holiday', 'y', 'n') AS is_holiday,
       CASE WHEN kind = 'holiday' THEN '法定节假日' WHEN works THEN '工作日' ELSE '周末' END AS date_type, y AS year
FROM (SELECT d, year(d) AS y, quarter(d) AS q, (dayofyear(d) - 1 + dayofweek(date_trunc('year', d))) // 7 + 1 AS w, kind,
             coalesce(kind = 'workday', isodow(d) <= 5) AS works
      FROM (SELECT unnest(generate_series(make_date(y, 1, 1), make_date(y, 12, 31), INTERVAL 1 DAY))::DATE AS d
            FROM (VALUES (2018), (2028)) AS years(y))
      LEFT JOIN notices ON strftime(d, '%Y%m%d')::INT BETWEEN since AND until);
