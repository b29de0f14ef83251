"""No call changes the state of the process. Each test has a fresh one, where it would show."""

import json
import subprocess
import sys

# What a library does to itself on import is its own affair, so all are loaded first.
WATCH = """
import decimal, json, logging, multiprocessing, os, random, signal, sys, threading, warnings
import matplotlib, matplotlib.pyplot as plt, mpmath, networkx, numba, numpy as np, shapely, sympy
import scipy.optimize, scipy.sparse, scipy.spatial, scipy.special, scipy.stats, tqdm

def state():
    loggers = [logging.root, *logging.root.manager.loggerDict.values()]
    return {
        "rcParams": repr(dict(matplotlib.rcParams)),
        "colormaps": list(matplotlib.colormaps),
        "figures": [plt.get_fignums(), id(plt.gcf()), id(plt.gca()), plt.isinteractive()],
        "warnings": repr([warnings.filters, warnings.showwarning, warnings.formatwarning]),
        "logging": repr([logging.root.manager.disable] + [
            (x.name, x.level, x.handlers, x.filters, x.propagate) for x in loggers
            if isinstance(x, logging.Logger) and (x.level or x.handlers or x.filters)
        ]),
        "numpy": repr([np.geterr(), np.get_printoptions(), np.random.get_state()]),
        "random": hash(random.getstate()),
        "decimal": repr(decimal.getcontext()),
        "mpmath": [mpmath.mp.prec, mpmath.iv.prec],
        "environment": dict(os.environ),
        "system": [sys.getrecursionlimit(), sys.get_int_max_str_digits(), id(sys.stdout)],
        "signals": repr([signal.getsignal(x) for x in (signal.SIGINT, signal.SIGTERM)]),
        "start method": multiprocessing.get_start_method(allow_none=True),
        "threads": threading.active_count(),
    }

plt.subplots()
before = state()
import arrangements as ar
exec(sys.argv[1])
print(json.dumps([name for name, value in state().items() if value != before[name]]))
"""

CALLS = """
from matplotlib.figure import Figure
from arrangements._cli import main

arr = ar.Arrangement.from_items([[0, 0], [7, 1], [2, 8], [-6, 3]], names=list("abcd"))
cells = arr.cells(arr.default_window, progress=True)
cells.diameters, cells.volumes, cells._repr_png_(), arr.characteristic_polynomial(), arr.faces(1)
found = ar.estimate(arr, arr.signs([1.1, 2.3]), method="robust")
found.error_bound, found.interval(), ar.estimate_from_ratings(arr.items, [1, 2, 3, 4]).violated
for draw, what in [(ar.plot.cells, cells), (ar.plot.hyperplanes, arr), (ar.plot.estimates, found)]:
    draw(what, ax=Figure().subplots()).figure.savefig("picture.png")

open("items.csv", "w").write("name,x,y\\ntea,0,0\\ncola,7,1\\nmilk,2,8\\n")
open("answers.csv", "w").write("winner,loser\\ntea,cola\\n")
assert main("cells items.csv --plot cells.svg --out cells.geojson".split()) == 0
assert main("locate answers.csv --items items.csv --plot found.png".split()) == 0
assert main("verify items.csv".split()) == 0
assert main("count missing.csv".split()) == 2
"""

# The first thread leaves while the second is still inside.
OVERLAPPING = """
from arrangements.plot._base.viewport import quietly

first, second = quietly(), quietly()
inside, left = threading.Event(), threading.Event()

def other():
    with second:
        inside.set()
        left.wait()

with first:
    thread = threading.Thread(target=other)
    thread.start()
    inside.wait()
left.set()
thread.join()
"""


def changed_by(code, folder):
    command = [sys.executable, "-c", WATCH, code]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def test_calls_and_commands_change_nothing(tmp_path):
    assert changed_by(CALLS, tmp_path) == []


def test_drawing_from_two_threads_leaves_no_filter_of_warnings(tmp_path):
    assert changed_by(OVERLAPPING, tmp_path) == []
