"""submit.py STAGE SPLIT TABLE COMMAND INPUT...: has the build's driver do a job, and waits for it."""

import os
import socket
import sys

driver = socket.socket(fileno=int(os.environ["PIPEHOUSE_DRIVER"]))
ours, theirs = socket.socketpair()
with theirs:
    own = [os.environ.get(name, "") for name in ("DAY", "HOUR", "PIPEHOUSE_ENCODINGS", "PIPEHOUSE_CONCEAL")]
    words = [*own, *sys.argv[1:]]
    socket.send_fds(driver, [b"\0".join(map(os.fsencode, words))], [theirs.fileno()])
answer = ours.makefile("rb").read()
if answer != b"done":
    sys.stderr.buffer.write(answer or b"pipehouse: the Spark driver has ended\n")
    sys.exit(1)
