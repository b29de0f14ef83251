"""Importing, the first and later demos, and how soon Ctrl-C stops each long call.

    python benchmarks/startup.py

Times are by the clock, each in a new process. Exits with 1 if a target is missed.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time

from timing import Table, timed

# Each is run small, to compile it, and then large.
LONG_CALLS = {
    "`cells`": ("arr(3, size).cells()", 8, 700),
    "`cells` by LP": ("arr(6, size).cells()", 8, 60),
    "`count_cells`": ("arr(4, size).count_cells()", 8, 1000),
    "`count_cells` in a ball": ("arr(3, size).count_cells(ar.Ball())", 8, 2000),
    "`widest_cell`": ("arr(5, size).widest_cell()", 8, 1000),
    "`diameters` in a ball": ("arr(5, size).cells(ar.Ball()).diameters", 6, 40),
    "`volumes`": ("arr(3, size).cells(ar.Box(-1, 1)).volumes", 8, 170),
    "`facets` of one cell": ("arr(40, size).cell_at([0.05] * 40).facets", 50, 4000),
    "`hit_and_run`": ("ar.hit_and_run(ar.Box(0, 1), size, dim=30)", 10, 3_000_000),
}
_CHILD = """
import arrangements as ar
arr = lambda dim, m: ar.Arrangement.from_pairs(*ar.gaussian_pairs(m, dim, rng=0))
call = lambda size: {0}
call({1})
print(flush=True)
try:
    call({2})
except KeyboardInterrupt:
    pass
print(flush=True)
"""


def seconds(*arguments, repeats, **options):
    def run():
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True, **options)

    return timed(run, repeats, time.perf_counter)[1]


def delay_of_interrupt(call):
    """None if the call was over too soon to be interrupted."""
    command = [sys.executable, "-c", _CHILD.format(*call)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        child.stdout.readline()
        time.sleep(3)
        if child.poll() is not None:
            return None
        child.send_signal(signal.SIGINT)
        return timed(child.stdout.readline, clock=time.perf_counter)[1]


def main():
    table = Table("what", "measured", "target")
    ours, numpy = (seconds("-c", f"import {name}", repeats=9) for name in ("arrangements", "numpy"))
    name = "`import arrangements` over `import numpy`"
    table.row(name, f"{ours / numpy:.1f}", "at most 2.5", met=ours <= 2.5 * numpy)
    with tempfile.TemporaryDirectory() as folder:
        fresh = {"cwd": folder, "env": {**os.environ, "NUMBA_CACHE_DIR": folder}}
        for name, repeats, limit in [("the first demo", 1, 33), ("a later demo", 3, 3.3)]:
            taken = seconds("-m", "arrangements", "demo", repeats=repeats, **fresh)
            table.row(name, f"{taken:.1f} s", f"about {limit / 1.1:.0f} s", met=taken <= limit)
    for name, call in LONG_CALLS.items():
        delay = delay_of_interrupt(call)
        shown = "ended too soon" if delay is None else f"{delay:.2f} s"
        table.row(f"Ctrl-C in {name}", shown, "at most 1 s", met=delay is not None and delay <= 1)
    return 0 if table.passed else 1


if __name__ == "__main__":
    sys.exit(main())
