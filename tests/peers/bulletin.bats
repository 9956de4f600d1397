#!/usr/bin/env bats
# A bulletin of generated days, against DuckDB on the stored tables.
load ../suite

@test "a bulletin has DuckDB's distinct visitors and sums, and its origins add up" {
    "$BUILD/libexec/generate" w/ods tour 5 60000 2018-04-27 7
    pipehouse backfill WAREHOUSE=w FROM=2018-04-27 TO=2018-05-03
    pipehouse bulletin WAREHOUSE=w FROM=2018-04-28 TO=2018-05-02 SUPPRESS=0 >bulletin.tsv

    duckdb -no-init -bail -noheader -list -separator $'\t' >wanted <<'END'
CREATE MACRO stored(files) AS TABLE
    FROM read_csv(files, delim = '\t', nullstr = '\N', hive_partitioning = true, types = {zone_id: VARCHAR})
    WHERE day_id BETWEEN 20180428 AND 20180502;
SELECT *
FROM (SELECT level, zone_id, count(DISTINCT visitor) FROM stored('w/dws/dws_visitor_d/*/part*') GROUP BY ALL)
JOIN (SELECT level, zone_id, sum(arrivals), sum(visitors), sum(nights) FROM stored('w/ads/ads_visitor_d/*/part*') GROUP BY ALL)
USING (level, zone_id) ORDER BY ALL;
END
    [ "$(wc -l <wanted)" -gt 30 ]
    for test in --is --is-not; do
        tsv-where "$test" origin:all bulletin.tsv |
            groupcount --omit-header --by level,zone_id --sum visitors --sum arrivals --sum visitor_days --sum nights |
            diff wanted -
    done
}
