-- The tables of pipehouse-web(5), with the default settings.
CREATE VIEW dwd_web_log AS FROM read_csv('ods/ods_web_log/*/*/*', $HIVE_TEXT, columns = {path: 'TEXT'}) WHERE path <> '';

CREATE TABLE matched AS SELECT regexp_extract(path, '^/shop/([^/?#]+)', 1) AS shop, day, hour FROM dwd_web_log;

CREATE VIEW dws_web_log AS FROM matched WHERE shop <> '';

CREATE TABLE ads_web_log AS
SELECT shop, count(*) AS count, dense_rank() OVER (PARTITION BY day, hour ORDER BY count(*) DESC) AS rank, day, hour
FROM dws_web_log GROUP BY shop, day, hour;
