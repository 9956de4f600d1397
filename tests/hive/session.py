"""session.py PAGE: one Spark session for all of sql.bats, since each takes long to start.

It runs the DDL in *.sql and the TRANSFORM examples of the page and of transforms.sql, and leaves what they give in
got/ as table streams without a header. It also writes the files of written/.
"""

import re
import sys
from pathlib import Path

from pyspark.sql import SparkSession

ESCAPES = {9: "\\t", 10: "\\n", 13: "\\r", 92: "\\\\"}
EXAMPLE_TABLES = {
    "orders(id, shop, paid)": "('1', '茶', '9.9'), ('2', '茶', '20'), ('3', 'silk', NULL)",
    "signalling(mdn, start_time, county_id, grid_id)": """
        ('A', '20180503100300,20180503100000', '8340104', '117210031795040'),
        ('A', '20180503103000,20180503103500', '8340104', '117210031795040')""",
    "staypoints(mdn, grid_id, county_id, duration, home_grid, home_county)": """
        ('A', '121455031245040', '8310106', 240, '117210031795040', '8340104')""",
    "sightings(mdn, start_time, county_id, grid_id)": """
        ('A', '20180504220000,20180505060000', '340121', '117210032245040')""",
    "events(line)": """('{"et":[{"en":"ad"},{"en":"error"}]}')""",
    "requests(line)": """('::1 - - [03/May/2018:08:05:00 +0800] "GET /shop/7 HTTP/1.1" 200 5')""",
    "indicators(city, indicator, value, n)": "('83401', 'total', 'all', 3), ('83101', 'total', 'all', 90)",
    "areas(id, areaname, parentid, shortname, rank)": "(34, '安徽省', 0, '安徽', 1), (3401, '合肥市', 34, '合肥', 2)",
}
EXAMPLE_FILES = {
    "orders.schema": "id id\npaid decimal(2)\n",
    "shops.tsv": "shop\towner\n茶\t李\n",
    "homes.tsv": "mdn\tresi_grid_id\tresi_county_id\nA\t117210031795040\t340104\n",
}

spark = SparkSession.builder.master("local[2]").enableHiveSupport().getOrCreate()


def save(name, frame):
    rows = frame.selectExpr(*(f"string(`{column}`)" for column in frame.columns)).collect()
    lines = ("\t".join("\\N" if value is None else value.translate(ESCAPES) for value in row) for row in rows)
    Path("got", name).write_text("".join(line + "\n" for line in lines), "utf-8")


def run_ddl(file):
    spark.sql(f"CREATE DATABASE {file.stem}")
    spark.sql(f"USE {file.stem}")
    for statement in file.read_text("utf-8").split(";")[:-1]:
        if "\nUSING " not in statement:
            spark._jvm.org.apache.hadoop.hive.ql.parse.ParseDriver().parse(statement)
        spark.sql(statement)
    for table in spark.sql("SHOW TABLES").collect():
        if not table.tableName.endswith(("_text", "_lines")):
            save(f"{file.stem}.{table.tableName}", spark.table(table.tableName))


def write_files():
    frame = spark.sql(r"""
        SELECT *, timestamp_ntz'2018-05-03 08:05:00' AS wall FROM VALUES
            ('a\tb\\t\n张三', 117210031795040L, 9.90, timestamp'2018-05-03 08:05:00', date'2018-05-03'),
            ('\\N', NULL, NULL, NULL, NULL), ('', 0L, 0.00, NULL, NULL), (NULL, NULL, NULL, NULL, NULL)
        AS t(text, id, paid, at, day)""").coalesce(1)
    frame.write.parquet("written/parquet")
    frame.write.orc("written/orc")


def run_examples(examples):
    for table, rows in EXAMPLE_TABLES.items():
        spark.sql(f"CREATE TEMPORARY VIEW {table} AS VALUES {rows}")
    for name, text in EXAMPLE_FILES.items():
        Path(name).write_text(text, "utf-8")
        spark.sql(f"ADD FILE '{Path(name).resolve()}'")
    for statement in re.findall(r"^SELECT TRANSFORM[^;]*", examples, re.MULTILINE):
        save("transform." + re.search(r"USING '(\S+)", statement)[1], spark.sql(statement))


Path("got").mkdir()
write_files()
page = Path(sys.argv[1]).read_text("utf-8").replace("\\e", "\\")
run_examples(page + Path(__file__).with_name("transforms.sql").read_text("utf-8"))
for ddl in Path().glob("*.sql"):
    run_ddl(ddl)
for statement in Path("all.ddl").read_text("utf-8").split(";")[:-1]:  # running them all would take a minute
    spark._jvm.org.apache.hadoop.hive.ql.parse.ParseDriver().parse(statement)
    spark._jsparkSession.sessionState().sqlParser().parsePlan(statement)
save("comments", spark.sql("DESCRIBE stored.ads_user_last_pay").limit(1))
