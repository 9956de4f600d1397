"""The lines of the benchmark's table."""

from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    ours: str
    against: str
    ratio: float
    at_least: float | None = None
    at_most: float | None = None

    def cells(self):
        return [self.work, self.ours, self.against, f"{self.ratio:.2f}", *self.bar()]

    def bar(self):
        if self.at_least:
            return f">= {self.at_least}", "met" if self.ratio >= self.at_least else "MISSED"
        if self.at_most:
            return f"<= {self.at_most}", "met" if self.ratio <= self.at_most else "MISSED"
        return "", ""


def speed(work, ours, others, at_least):
    """How many times as fast we are as the fastest of the others."""
    best = min(others, key=lambda cost: cost.seconds)
    against = f"{best.seconds:.2f} s, {best.name}"
    return Figure(f"{work}: speed", f"{ours.seconds:.2f} s", against, best.seconds / ours.seconds, at_least=at_least)


def slowdown(work, ours, usual, at_most=None):
    against = f"{usual.seconds:.2f} s, {usual.name}"
    return Figure(f"{work}: time", f"{ours.seconds:.2f} s", against, ours.seconds / usual.seconds, at_most=at_most)


def memory(work, ours, mib, whose):
    return Figure(f"{work}: memory", f"{ours.mib:.0f} MiB", f"{mib:.0f} MiB, {whose}", ours.mib / mib, at_most=1)


def table(figures):
    rows = [["work", "pipehouse", "against", "ratio", "bar", ""], *(figure.cells() for figure in figures)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(f"{c:{side}{w}}" for c, side, w in zip(row, "<><><<", widths, strict=True)) for row in rows)
    return "\n".join(line.rstrip() for line in lines)
