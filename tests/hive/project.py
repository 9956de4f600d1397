"""project.py FOLDER [ROWS]: runs a real Hive project on three days of made-up rows, here and in Spark SQL.

It compares every table, and prints both times. Here each job is a shell function, as it is in the project. Spark gets
the same statements in one session, whose start is not counted. It has no LZO, so its tables are stored without.
"""

import os
import random
import re
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from pyspark.sql import SparkSession

DATABASE = "data_warehouse_demo"
DAYS = ["2021-06-01", "2021-06-02", "2021-06-03"]
FEW = 40  # the rows of a small dimension
SMALL = ("province", "trade_marker", "category")
WORDS = {"level": ["好评", "中评", "差评"], "os_type": ["ios", "android"], "status": ["created", "payed", "taked"]}
SPARK_SETTINGS = {
    "spark.sql.ansi.enabled": "false",
    "spark.sql.storeAssignmentPolicy": "LEGACY",
    "spark.sql.hive.convertMetastoreParquet": "false",  # or no statement may read what it overwrites
    "spark.hadoop.hive.exec.dynamic.partition.mode": "nonstrict",
    "spark.sql.codegen.wholeStage": "true",
}

project, rows = Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 2000
rng = random.Random(1)


def value(name, kind, day):
    if rng.random() < 0.02:
        return "\\N"
    if kind != "string":
        return "x" if rng.random() < 0.01 else str(rng.randrange(1, 5000))
    if name.endswith("_date"):
        return f"{rng.choice([day, day, day, *DAYS[: DAYS.index(day)]])} {rng.randrange(24):02}:30:00"
    if name.endswith("_id"):
        return str(rng.randrange(FEW if name.startswith((*SMALL, "parent")) else rows // 2))
    return rng.choice(WORDS.get(name, ["茶", "silk\\road", "it's", "", "a b", "7"]))


def make_raw_files(day):
    """Returns the statements that load them."""
    loads = []
    for definition in (project / "ddl/01-hive-creation-ods.sql").read_text().split("create external table ")[1:]:
        table = definition.split()[0]
        columns = re.findall(r"`(\w+)`\s+(\w+)", definition.split("partitioned by")[0])
        ids = range(FEW) if any(word in table for word in SMALL) else rng.sample(range(rows * 3 // 2), rows)
        lines = ("\1".join(str(i) if name == "id" else value(name, kind, day) for name, kind in columns) for i in ids)
        file = Path(f"{table}.{day}").resolve()
        file.write_text("".join(line + "\n" for line in lines))
        partition = f"PARTITION (dt = '{day}')" if "partitioned by" in definition else ""
        loads.append(f"LOAD DATA LOCAL INPATH '{file}' OVERWRITE INTO TABLE {DATABASE}.{table} {partition};\n")
    return "".join(loads)


def run_jobs(hive):
    """Runs the whole project with that as the script bin/hive. Returns the seconds."""
    Path("bin").mkdir(exist_ok=True)
    Path("bin/hive").write_text(f"#!/bin/sh\n{hive}\n")
    Path("bin/hive").chmod(0o755)
    script = f"""set -e
        bin/hive -e 'CREATE DATABASE {DATABASE}'
        for file in "$1"/ddl/*; do bin/hive -f "$file"; done
        for file in "$1"/scripts/*; do . "$file"; done
        for CUR_DATE in {" ".join(DAYS)}; do
            bin/hive -f "load.$CUR_DATE"
            for job in $(compgen -A function ods_) $(compgen -A function dwd_to_dws | grep -v topic) \
                $(compgen -A function | grep topic); do $job; done
        done"""
    began = time.monotonic()
    subprocess.run(["bash", "-c", script, "-", project], env={**os.environ, "HIVE_HOME": os.getcwd()}, check=True)
    return time.monotonic() - began


def statements_for_spark():
    run_jobs('{ if [ "$1" = -e ]; then printf %s "$2"; else cat "$2"; fi; printf "\\n;"; } >>all.sql')
    text = re.sub(r"--.*", "", Path("all.sql").read_text())
    text = re.sub(r"inputformat\s+'[^']*Lzo[^']*'\s+outputformat\s+'[^']*'", "textfile", text)
    text = re.sub(r"row\s+format\s+delimited\s+fields\s+terminated\s+by\s+'[^']*'\s+(?=stored as parquet)", "", text)
    text = text.replace("'lzo'", "'snappy'").replace("location '/", f"location 'file:{os.getcwd()}/spark/")
    return [statement for statement in text.split(";") if statement.strip()]


def normal(fields):
    """The order within collect_set is free, and Spark shows a NULL key by the name of its folder."""
    fields = ("NULL" if field == "__HIVE_DEFAULT_PARTITION__" else field for field in fields)
    return tuple(" @@ ".join(sorted(field.split(" @@ "))) for field in fields)


def our_rows(table):
    words = ["pipehouse", "hive", "--database", DATABASE, "-e", f"SELECT * FROM {table}"]
    text = subprocess.run(words, capture_output=True, text=True, check=True).stdout
    return Counter(normal(line.split("\t")) for line in text.splitlines())


def spark_rows(table):
    frame = spark.table(table)
    found = frame.selectExpr(*(f"nvl(string(`{column}`), 'NULL')" for column in frame.columns)).collect()
    return Counter(map(normal, found))


Path("dim_date").write_text("".join(f"{day},2021,6,{day[-1]},2,{day[-1]},false,22\n" for day in DAYS))
for each in DAYS:
    Path(f"load.{each}").write_text(make_raw_files(each))
statements = statements_for_spark()
ours = run_jobs('exec pipehouse hive "$@"')

spark = SparkSession.builder.master("local[2]").config(map=SPARK_SETTINGS).enableHiveSupport().getOrCreate()
spark.sql("SHOW DATABASES").collect()
start = time.monotonic()
for statement in statements:
    spark.sql(statement)
print(f"{len(statements)} statements, {rows} rows a day: {ours:.2f} s here, {time.monotonic() - start:.1f} s in Spark")

wrong = []
for (name,) in spark.sql("SHOW TABLES").select("tableName").collect():
    here, there = our_rows(name), spark_rows(name)
    print(name, here.total(), there.total(), *list(here - there)[:2], *list(there - here)[:2])
    if here != there:
        wrong.append(name)
sys.exit(f"these tables differ: {wrong}" if wrong else 0)
