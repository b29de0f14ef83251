"""How soon hopeless work is refused. Each case has a process of its own, under a memory cap.

The target is 5 CPU seconds in 3 GB of address space, start-up included. It needs Linux.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from timing import Table

SECONDS, BYTES = 5, 3 * 10**9
CALL = """
import sys, arrangements as ar, numpy as np
file = sys.argv[1]
items = np.loadtxt(file, delimiter=",", skiprows=1)
try:
    {}
except ar.LimitError as error:
    print(error, file=sys.stderr)
    sys.exit(2)
"""
CELLS, FROM_ITEMS = "ar.read(file).cells()", "ar.Arrangement.from_items(items)"
CASES = {  # items and dimensions: commands and calls
    (1000, 100): ["cells", "count", "verify", "ar.read(file)", FROM_ITEMS],
    (700, 100): ["cells", "count", "verify", CELLS, "ar.read(file).widest_cell()"],
    (12, 100): ["cells", CELLS],
    (1000, 2): ["cells", "count", CELLS],
    (300, 2): ["cells", CELLS],
    (150, 2): ["cells"],
    (100_000, 2): ["cells", FROM_ITEMS],
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (BYTES, BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (3 * SECONDS, 3 * SECONDS))


def measured(what, file):
    """Whether it was refused at a limit, and its CPU seconds and peak megabytes."""
    how = ["-m", "arrangements", what] if what.isalpha() else ["-c", CALL.format(what)]
    with subprocess.Popen(
        [sys.executable, *how, file], stderr=subprocess.PIPE, text=True, preexec_fn=cap
    ) as child:
        said = child.stderr.read()
        _, status, usage = os.wait4(child.pid, 0)
    refused = os.waitstatus_to_exitcode(status) == 2 and ("limit" in said or "too many" in said)
    return refused, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def main():
    table = Table("command or call", "items", "dimensions", "refused", "CPU s", "MB")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "items.csv"
        for (count, dim), tasks in CASES.items():
            header = ",".join(f"x{axis + 1}" for axis in range(dim))
            items = np.random.default_rng(0).normal(size=(count, dim))
            np.savetxt(file, items, "%.17g", ",", header=header, comments="")
            for what in tasks:
                refused, seconds, size = measured(what, file)
                figures = "yes" if refused else "no", f"{seconds:.1f}", f"{size:.0f}"
                table.row(f"`{what}`", count, dim, *figures, met=refused and seconds <= SECONDS)
    return table.passed


if __name__ == "__main__":
    sys.exit(not main())
