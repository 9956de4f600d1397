"""Does the jobs that a build's processes send with submit.py, until the last of those has ended.

All jobs of a build share one Spark application, which starts with the first of them. They reach it
through a socket that they inherit, and that has no address. Its other end is standard input.
"""

from __future__ import annotations

import os
import socket
import sys
import threading
import traceback
from pathlib import Path

from cluster import Cluster
from job import Job, ScriptError

LOG = Path(os.environ["WAREHOUSE"], ".state", "spark.log")
MOST_REQUEST_BYTES = 1 << 20


class Driver:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.cluster: Cluster | None = None
        self.fault: Exception | None = None

    def start(self) -> Cluster:
        """A cluster that did not answer the first job is not waited for again."""
        with self.lock:
            if self.fault:
                raise self.fault
            if not self.cluster:
                with LOG.open("wb") as log:  # Java inherits these
                    os.dup2(log.fileno(), 1)
                    os.dup2(log.fileno(), 2)
                try:
                    self.cluster = Cluster()
                except Exception as error:
                    self.fault = error
                    raise
            return self.cluster

    def do(self, request: bytes, client: socket.socket) -> None:
        day, hour, encodings, conceal, stage, split, table, command, *inputs = map(os.fsdecode, request.split(b"\0"))
        key = {"DAY": day, "HOUR": hour, "PIPEHOUSE_ENCODINGS": encodings}
        if conceal:
            key["PIPEHOUSE_CONCEAL"] = conceal
        answer = b"done"
        try:
            Job(self.start(), Path(stage), table, command.split(), key).run(split, inputs)
        except ScriptError as error:
            answer = error.messages
        except Exception as error:
            traceback.print_exc()
            cause = str(getattr(error, "java_exception", error)).partition("\n")[0]
            answer = os.fsencode(f"pipehouse: Spark failed: {cause}\nIts log is {LOG}\n")
        with client:
            client.sendall(answer)


def main() -> None:
    os.environ["LC_ALL"] = "C.UTF-8"  # or Java could not spell every path
    driver = Driver()
    ours = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    ours.send(b"!")
    while True:
        request, clients, _, _ = socket.recv_fds(ours, MOST_REQUEST_BYTES, 1)
        if not request:
            break
        threading.Thread(target=driver.do, args=(request, socket.socket(fileno=clients[0])), daemon=True).start()
    if driver.cluster:
        driver.cluster.stop()


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
