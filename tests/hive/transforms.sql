-- Filters as TRANSFORM scripts, beside those that pipehouse-hive(7) shows.

SELECT TRANSFORM (id, paid) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
USING 'tsv-union --transform id,paid --schema orders.schema'
AS (id, paid) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
FROM orders;

SELECT TRANSFORM (id, paid) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
USING 'tsv-where --transform id,paid --gt paid:10'
AS (id, paid) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
FROM orders;

SELECT TRANSFORM (county_id) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
USING 'tsv-map --transform county --city city=county'
AS (county_id, city_id) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
FROM signalling;

SELECT TRANSFORM (line) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
USING 'jsonflat --transform doc --field doc --explode $.et --take en=@.en'
AS (event_name) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
FROM events;

SELECT TRANSFORM (line) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
USING 'logflat --omit-header --take path,status'
AS (path, status) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
FROM requests;

SELECT TRANSFORM (shop, paid) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
USING 'groupcount --transform shop,paid --by shop --sum paid'
AS (shop, paid) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
FROM (SELECT * FROM orders DISTRIBUTE BY shop) o;

SELECT TRANSFORM (mdn, grid_id, county_id, duration, home_grid, home_county)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
USING 'tourist-filter --level city --transform mdn,grid_id,county_id,duration,resi_grid_id,resi_county_id'
AS (mdn, source_county_id, d_city_id, d_stay_time, d_max_distance)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
FROM (SELECT * FROM staypoints DISTRIBUTE BY mdn) s;

SELECT TRANSFORM (mdn, start_time, county_id, grid_id)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
USING 'homefind --transform mdn,start_time,county_id,grid_id --profiles homes.tsv --until 2018-05-05'
AS (mdn, home_grid_id, home_county_id, home_source, home_votes,
    work_grid_id, work_county_id, work_source, work_votes)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
FROM (SELECT * FROM sightings DISTRIBUTE BY mdn) s;

SELECT TRANSFORM (mdn, start_time, county_id, grid_id)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
USING 'tripfind --transform mdn,start_time,county_id,grid_id --profiles homes.tsv --until 2018-05-05'
AS (mdn, first_time, last_time, hours, max_distance, nights, transit_nights,
    home_county_id, main_county_id, open)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
FROM (SELECT * FROM sightings DISTRIBUTE BY mdn) s;

SELECT TRANSFORM (city, indicator, value, n)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
USING 'tsv-suppress --transform city,kind,value,n --count n --key city'
AS (city, indicator, value, n, hidden)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
FROM (SELECT * FROM indicators DISTRIBUTE BY city) i;

SELECT TRANSFORM (id, areaname, parentid, shortname, rank)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
USING 'dimgen region --level city --transform id,areaname,parentid,shortname,rank'
AS (id, province_id, province, province_short, city_id, city, city_short)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
FROM (SELECT * FROM areas DISTRIBUTE BY 'all') a;
