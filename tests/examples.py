"""examples.py PAGE...: runs the examples of man pages and Markdown files, and compares their output.

An example is a display whose first line begins with "$ ". Lines that begin with "> " continue a command; the rest
is its output, in which runs of blanks are alike. A page's examples share one shell and one empty folder.
A demo whose output is not shown is copied, not built again.
"""

import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

MARK = "=== next example ==="
UNSEEN_DEMO = re.compile("^pipehouse demo(?= >/dev/null)")
COPY_DEMO = shlex.quote(str(Path(__file__).resolve().with_name("copy-demo")))


def displays(page):
    text = page.read_text()
    if page.suffix == ".md":
        return re.findall(r"^```console\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    found = re.findall(r"^\.Bd -literal[^\n]*\n(.*?)^\.Ed", text, re.MULTILINE | re.DOTALL)
    escapes = {"e": "\\", "&": "", "-": "-", "(aq": "'", "(dq": '"'}
    return [re.sub(r"\\(e|&|-|\(aq|\(dq)", lambda match: escapes[match[1]], display) for display in found]


def examples(page):
    """Each command, with the lines that it should print."""
    found = []
    for display in displays(page):
        for line in display.splitlines() if display.startswith("$ ") else []:
            if line.startswith("$ "):
                found.append([line[2:], []])
            elif re.match("> |>$", line) and not found[-1][1]:
                found[-1][0] += "\n" + line[2:]
            else:
                found[-1][1].append(line)
    return found


def folded(lines):
    return [" ".join(line.split()) for line in lines]


ran, wrong = 0, 0
for page in map(Path, sys.argv[1:]):
    wanted = examples(page)
    script = "".join(f"{UNSEEN_DEMO.sub(COPY_DEMO, command)}\necho '{MARK}'\n" for command, _ in wanted)
    with tempfile.TemporaryDirectory() as folder:
        shell = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        output = subprocess.run(["bash", "-c", script], cwd=folder, text=True, check=False, **shell).stdout
    for (command, lines), printed in zip(wanted, output.split(MARK + "\n")[:-1], strict=True):
        ran += 1
        if folded(printed.splitlines()) != folded(lines):
            wrong += 1
            print(f"{page.name}: $ {command}", "--- shown", *lines, "--- printed", printed, sep="\n")
print(f"{ran} examples, {wrong} wrong")
sys.exit(wrong > 0 or ran == 0)
