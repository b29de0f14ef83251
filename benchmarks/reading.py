"""Reading a million answers beside 100,000: the time and the memory, at most 12 times as much.

    python benchmarks/reading.py

Each file is read twice, in new processes, for the least CPU time and rise in peak memory.
It needs Linux, and exits with 1 if a target is missed.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from timing import Table  # isort: skip

import numpy as np

ITEMS, EACH, MOST = 100, 100, 12
_READ = """
import re, sys, time
import arrangements as ar

def peak():
    with open("/proc/self/status") as status:  # getrusage would start from the parent's peak
        return int(re.search("VmHWM:(.*)kB", status.read())[1]) / 1024

ar.read_answers(sys.argv[1], sys.argv[3])
before, start = peak(), time.process_time()
panel = ar.read_answers(sys.argv[2], sys.argv[3])
print(len(panel), time.process_time() - start, peak() - before)
"""


def pairs(count, rng):
    first = rng.integers(ITEMS, size=count)
    second = (first + rng.integers(1, ITEMS, size=count)) % ITEMS
    return ((row // EACH, a, b) for row, (a, b) in enumerate(zip(first.tolist(), second.tolist())))


def winners(count, rng):
    yield "person,winner,loser"
    yield from (f"p{who},tea{a},tea{b}" for who, a, b in pairs(count, rng))


def choices(count, rng):
    yield "subject,left,right,choice,rt"
    for who, a, b in pairs(count, rng):
        yield f"p{who},tea{a},tea{b},{'left' if a < b else 'right'},0.{a}"


def ratings(count, rng):
    yield ",".join(["person", *(f"tea{item}" for item in range(ITEMS))])
    for who, own in enumerate(rng.integers(1, 10, size=(count // EACH, ITEMS)).tolist()):
        yield ",".join([f"p{who}", *map(str, own)])


def measured(folder, layout, count):
    for name, size in ("warm.csv", 1000), ("answers.csv", count):
        with (folder / name).open("w") as file:
            file.writelines(f"{line}\n" for line in layout(size, np.random.default_rng(0)))
    paths = (str(folder / name) for name in ("warm.csv", "answers.csv", "items.csv"))
    printed = subprocess.check_output([sys.executable, "-c", _READ, *paths], text=True)
    people, seconds, megabytes = map(float, printed.split())
    assert people == count // EACH
    return seconds, megabytes


def main():
    table = Table("layout", "100,000", "1,000,000", "time", "memory")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rows = (f"tea{item},{item // 10},{item % 10}\n" for item in range(ITEMS))
        (folder / "items.csv").write_text("name,x,y\n" + "".join(rows))
        for layout in winners, choices, ratings:
            runs = [[measured(folder, layout, n) for n in (10**5, 10**6)] for _ in range(2)]
            small, large = np.min(runs, axis=0)
            sizes = (
                f"{seconds:.2f} s, {megabytes:.0f} MB" for seconds, megabytes in (small, large)
            )
            ratios = large / small
            table.row(
                layout.__name__, *sizes, *(f"{x:.1f}×" for x in ratios), met=max(ratios) <= MOST
            )
    return 0 if table.passed else 1


if __name__ == "__main__":
    sys.exit(main())
