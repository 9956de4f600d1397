-- The tables of pipehouse-tour(5), for days whose month has profiles. Of two profiles of one
-- subscriber it can tell the later only if they are in different files.
CREATE MACRO well_formed_grid(g) AS g >= 1e13 AND g < 1e15 AND g % 100 IN (10, 20, 40, 50, 60, 80, 90);
CREATE MACRO well_formed_county(c) AS c BETWEEN 100000 AND 999999 OR c BETWEEN 8100000 AND 8999999;
CREATE MACRO half_cell(g) AS [5, 10, NULL, 25, 50, 100, NULL, 250, 500][g % 100 // 10];
CREATE MACRO lon(g) AS (g // 100000000 + half_cell(g)) / 1e4;
CREATE MACRO lat(g) AS (g // 100 % 1000000 + half_cell(g)) / 1e4;
CREATE MACRO metres(a, b) AS 2 * 6378137 * asin(sqrt(
    sin(radians(lat(a) - lat(b)) / 2) ** 2 + cos(radians(lat(a))) * cos(radians(lat(b))) * sin(radians(lon(a) - lon(b)) / 2) ** 2));
CREATE MACRO province(c) AS c // 10000;
CREATE MACRO city(c) AS CASE WHEN c // 10000 % 100 IN (11, 12, 31, 50) THEN c // 10000 * 100 + 1 ELSE c // 100 END;
CREATE MACRO county(c) AS c;
CREATE MACRO band(v, edges) AS CASE
    WHEN v < edges[1] THEN '<' || edges[1]
    WHEN v >= edges[-1] THEN '>=' || edges[-1]
    WHEN v IS NOT NULL THEN '[' || list_filter(edges, lambda e: e <= v)[-1] || ',' || list_filter(edges, lambda e: e > v)[1] || ')' END;
CREATE MACRO instant(t) AS try_strptime(t, '%Y%m%d%H%M%S');

CREATE VIEW dwd_res_regn_mergelocation_msk_d AS
SELECT * FROM read_csv(['ods/ods_oidd/*/*', 'ods/ods_wcdr/*/*', 'ods/ods_ddr/*/*', 'ods/ods_dpi/*/*'], $HIVE_TEXT, columns = {
    mdn: 'TEXT', start_time: 'TEXT', county_id: 'INT', longi: 'TEXT', lati: 'TEXT', bsid: 'TEXT',
    grid_id: 'BIGINT', biz_type: 'TEXT', event_type: 'TEXT', data_source: 'TEXT'})
WHERE mdn <> '' AND well_formed_county(county_id) AND well_formed_grid(grid_id) AND strlen(start_time) IN (14, 29)
  AND instant(left(start_time, 14)) IS NOT NULL AND instant(right(start_time, 14)) IS NOT NULL;

CREATE TABLE dim_usertag_msk_m AS
SELECT * EXCLUDE (filename) FROM read_csv('ods/ods_usertag/*/*', $HIVE_TEXT, filename = true, columns = {
    mdn: 'TEXT', name: 'TEXT', gender: 'TEXT', age: 'INT', id_number: 'TEXT', number_attr: 'TEXT', trmnl_brand: 'TEXT',
    trmnl_price: 'TEXT', packg: 'TEXT', conpot: 'TEXT', resi_grid_id: 'BIGINT', resi_county_id: 'INT'})
WHERE mdn <> '' AND coalesce(age BETWEEN 0 AND 150, true)
  AND coalesce(well_formed_grid(resi_grid_id), true) AND coalesce(well_formed_county(resi_county_id), true)
QUALIFY row_number() OVER (PARTITION BY mdn, month_id ORDER BY filename) = 1;

CREATE TABLE dwm_staypoint_msk_d AS
SELECT mdn, lon(grid_id)::DECIMAL(7, 4) AS longi, lat(grid_id)::DECIMAL(7, 4) AS lati, grid_id, county_id,
       date_diff('second', instant(t0::TEXT), instant(t1::TEXT)) // 60 AS duration, t0 AS grid_first_time, t1 AS grid_last_time, day_id
FROM (SELECT mdn, grid_id, county_id, day_id, min(least(a, b)) AS t0, max(greatest(a, b)) AS t1
      FROM (SELECT *, left(start_time, 14)::BIGINT AS a, right(start_time, 14)::BIGINT AS b
            FROM dwd_res_regn_mergelocation_msk_d)
      GROUP BY ALL);

CREATE TABLE away AS
SELECT s.mdn, day_id, county_id, resi_county_id, sum(duration) AS minutes, max(metres(grid_id, resi_grid_id)) AS distance
FROM dwm_staypoint_msk_d s JOIN dim_usertag_msk_m u ON s.mdn = u.mdn AND u.month_id = s.day_id[:6]
GROUP BY ALL;

-- | LEVEL    | METRES
-- | county   | 10000
-- | city     | 100000
-- | province | 300000
CREATE TABLE dws_${LEVEL}_tourist_msk_d AS
SELECT mdn, resi_county_id AS source_county_id, $LEVEL(county_id) AS d_${LEVEL}_id,
       (sum(minutes) / 60)::DECIMAL(9, 2) AS d_stay_time, round(max(distance))::BIGINT AS d_max_distance, day_id
FROM away GROUP BY ALL HAVING sum(minutes) > 180 AND max(distance) > $METRES;

-- | LEVEL
-- | county
-- | city
-- | province
CREATE TABLE ads_${LEVEL}_tourist_d AS
SELECT d_${LEVEL}_id, indicator, value, count(*) AS tourist_cnt, day_id
FROM (SELECT d_${LEVEL}_id, day_id, 'all' AS total, gender, band(age, [20, 25, 30, 35, 40, 45, 50, 55, 60, 65]) AS age,
             city(source_county_id)::TEXT AS resi_city, number_attr, trmnl_brand, conpot,
             band(d_stay_time, [3, 6, 9, 12, 15, 18]) AS stay_hours,
             band(d_max_distance / 1000, [10, 50, 80, 120, 200, 400, 800]) AS distance_km
      FROM dws_${LEVEL}_tourist_msk_d t LEFT JOIN dim_usertag_msk_m u ON t.mdn = u.mdn AND u.month_id = t.day_id[:6])
UNPIVOT INCLUDE NULLS (value FOR indicator IN (total, gender, age, resi_city, number_attr, trmnl_brand, conpot, stay_hours, distance_km))
GROUP BY ALL;
