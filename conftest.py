"""Settings shared by the tests and the docstring examples."""

import os
import signal
import sys

# Before Numba or Matplotlib loads: a kernel that leaves its arrays fails, and no window opens.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
os.environ.setdefault("MPLBACKEND", "Agg")

import hypothesis
import numpy as np
import pytest

import arrangements as ar
from arrangements._kernels import compiler

# A shell starts a background job with Ctrl-C ignored, which the commands under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _no_test_depends_on_what_is_cached():
    with compiler.compiling_at_once():
        yield


@pytest.fixture(autouse=True)
def _no_figure_outlives_its_test():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


@pytest.fixture(autouse=True)
def _examples_run_in_a_scratch_folder(request, doctest_namespace):
    if isinstance(request.node, pytest.DoctestItem):
        # The docstrings of Cell and CellComplex introduce these two.
        triangle = ar.Arrangement([[1, 0], [0, 1], [3, 4]], [0, 0, 12]).cell_at([1, 1])
        cells = ar.Arrangement([[1]], [4]).cells(ar.Box(0, 10))
        doctest_namespace.update(ar=ar, np=np, triangle=triangle, cells=cells)
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
