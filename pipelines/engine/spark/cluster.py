"""A Spark application that has our programs on its executors, and pipes lines through them.

Executors run no Python. To Spark a line is Latin-1 text, in which any byte is a character, so that
packed files and bad UTF-8 arrive as they are.
"""

from __future__ import annotations

import os
import re
import subprocess
import tarfile
from pathlib import Path

from pyspark import SparkFiles
from pyspark.sql import DataFrame, SparkSession

BYTES = "ISO-8859-1"
SHIPMENT = "pipehouse.tar.gz"
GLIBC = re.compile(r"lib(c|m|dl|rt|pthread)\.so")
ALWAYS = {
    "spark.app.name": "pipehouse",
    "spark.executorEnv.LC_ALL": "C.UTF-8",
    "spark.sql.catalogImplementation": "in-memory",
    "spark.sql.artifact.isolation.enabled": "false",
    "spark.sql.adaptive.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    # A file is neither split nor joined with another.
    "spark.sql.files.maxPartitionBytes": str(1 << 42),
    "spark.sql.files.openCostInBytes": str(1 << 42),
    # A task's lines are written as they come, and not sorted by label first.
    "spark.sql.maxConcurrentOutputFileWriters": "10000",
}
LOCAL = {"spark.driver.host": "127.0.0.1", "spark.driver.bindAddress": "127.0.0.1", "spark.ui.enabled": "false"}


def pack(archive: Path) -> None:
    """The commands with the libraries that they load, the pipelines, and the program spark-task."""
    home = Path(os.environ["PIPEHOUSE_HOME"])
    loaded = subprocess.run(["ldd", *home.glob("bin/*")], capture_output=True, text=True, check=False).stdout
    with tarfile.open(archive, "w:gz", compresslevel=1, dereference=True) as tar:
        tar.add(home / "libexec" / "spark-task", "task")
        tar.add(home / "bin", "bin")
        tar.add(Path.cwd(), "pipelines")  # with the user's folders laid over ours
        for name, path in dict(re.findall(r"(\S+) => (/.*) \(0x", loaded)).items():
            if not GLIBC.match(name):
                tar.add(path, f"lib/{name}")


class Cluster:
    def __init__(self) -> None:
        scratch = Path(os.environ["WAREHOUSE"], ".tmp")
        master = os.environ["SPARK_MASTER"] or f"local[{os.environ['THREADS'] or '*'}]"
        local = re.fullmatch(r"local(\[.*)?", master)
        settings = ALWAYS | (LOCAL if local else {}) | {"spark.sql.warehouse.dir": (scratch / "spark").as_uri()}
        self.session = SparkSession.builder.master(master).config(map=dict(settings)).getOrCreate()
        pack(scratch / SHIPMENT)
        self.session.sparkContext.addArchive((scratch / SHIPMENT).as_uri())
        self.task = f"{SparkFiles.getRootDirectory() if local else '.'}/{SHIPMENT}/task"
        names = ["PIPEHOUSE_SETTINGS", *os.environ["PIPEHOUSE_SETTINGS"].split()]
        self.environment = {name: os.environ[name] for name in names}
        self.environment |= {"PIPEHOUSE_THREADS": "1", "PIPEHOUSE_MEMORY": "256M"}

    def pipe(self, lines: DataFrame, arguments: list[str], settings: dict[str, str]) -> DataFrame:
        """Each partition of one column goes through a spark-task, whose output is the column `value`.

        This calls Java's pipe, since that of pyspark would pass every line through Python.
        """
        text = self.session._jvm.org.apache.spark.sql.Encoders.STRING()
        rdd = getattr(lines._jdf, "as")(text).javaRDD()
        piped = rdd.pipe([self.task, *arguments], self.environment | settings, False, 1 << 16, BYTES)
        return DataFrame(self.session._jsparkSession.createDataset(piped.rdd(), text).toDF(), self.session)

    def stop(self) -> None:
        self.session.stop()
