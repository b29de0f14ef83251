"""CGAL, Shapely and Sage on rows (a1, ..., an, b) of integers.

Each gives the number of cells and the CPU seconds, or None if it is not installed.
"""

import functools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import shapely

_SAGE = """
import json, sys, time
import passagemath_polyhedra
from sage.geometry.hyperplane_arrangement.arrangement import HyperplaneArrangements
from sage.rings.rational_field import QQ

rows = json.load(sys.stdin)
space = HyperplaneArrangements(QQ, tuple(f"x{k}" for k in range(len(rows[0]) - 1)))
space([[0] + [1] * space.ngens()]).regions()  # loads what the timed call needs
start = time.process_time()
print(len(space([[-row[-1], *row[:-1]] for row in rows]).regions()), time.process_time() - start)
"""


@functools.cache
def _cgal_program():
    """Needs g++ and CGAL's headers (Debian: libcgal-dev)."""
    if shutil.which("g++") is None:
        return None
    folder = tempfile.TemporaryDirectory()
    source, program = Path(__file__).with_name("cgal_cells.cpp"), Path(folder.name) / "cgal_cells"
    command = ["g++", "-O2", "-DNDEBUG", "-std=c++17", source, "-o", program, "-lgmp", "-lmpfr"]
    built = subprocess.run(command, capture_output=True, check=False).returncode == 0
    return (program, folder) if built else None


def _reported(command, text):
    run = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if run.returncode:
        return None
    cells, seconds = run.stdout.split()
    return int(cells), float(seconds)


def cgal(rows):
    if _cgal_program() is None:
        return None
    assert max(abs(entry) for row in rows for entry in row) < 2**53
    return _reported([_cgal_program()[0]], "\n".join(" ".join(map(str, row)) for row in rows))


def sage_python():
    """The interpreter that SAGE_PYTHON names, or else this one."""
    return os.environ.get("SAGE_PYTHON", sys.executable)


def sage(rows):
    return _reported([sage_python(), "-c", _SAGE], json.dumps(rows))


def polygonize(rows):
    """In floats, inside a square that holds every crossing."""
    table = np.array(rows, dtype=float)
    table /= np.hypot(table[:, :1], table[:, 1:2])
    first, second = np.triu_indices(len(table), 1)
    crossings = np.cross(table[first], table[second])
    crossings = crossings[crossings[:, 2] != 0]
    reach = 2 * np.abs(crossings[:, :2] / crossings[:, 2:]).max()
    feet, along = table[:, :2] * table[:, 2:], 3 * reach * table[:, 1::-1] * [1, -1]
    start = time.process_time()
    square = shapely.box(-reach, -reach, reach, reach)
    lines = shapely.linestrings(np.stack([feet - along, feet + along], axis=1))
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all([*lines, square.boundary])]))
    seconds = time.process_time() - start
    return int((np.abs(shapely.bounds(faces)).max(axis=1) <= reach * (1 + 1e-9)).sum()), seconds
