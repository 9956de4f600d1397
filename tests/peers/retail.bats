#!/usr/bin/env bats
# The cookbook's subject, taken from the page itself, on a month of a real shop's invoice lines.
load ../suite

write_subject() {
    mkdir start
    sed -n '/^\.Ss The tables/,/^\.Ss Building them/s/^[$>] //p' "$ROOT/man/pipehouse-cookbook.7" |
        sed 's/\\e/\\/g' | (cd start && bash -e)
}

# agrees TABLE QUERY: the table's rows, each with its day at the end, are those of the query.
agrees() {
    duckdb -no-init -bail -noheader -list -separator $'\t' reference.db "$2" >wanted
    [ -s wanted ]
    tsv-union --partitions --omit-header "warehouse/ads/$1" | diff wanted -
}

@test "the cookbook's retail subject agrees with DuckDB on real invoices" {
    needs_test_data retail
    write_subject
    mkdir warehouse
    echo "PIPELINES=$PWD/shop/pipelines" >warehouse/pipehouse.conf
    for file in "$DATA"/retail/*.csv; do
        pipehouse load TABLE=ods_invoice SOURCE="$file" DAY="$(basename "$file" .csv)"
    done
    pipehouse retail FROM=2010-12-01 TO=2010-12-23 ALLOW_MISSING=1

    duckdb -no-init -bail reference.db "
        CREATE TABLE sales AS
        SELECT *, InvoiceDate::TIMESTAMP::DATE AS dt, Quantity::INT * UnitPrice::DECIMAL(9, 2) AS amount
        FROM read_csv('$DATA/retail/*.csv', all_varchar = true);
        CREATE TABLE days AS SELECT DATE '2010-12-01' + range::INT AS dt FROM range(23);
        CREATE TABLE revenues AS SELECT dt, coalesce(sum(amount), 0) AS revenue FROM days LEFT JOIN sales USING (dt) GROUP BY dt"
    agrees ads_revenue 'SELECT dt, revenue, dt FROM revenues ORDER BY 1'
    agrees ads_revenue_trend '
        SELECT dt, revenue, ((2 * sum((100 * revenue)::BIGINT) OVER week + count(*) OVER week) // (2 * count(*) OVER week)) * 0.01, dt
        FROM revenues WINDOW week AS (ORDER BY dt RANGE INTERVAL 6 DAYS PRECEDING) ORDER BY 1'
    agrees ads_top_product "
        SELECT StockCode, sum(amount), row_number() OVER (PARTITION BY dt ORDER BY sum(amount) DESC, StockCode) AS place, dt
        FROM sales WHERE StockCode GLOB '[0-9]*' GROUP BY dt, StockCode QUALIFY place <= 3 ORDER BY dt, place"
    agrees ads_customer_count "
        SELECT count(*) FILTER (visit = 1), count(*) FILTER (visit > 1), dt
        FROM days LEFT JOIN (
            SELECT dt, row_number() OVER (PARTITION BY CustomerID ORDER BY dt) AS visit
            FROM sales WHERE CustomerID IS NOT NULL AND InvoiceNo[1] <> 'C' GROUP BY dt, CustomerID) USING (dt)
        GROUP BY dt ORDER BY dt"
}
